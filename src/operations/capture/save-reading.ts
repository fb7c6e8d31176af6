import type { Imported } from "../../render/cli/ticket-list.ts";
import type { Transaction } from "../../store/store.ts";
import { blankTicket, capture, type Reading } from "../../ticket/thread/capture.ts";
import { ticketsFor } from "../../ticket/thread/identity.ts";
import type { Ticket } from "../../ticket/ticket.ts";

export type Captured = Readonly<{
  ticket: Ticket;
  created: boolean;
  /** How many messages were added, edited or deleted. */
  changed: number;
}>;

/** `onlyIfChanged` keeps a poll that found nothing out of the event log. */
export type Saving = Readonly<{ wanted?: string; onlyIfChanged?: boolean }>;

/** Makes the thread's ticket, or updates it and those split from it. Returns the one that is `wanted`, else the first. */
export function saveReading(
  { onRoot, load, nextId, save, people, stamp }: Transaction,
  reading: Reading,
  { wanted, onlyIfChanged }: Saving = {},
): Captured {
  const update = (before: Ticket | undefined): Captured => {
    const change = capture(before ?? blankTicket(nextId(), reading, people, stamp), reading, stamp);
    const changed = change.events.filter(({ type }) => type.startsWith("message.")).length;
    if (onlyIfChanged && before !== undefined && change.events.length === 1)
      return { ticket: before, created: false, changed };
    return { ticket: save(before, change), created: before === undefined, changed };
  };
  const all = ticketsFor(
    reading,
    onRoot(reading.rootTs).filter(({ erased }) => erased === null),
  ).map(({ id }) => update(load(id)));
  return all.find(({ ticket }) => ticket.id === wanted) ?? all[0] ?? update(undefined);
}

export function importedAs({ ticket, created, changed }: Captured): Imported {
  const { id, key, title, complete, extractor, messages } = ticket;
  const authors = [...new Set(messages.map(({ author }) => author))];
  return { id, key, title, complete, extractor, messages: messages.length, authors, created, changed };
}
