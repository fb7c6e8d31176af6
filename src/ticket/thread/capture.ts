import { titleOf } from "../brief/title.ts";
import { type Change, chain, type NewEvent, type Stamp, unchanged } from "../change.ts";
import { followMessages } from "../claims/extraction.ts";
import { retitle } from "../details.ts";
import { languageOf } from "../language.ts";
import { reconcileSends } from "../reply/sends.ts";
import type { Channel, OurPeople, ThreadAddress, Ticket } from "../ticket.ts";
import { threadKey, unknownId } from "./identity.ts";
import { type MessageChange, mergeMessages, type ReadMessage } from "./merge-messages.ts";
import { isWritten, sidesOf } from "./sides.ts";

/** A thread as read at one moment, from Slack or from a file, and already redacted. */
export type Reading = ThreadAddress &
  Readonly<{
    live: boolean;
    complete: boolean;
    permalink: string | null;
    channelInfo: Channel;
    messages: readonly ReadMessage[];
  }>;

/** The part of a new ticket that does not come from its thread. */
export const emptyLedger = {
  status: "captured",
  erased: null,
  modelReading: null,
  nextStep: null,
  nextStepAfter: null,
  diagnosis: null,
  hold: null,
  closure: null,
  priority: "normal",
  promised: null,
  waitingOn: null,
  waitingSince: null,
  handledVersion: 0,
  handledAt: null,
  trackers: [],
  related: [],
  job: null,
  claims: [],
  evidence: [],
  verifications: [],
  reviews: [],
  worktrees: [],
  shifts: [],
  drafts: [],
  sends: [],
  submissions: [],
} as const satisfies Partial<Ticket>;

/** A ticket before its first capture. */
export function blankTicket(id: string, reading: Reading, people: OurPeople, { time }: Stamp): Ticket {
  const { messages: _, ...thread } = reading;
  return {
    extractor: "built_in",
    ...thread,
    ...emptyLedger,
    id,
    key: threadKey(reading),
    title: "",
    language: "en",
    titleTyped: false,
    sides: {},
    ...people,
    messages: [],
    threadVersion: 0,
    createdAt: time,
    updatedAt: time,
  };
}

/** Updates a ticket from a reading of its thread. Judgements already made on the ticket are kept. */
export function capture(ticket: Ticket, reading: Reading, stamp: Stamp): Change {
  const version = ticket.threadVersion + 1;
  const { messages, changes } = mergeMessages(ticket, reading, version);
  const threadVersion = changes.some(({ message }) => !message.own && message.version === version)
    ? version
    : ticket.threadVersion;
  const placed = updateAddress(ticket, reading);
  const complete = ticket.live && !reading.live ? ticket.complete : isComplete(ticket, reading, messages.length);

  const source = reading.live ? "live" : "import";
  const events: NewEvent[] = [{ type: "thread.captured", subject: placed.key, result: source }];
  if (placed.live !== ticket.live) events.push({ type: "ticket.adopted", subject: placed.key });
  // The first capture logs no event per message. Later captures log one for each message that changed.
  if (ticket.messages.length > 0) {
    events.push(...changes.map(({ kind, message }): NewEvent => ({ type: `message.${kind}`, subject: message.ts })));
  }
  return chain(
    { ...placed, messages, threadVersion, complete },
    (captured) => ({ ticket: captured, events }),
    (captured) => followMessages(captured, changes, stamp),
    (captured) => (changes.length === 0 ? unchanged(captured) : updateTitleAndLanguage(captured, ticket, changes)),
    reconcileSends,
  );
}

/** Updates the title from the thread unless someone typed one. Takes the language from the client's first messages. */
function updateTitleAndLanguage(ticket: Ticket, before: Ticket, changes: readonly MessageChange[]): Change {
  // A model's title outlasts a new reply, but may hold words that an edit took back.
  const keepsModels = ticket.title === ticket.modelReading?.title && changes.every(({ kind }) => kind === "added");
  const { sideOf } = sidesOf(ticket);
  const written = ticket.messages.filter(isWritten);
  const clients = written.filter((message) => sideOf(message) === "client");
  const isFirstWord =
    before.messages.length === 0 ||
    (before.drafts.length === 0 && !before.messages.some((message) => sideOf(message) === "client"));
  const language = isFirstWord
    ? languageOf(
        clients.map(({ text }) => text),
        written.map(({ text }) => text),
      )
    : ticket.language;
  return retitle({ ...ticket, language }, ticket.titleTyped || keepsModels ? ticket.title : titleOf(ticket));
}

/** A complete ticket stays complete after a partial import that adds no messages. */
const isComplete = (ticket: Ticket, reading: Reading, total: number): boolean =>
  reading.complete || (!reading.live && ticket.complete && total === ticket.messages.length);

/** Updates the thread's address. A live reading overwrites it; an imported file only fills in unknown parts. */
function updateAddress(ticket: Ticket, reading: Reading): Ticket {
  if (ticket.live && !reading.live) return ticket;
  const pick = (known: string, read: string): string => (reading.live || known === unknownId ? read : known);
  const address = { team: pick(ticket.team, reading.team), channel: pick(ticket.channel, reading.channel) };
  return {
    ...ticket,
    ...address,
    key: ticket.key.replace(threadKey(ticket), threadKey({ ...address, rootTs: ticket.rootTs })),
    live: reading.live,
    permalink: reading.permalink ?? ticket.permalink,
    channelInfo: { ...reading.channelInfo, name: reading.channelInfo.name ?? ticket.channelInfo.name },
  };
}
