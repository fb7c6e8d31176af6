// The base of a worktree is where its branch meets the trunk. It moves when the trunk is merged in, or rebased on.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Worktree } from "../../ticket/types/ledger.ts";
import type { Git } from "../git.ts";
import { gitFolderOf } from "../git-folders.ts";
import { defaultBranchOf } from "./default-branch.ts";

export const isAncestor = (git: Git, folder: string, older: string, newer: string): Promise<boolean> =>
  git(folder, ["merge-base", "--is-ancestor", older, newer]).then(
    () => true,
    () => false,
  );

/** The newest commit that the worktree shares with any of these. A merge that is not committed yet counts. */
export async function mergeBaseWith(git: Git, path: string, others: readonly string[]): Promise<string | undefined> {
  const shared = (head: string, ...rest: string[]): Promise<string | undefined> =>
    git(path, ["merge-base", head, ...rest]).then(
      (said) => said.trim(),
      () => undefined,
    );
  const own = await shared("HEAD", ...others);
  const merging = existsSync(join(gitFolderOf(path), "MERGE_HEAD")) && (await shared("MERGE_HEAD", ...others));
  return merging && (own === undefined || (await isAncestor(git, path, own, merging))) ? merging : own;
}

/** `landed` are commits of the branch that are in the trunk under another name, as after a squash merge. */
export async function currentBase(git: Git, worktree: Worktree, landed: readonly string[] = []): Promise<string> {
  const { repo, path, base, trunk } = worktree;
  const names = [trunk, (await defaultBranchOf(git, repo))?.ref].flatMap(
    (ref) => /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(ref ?? "")?.[1] ?? [],
  );
  const patterns = names.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/*/${name}`]);
  const tips = patterns.length === 0 ? "" : await git(repo, ["for-each-ref", "--format=%(objectname)", ...patterns]);
  return (await mergeBaseWith(git, path, [base, ...landed, ...tips.split("\n").filter(Boolean)])) ?? base;
}
