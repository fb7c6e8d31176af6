import { newest } from "../ticket/lookup.ts";
import { overBudget } from "../ticket/queue/budget.ts";
import type { Stop } from "../ticket/types/agent-work.ts";
import type { Supervising } from "./agent.ts";
import type { Activity, Assignment, Exit } from "./shift.ts";
import { runShift } from "./shift.ts";
import { stopOfExecution } from "./stops.ts";

export type Limits = Readonly<{
  /** By `performance.now()`. */
  deadline: number;
  stallSeconds: number | undefined;
  /** The commands that the policy names. */
  fromPolicy: readonly (string | undefined)[];
}>;

/** Runs a shift within the limits that hold for every role: time, silence, the budget, and the caller's patience. */
export async function runLimited(
  context: Supervising,
  name: string,
  { deadline, stallSeconds = Number.POSITIVE_INFINITY, fromPolicy }: Limits,
  { mustStop, stopOf, ...assignment }: Omit<Assignment, "timeoutMs" | "maxUsd" | "isPolicys">,
): Promise<Stop> {
  const { cancelled } = context.door;
  const left = context.ledger.budgetLeft(context, name);
  const limitMet = ({ quietMs, usage }: Activity): Stop | undefined => {
    if (cancelled?.aborted) return cancelled.reason;
    return (left && overBudget(left, usage)) ?? (quietMs > stallSeconds * 1000 ? "stalled" : undefined);
  };
  const refusal = limitMet({ quietMs: 0, usage: undefined });
  if (refusal !== undefined) return refusal;
  const { shifts } = await runShift(context, name, {
    ...assignment,
    isPolicys: fromPolicy.includes(assignment.command),
    timeoutMs: deadline - performance.now(),
    maxUsd: left ? Math.min(left.ticket.usd, left.day.usd) : Number.POSITIVE_INFINITY,
    mustStop: (activity) => mustStop(activity) ?? limitMet(activity),
    // An agent may also stop by itself at the budget, or on the same signal that cancelled this process.
    stopOf: (ticket, exit) =>
      stopOf(ticket, { ...exit, cutShort: exit.cutShort ?? limitMet({ quietMs: 0, usage: exit.usage }) }),
  });
  return newest(shifts).ended?.stop ?? "crashed";
}

export const faultIn = ({ cutShort, execution, isLimited }: Exit): Stop | undefined =>
  cutShort ?? stopOfExecution(execution, isLimited);
