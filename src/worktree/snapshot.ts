import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import { join, relative } from "node:path";
import type { TreeParts, Worktree } from "../ticket/types/ledger.ts";
import type { Git } from "./git.ts";
import { flagsToTrust } from "./git-folders.ts";

/** Each file's mode and git's id for its content, by path. */
export type Files = ReadonlyMap<string, string>;

export type Snapshot = Readonly<{
  files: Files;
  /** When each of the files that git does not track yet was last written. */
  untracked: ReadonlyMap<string, number | undefined>;
  ignoredPaths: readonly string[];
  /** A hash of those and of when each last changed. Their content is never read. */
  ignored: string;
}>;

const records = (output: string): string[] => output.split("\0").filter(Boolean);
const afterTab = (record: string): [fields: string[], path: string] => [
  record.slice(0, record.indexOf("\t")).split(" "),
  record.slice(record.indexOf("\t") + 1),
];

export function hashOf(files: Iterable<readonly [string, string]>): string {
  const lines = [...files].map(([path, id]) => `${path}\0${id}\n`);
  return createHash("sha256").update(lines.sort().join("")).digest("hex").slice(0, 20);
}

export async function filesAt(git: Git, folder: string, commit: string): Promise<Files> {
  const entries = records(await git(folder, ["ls-tree", "-r", "-z", commit])).map(afterTab);
  return new Map(entries.map(([[mode, , id], path]) => [path, `${mode} ${id}`]));
}

/**
 * Lists the working tree's files, committed or not. It writes no git object, so nothing of a ticket is stored in Git.
 */
export async function takeSnapshot(git: Git, folder: string): Promise<Snapshot> {
  const list = async (...args: string[]): Promise<string[]> => records(await git(folder, ["ls-files", "-z", ...args]));
  const [index, changed, ignored] = await Promise.all([
    list("--stage", "-v"),
    list("--modified", "--others", "--exclude-standard"),
    list("--others", "--ignored", "--exclude-standard", "--directory"),
  ]);
  const entries = index.map(afterTab);
  const files = new Map(entries.map(([[, mode, id], path]) => [path, `${mode} ${id}`]));
  const timeOf = (path: string): number | undefined => statOf(join(folder, path))?.mtimeMs;
  const untracked = new Map(changed.filter((path) => !files.has(path)).map((path) => [path, timeOf(path)]));
  // Git does not report an edit to a file that is marked assume-unchanged or skip-worktree.
  const unwatched = entries
    .filter(([[tag], path]) => tag !== "H" && (tag !== "S" || existsSync(join(folder, path))))
    .map(([, path]) => path);

  // Git reports a submodule only when its commit differs, and not when a file in it was edited.
  const submodules = entries.flatMap(([[, mode], path]) => (mode === "160000" ? path : []));
  const edited: string[] = [];
  for (const path of submodules.filter((each) => existsSync(join(folder, each, ".git")))) {
    if (await hasEdits(git, join(folder, path))) edited.push(path);
  }

  const regular: [path: string, mode: string][] = [];
  for (const path of new Set([...changed, ...unwatched, ...edited])) {
    const found = statOf(join(folder, path));
    if (found?.isFile()) regular.push([path, found.mode & 0o100 ? "100755" : "100644"]);
    else if (found?.isSymbolicLink())
      files.set(
        path,
        `120000 ${(await git(folder, ["hash-object", "--stdin"], readlinkSync(join(folder, path)))).trim()}`,
      );
    else if (existsSync(join(folder, path, ".git")))
      files.set(path, `160000 ${hashOf(await nestedFiles(git, join(folder, path)))}`);
    else files.delete(path);
  }
  const quoted = regular.map(([path]) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`);
  const ids =
    regular.length === 0 ? [] : (await git(folder, ["hash-object", "--stdin-paths"], quoted.join(""))).split("\n");
  for (const [at, [path, mode]] of regular.entries()) files.set(path, `${mode} ${ids[at]}`);
  const times = ignored.map((path) => [path, String(timeOf(path))] as const);
  return { files, untracked, ignoredPaths: ignored, ignored: hashOf(times) };
}

/** Not `git status`, which would go on into whatever repository lies inside this one, and obey its settings. */
const hasEdits = async (git: Git, folder: string): Promise<boolean> =>
  flagsToTrust(folder) === undefined ||
  differing(await nestedFiles(git, folder), await filesAt(git, folder, "HEAD")).length > 0;

/** The files of a repository inside another. Where git may not be asked, their sizes and times stand in for them. */
async function nestedFiles(git: Git, folder: string): Promise<Files> {
  if (flagsToTrust(folder) !== undefined) return (await takeSnapshot(git, folder)).files;
  const under = (path: string): [string, string][] => {
    const found = statOf(path);
    if (!found?.isDirectory()) return [[relative(folder, path), `${found?.size} ${found?.mtimeMs}`]];
    return readdirSync(path).flatMap((name) => (name === ".git" ? [] : under(join(path, name))));
  };
  return new Map(under(folder));
}

function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

export const differing = (a: Files, b: Files): string[] =>
  [...new Set([...a.keys(), ...b.keys()])].filter((path) => a.get(path) !== b.get(path));

/** The files that a verification is about and a pull request holds: all that git does not ignore, less those left out. */
export function treeFiles({ files }: Pick<Snapshot, "files">, { written }: Pick<Worktree, "written">): Files {
  const tree = new Map(files);
  for (const [path, [left, original]] of Object.entries(written))
    if (original === null && files.get(path) === left) tree.delete(path);
  return tree;
}

/** The hash of the tree. A passing test counts only while this stays the same. */
export const treeOf = (snapshot: Pick<Snapshot, "files">, worktree: Pick<Worktree, "written">): string =>
  hashOf(treeFiles(snapshot, worktree));

/** Keeps these files out of the tree, until someone edits them. */
export const leavingOut = ({ files }: Snapshot, paths: readonly string[]): Worktree["written"] =>
  Object.fromEntries(paths.map((path) => [path, [files.get(path) ?? null, null]]));

/** In place of a content id, for a file that was left out on another machine and has yet to be made on this one. */
export const leftOutElsewhere = "elsewhere";

/** What a worktree that has moved here remembers of the files that did not come with it. */
export const stillLeftOut = ({ files }: Snapshot, { written }: Pick<Worktree, "written">): Worktree["written"] =>
  Object.fromEntries(
    Object.entries(written)
      .filter(([path, [left, original]]) => left !== null && original === null && !files.has(path))
      .map(([path]) => [path, [leftOutElsewhere, null]]),
  );

export const partsOf = (files: Files, isTest: (path: string) => boolean): TreeParts => ({
  code: hashOf([...files].filter(([path]) => !isTest(path))),
  tests: hashOf([...files].filter(([path]) => isTest(path))),
});
