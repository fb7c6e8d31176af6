import type { Ui } from "../../render/slack/en.ts";
import { listed } from "../../render/words.ts";
import type { PrivateMessage } from "../../slack-api/replies/message.ts";
import type { Clock } from "../../ticket/clock.ts";
import { escapeSlack } from "../../ticket/slack-text.ts";
import { textWithFiles } from "../../ticket/thread/messages.ts";
import { sidesOf } from "../../ticket/thread/sides.ts";
import type { Message } from "../../ticket/types/thread.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { actions, type Block, button, footnote, header, literals, paged, section, sections } from "./blocks.ts";
import { bylineOf, messageQuoter } from "./quotes.ts";

/** The messages that were written, edited or deleted after the thread stood at version `since`. */
export type News = Readonly<{ since: number; messages: readonly Message[] }>;

/** How many messages a view has room for, and how much of each. */
export type Room = Readonly<{ messages: number; length: number }>;

export const roomInMessage: Room = { messages: 3, length: 500 };
export const roomInDialog: Room = { messages: 20, length: 2500 };

/** Whether a view with this much room shows every word of the news. */
export const fitsIn = (room: Room, { messages }: News): boolean =>
  messages.length <= room.messages && messages.every((each) => escapeSlack(textWithFiles(each)).length <= room.length);

/** The latest messages under a heading, which says so when they are not all. */
export function latestMessages(
  { ui, ticket, clock }: Readonly<{ ui: Ui; ticket: Ticket; clock: Clock }>,
  heading: string,
  messages: readonly Message[],
  room: Room,
): Block[] {
  if (messages.length === 0) return [];
  const part = messages.length > room.messages && `(${ui.some(room.messages, messages.length)})`;
  const lines = messages.slice(-room.messages).map(messageQuoter(ui, ticket, clock, room.length));
  return sections([listed([heading, part], " "), ...lines]);
}

/** A colleague's messages are counted apart from the replies. */
export function newsHeading({ news: say }: Ui, ticket: Ticket, { messages }: News): string {
  const { sideOf } = sidesOf(ticket);
  const replies = messages.filter((message) => sideOf(message) !== "us").length;
  const ours = messages.length - replies;
  return `:speech_balloon: *${listed([replies > 0 && say.replies(replies), ours > 0 && say.fromUs(ours)])}*`;
}

/** For the draft. What does not fit is one click away. */
export function newsBlocks(ui: Ui, ticket: Ticket, clock: Clock, news: News): Block[] {
  return [
    ...latestMessages({ ui, ticket, clock }, newsHeading(ui, ticket, news), news.messages, roomInMessage),
    ...(fitsIn(roomInMessage, news) ? [] : [actions(button([ui.news.readAll, "news", ticket.id, news.since]))]),
  ];
}

// A message has at most 40,000 characters, so five of them stay within a dialog's 100 blocks and 250 KB.
const messagesPerPage = 5;

export const lastNewsPage = ({ messages }: News): number => Math.ceil(messages.length / messagesPerPage);

/** Every word of the news, oldest first. */
export function newsPage(ui: Ui, ticket: Ticket, clock: Clock, news: News, page: number): PrivateMessage {
  const { id } = ticket;
  const byline = bylineOf(ui, ticket, clock);
  const { shown, foot } = paged(
    ui,
    news.messages,
    messagesPerPage,
    page,
    (label, to) => [label, "news", id, news.since, to],
    [ui.back, "status", id],
  );
  return {
    text: id,
    blocks: [
      header(`${id} ${ticket.title}`),
      section(shown.length > 0 ? newsHeading(ui, ticket, news) : ui.news.none),
      ...shown.flatMap((message) => [footnote(byline(message)), ...literals(textWithFiles(message))]),
      ...foot,
    ],
  };
}
