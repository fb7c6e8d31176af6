// The top of the card: the problem with its correction, and the latest messages.

import type { Ui } from "../../render/slack/en.ts";
import type { Clock } from "../../ticket/clock.ts";
import { keywordsOf } from "../../ticket/language.ts";
import type { Brief } from "../../ticket/reading/brief.ts";
import { isWritten } from "../../ticket/thread/sides.ts";
import { unanswered } from "../../ticket/turn/unanswered.ts";
import type { BriefPart, Quote } from "../../ticket/types/reading.ts";
import type { Message } from "../../ticket/types/thread.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { type Block, packed, sections, words } from "./blocks.ts";
import { latestMessages, type News, newsHeading, roomInMessage } from "./news.ts";
import { quoted } from "./quotes.ts";

/** How much the card quotes of a message that its reader has seen. */
const seenLength = 240;

/** The messages that a card quotes: those that are new to the reader, or else the last, and the last that waits for us. */
export function messagesOnCard(ticket: Ticket, news: News): Message[] {
  const last = ticket.messages.findLast((message) => (isWritten(message) || message.own) && !message.deleted);
  const waiting = unanswered(ticket).findLast(({ deleted }) => !deleted);
  const shown = new Set([...news.messages.slice(-roomInMessage.messages), waiting, news.messages.length === 0 && last]);
  return ticket.messages.filter((message) => shown.has(message));
}

export function latestBlocks(ui: Ui, ticket: Ticket, clock: Clock, news: News, shown: readonly Message[]): Block[] {
  const isNew = news.messages.length > 0;
  const heading = isNew ? newsHeading(ui, ticket, news) : `*${ui.brief.part.latest}*`;
  const room = { messages: shown.length, length: isNew ? roomInMessage.length : seenLength };
  return latestMessages({ ui, ticket, clock }, heading, shown, room);
}

/** The problem, its last correction and its error. The title and the messages that are `shown` are not said again. */
export function problemLines(ui: Ui, ticket: Ticket, brief: Brief, shown: readonly Message[]): string[] {
  const isElsewhere = ({ ts }: Quote): boolean =>
    shown.some((message) => message.ts === ts && message.text.length <= seenLength);
  const [problem = [], errors = []] = [brief.problem, brief.errors].map((part) =>
    part.filter((each) => !isElsewhere(each)),
  );
  const opening = ticket.reading.quotes.find(({ part }) => part === "problem");
  const report = problem.filter(({ ts, mark }) => mark === undefined && ts === opening?.ts);
  const told = report.map(({ text }) => text).join(" ");
  const inTitle = (text: string): boolean => keywordsOf(text).every((word) => keywordsOf(ticket.title).includes(word));
  const line = (label: string, text: string | undefined): string => (text ? `*${label}:* ${words(text, 220)}` : "");
  return [
    line(ui.brief.part.problem, inTitle(told) ? undefined : told),
    line(ui.brief.correction, problem.findLast(({ mark }) => mark === "correction")?.text),
    line(ui.brief.part.errors, errors.find(({ text }) => !told.includes(text) && !inTitle(text))?.text),
  ];
}

/** These parts of the brief in full. */
export function briefBlocks(ui: Ui, ticket: Ticket, brief: Brief, parts: readonly BriefPart[]): Block[] {
  const lines = parts.flatMap((part) =>
    packed(
      brief[part].map((quote) => quoted(ui, ticket, quote, 700)),
      " · ",
    ).map((text) => `>*${ui.brief.part[part]}:* ${text}`),
  );
  return lines.length === 0 ? [] : sections([ui.card.reported, ...lines]);
}
