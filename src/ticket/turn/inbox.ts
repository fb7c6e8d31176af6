import { newAnswer, ownersLatest } from "../claims/owner-decisions.ts";
import { type PullRequest, pullRequestsOf } from "../github/following.ts";
import { openRemarks } from "../github/remarks.ts";
import { awaitedIn } from "../lookup.ts";
import type { JobProgress } from "../queue/progress.ts";
import { escapeSlack } from "../slack-text.ts";
import { oneLine, shorten } from "../text.ts";
import { textWithFiles } from "../thread/messages.ts";
import { isWritten, sidesOf } from "../thread/sides.ts";
import type { Message } from "../types/thread.ts";
import type { Ticket, TicketHead } from "../types/ticket.ts";
import { stepOf } from "./step.ts";
import type { Place, Reason, Tray } from "./tray.ts";
import { unanswered } from "./unanswered.ts";

/** Raise this whenever `entryOf`, or a rule that it calls, would answer differently. Stored entries are then computed anew. */
export const inboxRulesVersion = 5;

/** What a row quotes. `ts` is that of its last message, and null for a question or an answer from outside the thread. */
export type Line = Readonly<{
  text: string;
  ts: string | null;
  /** How many unanswered messages it leaves out. */
  more: number;
}>;

/** Where a ticket stands, whatever the day and whoever asks. It is stored with every save. */
export type InboxEntry = Place & Readonly<{ line: Line | null }>;

/** A ticket as the inbox shows it today. */
export type InboxRow = TicketHead & InboxEntry & Readonly<{ tray: Tray; reason: Reason }>;

/** A row with the state of its job and its pull requests, which the entry does not store. */
export type ShownRow = InboxRow & Readonly<{ progress: JobProgress | null; pullRequests: readonly PullRequest[] }>;

/** In characters as Slack counts them. */
export const longestLine = 200;
const between = " · ";

const inShort = (message: Message): string => oneLine(textWithFiles(message).slice(0, 4 * longestLine));

/** The unanswered messages that a row quotes in full: all if they fit, or else the last if that does. */
export function quotedWhole(ticket: Ticket): Message[] {
  const all = standing(ticket);
  const fit = (messages: readonly Message[]): boolean =>
    messages.length < longestLine && escapeSlack(messages.map(textWithFiles).join(between)).length <= longestLine;
  return [all, all.slice(-1)].find(fit) ?? [];
}

/** A deleted message is quoted only where it is all that waits. */
function standing(ticket: Ticket): Message[] {
  const all = unanswered(ticket);
  return all.every(({ deleted }) => deleted) ? all : all.filter(({ deleted }) => !deleted);
}

export function entryOf(ticket: Ticket): InboxEntry {
  const { tray, reason, turn, since } = stepOf(ticket);
  return { tray, reason, turn, since, line: reason && lineOf(ticket, reason) };
}

/** The question or the answer that waits, or else the client's latest words. */
function lineOf(ticket: Ticket, reason: Reason): Line | null {
  const waiting = questionOrAnswer(ticket, reason);
  if (waiting !== undefined) return { text: shorten(oneLine(waiting), longestLine), ts: null, more: 0 };
  const { sideOf } = sidesOf(ticket);
  const [open, whole] = [standing(ticket), quotedWhole(ticket)];
  const written = ticket.messages.filter((message) => isWritten(message) && !message.deleted);
  const last = open.at(-1) ?? written.findLast((message) => sideOf(message) !== "us") ?? written.at(-1);
  if (last === undefined) return null;
  const quoted = whole.length > 0 ? whole : [last];
  const text = shorten(quoted.map(inShort).join(between), longestLine);
  return { text, ts: last.ts, more: Math.max(0, open.length - quoted.length) };
}

function questionOrAnswer(ticket: Ticket, reason: Reason): string | undefined {
  const { hold } = ticket;
  if (reason === "owner_answered") return newAnswer(ticket)?.text ?? ownersLatest(ticket)?.text;
  if (reason === "changes_requested" || reason === "review_comments")
    return pullRequestsOf(ticket)
      .flatMap(({ progress }) => openRemarks(progress))
      .findLast(({ text }) => text !== "")?.text;
  const isAboutHold = reason === "agent_question" || reason === "unsent_question" || reason.startsWith("on_");
  return hold !== null && isAboutHold ? awaitedIn(hold) : undefined;
}

/** How many open live threads nothing has read for an hour, and those that have gone unread the longest. */
export type Unread = Readonly<{ count: number; tickets: readonly string[] }>;
