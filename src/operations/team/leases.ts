// For the hub, which carries out what an operator has been authorised to ask for.

import { fail } from "../../errors.ts";
import { chain, unchanged } from "../../ticket/change.ts";
import { beginAttempt, inLine } from "../../ticket/queue/attempts.ts";
import { overBudget } from "../../ticket/queue/budget.ts";
import { isRunning } from "../../ticket/queue/job.ts";
import type { Entry } from "../../ticket/team/entry.ts";
import { assign, type There } from "../../ticket/team/moving.ts";
import { cloneOn, type Lease, pathsFor, type Worker } from "../../ticket/team/workers.ts";
import type { Stop, Usage } from "../../ticket/types/agent-work.ts";
import { openShift } from "../../ticket/workflow/shifts.ts";
import type { Context } from "../core/context.ts";
import { recordEntry } from "../ledger/entries.ts";
import { budgetLeft, isDaySpent } from "../queue/progress.ts";
import { needsFor } from "./needs.ts";

/**
 * Gives the ticket to the worker that asks, if it may start there now. Returns the repositories that it may use, which
 * are none if it may not. An offer in Redis is only a hint: whatever it says, this decides.
 */
export async function grantLease(context: Context, worker: Worker, lease: Lease): Promise<string[]> {
  const { store, call } = context;
  const head = store.find(lease.ticket);
  const workers = store.team.workers();
  if (head?.id !== lease.ticket || head.job === null || head.erased !== null) return [];
  const paths = pathsFor(worker, needsFor(context, head), workers);
  // The answer to its first request may have been lost. Once an agent has begun, this would be a second one.
  if (store.team.isHeld(lease) && head.job.state === "working")
    return store.events(head.id, { types: ["shift.started"], since: head.job.since }).length === 0 ? paths : [];
  const isDue = inLine([head], call.now().toISOString()).length > 0 && head.job.attempt + 1 === lease.attempt;
  if (!isDue || paths.length === 0 || isDaySpent(context) || !(await store.team.take(lease))) return [];
  const there: There = {
    worker: worker.name,
    // A look only reads, so the worktrees stay where they are.
    pathOf: (path) => (head.job?.look ? path : (cloneOn(worker, path, workers)?.path ?? path)),
    lostPacks: store.team
      .worktreesOf(head.id)
      .flatMap(({ packed }) => (packed && !store.packs.has(head.id, packed.commit) ? packed.commit : [])),
  };
  const { job } = await store.change(head.id, call, (ticket, stamp) => {
    // Someone's own `threadcase work` may have the ticket. The job waits for that to end.
    const begun = store.locks.isHeld(head.id) ? unchanged(ticket) : beginAttempt(ticket, stamp);
    const isBegun = begun.events.length > 0 && isRunning(begun.ticket.job);
    return chain(
      ticket,
      () => begun,
      (next) => (isBegun ? assign(next, there) : unchanged(next)),
    );
  });
  if (isRunning(job)) return paths;
  await store.team.release(lease);
  return [];
}

const budgetRunOut = (context: Context, id: string): Stop | undefined => {
  const left = budgetLeft(context, id);
  return left && overBudget(left);
};

/** The hub keeps the budget, whatever a worker makes of it. */
export async function recordFromWorker(context: Context, id: string, entry: Entry): Promise<void> {
  if (entry.type === "shift_began" && budgetRunOut(context, id)) fail({ code: "over_budget", ticket: id });
  await recordEntry(context, id, entry);
}

export type Parting = Readonly<{ stop: Stop; note: string; usage?: Usage | undefined }>;

/** Ends the shift and the attempt with this reason, unless they have ended. */
export async function closeAttempt(context: Context, id: string, attempt: number, parting: Parting): Promise<void> {
  const ticket = context.store.load(id);
  if (ticket.erased !== null) return;
  const { note, usage } = parting;
  const reason = (parting.stop === "not_started" && budgetRunOut(context, id)) || parting.stop;
  const stop = ticket.job?.state === "stopping" ? "stopped" : reason;
  const shift = openShift(ticket);
  const handover = { stop, outside: [], early: [], lastWords: "", usage };
  if (shift !== undefined) await recordEntry(context, id, { type: "shift_ended", id: shift.id, handover });
  await recordEntry(context, id, { type: "attempt_ended", ending: { attempt, stop, note } });
}

/** Takes the ticket from its worker, whose writes are refused from then on. */
export async function endLease(context: Context, lease: Lease, parting: Parting): Promise<void> {
  if (!context.store.team.isHeld(lease)) return;
  await closeAttempt(context, lease.ticket, lease.attempt, parting);
  await context.store.team.release(lease);
}
