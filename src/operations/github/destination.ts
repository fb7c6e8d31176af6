// Where a submission goes: the repository on GitHub, the base there, and the branch on `origin`.

import { basename } from "node:path";
import { fail } from "../../errors.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { isAncestor } from "../../worktree/branch/base.ts";
import { originOf, remoteTip, upstreamOf } from "../../worktree/branch/remote.ts";
import { gitWith } from "../../worktree/git.ts";
import type { Context } from "../core/context.ts";
import { recipeFor } from "../work/repositories.ts";
import { nameOnGitHub, signedInGit } from "./connect.ts";

async function originOnGitHub({ settings, credentials }: Context, repo: string): Promise<string | undefined> {
  const env = settings.childEnvironment;
  const origin = await originOf(env, gitWith(env), repo);
  return origin?.split("/").length === 3 ? nameOnGitHub(origin, (await credentials.github()).host) : undefined;
}

/** The repository on GitHub, and the owner of `origin`, which differs from the repository's for a fork. */
export async function targetOf(context: Context, repo: string | undefined, to: string | undefined) {
  const origin = repo && (await originOnGitHub(context, repo));
  const named = to ?? (repo && (await recipeFor(context.settings, repo)).github);
  const target = named || origin || fail({ code: "no_github_repository", repo: repo && basename(repo) });
  return { target, owner: String((origin || target).split("/")[0]) };
}

type Base = Readonly<{ repo: string; target: string; base: string }>;

/** The tip of the base in the target itself. A fork's branch of that name may hold commits that the target lacks. */
export async function baseTipOf(context: Context, { repo, target, base }: Base): Promise<string | undefined> {
  const git = signedInGit(context);
  const isFork = ((await originOnGitHub(context, repo)) ?? target).toLowerCase() !== target.toLowerCase();
  return remoteTip(git, repo, base, isFork ? await upstreamOf(git, repo, target) : "origin");
}

/** `pushed` is the branch's tip on `origin`, if it is there, and `isOurs` says that Threadcase pushed that very commit. */
export type RemoteBranch = Readonly<{ branch: string; pushed: string | undefined; isOurs: boolean }>;

/** The worktree's own name for it, or else the first with a number that holds nobody else's work and nothing merged. */
export async function branchFor(
  context: Context,
  ticket: Ticket,
  worktree: Worktree,
  here: Worktree,
  fork: string,
): Promise<RemoteBranch> {
  const { repo, path } = here;
  const git = signedInGit(context);
  const pushes = ticket.submissions.filter(({ push, commit }) => push?.repo === worktree.repo && commit !== null);
  const last = pushes.at(-1);
  const names = last?.push && last.progress?.state !== "merged" ? [last.push.branch] : [];
  // A worker's name for it may have a number only because the ticket has been there before.
  const usual = worktree.packed === null ? worktree.branch : `ticket/${ticket.id}`;
  for (let number = 1; ; number++) {
    const branch = names.shift() ?? (number === 1 ? usual : `${usual}-${number}`);
    const pushed = await remoteTip(git, repo, branch);
    if (pushed === undefined) return { branch, pushed, isOurs: false };
    const own = pushes.findLast(({ push }) => push?.branch === branch);
    if (own && own.progress?.state !== "merged") return { branch, pushed, isOurs: own.commit === pushed };
    // Someone may have pushed this very work by hand.
    const isInBranch = (await isAncestor(git, path, pushed, "HEAD")) && !(await isAncestor(git, path, pushed, fork));
    if (own === undefined && isInBranch) return { branch, pushed, isOurs: false };
  }
}
