// The acts by which a person takes a ticket out of `needs_you`, and the end of a wait.

import { authorise } from "../access/permissions.ts";
import { type Change, type Stamp, unchanged } from "../change.ts";
import type { Ticket, TicketHead } from "../types/ticket.ts";
import { demandSeen, lastHandled, theirMessages, unanswered, writtenIn } from "./unanswered.ts";

/** What is missing then goes into their draft, so `waitsOn` must name them and nothing else: not "our Android client team". */
const theClient = /^(?:the )?(?:client|customer|klien|pelanggan)(?:nya)?\.?$/i;

const isOnClient = ({ hold }: TicketHead): boolean => hold?.status === "blocked" && theClient.test(hold.waitsOn);

/** The ticket is blocked on the client, who has not written since. */
export const waitsOnClient = (ticket: TicketHead): boolean => isOnClient(ticket) && ticket.hold?.clientWrote !== true;

/** It is blocked on something that the client has yet to be asked for. What they wrote meanwhile is read first, since it may hold that. */
export const hasUnsentQuestion = (ticket: Ticket): boolean =>
  isOnClient(ticket) &&
  lastHandled(ticket) <= (ticket.hold?.asked?.time ?? "") &&
  (waitsOnClient(ticket) || unanswered(ticket).length === 0);

/** The ticket once a person has dealt with its thread up to version `seen`. */
export const handled = (ticket: Ticket, seen: number, time: string): Ticket => ({
  ...ticket,
  handledVersion: Math.max(ticket.handledVersion, seen),
  handledAt: time,
});

/** A person says whom the ticket waits on. To wait on the client deals with their messages; to wait on anyone else does not answer them. */
export const beginWait = (
  ticket: Ticket,
  on: NonNullable<Ticket["waitingOn"]>,
  seen: number,
  time: string,
): Change => ({
  ticket: { ...handled(ticket, on === "client" ? seen : 0, time), waitingOn: on, waitingSince: time },
  events: [{ type: "wait.began", subject: on }],
});

export function endWait(ticket: Ticket): Change {
  if (ticket.waitingSince === null && ticket.waitingOn === null) return unchanged(ticket);
  return {
    ticket: { ...ticket, waitingOn: null, waitingSince: null },
    events: [{ type: "wait.ended", subject: ticket.waitingOn ?? ticket.status }],
  };
}

/** Records that there is nothing to answer. News that the unanswered messages stood in front of comes up next. */
export function dismiss(ticket: Ticket, seen: number, { actor, time }: Stamp): Change {
  authorise(actor, "ticket.close");
  demandSeen(ticket, actor.id, seen);
  const last = unanswered(ticket).at(-1);
  const dismissed =
    last === undefined
      ? handled(ticket, ticket.threadVersion, time)
      : { ...ticket, handledVersion: ticket.threadVersion };
  return { ticket: dismissed, events: [{ type: "replies.dismissed", subject: last?.ts ?? ticket.id }] };
}

/**
 * A wait on the client ends with their next message, and a wait for a hold ends with that hold. A blocked ticket stays
 * blocked until someone has read what the client wrote.
 */
export function endWaits(before: Ticket, ticket: Ticket): Change {
  const { hold, waitingOn, waitingSince } = ticket;
  const isForClient = waitingOn === "client" || waitsOnClient(ticket);
  if (isForClient && theirMessages(ticket).some((message) => writtenIn(message) > before.threadVersion)) {
    const answered = hold !== null && waitsOnClient(ticket) ? { ...hold, clientWrote: true as const } : hold;
    return {
      ticket: { ...ticket, waitingOn: null, waitingSince: null, hold: answered },
      events: [{ type: "wait.ended", subject: "client" }],
    };
  }
  return waitingSince !== null && waitingOn === null && hold === null ? endWait(ticket) : unchanged(ticket);
}
