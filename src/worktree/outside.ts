import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Worktree } from "../ticket/ledger.ts";
import type { Git } from "./git.ts";
import { differing, discounted, filesAt, hashOf, takeSnapshot } from "./snapshot.ts";
import { hasTestName } from "./test-files.ts";

/** A fingerprint of each file, branch, tag and setting of some repositories, by a name that a person can read. */
export type Survey = Readonly<Record<string, string>>;

/** Leaves out the tickets' own branches. A push shows as a change to a remote branch. */
export async function surveyOf(git: Git, repositories: readonly string[]): Promise<Survey> {
  const survey: Record<string, string> = {};
  for (const repo of repositories.filter((each) => existsSync(join(each, ".git")))) {
    const [{ files }, refs, config] = await Promise.all([
      takeSnapshot(git, repo),
      git(repo, ["for-each-ref", "--format=%(objectname) %(refname)"]),
      git(repo, ["config", "--local", "--list"]),
    ]);
    for (const [path, id] of files) survey[join(repo, path)] = id;
    for (const [, id = "", ref] of refs.matchAll(/^(\S+) (?!refs\/heads\/ticket\/)(.+)$/gm))
      survey[`${repo} ${ref}`] = id;
    // The settings can hold a token, in a remote's address.
    survey[`${repo} git settings`] = hashOf([["config", config]]);
  }
  return survey;
}

export const changedBetween = (before: Survey, after: Survey): string[] =>
  differing(new Map(Object.entries(before)), new Map(Object.entries(after))).sort();

/** The files of a worktree that differ from where it started, less what runs wrote. */
export async function changedFiles(git: Git, { path, base, written }: Worktree): Promise<string[]> {
  if (!existsSync(path)) return [];
  const [{ files }, old] = await Promise.all([takeSnapshot(git, path), filesAt(git, path, base)]);
  return differing(discounted(files, written), old).sort();
}

/** Those that were there at the start and are no tests. A new file may be a script that reproduces the problem. */
export async function changedCode(git: Git, worktree: Worktree): Promise<string[]> {
  const changed = (await changedFiles(git, worktree)).filter((file) => !hasTestName(file));
  const old = changed.length === 0 ? new Map() : await filesAt(git, worktree.path, worktree.base);
  return changed.filter((file) => old.has(file));
}
