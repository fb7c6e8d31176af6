import { join } from "node:path";
import type { ByRepo, RunRecord, Tree, Worktree } from "../../ticket/types/ledger.ts";
import type { Git } from "../git.ts";
import {
  differing,
  filesAt,
  partsOf,
  type Snapshot,
  takeSnapshot,
  treeOf,
  withoutRunWrites,
  writtenBetween,
} from "../snapshot.ts";
import type { Needs, WallRules } from "../wall/types.ts";
import { isCheckedOut } from "../worktrees.ts";
import { type Compared, runControl } from "./control.ts";
import type { Command } from "./execute.ts";
import { executeServed } from "./served.ts";
import type { Service } from "./services.ts";
import { hasTestName, testFilesOf } from "./test-files.ts";

export type Place = Pick<RunRecord, "repo" | "folder" | "place">;
export type Recorded = Readonly<{ record: RunRecord; output: string; written: ByRepo<Worktree["written"]> }>;

type Checkout = Pick<Worktree, "repo" | "path" | "base" | "written">;
type Observed = Checkout & Compared & Readonly<{ snapshot: Snapshot }>;

/** Runs a command, and notes what it ran on and what it changed, in every repository of the ticket. */
export async function recordRun(
  git: Git,
  worktrees: readonly Worktree[],
  where: Place,
  { services, ...command }: Command & Readonly<{ services: readonly Service[] }>,
  rules: WallRules,
  named: Pick<Needs, "readable" | "askersTemp">,
): Promise<Recorded> {
  const { repo, folder, place } = where;
  const worktree = place === "repository" ? undefined : worktrees.find((each) => each.repo === repo);
  const own: Checkout = worktree ?? { repo, path: repo, base: "HEAD", written: {} };
  const observe = async (checkout: Checkout): Promise<Observed> => {
    const [snapshot, old] = await Promise.all([
      takeSnapshot(git, checkout.path),
      filesAt(git, checkout.path, checkout.base),
    ]);
    const isTest = checkout === own ? testFilesOf(own.path, folder, command.argv) : hasTestName;
    return { ...checkout, snapshot, now: withoutRunWrites(snapshot.files, checkout.written), old, isTest };
  };
  const main = await observe(own);
  const others = await Promise.all(worktrees.filter((each) => each.repo !== repo && isCheckedOut(each)).map(observe));
  const all = [main, ...others];
  const commit = (await git(own.path, ["rev-parse", place === "old_code" ? own.base : "HEAD"])).trim();
  const committed = commit === own.base ? main.old : await filesAt(git, own.path, commit);
  const uncommitted = differing(main.now, committed).length > 0;

  const served = { ...command, services: { root: own.path, list: services } };
  const needs = {
    ...named,
    own: all.filter(({ path, repo }) => path !== repo).map(({ path }) => path),
    ...(place === "repository" && { borrowed: repo }),
  };
  const running =
    place === "old_code"
      ? runControl(git, { main, all, folder }, served, rules, needs)
      : executeServed(join(own.path, folder), served, rules, needs);
  const { output, report: _, ...ending } = await running;

  const ignored = all.map(({ snapshot }) => snapshot.ignored).join();
  const trees: Record<string, Tree> = {};
  const left: Record<string, string> = {};
  const written: Record<string, Worktree["written"]> = {};
  let wrote = false;
  for (const each of all) {
    trees[each.repo] = { ...partsOf(each.now, each.isTest), base: partsOf(each.old, each.isTest) };
    // The old code runs in a copy, so any change in the worktree meanwhile was somebody's edit and not this command's.
    const after = place === "old_code" ? each.snapshot : await takeSnapshot(git, each.path);
    const files = writtenBetween(each.snapshot, after, each.written);
    wrote ||= Object.keys(files).length > 0 || after.ignored !== each.snapshot.ignored;
    if (each.path === each.repo) continue;
    written[each.repo] = files;
    left[each.repo] = treeOf(after, { written: { ...each.written, ...files } });
  }
  return {
    record: { type: "run", argv: command.argv, ...where, commit, uncommitted, trees, left, wrote, ignored, ...ending },
    output,
    written,
  };
}
