// Keeps a ticket's reading, and the title that comes from it, in step with its thread.

import { type Change, chain, unchanged } from "../change.ts";
import { completeReading } from "../model/complete-reading.ts";
import { threadState } from "../thread/exchange.ts";
import { isActive } from "../thread/messages.ts";
import type { Reading } from "../types/reading.ts";
import type { Ticket } from "../types/ticket.ts";
import { offlineReading, readingRules } from "./offline/reader.ts";

/** What a model made of this very thread is kept. After any change to the thread, the offline rules decide again. */
function bestReading(ticket: Ticket, offline: Reading): Reading {
  const { reading } = ticket;
  const isModels = reading.reader === "model" && reading.state === offline.state;
  return isModels ? completeReading(ticket, reading, offline) : offline;
}

const isCurrent = (ticket: Ticket): boolean =>
  ticket.reading.rules === readingRules && ticket.reading.state === threadState(ticket);

/** For a ticket as it is loaded. Its stored reading is outdated only after an upgrade, or a change of who is on our side. */
export const withCurrentReading = (ticket: Ticket): Ticket =>
  isCurrent(ticket) || ticket.erased !== null
    ? ticket
    : { ...ticket, reading: bestReading(ticket, offlineReading(ticket)) };

/** Gives the ticket this reading, and its title unless a better reader has given one. */
export function takeReading(ticket: Ticket, reading: Reading): Change {
  const { reader, title } = reading;
  const isOutranked = ticket.titleBy === "person" || (ticket.titleBy === "model" && reader === "offline");
  if (isOutranked || title === null) return unchanged({ ...ticket, reading });
  // A new ticket has no title yet, so its first is no event.
  const isNews = title !== ticket.title && ticket.title !== "";
  return {
    ticket: { ...ticket, reading, title, titleBy: reader },
    events: isNews ? [{ type: "ticket.retitled", subject: ticket.id, detail: `${ticket.title} → ${title}` }] : [],
  };
}

export function readThread(ticket: Ticket): Change {
  const offline = offlineReading(ticket);
  return chain(
    ticket,
    (next) => takeReading(next, offline),
    (next) => takeReading(next, bestReading(ticket, offline)),
  );
}

/** What a reader goes by in the ledger: the claims of the thread, their labels, and which of them still stand. */
const labelsOf = ({ claims }: Ticket): string =>
  claims.flatMap((claim) => (claim.source.via === "thread" ? `${claim.kind} ${isActive(claim)}` : [])).join();

/** A capture brings its own reading. This is for the acts that change what may be quoted, such as ruling a claim out. */
export function followLedger(before: Ticket, ticket: Ticket): Change {
  const isSame = before.reading !== ticket.reading || labelsOf(before) === labelsOf(ticket);
  return isSame && isCurrent(ticket) ? unchanged(ticket) : readThread(ticket);
}
