// What git needs inside the wall. Its hooks and settings must not change, since git obeys them outside too.

import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Worktree } from "../../ticket/types/ledger.ts";
import type { ChildEnvironment, Git } from "../git.ts";
import { commonFolderOf, gitFolderOf } from "../git-folders.ts";
import { isInside, isSamePath, realPath } from "../paths.ts";
import { system } from "../system.ts";
import type { Needs, WallRules } from "./types.ts";

/** Where a checkout's history lies, which may be outside it. */
export function historyOf(checkout: string): string[] {
  const common = commonFolderOf(checkout);
  const alternates = join(common, "objects/info/alternates");
  const borrowed = existsSync(alternates) ? readFileSync(alternates, "utf8").split("\n").filter(Boolean) : [];
  return [common, ...borrowed.map((path) => resolve(common, "objects", path))];
}

/** The folder of git's hooks, if the repository has it among a worktree's files. */
export async function hooksIn(git: Git, worktree: string): Promise<Readonly<{ path: string; isTracked: boolean }>[]> {
  const said = await git(worktree, ["rev-parse", "--git-path", "hooks"]).catch(() => "");
  const path = realPath(resolve(worktree, said.trim()));
  if (isSamePath(worktree, path) || !isInside(worktree, path)) return [];
  return [{ path, isTracked: (await git(worktree, ["ls-files", "--", path])) !== "" }];
}

/** The git folders that `run.writable` would open: those of the folders that it names, and of the repositories in them. */
export const gitFoldersIn = ({ writable, repositories }: WallRules): string[] => [
  ...writable.map((folder) => join(folder, ".git")),
  ...repositories.map(commonFolderOf).filter((common) => writable.some((folder) => isInside(folder, common))),
];

/**
 * Git's files in the home folder, with the user's name and the files that they ignore. The real settings may hold a token
 * or name a helper.
 */
export async function gitSettingsFor(git: Git, folder: string, home: string): Promise<Record<string, string>> {
  const keys = "^(user\\.(name|email)|init\\.defaultbranch|core\\.excludesfile)$";
  const said = await git(folder, ["config", "--get-regexp", keys]).catch(() => "");
  const own = [...said.matchAll(/^(user|init)\.(\w+) (.*)$/gm)].map(
    ([, section, key, value]) => `[${section}] ${key} = ${JSON.stringify(value)}`,
  );
  const ignoreFile = ".config/git/ignore";
  const ignored = resolve(home, /^core\.excludesfile (?:~\/)?(.*)$/m.exec(said)?.[1] ?? ignoreFile);
  const usual = [
    "[user] name = Threadcase",
    "[user] email = threadcase@noreply.invalid",
    "[gc] auto = 0",
    "[maintenance] auto = false",
  ];
  return {
    ".gitconfig": `${[...usual, ...own].join("\n")}\n`,
    [ignoreFile]: statSync(ignored, { throwIfNoEntry: false })?.isFile() ? readFileSync(ignored, "utf8") : "",
  };
}

/** Where a commit or a merge on the ticket's branch writes. */
function commitFolders({ path, branch }: Worktree): string[] {
  const [common, branches] = [commonFolderOf(path), join("refs/heads", dirname(branch))];
  return [gitFolderOf(path), ...["objects", branches, join("logs", branches)].map((name) => join(common, name))];
}

/** A `git gc` outside would remove the folder of branches once it is empty. It passes over a lock. */
const pinOf = ({ path, branch }: Worktree): string => join(commonFolderOf(path), "refs/heads", `${branch}.pin.lock`);

/** Lets an agent commit and merge in a worktree. */
export async function allowCommits(
  git: Git,
  worktree: Worktree,
): Promise<Required<Pick<Needs, "writable" | "frozen">>> {
  const [own, objects] = [gitFolderOf(worktree.path), join(commonFolderOf(worktree.path), "objects")];
  // New objects go beside the loose ones, which could then be deleted. So those move into a pack, and packs are frozen.
  await git(worktree.path, ["repack", "-d", "-l", "--quiet", "--no-write-bitmap-index"]).catch(() => undefined);
  const writable = commitFolders(worktree);
  const folders = [join(own, "modules"), join(objects, "pack"), join(objects, "info")];
  // Only what exists can be frozen.
  for (const folder of [...writable, ...folders]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(own, "config.worktree"), "", { flag: "a" });
  rmSync(pinOf(worktree), { force: true, recursive: true });
  writeFileSync(pinOf(worktree), "", { flag: "wx" });
  return {
    writable,
    frozen: [...folders, ...["config.worktree", "commondir", "gitdir"].map((name) => join(own, name))],
  };
}

/** Also removes any symbolic link that the agent left among git's files, since git would write through it. */
export async function endCommits(env: ChildEnvironment, worktree: Worktree): Promise<void> {
  const folders = commitFolders(worktree).filter(existsSync);
  const isOwn = basename(dirname(folders[0] ?? "")) === "worktrees";
  if (!isOwn) return;
  rmSync(pinOf(worktree), { force: true, recursive: true });
  await system(env, "find", ...folders, "-mindepth", "1", "-type", "l", "-delete").catch(() => undefined);
}
