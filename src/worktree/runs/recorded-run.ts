import { join } from "node:path";
import type { ByRepo, RunRecord, Worktree } from "../../ticket/types/ledger.ts";
import type { Git } from "../git.ts";
import type { Compared } from "../proof/differences.ts";
import { hasTestName, testFilesOf } from "../proof/test-files.ts";
import {
  differing,
  filesAt,
  hashOf,
  leavingOut,
  leftOutElsewhere,
  partsOf,
  type Snapshot,
  takeSnapshot,
  treeFiles,
} from "../snapshot.ts";
import type { Needs, WallRules } from "../wall/types.ts";
import type { Walled } from "../wall/wall.ts";
import { isCheckedOut } from "../worktrees.ts";
import { executeServed, type Served } from "./served.ts";

export type Place = Pick<RunRecord, "repo" | "folder" | "place">;
export type Recorded = Readonly<{ record: RunRecord; output: string; leftOut: ByRepo<Worktree["written"]> }>;

type Checkout = Pick<Worktree, "repo" | "path" | "base" | "written">;
export type Observed = Checkout & Compared & Readonly<{ snapshot: Snapshot }>;

/** Every repository of the ticket as it is now, the one that the command runs in first. */
export async function observe(
  git: Git,
  worktrees: readonly Worktree[],
  { repo, folder, place }: Place,
  argv: readonly string[],
): Promise<[Observed, ...Observed[]]> {
  const worktree = place === "repository" ? undefined : worktrees.find((each) => each.repo === repo);
  const own: Checkout = worktree ?? { repo, path: repo, base: "HEAD", written: {} };
  const look = async (checkout: Checkout): Promise<Observed> => {
    const { path, base } = checkout;
    const [snapshot, old] = await Promise.all([takeSnapshot(git, path), filesAt(git, path, base)]);
    const isTest = checkout === own ? testFilesOf(path, folder, argv) : hasTestName;
    return { ...checkout, snapshot, now: treeFiles(snapshot, checkout), old, isTest };
  };
  return Promise.all([look(own), ...worktrees.filter((each) => each.repo !== repo && isCheckedOut(each)).map(look)]);
}

/** What a record says of the files that a command ran on. */
export function filesOf(all: readonly Observed[]): Pick<RunRecord, "trees" | "left" | "ignored"> {
  const treeOf = ({ now, old, isTest }: Observed) => ({ ...partsOf(now, isTest), base: partsOf(old, isTest) });
  return {
    trees: Object.fromEntries(all.map((each) => [each.repo, treeOf(each)])),
    left: Object.fromEntries(worktreesAmong(all).map(({ repo, now }) => [repo, hashOf(now)])),
    ignored: all.map(({ snapshot }) => snapshot.ignored).join(),
  };
}

export const worktreesAmong = (all: readonly Observed[]): Observed[] => all.filter(({ path, repo }) => path !== repo);

export const endingOf = ({ output: _, report: __, ...ending }: Walled) => ending;

const mostMade = 500;

/** The files that are a command's output if it writes them again, or `all` that it creates. */
type Outputs = readonly string[] | "all";

/**
 * Runs a command, and notes the files as it left them, in every repository of the ticket. What it creates is part of
 * the tree, as a migration or a snapshot must be. But if it writes one of `outputs` again, that is a log or a report.
 */
export async function recordRun(
  git: Git,
  worktrees: readonly Worktree[],
  where: Place,
  command: Served,
  rules: WallRules,
  { outputs, ...named }: Pick<Needs, "readable" | "askersTemp"> & Readonly<{ outputs: Outputs }>,
): Promise<Recorded> {
  const all = await observe(git, worktrees, where, command.argv);
  const [main] = all;
  const commit = (await git(main.path, ["rev-parse", "HEAD"])).trim();
  const committed = commit === main.base ? main.old : await filesAt(git, main.path, commit);
  const needs = {
    ...named,
    own: worktreesAmong(all).map(({ path }) => path),
    ...(where.place === "repository" && { borrowed: where.repo }),
  };
  const ended = await executeServed(join(main.path, where.folder), command, rules, needs);

  const after = await Promise.all(all.map((each) => lookAgain(git, each, each === main ? outputs : [])));
  const made = after[0]?.made.slice(0, mostMade) ?? [];
  const record: RunRecord = {
    ...{ type: "run", argv: command.argv, ...where, commit },
    uncommitted: differing((after[0] ?? main).now, committed).length > 0,
    ...filesOf(after),
    ignored: all.map(({ snapshot }) => snapshot.ignored).join(),
    wrote: after.some(({ wrote }) => wrote),
    ...(made.length > 0 && { made }),
    ...endingOf(ended),
  };
  const leftOut = Object.fromEntries(worktreesAmong(after).map(({ repo, written }) => [repo, written]));
  return { record, output: ended.output, leftOut };
}

async function lookAgain(git: Git, before: Observed, outputs: Outputs) {
  const snapshot = await takeSnapshot(git, before.path);
  const [was, is] = [before.snapshot.untracked, snapshot.untracked];
  const wasLeftOut = (path: string): boolean => before.snapshot.files.has(path) && !before.now.has(path);
  const isListed = (path: string): boolean => outputs !== "all" && outputs.includes(path);
  const isOutput = (path: string): boolean =>
    was.has(path)
      ? !before.now.has(path) || isListed(path)
      : outputs === "all" || before.written[path]?.[0] === leftOutElsewhere;
  const rewritten = [...is.keys()].filter((path) => was.get(path) !== is.get(path) && isOutput(path));
  const changed = differing(before.snapshot.files, snapshot.files);
  const made = changed.filter((path) => !before.snapshot.files.has(path));
  // `git add -A` takes a test's output in with the rest, which does not make it part of the change.
  const added = changed.filter((path) => wasLeftOut(path) && isListed(path));
  // One that was deleted and is now made anew gets a new hearing.
  const anew = made.filter((path) => path in before.written).map((path) => [path, [null, null]] as const);
  const written = { ...before.written, ...Object.fromEntries(anew), ...leavingOut(snapshot, [...rewritten, ...added]) };
  return {
    ...before,
    written,
    now: treeFiles(snapshot, { written }),
    made,
    wrote: changed.length > 0 || snapshot.ignored !== before.snapshot.ignored,
  };
}
