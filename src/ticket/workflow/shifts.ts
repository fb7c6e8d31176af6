import { isPerson } from "../access/permissions.ts";
import { type Change, type NewEvent, patch, type Stamp } from "../change.ts";
import { theirMessages, writtenIn } from "../turn/unanswered.ts";
import type { Actor } from "../types/actor.ts";
import { type Handover, type Milestone, restingStatuses, type Shift, type Stop } from "../types/agent-work.ts";
import type { Verification } from "../types/ledger.ts";
import type { Message } from "../types/thread.ts";
import type { Ticket } from "../types/ticket.ts";

/** The agent did all that it could. */
export const isFinished = (stop: Stop): boolean => [...restingStatuses, "person_review", "drafted"].includes(stop);

const progressOf = ({ status, messages, threadVersion, claims, evidence }: Ticket, { time }: Stamp): Milestone => ({
  time,
  status,
  messages: messages.length,
  threadVersion,
  claims: claims.length,
  evidence: evidence.length,
});

export const openShift = ({ shifts }: Ticket): Shift | undefined => shifts.find(({ ended }) => ended === null);

export const actorOfShift = (ticket: string, { id, role }: Pick<Shift, "id" | "role">, door: Actor["door"]): Actor => ({
  role,
  door,
  id,
  ticket,
});

/** What others than our people have written or edited since the thread stood at this version. */
const writtenSince = (ticket: Ticket, version = ticket.threadVersion): Message[] =>
  theirMessages(ticket).filter((message) => !message.deleted && writtenIn(message) > version);

/** What the agent at work was not given. */
export const writtenDuringShift = (ticket: Ticket): Message[] =>
  writtenSince(ticket, openShift(ticket)?.began.threadVersion);

/** What came after the agent that made this verification had been given the thread, or had named the cause. */
export function writtenDuringWork(ticket: Ticket, { actor }: Verification): Message[] {
  const shift = ticket.shifts.find(({ id }) => actor.endsWith(`:${id}`));
  return isPerson(actor) ? [] : writtenSince(ticket, (shift?.began ?? ticket.diagnosis)?.threadVersion);
}

export function beginShift(ticket: Ticket, fields: Pick<Shift, "role" | "command" | "isolated">, stamp: Stamp): Change {
  const [id, worker] = [`W${ticket.shifts.length + 1}`, stamp.worker ?? null];
  const shift: Shift = { id, ...fields, worker, began: progressOf(ticket, stamp), ended: null };
  return {
    ticket: { ...ticket, shifts: [...ticket.shifts, shift] },
    events: [{ type: "shift.started", subject: shift.id, result: shift.role }],
  };
}

export function endShift(ticket: Ticket, id: string, handover: Handover, stamp: Stamp): Change {
  const noted = (type: NewEvent["type"], paths: readonly string[]): NewEvent[] =>
    paths.length === 0 ? [] : [{ type, subject: id, detail: paths.join("\n") }];
  const ended = { ...progressOf(ticket, stamp), ...handover };
  return {
    ticket: { ...ticket, shifts: patch(ticket.shifts, id, { ended }) },
    events: [
      ...noted("repo.changed_outside", handover.outside),
      ...noted("code.changed_early", handover.early),
      { type: "shift.stopped", subject: id, result: handover.stop },
    ],
  };
}
