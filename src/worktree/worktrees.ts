import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Sighting } from "../ticket/claims/evidence.ts";
import type { ByRepo, Worktree } from "../ticket/types/ledger.ts";
import { type Git, resolveCommit } from "./git.ts";
import { differing, filesAt, takeSnapshot, treeOf, withoutRunWrites } from "./snapshot.ts";

/** Without its `.git`, git would take the folder for part of whatever repository lies above it. */
export const isCheckedOut = ({ path }: Pick<Worktree, "path">): boolean => existsSync(join(path, ".git"));

export const tipOf = async (git: Git, { repo, branch }: Worktree): Promise<string | undefined> =>
  existsSync(repo) ? resolveCommit(git, repo, `refs/heads/${branch}`) : undefined;

/**
 * The hash of each worktree's files. If the folder was removed, its branch is used. If that is gone too, as after a
 * merge, or if git cannot read the worktree, it is left out: the ticket keeps its last hash, and can still be read.
 */
export async function currentTrees(git: Git, worktrees: readonly Worktree[]): Promise<ByRepo<string>> {
  const trees: Record<string, string> = {};
  for (const worktree of worktrees) {
    const tree = await currentTree(git, worktree).catch(() => undefined);
    if (tree !== undefined) trees[worktree.repo] = tree;
  }
  return trees;
}

async function currentTree(git: Git, worktree: Worktree): Promise<string | undefined> {
  if (isCheckedOut(worktree)) return treeOf(await takeSnapshot(git, worktree.path), worktree);
  const tip = existsSync(worktree.path) ? undefined : await tipOf(git, worktree);
  return tip && treeOf({ files: await filesAt(git, worktree.repo, tip) }, worktree);
}

/** The files that differ from `commit`, by default the one it started from, less those that a recorded command wrote. */
export async function changedFiles(git: Git, worktree: Worktree, commit = worktree.base): Promise<string[]> {
  if (!isCheckedOut(worktree)) return [];
  const { path, written } = worktree;
  const [{ files }, old] = await Promise.all([takeSnapshot(git, path), filesAt(git, path, commit)]);
  // A file that a command wrote may have been committed since, and is then no change.
  const edited = new Set(differing(withoutRunWrites(files, written), old));
  return differing(files, old)
    .filter((file) => edited.has(file))
    .sort();
}

const changesNamed = 12;

/** What to record of these worktrees, given their hashes and what a run just wrote. Only a new hash is looked into. */
export async function sightingsOf(
  git: Git,
  worktrees: readonly Worktree[],
  trees: ByRepo<string>,
  justWritten: ByRepo<Worktree["written"]> = {},
): Promise<ByRepo<Sighting>> {
  const sightings: Record<string, Sighting> = {};
  for (const worktree of worktrees) {
    const tree = trees[worktree.repo];
    if (tree === undefined) continue;
    const written = justWritten[worktree.repo];
    const now = { ...worktree, written: { ...worktree.written, ...written } };
    const files = tree === worktree.tree ? undefined : await changedFiles(git, now).catch(() => []);
    sightings[worktree.repo] = {
      tree,
      written,
      changed: files && { files: files.slice(0, changesNamed), count: files.length },
    };
  }
  return sightings;
}
