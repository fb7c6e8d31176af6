import { fail } from "../../errors.ts";
import type { Context } from "../../operations/core/context.ts";
import { isFinished } from "../../ticket/workflow/shifts.ts";
import type { Supervising } from "../agent.ts";
import { holding } from "../here.ts";
import { superviseHeld, type Worked } from "../supervise.ts";

/** The `work` that `serve` starts for one attempt at a job. */
export function runAttemptHere(context: Context, name: string, attempt: number): Promise<Worked> {
  const shutDown = new AbortController();
  process.on("SIGTERM", () => shutDown.abort("restarted"));
  return holding(context, name, (supervising, id) => runAttempt(supervising, id, attempt, shutDown.signal));
}

/**
 * One attempt at a job, for a caller that holds the ticket. Its command and its limits come from this machine's policy
 * alone. The reason of `givenUp` is the stop that is recorded.
 */
export async function runAttempt(
  given: Supervising,
  id: string,
  attempt: number,
  givenUp: AbortSignal,
): Promise<Worked> {
  const { ledger, settings } = given;
  const { agent } = settings.policy;
  if (agent?.command === undefined) fail({ code: "no_agent" });
  const current = () => {
    const { job } = ledger.head(id);
    return job?.state === "working" && job.attempt === attempt ? job : undefined;
  };
  // Checked while the ticket is held, as it also is when `serve` gives up on an attempt. So none runs after its successor.
  const job = current() ?? fail({ code: "no_job", ticket: id });
  const cancel = new AbortController();
  const check = (): void => {
    if (current() === undefined) cancel.abort("stopped");
    else if (givenUp.aborted) cancel.abort(givenUp.reason);
  };
  const watch = setInterval(check, 200);
  givenUp.addEventListener("abort", check);
  check();
  // Nobody reads what the agent prints. Its last words are on the ticket.
  const context = { ...given, door: { ...given.door, cancelled: cancel.signal, echo: () => undefined } };

  const orders = {
    ticket: id,
    agent: agent.command,
    verifier: agent.verifier,
    fromPolicy: [agent.command, agent.verifier],
    repo: job.repo ?? undefined,
    isLook: job.look === true,
    askedAt: job.askedAt,
    timeout: agent.timeoutSeconds,
    grace: agent.graceSeconds,
    stall: agent.stallSeconds,
  };
  const worked = await superviseHeld(context, orders).finally(() => clearInterval(watch));

  const { stop, ticket, firstShift } = worked;
  const { lastWords = "", resetsAt } = ticket.shifts.slice(firstShift).at(-1)?.ended ?? {};
  const ending = { attempt, stop, note: isFinished(stop) ? "" : lastWords, resetsAt };
  return { ...worked, ticket: await ledger.record(context, id, { type: "attempt_ended", ending }) };
}
