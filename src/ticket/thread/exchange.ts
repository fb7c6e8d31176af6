import { isSplitOff, newest } from "../lookup.ts";
import type { Message, Side } from "../types/thread.ts";
import type { Draft, Ticket } from "../types/ticket.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { sidesOf } from "./sides.ts";

/** A reply that has gone out, and that no reading of the thread has brought back yet. It follows the message `after`. */
export type UnreadReply = Readonly<{ draft: Draft; text: string; after: string }>;

export function unreadReplies(ticket: Ticket): UnreadReply[] {
  const { drafts, messages, sends } = ticket;
  return drafts.flatMap((draft) => {
    const after = draft.sentAfter;
    if (draft.state !== "sent" || after === null) return [];
    const send = sends.find((each) => each.draft === draft.id && each.state === "sent");
    const next = messages[messages.findIndex(({ ts }) => ts === after) + 1];
    // A reply that was given by hand has no id to look for. It is taken to be our next message.
    const isRead =
      send === undefined
        ? next !== undefined && !next.own && sidesOf(ticket).sideOf(next) === "us"
        : messages.some(({ sendId, ts }) => sendId === send.id || ts === send.postedTs);
    return isRead ? [] : [{ draft, text: newest(draft.revisions).text, after }];
  });
}

/** One message as the brief and a model see it. */
export type Entry = Readonly<{
  /** For an unread reply, that of the message before it. */
  ts: string;
  side: Side | null;
  text: string;

  /** Undefined for an unread reply. */
  message: Message | undefined;
}>;

// In a longer thread the middle says little about where things stand, and reading it would delay every capture.
const [firstRead, lastRead] = [60, 140];

const known = new WeakMap<Ticket, readonly Entry[]>();

/** What people said to each other, in order, with our unread replies. Deleted messages and Slack's notices are left out. */
export function exchangeOf(ticket: Ticket): readonly Entry[] {
  const exchange = known.get(ticket) ?? readExchange(ticket);
  known.set(ticket, exchange);
  return exchange;
}

function readExchange(ticket: Ticket): Entry[] {
  const { messages } = ticket;
  const { sideOf } = sidesOf(ticket);
  const unread = unreadReplies(ticket);
  return messages
    .filter((_, at) => at < firstRead || at >= messages.length - lastRead)
    .flatMap((message) => {
      const { ts, text, deleted, postedBy, files } = message;
      const isSaid = !deleted && postedBy !== "slack" && (text !== "" || files.length > 0);
      const replies = unread.filter(({ after }) => after === ts);
      return [
        ...(isSaid ? [{ ts, side: sideOf(message), text, message }] : []),
        ...replies.map(({ text }): Entry => ({ ts, side: "us", text, message: undefined })),
      ];
    });
}

/** The ticket's messages. One that was split off begins where its own problem does. */
export function entriesOf(ticket: Ticket): readonly Entry[] {
  const entries = exchangeOf(ticket);
  const start = isSplitOff(ticket) ? entries.findIndex(({ ts }) => ts === ticket.claims[0]?.source.ts) : 0;
  return start > 0 ? entries.slice(start) : entries;
}

const cut = new WeakMap<Entry, readonly Passage[]>();

/** An entry's sentences and blocks. Several of the reader's rules ask for them, so it is cut up only once. */
export function passagesIn(entry: Entry): readonly Passage[] {
  const passages = cut.get(entry) ?? passagesOf(entry.text);
  cut.set(entry, passages);
  return passages;
}

/** Changes when anyone writes, edits or deletes a message, when a reply goes out, and when a side is corrected. */
export function threadState(ticket: Ticket): string {
  const sent = ticket.drafts.filter(({ state }) => state === "sent").length;
  const sides = exchangeOf(ticket).map(({ side }) => side?.charAt(0) ?? "-");
  return `${ticket.threadVersion} ${sent} ${sides.join("")}`;
}
