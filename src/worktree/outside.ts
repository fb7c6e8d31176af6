import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Worktree } from "../ticket/types/ledger.ts";
import type { Git } from "./git.ts";
import { hasTestName } from "./proof/test-files.ts";
import { differing, filesAt, hashOf, takeSnapshot } from "./snapshot.ts";
import { changedFiles } from "./worktrees.ts";

/** A fingerprint of each file, branch, tag and setting of some repositories, by a name that a person can read. */
export type Survey = Readonly<Record<string, string>>;

/**
 * Records the state of the repositories, so that changes outside a worktree can be found later. The tickets' own
 * branches are left out. A push shows up as a change to a remote branch.
 */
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
    // Only a hash is kept, because a remote's address in the settings can hold a token.
    survey[`${repo} git settings`] = hashOf([["config", config]]);
  }
  return survey;
}

export const changedBetween = (before: Survey, after: Survey): string[] =>
  differing(new Map(Object.entries(before)), new Map(Object.entries(after))).sort();

/**
 * The changed files that existed at the start and are not tests. New files are left out, because one may be a script
 * that only reproduces the problem.
 */
export async function changedCode(git: Git, worktree: Worktree): Promise<string[]> {
  const changed = (await changedFiles(git, worktree)).filter((file) => !hasTestName(file));
  const old = changed.length === 0 ? new Map() : await filesAt(git, worktree.path, worktree.base);
  return changed.filter((file) => old.has(file));
}
