import type { Store } from "../store/store.ts";
import { mergedTrees } from "../ticket/github/following.ts";
import { hasStaleNotes, sentTrees } from "../ticket/team/moving.ts";
import type { Leftover } from "./protocol.ts";

/** A worker learns only of tickets that it has worked on, and of those that are erased. */
export function leftoverOn(store: Store, worker: string, id: string): Leftover | undefined {
  const head = store.find(id);
  const shifts = store.jobs.shiftsOf(id);
  if (head === undefined || store.team.leaseOn(id)?.worker === worker) return undefined;
  if (head.erased === null && !shifts.some((each) => each.worker === worker)) return undefined;
  const isClosed = head.status === "closed";
  if (!isClosed && !hasStaleNotes({ shifts }, store.events(id, { types: ["text.redacted"] }), worker)) return undefined;
  const own = store.team.worktreesOf(id).filter((each) => each.worker === worker);
  return {
    ticket: id,
    isClosed,
    worktrees: own.map((worktree) => ({ worktree, merged: mergedTrees(store.load(id), worktree.repo) })),
    // Nothing of an erased ticket is kept, so a worktree may be the last copy of its fix.
    sent: head.erased === null ? sentTrees(store.events(id, { types: ["worktree.packed"] })) : [],
  };
}
