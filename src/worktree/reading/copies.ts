// An agent reads each repository in a checkout that lasts for its shift, so it sees nothing of the user's own work.

import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { withoutHooks } from "../branch/remote.ts";
import { removeScratch } from "../clean-up.ts";
import type { ChildEnvironment, Git } from "../git.ts";
import { gitWith } from "../git.ts";
import { isSamePath, realPath } from "../paths.ts";
import { isCheckedOut } from "../worktrees.ts";

export const readingFolder = (root: string, ticket: string): string => join(realPath(root), `${ticket}.reading`);

/** A repository's folder name, with its parent's where two share one. */
export function nameAmong(repositories: readonly string[], repo: string): string {
  const isShared = repositories.some((each) => basename(each) === basename(repo) && !isSamePath(each, repo));
  return isShared ? `${basename(dirname(repo))}-${basename(repo)}` : basename(repo);
}

/** Large files are left as pointers, since fetching them could take long and no answer quotes one. */
export const withoutLargeFiles = ["smudge=", "process=", "required=false"].flatMap((each) => [
  "-c",
  `filter.lfs.${each}`,
]);

export async function makeReadingCopy(git: Git, repo: string, commit: string, path: string): Promise<void> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  await git(repo, [
    ...withoutHooks,
    ...withoutLargeFiles,
    "worktree",
    "add",
    "--force",
    "--quiet",
    "--detach",
    path,
    commit,
  ]);
}

export async function removeReadingCopies(env: ChildEnvironment, folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  for (const path of readdirSync(folder, { withFileTypes: true }).flatMap((each) =>
    each.isDirectory() ? join(folder, each.name) : [],
  )) {
    // Twice, because a checkout that was cut short is left locked.
    if (isCheckedOut({ path }))
      await gitWith(env)(path, ["worktree", "remove", "--force", "--force", path]).catch(() => undefined);
  }
  await removeScratch(env, folder);
}
