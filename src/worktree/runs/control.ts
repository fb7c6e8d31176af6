import { existsSync } from "node:fs";
import { cp, lutimes, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fail } from "../../errors.ts";
import type { Control } from "../../ticket/types/ledger.ts";
import { makeScratch, removeScratch, system } from "../clean-up.ts";
import type { Git } from "../git.ts";
import { isInside } from "../paths.ts";
import { differing, type Files, filesAt, takeSnapshot } from "../snapshot.ts";
import type { Needs, WallRules } from "../wall/types.ts";
import type { Walled } from "../wall/wall.ts";
import { hasInlineTests, withNewTests } from "./inline-tests.ts";
import type { Echo } from "./output.ts";
import { executeServed, type Served } from "./served.ts";

/** A worktree with its files as they are and as they were at `base`. */
export type Compared = Readonly<{
  repo: string;
  path: string;
  base: string;
  now: Files;
  old: Files;
  isTest(path: string): boolean;
}>;

type Place = Readonly<{ main: Compared; all: readonly Compared[]; folder: string }>;

const mostFilesNamed = 20;

/**
 * Runs the command in a copy of the worktrees with the code put back as it was. The tests and the dependencies stay as
 * they are. If it fails, the change is put back into the same copy and the command runs again: only if it then passes was
 * the code the reason, and not a server that is down or something that the copy lacks. The worktrees are never touched.
 */
export async function runControl(
  git: Git,
  { main, all, folder }: Place,
  command: Served,
  rules: WallRules,
  needs: Needs,
): Promise<Walled & { control: Control }> {
  const scratch = await makeScratch(rules.root);
  const copyOf = ({ path }: Compared): string => join(scratch, basename(path));
  const execute = (echo: Echo): Promise<Walled> =>
    executeServed(join(main.path, folder), { ...command, echo }, rules, { ...needs, copies: scratch });
  try {
    const reverted: (readonly [Compared, string])[] = [];
    for (const each of all) {
      command.echo(`Copying the worktree of ${basename(each.repo)} (${each.now.size} tracked files)…\n`);
      await copyFolder(command, each.path, copyOf(each));
      for (const file of await revertCode(git, each, copyOf(each))) reverted.push([each, file]);
    }
    const revertedAt = await touch(
      reverted.map(([each, file]) => join(copyOf(each), file)),
      Date.now(),
    );
    command.echo("Running the final tests on the old code, where they should fail.\n");
    const onOldCode = await execute(command.echo);

    const names = reverted.map(([each, file]) => (all.length > 1 ? join(basename(each.repo), file) : file));
    const control = { files: names.slice(0, mostFilesNamed), fileCount: names.length, passesWithChange: false };
    if (onOldCode.ending !== "exit" || onOldCode.exitCode === 0 || reverted.length === 0)
      return { ...onOldCode, control };

    command.echo("Running them once more with the change, where they should pass.\n");
    for (const [each, file] of reverted) await restore(each.path, copyOf(each), file);
    await touch(
      reverted.map(([each, file]) => join(copyOf(each), file)),
      revertedAt,
    );
    const withChange = await execute(() => undefined);
    const passesWithChange = withChange.ending === "exit" && withChange.exitCode === 0;
    if (passesWithChange) return { ...onOldCode, control: { ...control, passesWithChange } };
    const output = `${onOldCode.output}\n[With the change put back, it did not pass either:]\n${withChange.output.slice(-4000)}`;
    return { ...onOldCode, output, control };
  } finally {
    await removeScratch(command.env, scratch);
  }
}

async function copyFolder({ env }: Served, path: string, copy: string): Promise<void> {
  await system(env, "cp", "-a", path, copy).catch((error: { stderr?: string }) =>
    fail({
      code: "bad_repository",
      path,
      reason: `it could not be copied for the control: ${error.stderr?.split("\n")[0]}`,
    }),
  );
}

/** Puts the old code back in the copy, inside changed submodules too. Returns the files that this changed. */
async function revertCode(
  git: Git,
  { path, base, now, old, isTest }: Omit<Compared, "repo">,
  copy: string,
): Promise<string[]> {
  await giveOwnRepository(git, path, copy, base);
  const changed = differing(now, old).filter((file) => !isTest(file));
  const submodules = changed.filter(
    (file) =>
      old.get(file)?.startsWith("160000") && existsSync(join(path, file, ".git")) && isInside(copy, join(copy, file)),
  );
  const files = changed.filter((file) => !submodules.includes(file));
  for (const file of files.filter((each) => liesIn(copy, each)))
    await rm(join(copy, file), { recursive: true, force: true });
  const restored = files.filter((file) => old.has(file));
  await git(copy, ["checkout-index", "--force", "-z", "--stdin"], restored.map((file) => `${file}\0`).join(""));
  for (const file of restored.filter(
    (each) => hasInlineTests(each) && now.get(each)?.startsWith("100") && liesIn(path, each),
  )) {
    const [was, is] = await Promise.all([readFile(join(copy, file), "utf8"), readFile(join(path, file), "utf8")]);
    await writeFile(join(copy, file), withNewTests(was, is));
  }

  for (const name of submodules) {
    const [source, commit] = [join(path, name), old.get(name)?.split(" ")[1] ?? ""];
    const inner = {
      path: source,
      base: commit,
      now: (await takeSnapshot(git, source)).files,
      old: await filesAt(git, source, commit),
    };
    const inside = await revertCode(git, { ...inner, isTest: (file) => isTest(join(name, file)) }, join(copy, name));
    files.push(...inside.map((file) => join(name, file)));
  }
  return files;
}

/** A clone that borrows the objects, so that git in the copy has an index and a HEAD of its own. */
async function giveOwnRepository(git: Git, source: string, copy: string, commit: string): Promise<void> {
  const clone = `${copy}.clone`;
  await git(source, ["clone", "--quiet", "--shared", "--no-checkout", ".", clone]);
  await rm(join(copy, ".git"), { recursive: true, force: true });
  await rename(join(clone, ".git"), join(copy, ".git"));
  await rm(clone, { recursive: true });
  await git(copy, ["update-ref", "--no-deref", "HEAD", commit]);
  await git(copy, ["read-tree", commit]);
}

/** A folder on the way to the file may have been replaced by a link, and Threadcase works here without a wall. */
const liesIn = (tree: string, file: string): boolean => isInside(tree, dirname(join(tree, file)));

async function restore(worktree: string, copy: string, file: string): Promise<void> {
  const [source, target] = [join(worktree, file), join(copy, file)];
  if (!liesIn(copy, file)) return;
  await rm(target, { recursive: true, force: true });
  if (!existsSync(source) || !liesIn(worktree, file)) return;
  await mkdir(dirname(target), { recursive: true });
  await cp(source, target, { recursive: true, verbatimSymlinks: true });
}

/** Build tools notice a change by its time, some only to the second. So each change gets a later second than the last. */
async function touch(paths: readonly string[], lastChange: number): Promise<number> {
  const time = new Date(Math.max(Date.now(), lastChange) + 1000);
  for (const path of paths.filter(existsSync)) await lutimes(path, time, time);
  return time.getTime();
}
