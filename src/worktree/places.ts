// What an agent may write to is fixed when its wall goes up. So that it can `start` in another repository meanwhile,
// each one gets a place beforehand: an empty folder with an empty `.git`, which the wall keeps read-only.

import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Worktree } from "../ticket/types/ledger.ts";
import type { Git } from "./git.ts";
import { gitFolderOf } from "./git-folders.ts";
import { realPath } from "./paths.ts";

export const placeFor = (root: string, ticket: string, repo: string): string =>
  join(realPath(root), ticket, basename(realPath(repo)));

export function isReserved(path: string): boolean {
  const file = statSync(join(path, ".git"), { throwIfNoEntry: false });
  return file?.isFile() === true && file.size === 0;
}

/** Returns false if something else is there. */
export function reserve(path: string): boolean {
  if (mkdirSync(path, { recursive: true, mode: 0o700 }) !== undefined) writeFileSync(join(path, ".git"), "");
  return isReserved(path);
}

/** Git makes a worktree only in an empty folder, so it is made beside the place, and then pointed there. */
export async function fillPlace(git: Git, { repo, path, branch }: Worktree): Promise<void> {
  const beside = `${path}.new`;
  await git(repo, ["worktree", "add", "--force", "--quiet", "--no-checkout", beside, branch]);
  // Written in place: the wall holds on to this very file.
  writeFileSync(join(path, ".git"), `gitdir: ${gitFolderOf(beside)}\n`);
  rmSync(beside, { recursive: true });
  await git(repo, ["worktree", "repair", path]);
  await git(path, ["reset", "--quiet", "--hard", "--no-recurse-submodules"]);
}
