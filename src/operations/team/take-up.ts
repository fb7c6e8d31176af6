// Goes on with a ticket whose worktrees were made on another machine.

import { isOpen, pullRequestsOf } from "../../ticket/github/following.ts";
import { sentTrees } from "../../ticket/team/moving.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import { isAncestor } from "../../worktree/branch/base.ts";
import { fetchDefaultBranch } from "../../worktree/branch/default-branch.ts";
import { moveTo, restorePacked, unpack, unstageNewFiles } from "../../worktree/branch/packs.ts";
import { remoteTip, withoutHooks } from "../../worktree/branch/remote.ts";
import { fetchMovedSubmodules } from "../../worktree/branch/submodules.ts";
import { createWorktree } from "../../worktree/check-out.ts";
import { removeIfSent, removeIfUnchanged } from "../../worktree/clean-up.ts";
import { type Git, gitWith, resolveCommit } from "../../worktree/git.ts";
import { placeFor } from "../../worktree/places.ts";
import { stillLeftOut, takeSnapshot, treeOf } from "../../worktree/snapshot.ts";
import { branchAt, changeFrom, isCheckedOut, isHere } from "../../worktree/worktrees.ts";
import { syncWorktrees } from "../core/update-ticket.ts";
import type { WorkContext } from "../core/work-context.ts";
import { fetchTrunk } from "../work/trunk.ts";

const longestFetchMs = 60_000;

const signedIn = ({ credentials }: WorkContext): Git => gitWith(credentials.signInEnvironment(), longestFetchMs);

/** Makes each of the ticket's worktrees one on this machine, and gives it what has been pushed since. */
export async function takeUpWorktrees(context: WorkContext, id: string): Promise<void> {
  for (const theirs of context.ledger.load(id).worktrees) {
    const isLost = theirs.packed !== null && !isCheckedOut(theirs);
    if (isHere(theirs) && !isLost) continue;
    await context.ledger.record(context, id, {
      type: "worktree",
      worktree: await rebuild(context, id, theirs),
      isFresh: true,
    });
  }
  for (const worktree of (await syncWorktrees(context, id)).worktrees.filter(isCheckedOut))
    await followPush(context, id, worktree);
}

/** From the last files that the hub was sent. With none, it is the one that this machine had earlier, or else the base. */
async function rebuild(context: WorkContext, id: string, theirs: Worktree): Promise<Worktree> {
  const { settings, ledger } = context;
  const { repo, base } = theirs;
  const git = gitWith(settings.childEnvironment);
  const [{ trunk }, pack] = await Promise.all([fetchTrunk(context, repo), ledger.pack(context, id, repo)]);
  const earlier = { ...theirs, worker: null, path: placeFor(settings.worktrees, id, repo), packed: null };
  if (
    !pack &&
    (await branchAt(git, earlier.path)) === theirs.branch &&
    (await isAncestor(git, earlier.path, base, "HEAD"))
  )
    return earlier;
  if (pack) await removeIfSent(git, earlier.path, sentTrees(ledger.events(id, { types: ["worktree.packed"] })));
  // In a fork the trunk is the upstream's, and a pack leaves out what `origin` has.
  await fetchDefaultBranch(signedIn(context), repo);
  if (pack) await unpack(git, repo, pack.content);
  const hasBase = (await resolveCommit(git, repo, base)) !== undefined;
  // Git's hooks run as it is made, so that is from a commit of the trunk: its base, if that is one.
  const from = trunk && (await isAncestor(git, repo, base, trunk.commit)) ? base : (trunk?.ref ?? "HEAD");
  const { worktree: made } = await createWorktree(git, {
    repo,
    ticket: id,
    root: settings.worktrees,
    from,
  });
  try {
    if (pack) {
      await fetchMovedSubmodules(signedIn(context), made, pack.commit);
      await restorePacked(git, made.path, pack.commit);
      await unstageNewFiles(git, made.path);
    } else if (hasBase) await moveTo(git, made.path, base);
  } catch (error) {
    await removeIfUnchanged(git, made).catch(() => false);
    throw error;
  }
  const snapshot = await takeSnapshot(git, made.path);
  return {
    ...made,
    ...(hasBase && { ...(await changeFrom(git, made, base)), trunk: theirs.trunk }),
    tree: treeOf(snapshot, made),
    written: stillLeftOut(snapshot, theirs),
    packed: pack ? { commit: pack.commit, tree: pack.tree } : null,
  };
}

/** The hub made the commit of the pull request. The branch moves there, as it does where one machine does both. */
async function followPush(context: WorkContext, id: string, { repo, path, tree }: Worktree): Promise<void> {
  const pull = pullRequestsOf(context.ledger.load(id)).find((each) => isOpen(each) && each.push.repo === repo);
  if (pull === undefined) return;
  // An agent has no keys, so what it may be told to merge is fetched for it.
  for (const branch of [pull.push.branch, pull.push.base])
    await remoteTip(signedIn(context), repo, branch).catch(() => undefined);
  const git = gitWith(context.settings.childEnvironment);
  const commit = await resolveCommit(git, repo, pull.commit ?? "");
  if (commit !== undefined && tree === pull.push.tree && !(await isAncestor(git, path, commit, "HEAD")))
    await git(path, [...withoutHooks, "reset", "--quiet", commit]);
}
