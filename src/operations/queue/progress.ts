import { startOfDay } from "../../ticket/clock.ts";
import { type Budget, isUsedUp, leftOf, type Spending, spendingOf } from "../../ticket/queue/budget.ts";
import { currentJob, isQueuedOrRunning, isRunning } from "../../ticket/queue/job.ts";
import type { JobProgress } from "../../ticket/queue/progress.ts";
import { awaitedBy } from "../../ticket/team/workers.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";
import { type Context, clockOf } from "../core/context.ts";
import { needsFor } from "../team/needs.ts";

export const spentToday = (context: Context): Spending =>
  spendingOf(context.store.jobs.shiftsSince(startOfDay(clockOf(context))));

export function isDaySpent(context: Context): boolean {
  const { agent } = context.settings.policy;
  return agent !== undefined && isUsedUp(leftOf(agent.budget.day, spentToday(context)));
}

/** What this ticket may still use. A policy that names no agent sets no budget. */
export function budgetLeft(context: Context, id: string): Budget | undefined {
  const { budget } = context.settings.policy.agent ?? {};
  const spent = spendingOf(context.store.jobs.shiftsOf(id));
  return budget && { ticket: leftOf(budget.ticket, spent), day: leftOf(budget.day, spentToday(context)) };
}

/** Null if the ticket has no job worth showing. */
export function jobProgress(context: Context, ticket: TicketHead): JobProgress | null {
  const { jobs, team } = context.store;
  const job = currentJob(ticket);
  const shifts = job ? jobs.shiftsOf(ticket.id) : [];
  return (
    job && {
      ...job,
      step: (isRunning(job) && jobs.lastStep(ticket.id, job.since)) || null,
      heldBy: isQueuedOrRunning(job) ? holdUp(context, job.state === "queued") : null,
      worker: (isRunning(job) && team.leaseOn(ticket.id)?.worker) || null,
      awaited:
        job.state === "queued" && context.settings.policy.workers
          ? awaitedBy(needsFor(context, ticket), team.workers(), clockOf(context).now)
          : null,
      spent: spendingOf(shifts),
      isolated: shifts.at(-1)?.isolated ?? true,
    }
  );
}

function holdUp(context: Context, isQueued: boolean): JobProgress["heldBy"] {
  if (context.call.actor.door !== "slack" && !context.store.locks.isHeld("serve")) return "no_server";
  // The hub holds this lock for as long as it has no Redis, so that every door can tell.
  if (isQueued && context.settings.policy.workers && context.store.locks.isHeld("no-redis")) return "no_redis";
  return isQueued && isDaySpent(context) ? "day_budget" : null;
}
