import { type Change, type NewEvent, patch, type Stamp } from "../change.ts";
import type { Actor } from "../types/actor.ts";
import { type Handover, type Milestone, restingStatuses, type Shift, type Stop } from "../types/agent-work.ts";
import type { Ticket } from "../types/ticket.ts";

/** The agent did all that it could. */
export const isFinished = (stop: Stop): boolean => [...restingStatuses, "person_review", "drafted"].includes(stop);

const progressOf = ({ status, messages, claims, evidence }: Ticket, { time }: Stamp): Milestone => ({
  time,
  status,
  messages: messages.length,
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

export function beginShift(ticket: Ticket, fields: Pick<Shift, "role" | "command" | "isolated">, stamp: Stamp): Change {
  const shift: Shift = { id: `W${ticket.shifts.length + 1}`, ...fields, began: progressOf(ticket, stamp), ended: null };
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
