// One copy of a ticket's worktrees, in which commands run on the base, on the control and on the new tree.

import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { introducedAmong, type Versions } from "../../intake/failures/wanted.ts";
import { plainOutput } from "../../intake/log-file.ts";
import type { Flaw, RunRecord } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { makeScratch, removeScratch } from "../../worktree/clean-up.ts";
import { type Git, gitWith } from "../../worktree/git.ts";
import { type Stage, textOf } from "../../worktree/proof/differences.ts";
import { flawsIn } from "../../worktree/proof/flaws.ts";
import { thinOut } from "../../worktree/proof/large-folders.ts";
import { type TestEdit, testEditsIn } from "../../worktree/proof/test-edits.ts";
import { TreeCopy } from "../../worktree/proof/tree-copy.ts";
import { endingOf, filesOf, type Observed, observe } from "../../worktree/runs/recorded-run.ts";
import { executeServed } from "../../worktree/runs/served.ts";
import type { WorkContext } from "../core/work-context.ts";
import { copyFiles } from "../work/set-up.ts";
import { type Asked, buildSteps, launchOf, type Site, sitesOf } from "./running.ts";

export type Command = Asked & Pick<RunRecord, "repo" | "folder">;
export type Ran = Readonly<{ record: RunRecord; output: string }>;

export type Copies = Readonly<{
  /** Each changed file. Where there are several repositories, its path begins with its repository's name. */
  files: readonly Versions[];
  flaw: Flaw | undefined;
  testEdits: readonly TestEdit[];
  /** The first command of a stage is preceded by the recipes' set-up and build. A `quiet` one is not shown. */
  run(stage: Stage, command: Command, quiet?: boolean): Promise<Ran>;
}>;

const places = { base: "base", control: "old_code", change: "copy", old_tests: "old_tests" } as const;

/** `proof` is the command that tells the tests from the code. */
export async function withCopies<Result>(
  context: WorkContext,
  ticket: Ticket,
  proof: Command,
  use: (copies: Copies) => Promise<Result>,
): Promise<Result> {
  const { childEnvironment: env, worktrees: root } = context.settings;
  const sites = await sitesOf(context, ticket, proof.repo);
  const all = await observe(gitWith(env), ticket.worktrees, { ...proof, place: "worktree" }, proof.argv);
  const seen = filesOf(all);
  const scratch = await makeScratch(root);
  const made: Awaited<ReturnType<typeof copyOf>>[] = [];
  try {
    for (const tree of all) made.push(await copyOf(context, tree, sites, scratch));
    let ready: Stage | undefined;

    const run: Copies["run"] = async (stage, { repo, folder, ...asked }, quiet = false) => {
      const isReady = ready === stage;
      const isSameCode = stage === "old_tests" && ready === "change";
      if (!isReady) for (const { copy } of made) await copy.turnInto(stage, isSameCode);
      const setUp = sites.flatMap(({ root, recipe }) => recipe.setup.map((line) => ({ root, line })));
      const steps = isReady ? [] : [...(isSameCode ? [] : setUp), ...buildSteps(sites, asked.argv)];
      const { command, rules, named } = await launchOf(context, ticket, sites, repo, asked);
      const { path, base } = all.find((each) => each.repo === repo) ?? all[0];
      const ended = await executeServed(
        join(path, folder),
        { ...command, steps, ...(quiet && { echo: () => undefined }) },
        rules,
        { ...named, own: all.map((each) => each.path), copies: scratch },
      );
      ready = ended.ending === "exit" ? stage : undefined;
      const where = { repo, folder, place: places[stage], commit: base, uncommitted: stage !== "base" };
      const record = { type: "run", argv: asked.argv, ...where, ...seen, wrote: false, ...endingOf(ended) } as const;
      return { record, output: plainOutput(ended.output) };
    };
    const files = made.flatMap(({ name, files }) =>
      files.map((file) => (made.length > 1 ? { ...file, path: join(name, file.path) } : file)),
    );
    const flaw = made.flatMap(({ flaws }) => flaws)[0];
    return await use({ files, flaw, testEdits: made.flatMap(({ copy }) => testEditsIn(copy.differences)), run });
  } finally {
    await Promise.allSettled(made.map(({ copy }) => thinOut(env, copy.folder)));
    await removeScratch(env, scratch);
  }
}

async function copyOf({ settings, door }: WorkContext, tree: Observed, sites: readonly Site[], scratch: string) {
  const { repo, snapshot, now } = tree;
  const { setup = [], build, copy: copied = [] } = sites.find((each) => each.repo === repo)?.recipe ?? {};
  const isClean = setup.length > 0 || Boolean(build);
  const isCopied = (path: string): boolean => copied.some((name) => `${path}/`.startsWith(join(name, "/")));
  door.echo(`Copying the worktree of ${basename(repo)} (${now.size} files)…\n`);
  const env = settings.childEnvironment;
  const git = gitWith(env);
  const copy = await TreeCopy.make(git, env, tree, isClean ? { only: copied } : "all", scratch);
  const files = copy.differences.map(
    ({ path, base, control, change }): Versions => ({
      path,
      base: textOf(base),
      control: textOf(control),
      change: textOf(change),
      isReverted: control !== change,
    }),
  );
  // What the recipe copies comes from the main checkout again, since an edit to it would be in no pull request.
  const leftOut = [...snapshot.files.keys()].filter((path) => !now.has(path));
  await copy.remove([...leftOut, ...snapshot.ignoredPaths.filter(isCopied)]);
  copyFiles({ repo, path: copy.folder }, copied);
  if (!isClean) await copy.remove(await broughtInUnseen(git, tree, files));
  return { name: basename(repo), copy, files, flaws: flawsIn(tree, copy.differences) };
}

/**
 * Where the recipe makes nothing, what git ignores stays in the copy. But GitHub would lack a file that the change
 * itself brings in, and a package that it imports and nothing declares.
 */
async function broughtInUnseen(git: Git, { repo, path, base, snapshot }: Observed, files: readonly Versions[]) {
  const own = snapshot.ignoredPaths.filter((each) => !existsSync(join(repo, each)));
  const packages = snapshot.ignoredPaths
    .filter((each) => basename(each) === "node_modules" && each.endsWith("/"))
    .flatMap((folder) => readdirSync(join(path, folder)).map((name) => join(folder, name)));
  const manifests = files.filter((file) => basename(file.path) === "package.json");
  const undeclared: string[] = [];
  for (const each of introducedAmong(packages, files)) {
    const name = `"${basename(each)}`;
    const onBase = await git(path, ["grep", "-lF", "-e", name, base, "--", "*package*.json"]).catch(() => "");
    if (onBase === "" && !manifests.some(({ change }) => change?.includes(name))) undeclared.push(each);
  }
  return [...introducedAmong(own, files), ...undeclared];
}
