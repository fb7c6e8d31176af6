// The files in which a worktree differs from its base, with their versions laid out for a copy to take.

import { existsSync, lstatSync, readFileSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Git } from "../git.ts";
import { isInside } from "../paths.ts";
import { differing, type Files, filesAt, takeSnapshot } from "../snapshot.ts";
import { isLockFile, withTestsOf } from "./control-files.ts";
import { isRunnerConfig } from "./test-files.ts";

/**
 * `base` is the old code with its own tests, and `control` the old code with the new tests. `change` is the new tree,
 * and `old_tests` the new code with the base's tests.
 */
export type Stage = "base" | "control" | "change" | "old_tests";

/** A worktree with its files as they are and as they were at `base`. */
export type Compared = Readonly<{ path: string; base: string; now: Files; old: Files; isTest(path: string): boolean }>;

/** Where each stage's version of a file lies. Undefined where that stage lacks the file. */
export type Difference = Readonly<Record<Stage, string | undefined> & { path: string }>;

const longestText = 2 ** 20;

/** The text of a version. That of a link, a folder or a very large file is empty. */
export function textOf(source: string | undefined): string | undefined {
  if (source === undefined) return undefined;
  const found = lstatSync(source, { throwIfNoEntry: false });
  return found?.isFile() && found.size <= longestText ? readFileSync(source, "utf8") : "";
}

/** A folder on the way to the file may have been replaced by a link, and Threadcase works here without a wall. */
export const liesIn = (tree: string, file: string): boolean => isInside(tree, dirname(join(tree, file)));

/** Gives the copy a repository of its own, and writes the old versions under `aside`. Changed submodules count too. */
export async function layOut(git: Git, compared: Compared, copy: string, aside: string): Promise<Difference[]> {
  const { path, base, now, old, isTest } = compared;
  await giveOwnRepository(git, path, copy, base);
  const changed = differing(now, old);
  const isSubmodule = (file: string): boolean =>
    Boolean(old.get(file)?.startsWith("160000")) &&
    existsSync(join(path, file, ".git")) &&
    isInside(copy, join(copy, file));
  const files = changed.filter((file) => !isSubmodule(file));
  const names = files.flatMap((file) => (old.has(file) ? `${file}\0` : []));
  await git(copy, ["checkout-index", "--force", `--prefix=${join(aside, "base")}/`, "-z", "--stdin"], names.join(""));

  const differences: Difference[] = [];
  for (const file of files) {
    const was = old.has(file) ? join(aside, "base", file) : undefined;
    const is = now.has(file) && liesIn(path, file) ? join(path, file) : undefined;
    const control = isTest(file) ? is : await merged(file, was, is, join(aside, "control", file));
    const withOldTests = isRunnerConfig(file) ? await merged(file, is, was, join(aside, "old_tests", file)) : is;
    differences.push({ path: file, base: was, control, change: is, old_tests: isTest(file) ? was : withOldTests });
  }
  for (const [at, name] of changed.filter(isSubmodule).entries()) {
    const [source, commit] = [join(path, name), old.get(name)?.split(" ")[1] ?? ""];
    const inner = {
      path: source,
      base: commit,
      now: (await takeSnapshot(git, source)).files,
      old: await filesAt(git, source, commit),
      isTest: (file: string) => isTest(join(name, file)),
    };
    const inside = await layOut(git, inner, join(copy, name), join(aside, String(at)));
    differences.push(...inside.map((each) => ({ ...each, path: join(name, each.path) })));
  }
  return differences.map((each) => (followsManifest(each, differences) ? { ...each, control: each.change } : each));
}

/** A lock file belongs to the tests if all that has changed in its manifest does. */
const followsManifest = ({ path }: Difference, all: readonly Difference[]): boolean =>
  isLockFile(path) &&
  all.some((each) => each.path === join(dirname(path), "package.json") && each.control === each.change);

/** The code of one version with the tests of another. */
async function merged(file: string, forCode: string | undefined, forTests: string | undefined, target: string) {
  const [code, tests] = [textOf(forCode), textOf(forTests)];
  const text = code && tests ? await withTestsOf(file, code, tests) : undefined;
  if (text === undefined || text === code) return forCode;
  if (text === tests) return forTests;
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, text);
  return target;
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
