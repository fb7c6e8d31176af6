import { fail } from "../../errors.ts";
import { actorName } from "../access/permissions.ts";
import { type Change, chain, type NewEvent, type Stamp, unchanged } from "../change.ts";
import { addClaim } from "../claims/claims.ts";
import { endWait, waitsOnClient } from "../turn/waiting.ts";
import type { Job, Stop } from "../types/agent-work.ts";
import type { Ticket, TicketHead } from "../types/ticket.ts";
import { unblock } from "../workflow/status.ts";

export const isRunning = (job: Job | null): boolean => job?.state === "working" || job?.state === "stopping";

export const isQueuedOrRunning = (job: Job | null): boolean => job?.state === "queued" || isRunning(job);

/** A person has handed the ticket to the agent, so nobody else need act on it. A look takes it from nobody. */
export const isWithAgent = (job: Job | null): boolean => isQueuedOrRunning(job) && !job?.look;

/** The agent is blocked on something that is not the client's to give. */
export const asksOperator = (ticket: TicketHead): boolean =>
  ticket.job?.state === "waiting" && ticket.hold?.status === "blocked" && !waitsOnClient(ticket) && !isAnswered(ticket);

/** The job, unless it has ended and the ticket has moved on since. */
export const currentJob = ({ job, status }: TicketHead): Job | null =>
  job?.state === "ended" && job.status !== status ? null : job;

const goodEndings: readonly (Stop | null)[] = ["draft_ready", "drafted", "person_review", "closed", "stopped"];

/** The agent did not finish, and nobody has taken the ticket further. */
export function hasFailed(ticket: TicketHead): boolean {
  const job = currentJob(ticket);
  return job?.state === "ended" && !job.look && !goodEndings.includes(job.stop);
}

/** Every change of a job's state goes through here, so that each is logged. */
export function moveJob(
  ticket: Ticket,
  job: Omit<Job, "since" | "status">,
  { time }: Stamp,
  event: Pick<NewEvent, "result" | "detail">,
): Change {
  return {
    ticket: { ...ticket, job: { ...job, since: time, status: ticket.status } },
    events: [{ ...event, type: `job.${job.state}`, subject: ticket.id }],
  };
}

export type Request = Readonly<{ repo: string | null; instruction: string | undefined; seen: number }>;

/**
 * Hands the ticket to the agent. A job that has not ended keeps its earlier instructions. If it is blocked on a
 * question, the new instruction is the answer. A look that is under way gives way.
 */
export function queueJob(ticket: Ticket, { repo, instruction, seen }: Request, stamp: Stamp): Change {
  const { id, job, hold } = ticket;
  if (isRunning(job) && !job?.look) fail({ code: "job_running", ticket: id });
  const isLooksHold = hold?.asked?.actor.startsWith("reader:") === true;
  const answer =
    (job?.state === "waiting" || isLooksHold) &&
    hold?.status === "blocked" &&
    instruction &&
    `${instruction} (in answer to: ${hold.missing})`;
  const earlier = job === null || job.state === "ended" ? [] : job.instructions;
  const instructions = [...new Set([...earlier, answer || instruction || []].flat())];
  if (ticket.status === "draft_ready" && instructions.length === 0) fail({ code: "instruction_needed", ticket: id });
  const asked = { by: actorName(stamp.actor), threadVersion: seen, repo, instructions };
  const queued = { ...freshStart(stamp), ...asked, attempt: job?.attempt ?? 0 };
  return chain(
    ticket,
    endWait,
    (next) => (answer ? answerAgent(next, answer, stamp) : isLooksHold ? unblock(next) : unchanged(next)),
    (next) => moveJob(next, queued, stamp, { result: answer ? "answered" : "asked", detail: instruction }),
  );
}

export const freshStart = ({ time }: Stamp) =>
  ({ state: "queued", askedAt: time, retries: 0, notBefore: null, stop: null, note: "", untold: false }) as const;

/** The answer goes into the ledger too, where it outlasts the job. */
function answerAgent(ticket: Ticket, text: string, stamp: Stamp): Change {
  const source = { via: "dm", ts: null, from: stamp.actor.id } as const;
  return chain(ticket, (next) => addClaim(next, { kind: "note", hedged: false, text, source }, stamp), unblock);
}

/** What the agent waited for has come: the client wrote, the owner decided, or a person lifted the block. */
export const isAnswered = ({ job, hold, status }: TicketHead): boolean =>
  job?.state === "waiting" && status !== "closed" && (hold === null || hold.clientWrote === true);

/** The agent will read the client's reply, so the block is lifted. If the reply is no answer, it asks again. */
export function resumeJob(ticket: Ticket, stamp: Stamp): Change {
  const { job } = ticket;
  if (job === null || !isAnswered(ticket)) return unchanged(ticket);
  return chain(ticket, unblock, (next) =>
    moveJob(next, { ...job, ...freshStart(stamp) }, stamp, { result: "answered" }),
  );
}

/** A job that has no process ends at once. One that has ends when its process has gone. */
export function stopJob(ticket: Ticket, stop: "stopped" | "closed" | "overtaken", stamp: Stamp): Change {
  const { job } = ticket;
  if (job === null || job.state === "ended") fail({ code: "no_job", ticket: ticket.id });
  if (job.state === "stopping") return unchanged(ticket);
  const stopped = { ...job, stop, note: "", notBefore: null, untold: false };
  return moveJob(ticket, { ...stopped, state: isRunning(job) ? "stopping" : "ended" }, stamp, { result: stop });
}

/** Does nothing if the job has moved on since the news that the operator was given. */
export function noteTold(ticket: Ticket, told: Job): Change {
  const { job } = ticket;
  if (!job?.untold || job.attempt !== told.attempt) return unchanged(ticket);
  return {
    ticket: { ...ticket, job: { ...job, untold: false } },
    events: [{ type: "job.announced", subject: ticket.id }],
  };
}
