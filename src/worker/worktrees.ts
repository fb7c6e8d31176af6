// A ticket's worktrees as they move between workers, by way of the hub.

import { syncWorktrees } from "../operations/core/update-ticket.ts";
import type { WorkContext } from "../operations/core/work-context.ts";
import { fetchTrunk } from "../operations/work/trunk.ts";
import { isOpen, pullRequestsOf } from "../ticket/github/following.ts";
import type { Worktree } from "../ticket/types/ledger.ts";
import { isAncestor } from "../worktree/branch/base.ts";
import { fetchDefaultBranch } from "../worktree/branch/default-branch.ts";
import { moveTo, packWorktree, restorePacked, unpack } from "../worktree/branch/packs.ts";
import { remoteTip, withoutHooks } from "../worktree/branch/remote.ts";
import { createWorktree } from "../worktree/check-out.ts";
import { removeIfUnchanged } from "../worktree/clean-up.ts";
import { type Git, gitWith, resolveCommit } from "../worktree/git.ts";
import { takeSnapshot, treeOf } from "../worktree/snapshot.ts";
import { changeFrom, isCheckedOut, isHere } from "../worktree/worktrees.ts";
import type { HeldTicket } from "./held-ticket.ts";

const longestFetchMs = 60_000;

/** Sends the hub each worktree that holds a change or once did, unless it has those very files. */
export async function sendWorktrees(held: HeldTicket, context: WorkContext): Promise<void> {
  const { worktrees } = await syncWorktrees(context, held.load().id);
  for (const worktree of worktrees.filter(
    (each) => (each.tree !== each.baseTree || each.packed) && isCheckedOut(each),
  )) {
    const { content, ...packed } = (await packWorktree(context.settings.childEnvironment, worktree)) ?? {};
    if (content !== undefined) await held.call(context, "upload", { repo: worktree.repo, ...packed }, content);
  }
}

/** Makes each of the ticket's worktrees one on this machine, and gives it what has been pushed since. */
export async function takeUpWorktrees(held: HeldTicket, context: WorkContext): Promise<void> {
  for (const worktree of held.load().worktrees) {
    const isLost = worktree.packed !== null && !isCheckedOut(worktree);
    if (!isHere(worktree) || isLost) await rebuild(held, context, worktree);
  }
  for (const worktree of (await syncWorktrees(context, held.load().id)).worktrees.filter(isCheckedOut))
    await followPush(held, context, worktree);
}

/** From the last files that the hub was sent, or else from its base. A worktree that is here from earlier is left alone. */
async function rebuild(held: HeldTicket, context: WorkContext, theirs: Worktree): Promise<void> {
  const { repo, base } = theirs;
  const git = gitWith(context.settings.childEnvironment);
  const [{ trunk }, pack] = await Promise.all([fetchTrunk(context, repo), held.call(context, "download", { repo })]);
  // In a fork the trunk is the upstream's, and a pack leaves out what `origin` has.
  await fetchDefaultBranch(signedIn(context), repo);
  if (pack instanceof Uint8Array) await unpack(git, repo, pack);
  // The hub packs a worktree of its own only when it is asked, and its news of that has yet to come.
  if (pack instanceof Uint8Array && theirs.packed === null) await held.call(context, "watch", {});
  const { id, worktrees } = held.load();
  const packed = (pack instanceof Uint8Array && worktrees.find((each) => each.repo === repo)?.packed) || null;
  const hasBase = (await resolveCommit(git, repo, base)) !== undefined;
  // It is made from this machine's own commit, since git's hooks run as it is made.
  const request = { repo, ticket: id, root: context.settings.worktrees, from: trunk?.ref ?? "HEAD" };
  const { worktree: made } = await createWorktree(git, request);
  try {
    if (packed !== null) await restorePacked(git, made.path, packed.commit);
    else if (hasBase) await moveTo(git, made.path, base);
  } catch (error) {
    await removeIfUnchanged(git, made).catch(() => false);
    throw error;
  }
  const tree = treeOf(await takeSnapshot(git, made.path), made);
  const old = hasBase && { ...(await changeFrom(git, made, base)), trunk: theirs.trunk };
  await held.record(context, id, { type: "worktree", worktree: { ...made, ...old, tree, packed }, isFresh: true });
}

const signedIn = ({ credentials }: WorkContext): Git => gitWith(credentials.signInEnvironment(), longestFetchMs);

/** The hub made the commit of the pull request. The branch moves there, as it does where one machine does both. */
async function followPush(held: HeldTicket, context: WorkContext, { repo, path, tree }: Worktree): Promise<void> {
  const pull = pullRequestsOf(held.load()).find((each) => isOpen(each) && each.push.repo === repo);
  if (pull === undefined) return;
  // An agent has no keys, so what it may be told to merge is fetched for it.
  for (const branch of [pull.push.branch, pull.push.base])
    await remoteTip(signedIn(context), repo, branch).catch(() => undefined);
  const git = gitWith(context.settings.childEnvironment);
  const commit = await resolveCommit(git, repo, pull.commit ?? "");
  if (commit !== undefined && tree === pull.push.tree && !(await isAncestor(git, path, commit, "HEAD")))
    await git(path, [...withoutHooks, "reset", "--quiet", commit]);
}
