import type { Worktree } from "../../ticket/types/ledger.ts";
import { type Git, resolveCommit } from "../git.ts";

/** The repository's tag for this version, if it has one and the files that the change touches are there as they were before. */
export async function tagWithoutChange(git: Git, worktree: Worktree, version: string): Promise<string | undefined> {
  const { repo, base, changed } = worktree;
  if (!changed?.count) return undefined;
  for (const tag of new Set([version, `v${version}`, version.replace(/^v/i, "")])) {
    const commit = await resolveCommit(git, repo, `refs/tags/${tag}`);
    if (commit === undefined) continue;
    const args = ["--literal-pathspecs", "diff-tree", "-r", "--name-only", base, commit, "--", ...changed.files];
    return (await git(repo, args)) === "" ? tag : undefined;
  }
  return undefined;
}
