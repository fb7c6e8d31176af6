// The commits that workers send: kept, checked out for a preview and a push, and passed on to the next worker.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { fail } from "../../errors.ts";
import { notePacked } from "../../ticket/team/moving.ts";
import type { Packed, Worktree } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { fetchDefaultBranch } from "../../worktree/branch/default-branch.ts";
import { type Pack, packWorktree, restorePacked, unpack } from "../../worktree/branch/packs.ts";
import { withoutHooks } from "../../worktree/branch/remote.ts";
import { type Git, gitWith, resolveCommit } from "../../worktree/git.ts";
import { realPath } from "../../worktree/paths.ts";
import { removeReadingCopies, withoutLargeFiles } from "../../worktree/reading/copies.ts";
import { isCheckedOut } from "../../worktree/worktrees.ts";
import type { Context } from "../core/context.ts";
import { signedInGit } from "../github/connect.ts";

/** Keeps a commit that a worker has sent, in place of the worktree's earlier one. */
export async function keepPack(context: Context, id: string, sent: Packed & { repo: string }, pack: Uint8Array) {
  const { store, call } = context;
  const { repo, ...packed } = sent;
  const worktree =
    store.team.worktreesOf(id).find((each) => each.repo === repo) ??
    fail({ code: "not_on_ticket", ticket: id, name: repo });
  await store.packs.put(id, packed.commit, pack);
  await store.change(id, call, (ticket) => notePacked(ticket, repo, packed));
  if (worktree.packed && worktree.packed.commit !== packed.commit) store.packs.remove(id, worktree.packed.commit);
}

const reviewFolder = (root: string, ticket: string): string => join(realPath(root), `${ticket}.review`);

/** The latest checkout that this process has begun. Git lets only one at a time write to a folder. */
let checkingOut: Promise<unknown> = Promise.resolve();

/**
 * The worktree, if it is on this machine. Otherwise a checkout of the commit that its worker has sent, made now in
 * `repo`, which is this machine's repository for it.
 */
export async function worktreeHere(
  context: Context,
  ticket: Ticket,
  worktree: Worktree,
  repo: string,
): Promise<Worktree> {
  const { worker, packed, tree } = worktree;
  if (worker === null) return { ...worktree, repo };
  const notHere = (): never => fail({ code: "proof_not_here", ticket: ticket.id, worker });
  const { commit } = packed?.tree === tree ? packed : notHere();
  const signedIn = signedInGit(context);
  if ((await resolveCommit(signedIn, repo, commit)) === undefined) {
    const pack = (await context.store.packs.read(ticket.id, commit)) ?? notHere();
    // The second try is for git's own words on why it cannot be fetched.
    if (!(await fetchDefaultBranch(signedIn, repo)))
      await signedIn(repo, [...withoutHooks, "fetch", "--quiet", "origin"]);
    await unpack(signedIn, repo, pack);
  }
  const digest = createHash("sha256").update(repo).digest("hex").slice(0, 12);
  const path = join(reviewFolder(context.settings.worktrees, ticket.id), digest);
  // A worker on this machine may have the ticket's own branch checked out.
  const branch = `ticket/${ticket.id}-review`;
  const git: Git = (folder, args) =>
    gitWith(context.settings.childEnvironment)(folder, [...withoutLargeFiles, ...args]);
  const checkOut = async (): Promise<void> => {
    if (!isCheckedOut({ path })) {
      await git(repo, [...withoutHooks, "update-ref", `refs/heads/${branch}`, commit]);
      await git(repo, [...withoutHooks, "worktree", "add", "--force", "--quiet", "--no-checkout", path, branch]);
    }
    await restorePacked(git, path, commit);
  };
  checkingOut = checkingOut.then(checkOut, checkOut);
  await checkingOut;
  return { ...worktree, worker: null, repo, path, branch, written: {} };
}

/** For a machine that takes up a worktree: the last pack of it. One that lies on the hub itself is packed now. */
export async function packOf(context: Context, id: string, repo: string): Promise<Pack | undefined> {
  const { store, settings } = context;
  const worktree = store.team.worktreesOf(id).find((each) => each.repo === repo);
  const isOwn = worktree !== undefined && isCheckedOut(worktree);
  const fresh = isOwn ? await packWorktree(settings.childEnvironment, { ...worktree, repo: worktree.path }) : undefined;
  if (fresh !== undefined) await keepPack(context, id, { repo, commit: fresh.commit, tree: fresh.tree }, fresh.content);
  const packed = fresh ?? worktree?.packed;
  const content = packed && (await store.packs.read(id, packed.commit));
  return packed && content ? { ...packed, content } : undefined;
}

/** Removes the ticket's packs, and the checkouts that were made from them. */
export async function removeSent({ store, settings }: Context, { id }: Pick<Ticket, "id">): Promise<void> {
  store.packs.remove(id);
  await removeReadingCopies(settings.childEnvironment, reviewFolder(settings.worktrees, id));
}
