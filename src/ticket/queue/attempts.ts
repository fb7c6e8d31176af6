import { type Change, type Stamp, unchanged } from "../change.ts";
import type { Job, Stop } from "../types/agent-work.ts";
import { priorities, type Ticket, type TicketHead } from "../types/ticket.ts";
import { isRunning, moveJob, stopJob } from "./job.ts";
import { wantsLook } from "./look.ts";

/** The queued tickets that may start now: those that a person handed over before any look, the highest priority first, and among equals the one that has waited longest. */
export function inLine<Head extends TicketHead>(tickets: readonly Head[], now: string): Head[] {
  const isLook = ({ job }: Head): number => (job?.look ? 1 : 0);
  const askedAt = ({ job }: Head): number => Date.parse(job?.askedAt ?? now);
  return tickets
    .filter(
      ({ job, status }) =>
        job?.state === "queued" && (status !== "closed" || job.look) && (job.notBefore ?? now) <= now,
    )
    .sort(
      (a, b) =>
        isLook(a) - isLook(b) ||
        priorities.indexOf(b.priority) - priorities.indexOf(a.priority) ||
        askedAt(a) - askedAt(b),
    );
}

/** Does nothing unless the job is still queued: it may have been stopped since it was chosen. */
export function beginAttempt(ticket: Ticket, stamp: Stamp): Change {
  const { job } = ticket;
  if (job?.state !== "queued") return unchanged(ticket);
  if (job.look && !wantsLook(ticket)) return stopJob(ticket, "overtaken", stamp);
  const attempt = job.attempt + 1;
  const working = { ...job, state: "working", attempt, notBefore: null, stop: null, note: "" } as const;
  return moveJob(ticket, working, stamp, { result: `attempt:${attempt}` });
}

export type RetryPolicy = Readonly<{ retries: number; retrySeconds: number }>;
export type Ending = Readonly<{ attempt: number; stop: Stop; note: string; resetsAt?: string | undefined }>;

/** Decides what becomes of a job when one of its attempts ends. Only the first report of an ending counts. */
export function endAttempt(ticket: Ticket, ending: Ending, policy: RetryPolicy, stamp: Stamp): Change {
  const { job } = ticket;
  if (job === null || !isRunning(job) || job.attempt !== ending.attempt) return unchanged(ticket);
  const stop = job.state === "stopping" && ending.stop !== "draft_ready" ? "stopped" : ending.stop;
  const next = { ...job, stop, note: ending.note, ...sequelOf(job, { ...ending, stop }, policy, stamp) };
  return moveJob(ticket, { ...next, untold: next.state !== "queued" && stop !== "overtaken" }, stamp, { result: stop });
}

function sequelOf(
  { retries, look }: Job,
  { stop, resetsAt }: Ending,
  policy: RetryPolicy,
  { time }: Stamp,
): Pick<Job, "state"> & Partial<Job> {
  const after = (seconds: number): string => new Date(Date.parse(time) + seconds * 1000).toISOString();
  // A look waits for nothing, since the next message brings another.
  if (stop === "blocked" || stop === "needs_owner_decision") return { state: look ? "ended" : "waiting" };
  // A restart, a lost worker and a spent day are not the job's fault, so none uses up a retry.
  if (stop === "restarted" || stop === "worker_lost") return { state: "queued" };
  // `serve` holds the queue until tomorrow. The wait is for one that read a larger budget before the policy was edited.
  if (stop === "day_budget") return { state: "queued", notBefore: after(policy.retrySeconds) };
  // A wait that the agent has named is no guess, so it uses up no retry. The budget still counts each shift.
  if (stop === "rate_limited" && resetsAt !== undefined && resetsAt > time && policy.retries > 0)
    return { state: "queued", notBefore: resetsAt };
  if ((stop !== "crashed" && stop !== "rate_limited") || retries >= policy.retries) return { state: "ended" };
  // Each wait is four times the last, so that a few retries span the hours for which a subscription's limit can last.
  const later = after(policy.retrySeconds * 4 ** retries);
  return { state: "queued", retries: retries + 1, notBefore: stop === "rate_limited" ? later : null };
}
