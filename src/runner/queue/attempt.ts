import { fail } from "../../errors.ts";
import type { Context } from "../../operations/core/context.ts";
import { recordAttemptEnd } from "../../operations/queue/attempts.ts";
import { isFinished } from "../../ticket/workflow/shifts.ts";
import { holding, superviseHeld, type Worked } from "../supervise.ts";

/** The `work` that `serve` starts for one attempt at a job. Its orders come from the job and the policy alone. */
export function runAttempt(given: Context, name: string, attempt: number): Promise<Worked> {
  const { store, settings } = given;
  const agent = settings.policy.agent ?? fail({ code: "no_agent" });
  return holding(given, name, async (id) => {
    const current = () => {
      const { job } = store.head(id);
      return job?.state === "working" && job.attempt === attempt ? job : undefined;
    };
    // Checked under the lock, which `serve` also holds when it gives up on an attempt. So none runs after its successor.
    const job = current() ?? fail({ code: "no_job", ticket: id });
    const cancel = new AbortController();
    const watch = setInterval(() => current() ?? cancel.abort("stopped"), 200);
    process.on("SIGTERM", () => cancel.abort(current() ? "restarted" : "stopped"));
    // Nobody reads this process's output but `serve`, which looks there only for the reason why it could not start.
    const context = { ...given, door: { ...given.door, cancelled: cancel.signal, echo: () => undefined } };

    const worked = await superviseHeld(context, {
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
      isThreadFresh: true,
    }).finally(() => clearInterval(watch));

    const { stop, ticket, firstShift } = worked;
    const { lastWords = "", resetsAt } = ticket.shifts.slice(firstShift).at(-1)?.ended ?? {};
    const note = isFinished(stop) ? "" : lastWords;
    return { ...worked, ticket: await recordAttemptEnd(context, id, { attempt, stop, note, resetsAt }) };
  });
}
