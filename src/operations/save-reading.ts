import type { Transaction } from "../store/store.ts";
import { blankTicket, capture, type Reading } from "../ticket/capture.ts";
import { ticketFor } from "../ticket/identity.ts";
import type { Ticket } from "../ticket/ticket.ts";

export type Captured = Readonly<{
  ticket: Ticket;
  created: boolean;
  /** How many messages were added, edited or deleted. */
  changed: number;
}>;

/** Makes the thread's ticket, or updates the one that it has. */
export function saveReading({ onRoot, load, nextId, save, stamp }: Transaction, reading: Reading): Captured {
  const known = ticketFor(reading, onRoot(reading.rootTs));
  const before = known && load(known.id);
  const change = capture(before ?? blankTicket(nextId(), reading, stamp), reading, stamp);
  const changed = change.events.filter(({ type }) => type.startsWith("message.")).length;
  return { ticket: save(before, change), created: before === undefined, changed };
}
