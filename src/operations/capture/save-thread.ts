import { ourPeople } from "../../config/policy.ts";
import type { Imported } from "../../render/cli/ticket-list.ts";
import { stampOf, type Transaction } from "../../store/store.ts";
import type { Change } from "../../ticket/change.ts";
import { queueLook } from "../../ticket/queue/look.ts";
import { blankTicket, capture, type Transcript } from "../../ticket/thread/capture.ts";
import { ticketsFor } from "../../ticket/thread/identity.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";

export type Captured = Readonly<{
  ticket: Ticket;
  created: boolean;
  /** How many messages were added, edited or deleted. */
  changed: number;
}>;

/** `onlyIfChanged` keeps a poll that found nothing out of the event log. An archive gets no first look. */
export type Saving = Readonly<{ wanted?: string; onlyIfChanged?: boolean; isArchive?: boolean }>;

/** A transcript applied to each ticket of its thread, as they stood at `version`. A new ticket has no `before`, and no id yet. */
export type Prepared = Readonly<{
  transcript: Transcript;
  version: string;
  updates: readonly Readonly<{ before: Ticket | undefined; change: Change }>[];
}>;

const ticketsOn = ({ store }: Context, transcript: Transcript): string[] =>
  ticketsFor(
    transcript,
    store.onRoot(transcript.rootTs).filter(({ erased }) => erased === null),
  ).map(({ id }) => id);

const versionOf = ({ store }: Context, ids: readonly string[]): string => ids.map((id) => store.lastSeq(id)).join();

/** Merges the transcript and reads the thread. That is most of a capture's work, so it is done before the database is locked. */
export function prepareCapture(context: Context, transcript: Transcript): Prepared {
  const { store, settings, call } = context;
  const ids = ticketsOn(context, transcript);
  const [version, stamp] = [versionOf(context, ids), stampOf(call)];
  const tickets = ids.length > 0 ? ids.map((id) => store.load(id)) : [undefined];
  const updates = tickets.map((before) => ({
    before,
    change: capture(before ?? blankTicket("", transcript, ourPeople(settings.policy), stamp), transcript, stamp),
  }));
  return { transcript, version, updates };
}

/** Makes the thread's ticket, or updates it and those split from it. Returns the one that is `wanted`, else the first. */
export function saveThread(
  context: Context,
  { nextId, save, stamp }: Transaction,
  prepared: Prepared,
  { wanted, onlyIfChanged, isArchive }: Saving = {},
): Captured {
  // Someone else may have written to these tickets since, or captured the thread first.
  const isCurrent = prepared.version === versionOf(context, ticketsOn(context, prepared.transcript));
  const { updates } = isCurrent ? prepared : prepareCapture(context, prepared.transcript);
  const { policy } = context.settings;
  const saved = (before: Ticket | undefined, change: Change): Ticket => {
    const ticket = save(before, change);
    const looks = policy.agent?.firstLook && !isArchive && (policy.repositories.length > 0 || policy.workers);
    return looks ? save(ticket, queueLook(before, ticket, stamp)) : ticket;
  };
  const all = updates.map(({ before, change }): Captured => {
    const changed = change.events.filter(({ type }) => type.startsWith("message.")).length;
    if (before === undefined) {
      const ticket = { ...change.ticket, id: nextId(), createdAt: stamp.time };
      return { ticket: saved(before, { ...change, ticket }), created: true, changed };
    }
    const isNews = !onlyIfChanged || change.events.length > 1;
    return { ticket: isNews ? saved(before, change) : before, created: false, changed };
  });
  return all.reduce((first, each) => (each.ticket.id === wanted ? each : first));
}

export function importedAs({ ticket, created, changed }: Captured): Imported {
  const { id, key, title, complete, extractor, messages } = ticket;
  const authors = [...new Set(messages.map(({ author }) => author))];
  return { id, key, title, complete, extractor, messages: messages.length, authors, created, changed };
}
