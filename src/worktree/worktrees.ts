import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Sighting } from "../ticket/claims/evidence.ts";
import type { ByRepo, Worktree } from "../ticket/types/ledger.ts";
import { currentBase } from "./branch/base.ts";
import { type Git, resolveCommit } from "./git.ts";
import { differing, filesAt, hashOf, takeSnapshot, treeFiles, treeOf } from "./snapshot.ts";

/** A worktree on a worker is never looked for here, where its path may be something else. */
export const isHere = ({ worker = null }: Partial<Pick<Worktree, "worker">>): boolean => worker === null;

/** Without its `.git`, git would take the folder for part of whatever repository lies above it. */
export const isCheckedOut = (worktree: Pick<Worktree, "path"> & Partial<Worktree>): boolean =>
  isHere(worktree) && existsSync(join(worktree.path, ".git"));

export const tipOf = async (git: Git, { repo, branch }: Worktree): Promise<string | undefined> =>
  existsSync(repo) ? resolveCommit(git, repo, `refs/heads/${branch}`) : undefined;

/**
 * The hash of each worktree's files. If the folder was removed, its branch is used. If that is gone too, as after a
 * merge, or if git cannot read the worktree, it is left out: the ticket keeps its last hash, and can still be read.
 */
export async function currentTrees(git: Git, worktrees: readonly Worktree[]): Promise<ByRepo<string>> {
  const trees: Record<string, string> = {};
  for (const worktree of worktrees.filter(isHere)) {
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

/** The files of its tree that differ from `commit`, by default its base. */
export async function changedFiles(git: Git, worktree: Worktree, commit = worktree.base): Promise<string[]> {
  if (!isCheckedOut(worktree)) return [];
  const [snapshot, old] = await Promise.all([takeSnapshot(git, worktree.path), filesAt(git, worktree.path, commit)]);
  // A file that is left out may have been committed all the same, and is then no change.
  const whole = new Set(differing(snapshot.files, old));
  return differing(treeFiles(snapshot, worktree), old)
    .filter((file) => whole.has(file))
    .sort();
}

const changesNamed = 12;

/** The worktree's change, measured from this base. */
export async function changeFrom(git: Git, worktree: Worktree, base: string): Promise<Omit<Sighting, "tree">> {
  const files = await changedFiles(git, worktree, base);
  const baseTree = base === worktree.base ? worktree.baseTree : hashOf(await filesAt(git, worktree.path, base));
  return { base, baseTree, changed: { files: files.slice(0, changesNamed), count: files.length } };
}

/** What to record of these worktrees, given their hashes and what is newly left out. Only a new hash is looked into. */
export async function sightingsOf(
  git: Git,
  worktrees: readonly Worktree[],
  trees: ByRepo<string>,
  leftOut: ByRepo<Worktree["written"]> = {},
): Promise<ByRepo<Sighting>> {
  const sightings: Record<string, Sighting> = {};
  for (const worktree of worktrees) {
    const tree = trees[worktree.repo];
    if (tree === undefined) continue;
    const written = leftOut[worktree.repo];
    const now = { ...worktree, written: { ...worktree.written, ...written } };
    const measure = async () => changeFrom(git, now, await currentBase(git, now));
    const change = tree === worktree.tree ? {} : await measure().catch(() => ({ changed: { files: [], count: 0 } }));
    sightings[worktree.repo] = { tree, written, ...change };
  }
  return sightings;
}

/** The branch that is checked out in this folder, if it is a checkout. */
export async function branchAt(git: Git, path: string): Promise<string | undefined> {
  const asked = isCheckedOut({ path }) ? git(path, ["symbolic-ref", "--quiet", "--short", "HEAD"]) : undefined;
  return (await asked?.catch(() => undefined))?.trim();
}
