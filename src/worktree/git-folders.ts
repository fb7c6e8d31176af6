// Where git keeps a checkout's own data. It is read from the files, so that git need not be trusted to say.

import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { realPath } from "./paths.ts";

const pathIn = (file: string): string =>
  realPath(resolve(dirname(file), readFileSync(file, "utf8").replace(/^gitdir: |\r?\n$/g, "")));

/** The checkout's `.git`, or the folder that this file names. */
export function gitFolderOf(checkout: string): string {
  const path = join(checkout, ".git");
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? pathIn(path) : realPath(path);
}

const isWorktrees = (gitFolder: string): boolean => existsSync(join(gitFolder, "commondir"));

/** The folder that a repository's worktrees share, with its objects and branches. */
export function commonFolderOf(checkout: string): string {
  const own = gitFolderOf(checkout);
  return isWorktrees(own) ? pathIn(join(own, "commondir")) : own;
}

/** The checkouts that hold this folder, the outermost first. */
function checkoutsAround(folder: string): string[] {
  const above = dirname(folder) === folder ? [] : checkoutsAround(dirname(folder));
  return existsSync(join(folder, ".git")) ? [...above, folder] : above;
}

/**
 * A command inside the wall can make a repository in a worktree, with settings that have git start any program. So in a
 * worktree git may only use the worktree's own folder or a submodule's, neither of whose settings the command can write.
 * Returns the flags that hold git to that, or undefined for any other repository.
 */
export function flagsToTrust(folder: string): string[] | undefined {
  const checkouts = checkoutsAround(resolve(folder)).map(gitFolderOf);
  const [worktree, innermost = ""] = [checkouts.find(isWorktrees), checkouts.at(-1)];
  if (worktree === undefined || worktree === innermost) return [];
  return innermost.startsWith(join(worktree, "modules/")) ? ["--git-dir", innermost] : undefined;
}
