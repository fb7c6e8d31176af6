import { newest } from "../lookup.ts";
import type { Draft, Message, Side, Ticket } from "../ticket.ts";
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
  passages: readonly Passage[];
  /** Undefined for an unread reply. */
  message: Message | undefined;
}>;

// In a longer thread the middle says little about where things stand, and reading it would delay every command.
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
        ...(isSaid ? [entryOf(message, sideOf(message))] : []),
        ...replies.map(({ text }): Entry => ({ ts, side: "us", text, message: undefined, passages: passagesOf(text) })),
      ];
    });
}

// Most changes to a ticket leave its messages alone, so what was read from each is kept for the ticket's next state.
const entries = new WeakMap<Message, Entry>();

function entryOf(message: Message, side: Side | null): Entry {
  const { ts, text } = message;
  const last = entries.get(message);
  const entry = last?.side === side ? last : { ts, side, text, message, passages: passagesOf(text) };
  entries.set(message, entry);
  return entry;
}
