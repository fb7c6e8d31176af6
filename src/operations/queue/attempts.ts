import { type Change, chain, type Stamp, type StampedRule, unchanged } from "../../ticket/change.ts";
import { beginAttempt, type Ending, endAttempt } from "../../ticket/queue/attempts.ts";
import { instruct, isAnswered, isRunning, noteTold, resumeJob, stopJob } from "../../ticket/queue/job.ts";
import { waitsOnClient } from "../../ticket/turn/waiting.ts";
import type { Job } from "../../ticket/types/agent-work.ts";
import type { Ticket, TicketHead } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { draftQuestion } from "../reply/draft.ts";

// For `serve` and its children, which carry out what an operator has been authorised to ask for.

/** Returns the attempt's number, or undefined if the job has left the queue. */
export async function recordAttemptStart({ store, call }: Context, id: string): Promise<number | undefined> {
  const { job } = await store.change(id, call, beginAttempt);
  return job?.state === "working" ? job.attempt : undefined;
}

/** If the agent is left waiting for the client, its question becomes the draft. */
export function endingAttempt(context: Context, ending: Ending): StampedRule {
  const policy = context.settings.policy.agent ?? { retries: 0, retrySeconds: 0 };
  return (before, stamp) =>
    chain(
      before,
      (ticket) => endAttempt(ticket, ending, policy, stamp),
      (ticket) =>
        ticket.job !== before.job && ticket.job?.state === "waiting" && waitsOnClient(ticket)
          ? draftQuestion(context, ticket, stamp)
          : unchanged(ticket),
    );
}

const isAbandoned = ({ job, status }: TicketHead): boolean =>
  status === "closed" && job !== null && job.state !== "ended" && !isRunning(job) && !job.look;

/** Queues the job again if its question was answered, and ends it if its ticket was closed. */
export async function followTicket({ store, call }: Context, head: TicketHead): Promise<void> {
  const follow = (ticket: Ticket, stamp: Stamp): Change =>
    isAbandoned(ticket) ? stopJob(ticket, "closed", stamp) : resumeJob(ticket, stamp);
  if (isAbandoned(head) || isAnswered(head)) await store.change(head.id, call, follow);
}

export const recordTold = ({ store, call }: Context, id: string, job: Job): Promise<Ticket> =>
  store.change(id, call, (ticket) => noteTold(ticket, job));

export const recordInstruction = ({ store, call }: Context, id: string, text: string | undefined): Promise<Ticket> =>
  store.change(id, call, (ticket) => instruct(ticket, text));
