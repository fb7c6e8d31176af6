import { type Change, chain, type NewEvent, type Stamp, unchanged } from "../change.ts";
import { followMessages } from "../claims/extraction.ts";
import { languageOf } from "../language.ts";
import { readThread } from "../reading/follow.ts";
import { reconcileSends } from "../reply/sends.ts";
import { noReading } from "../types/reading.ts";
import type { Channel, ThreadAddress } from "../types/thread.ts";
import type { OurPeople, Ticket } from "../types/ticket.ts";
import { threadKey, unknownId } from "./identity.ts";
import { type MessageChange, mergeMessages, type ReadMessage } from "./merge-messages.ts";
import { isWritten, sidesOf } from "./sides.ts";

/** A thread as read at one moment, from Slack or from a file, and already redacted. */
export type Transcript = ThreadAddress &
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
  reading: noReading,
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
  instructions: [],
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
export function blankTicket(id: string, transcript: Transcript, people: OurPeople, { time }: Stamp): Ticket {
  const { messages: _, ...thread } = transcript;
  return {
    extractor: "built_in",
    ...thread,
    ...emptyLedger,
    id,
    key: threadKey(transcript),
    title: "",
    language: "en",
    titleBy: "offline",
    sides: {},
    ...people,
    messages: [],
    threadVersion: 0,
    createdAt: time,
    updatedAt: time,
  };
}

/** Updates a ticket from a transcript of its thread. Judgements already made on the ticket are kept. */
export function capture(ticket: Ticket, transcript: Transcript, stamp: Stamp): Change {
  const version = ticket.threadVersion + 1;
  const { messages, changes } = mergeMessages(ticket, transcript, version);
  const threadVersion = changes.some(({ message }) => !message.own && message.version === version)
    ? version
    : ticket.threadVersion;
  const placed = updateAddress(ticket, transcript);
  const complete = ticket.live && !transcript.live ? ticket.complete : isComplete(ticket, transcript, messages.length);

  const source = transcript.live ? "live" : "import";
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
    (captured) => (changes.length === 0 ? unchanged(captured) : followChanges(captured, ticket, changes)),
    reconcileSends,
    (captured) => (changes.length === 0 ? unchanged(captured) : readThread(captured)),
  );
}

/** Takes the language from the client's first messages, and gives up a model's title where an edit may have taken it back. */
function followChanges(ticket: Ticket, before: Ticket, changes: readonly MessageChange[]): Change {
  const losesTitle = ticket.titleBy === "model" && changes.some(({ kind }) => kind !== "added");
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
  return unchanged({ ...ticket, language, titleBy: losesTitle ? "offline" : ticket.titleBy });
}

/** A complete ticket stays complete after a partial import that adds no messages. */
const isComplete = (ticket: Ticket, transcript: Transcript, total: number): boolean =>
  transcript.complete || (!transcript.live && ticket.complete && total === ticket.messages.length);

/** Updates the thread's address. A live transcript overwrites it; an imported file only fills in unknown parts. */
function updateAddress(ticket: Ticket, transcript: Transcript): Ticket {
  if (ticket.live && !transcript.live) return ticket;
  const pick = (known: string, read: string): string => (transcript.live || known === unknownId ? read : known);
  const address = { team: pick(ticket.team, transcript.team), channel: pick(ticket.channel, transcript.channel) };
  return {
    ...ticket,
    ...address,
    key: ticket.key.replace(threadKey(ticket), threadKey({ ...address, rootTs: ticket.rootTs })),
    live: transcript.live,
    permalink: transcript.permalink ?? ticket.permalink,
    channelInfo: { ...transcript.channelInfo, name: transcript.channelInfo.name ?? ticket.channelInfo.name },
  };
}
