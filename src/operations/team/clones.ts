// A hub's way to the repositories that only its workers have.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fail } from "../../errors.ts";
import { isOpen, pullRequestsOf } from "../../ticket/github/following.ts";
import { cloneOn, type Repository, type Worker } from "../../ticket/team/workers.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { fetchDefaultBranch } from "../../worktree/branch/default-branch.ts";
import { gitWith } from "../../worktree/git.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import { isCheckedOut } from "../../worktree/worktrees.ts";
import type { Context } from "../core/context.ts";
import { clonesIn, nameOnGitHub, signedInGit } from "../github/connect.ts";
import { routedRepositories } from "../work/repositories.ts";
import { notFetched } from "../work/trunk.ts";

/**
 * This machine's repository for a path in the ledger or a route. For a worker's, that is the one of its name in the
 * policy, or else one that the hub makes from the origin that the worker has named.
 */
export async function repositoryHere(context: Context, ticket: Ticket, path: string): Promise<string> {
  const { policy, childEnvironment } = context.settings;
  const git = gitWith(childEnvironment);
  const worktree = ticket.worktrees.find(({ repo }) => repo === path);
  if (!policy.workers && (worktree?.worker ?? null) === null) return allowedRepository(git, policy.repositories, path);
  const listed = policy.repositories.filter((each) => existsSync(join(each, ".git")));
  const own = listed.find((each) => each === path) ?? listed.find((each) => basename(each) === basename(path));
  const theirs = own === undefined ? await workersClone(context, ticket, path, worktree?.worker) : undefined;
  return theirs ? ownClone(context, theirs) : allowedRepository(git, policy.repositories, own ?? path);
}

/** Each worker may have a fork of its own. An open pull request stays with the one that it was pushed to. */
async function workersClone(context: Context, ticket: Ticket, path: string, holder: string | null | undefined) {
  const workers = context.store.team.workers();
  const host = await context.credentials.githubHost();
  const pushedTo = pullRequestsOf(ticket).find((pull) => isOpen(pull) && pull.push.repo === path)?.push.remote;
  const clonesOf = (some: readonly Worker[]) => some.flatMap((worker) => cloneOn(worker, path, workers) ?? []);
  const involved = workers.filter(({ name }) => ticket.shifts.some(({ worker }) => worker === name));
  return (
    clonesOf(involved).find((each) => pushedTo !== undefined && addressOf(each, host) === pushedTo) ??
    clonesOf(workers.filter(({ name, revokedAt }) => (holder ? name === holder : revokedAt === null)))[0]
  );
}

/** The hub has a token for GitHub, and no SSH key of the worker's. */
const addressOf = ({ url, origin }: Repository, github: string): string | null =>
  origin?.startsWith(`${github}/`) && !/^https?:/.test(url ?? "") ? `https://${origin}.git` : url;

/** It starts empty, and is fetched as it is needed. */
async function ownClone(context: Context, theirs: Repository): Promise<string> {
  const { path, origin, github, docs } = theirs;
  const host = await context.credentials.githubHost();
  const reason = "it has no remote named origin. Add one, and restart its worker";
  const address = addressOf(theirs, host) ?? fail({ code: "bad_repository", path, reason });
  const digest = createHash("sha256").update(address).digest("hex").slice(0, 12);
  const repo = join(clonesIn(context.settings), digest, basename(path));
  const git = gitWith(context.settings.childEnvironment);
  if (!isCheckedOut({ path: repo })) {
    mkdirSync(repo, { recursive: true, mode: 0o700 });
    await git(repo, ["init", "--quiet"]);
  }
  await git(repo, ["remote", "get-url", "origin"]).catch(() => git(repo, ["remote", "add", "--", "origin", address]));
  // Nothing is run here, so this is all of its recipe that counts. Another preview may be reading the file.
  const [file, recipe] = [
    join(repo, "threadcase.yml"),
    JSON.stringify({ github: github ?? nameOnGitHub(origin, host), docs }),
  ];
  if (!existsSync(file) || readFileSync(file, "utf8") !== recipe) writeFileSync(file, recipe);
  return repo;
}

/** The repository in which to look for a worktree's tags. */
export const withTags = async (context: Context, ticket: Ticket, { worker, repo }: Worktree): Promise<string> =>
  (worker !== null && (await fetched(context, ticket, repo))) || repo;

/**
 * For a person on a hub, who looks up sources: the context with these repositories, freshly fetched. By default they
 * are all that the ticket may be about.
 */
export async function withClonesOf(context: Context, ticket: Ticket, paths?: readonly string[]): Promise<Context> {
  const { settings, call, ledger, store } = context;
  if (settings.policy.workers === undefined || call.worker !== undefined) return context;
  const route = settings.policy.routes[ticket.channel] ?? [];
  const routed = routedRepositories(settings.policy, ticket.channel);
  const onWorkers = store.team.workers().flatMap(({ repositories }) => repositories.map(({ path }) => path));
  const allowed = (paths ?? (routed.length > 0 ? routed : onWorkers))
    .filter((path) => route.length === 0 || route.some((each) => ledger.isCalled(path, each)))
    .filter((path, at, all) => !all.slice(0, at).some((earlier) => ledger.isCalled(earlier, path)));
  const repositories = (await Promise.all(allowed.map((path) => fetched(context, ticket, path)))).flatMap(
    (each) => each ?? [],
  );
  return { ...context, settings: { ...settings, policy: { ...settings.policy, repositories, routes: {} } } };
}

/** Nobody else fetches for a hub. Undefined if it knows no such repository. */
async function fetched(context: Context, ticket: Ticket, path: string): Promise<string | undefined> {
  const here = await repositoryHere(context, ticket, path).catch(() => undefined);
  if (here !== undefined && !(await fetchDefaultBranch(signedInGit(context), here)))
    context.door.echo(`${notFetched(here)}\n`);
  return here;
}
