// What the hub needs to show and push a change that was made on a worker: a repository and a checkout of its own.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fail } from "../../errors.ts";
import { cloneOn, type Repository } from "../../ticket/team/workers.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { fetchDefaultBranch } from "../../worktree/branch/default-branch.ts";
import { packWorktree, uncommit, unpack } from "../../worktree/branch/packs.ts";
import { withoutHooks } from "../../worktree/branch/remote.ts";
import { gitWith, resolveCommit } from "../../worktree/git.ts";
import { realPath } from "../../worktree/paths.ts";
import { removeReadingCopies, withoutLargeFiles } from "../../worktree/reading/copies.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import { isCheckedOut } from "../../worktree/worktrees.ts";
import type { Context } from "../core/context.ts";
import { clonesIn, nameOnGitHub, signedInGit } from "../github/connect.ts";
import { keepPack } from "./leases.ts";

/**
 * This machine's repository for a path in the ledger or a route. For a worker's, that is the one of its name in the
 * policy, or else one that the hub makes from the origin that the worker has named.
 */
export async function repositoryHere(context: Context, path: string): Promise<string> {
  const { policy, childEnvironment } = context.settings;
  const workers = context.store.team.workers();
  const listed =
    policy.repositories.find((each) => each === path) ??
    policy.repositories.find((each) => basename(each) === basename(path));
  const theirs = [
    ...workers.flatMap(({ repositories }) => repositories.filter((each) => each.path === path)),
    ...workers.flatMap((worker) => cloneOn(worker, path, workers) ?? []),
  ][0];
  const isListed = listed !== undefined && existsSync(join(listed, ".git"));
  if (theirs !== undefined && !isListed) return ownClone(context, theirs);
  return allowedRepository(gitWith(childEnvironment), policy.repositories, theirs && listed ? listed : path);
}

/** It starts empty, and is fetched as it is needed. */
async function ownClone(context: Context, { path, url, origin, github }: Repository): Promise<string> {
  if (url === null)
    fail({ code: "bad_repository", path, reason: "it has no remote named origin. Add one, and restart its worker" });
  const { host } = await context.credentials.github();
  // The hub has a token, and no SSH key of the worker's.
  const address = origin?.startsWith(`${host}/`) && !/^https?:/.test(url) ? `https://${origin}.git` : url;
  const digest = createHash("sha256").update(address).digest("hex").slice(0, 12);
  const repo = join(clonesIn(context.settings), digest, basename(path));
  const git = gitWith(context.settings.childEnvironment);
  if (!isCheckedOut({ path: repo })) {
    mkdirSync(repo, { recursive: true, mode: 0o700 });
    await git(repo, ["init", "--quiet"]);
  }
  await git(repo, ["remote", "get-url", "origin"]).catch(() => git(repo, ["remote", "add", "--", "origin", address]));
  // Nothing is run here, so this is all of its recipe that counts.
  writeFileSync(join(repo, "threadcase.yml"), JSON.stringify({ github: github ?? nameOnGitHub(origin, host) }));
  return repo;
}

const reviewFolder = (root: string, ticket: string): string => join(realPath(root), `${ticket}.review`);

/** The worktree, if it is on this machine. Otherwise a checkout of the commit that its worker has sent, made now. */
export async function worktreeHere(context: Context, ticket: string, worktree: Worktree): Promise<Worktree> {
  const { worker, packed, tree } = worktree;
  if (worker === null) return worktree;
  const notHere = (): never => fail({ code: "proof_not_here", ticket, worker });
  const { commit } = packed?.tree === tree ? packed : notHere();
  const git = signedInGit(context);
  const repo = await repositoryHere(context, worktree.repo);
  if ((await resolveCommit(git, repo, commit)) === undefined) {
    if (!(await fetchDefaultBranch(git, repo))) await git(repo, [...withoutHooks, "fetch", "--quiet", "origin"]);
    await unpack(git, repo, (await context.store.packs.read(ticket, commit)) ?? notHere());
  }
  const digest = createHash("sha256").update(repo).digest("hex").slice(0, 12);
  const path = join(reviewFolder(context.settings.worktrees, ticket), digest);
  // A worker on this machine may have the ticket's own branch checked out.
  const branch = `ticket/${ticket}-review`;
  const plainly = [...withoutHooks, ...withoutLargeFiles];
  if (!isCheckedOut({ path }))
    await git(repo, [...plainly, "worktree", "add", "--force", "--quiet", "--no-checkout", "--detach", path, commit]);
  await git(path, [...plainly, "checkout", "--quiet", "--force", "--ignore-other-worktrees", "-B", branch, commit]);
  await uncommit(git, path);
  return { ...worktree, worker: null, repo, path, branch, written: {} };
}

/** For a worker that takes up a worktree: the last pack of it. One that lies on the hub itself is packed now. */
export async function packOf(context: Context, id: string, repo: string): Promise<Uint8Array | undefined> {
  const { store, settings } = context;
  const worktree = store.team.worktreesOf(id).find((each) => each.repo === repo);
  const isOwn = worktree !== undefined && isCheckedOut(worktree);
  const fresh = isOwn ? await packWorktree(settings.childEnvironment, { ...worktree, repo: worktree.path }) : undefined;
  if (fresh !== undefined) await keepPack(context, id, { repo, commit: fresh.commit, tree: fresh.tree }, fresh.content);
  const packed = fresh ?? worktree?.packed;
  return packed ? store.packs.read(id, packed.commit) : undefined;
}

/** Removes the ticket's packs, and the checkouts that were made from them. */
export async function removeSent({ store, settings }: Context, { id }: Pick<Ticket, "id">): Promise<void> {
  store.packs.remove(id);
  await removeReadingCopies(settings.childEnvironment, reviewFolder(settings.worktrees, id));
}

/** The repository in which to look for a worktree's tags. Nobody else fetches them for a hub, so it does that now. */
export async function withTags(context: Context, { worker, repo }: Worktree): Promise<string> {
  const here = worker === null ? undefined : await repositoryHere(context, repo).catch(() => undefined);
  if (here !== undefined) await fetchDefaultBranch(signedInGit(context), here);
  return here ?? repo;
}
