import { fail } from "../../errors.ts";
import { actorName } from "../access/permissions.ts";
import { type Change, chain, type NewEvent, type Stamp, unchanged } from "../change.ts";
import { addClaim } from "../claims/claims.ts";
import { awaitedIn } from "../lookup.ts";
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

const goodEndings: readonly (Stop | null)[] = [
  "draft_ready",
  "drafted",
  "person_review",
  "closed",
  "stopped",
  "overtaken",
];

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

/** When the agent asked the question that waits for an operator, which tells it from any other. Empty if none does. */
export function questionAsked(ticket: TicketHead): string {
  const { hold } = ticket;
  const isLooks = isLooksHold(ticket) && hold?.status === "blocked" && !waitsOnClient(ticket) && !hold.clientWrote;
  return asksOperator(ticket) || isLooks ? (hold?.asked?.time ?? "?") : "";
}

const isLooksHold = ({ hold }: TicketHead): boolean => hold?.asked?.actor.startsWith("reader:") === true;

/** `question` is the one that the operator had before them as they typed. Without it, their words answer nothing. */
export type Request = Readonly<{
  repo: string | null;
  instruction: string | undefined;
  seen: number;
  question?: string | undefined;
}>;

/** Hands the ticket to the agent, with every instruction that still stands. A look that is under way gives way. */
export function queueJob(ticket: Ticket, { repo, instruction, seen, question }: Request, stamp: Stamp): Change {
  const { id, job, hold } = ticket;
  const asked = questionAsked(ticket);
  if (instruction && question !== undefined && question !== asked)
    fail({ code: "agents_question_changed", ticket: id });
  if (isRunning(job) && !job?.look) fail({ code: "job_running", ticket: id });
  const answer = question && hold && instruction && `${instruction} (in answer to: ${awaitedIn(hold)})`;
  const { instructions } = instruct(ticket, answer || instruction).ticket;
  if (ticket.status === "draft_ready" && instructions.length === 0) fail({ code: "instruction_needed", ticket: id });
  const handed = { by: actorName(stamp.actor), threadVersion: seen, repo, instructions };
  const queued = { ...freshStart(stamp), ...handed, attempt: job?.attempt ?? 0 };
  // An instruction overrides a wait for the client, and leaves a question to the operator open.
  const goesOn = isLooksHold(ticket) || (job?.state === "waiting" && instruction && asked === "");
  return chain(
    { ...ticket, instructions },
    endWait,
    (next) => (answer ? answerAgent(next, answer, stamp) : goesOn ? unblock(next) : unchanged(next)),
    (next) => moveJob(next, queued, stamp, { result: answer ? "answered" : "asked", detail: instruction }),
  );
}

/** An instruction stands until an agent has finished with it, however often the work is stopped. */
export const instruct = (ticket: Ticket, instruction: string | undefined): Change =>
  !instruction || ticket.instructions.includes(instruction)
    ? unchanged(ticket)
    : {
        ticket: { ...ticket, instructions: [...ticket.instructions, instruction] },
        events: [{ type: "instructions.given", subject: ticket.id, detail: instruction }],
      };

const doneWith: readonly Stop[] = ["draft_ready", "drafted", "person_review"];

/**
 * Takes away the instructions that an agent was given, if it stopped with a result. If that was at the terminal, a job
 * that has waited in the queue since before it `began` has nothing left to do.
 */
export function finishInstructions(
  ticket: Ticket,
  { given, stop, began }: Readonly<{ given: readonly string[]; stop: Stop; began: string }>,
  stamp: Stamp,
): Change {
  if (!doneWith.includes(stop)) return unchanged(ticket);
  const { id, job } = ticket;
  const instructions = ticket.instructions.filter((each) => !given.includes(each));
  const isDone = instructions.length < ticket.instructions.length;
  return chain(
    { ...ticket, instructions },
    (next) => ({ ticket: next, events: isDone ? [{ type: "instructions.done", subject: id }] : [] }),
    (next) => (job?.state === "queued" && job.since <= began ? stopJob(next, "overtaken", stamp) : unchanged(next)),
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
