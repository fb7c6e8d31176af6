import type { Worktree } from "../types/ledger.ts";
import { priorities, type TicketHead } from "../types/ticket.ts";
import { isOnline, type Needs, pathsFor, type Worker } from "./workers.ts";

/** A worker may start this attempt `from` then on. Of its offers, the one with the lowest `priority` comes first. */
export type Offer = Readonly<{ worker: string; ticket: string; attempt: number; priority: number; from: string }>;

type Queued = Readonly<{ ticket: TicketHead; needs: Needs; worktrees: readonly Worktree[] }>;

/**
 * To each worker that is online and can take the ticket. The one with its worktree has a head start of `headStartMs`,
 * and gets the only offer if the hub lacks some of its edits.
 */
export function offersOf(
  { ticket: { id, job, priority }, needs, worktrees }: Queued,
  workers: readonly Worker[],
  now: string,
  headStartMs: number,
): Offer[] {
  if (job === null) return [];
  const able = workers.filter((worker) => isOnline(worker, now) && pathsFor(worker, needs, workers).length > 0);
  const preferred = job.look ? undefined : able.find(({ name }) => worktrees.some(({ worker }) => worker === name));
  const due = Date.parse(job.notBefore ?? job.since);
  const hasUnsentWork = worktrees.some(({ tree, baseTree, packed }) => tree !== (packed?.tree ?? baseTree));
  return (preferred && hasUnsentWork ? [preferred] : able).map((worker) => ({
    worker: worker.name,
    ticket: id,
    attempt: job.attempt + 1,
    // As in the embedded queue, what a person handed over comes before any look.
    priority: (job.look ? 2 : 1) * priorities.length - priorities.indexOf(priority),
    from: new Date(due + (preferred && preferred !== worker ? headStartMs : 0)).toISOString(),
  }));
}
