// What the brief and the title may quote: the thread, less what the ledger has ruled out or moved away.

import { isSplitOff } from "../lookup.ts";
import { oneLine, shorten } from "../text.ts";
import { type Entry, exchangeOf } from "../thread/exchange.ts";
import { isActive } from "../thread/messages.ts";
import { sidesOf } from "../thread/sides.ts";
import type { Claim, Ticket } from "../ticket.ts";

/** Someone's words on one line, with the ts of their message. */
export type Quote = Readonly<{
  text: string;
  ts: string;
  /** `correction` replaces what was said before it. `unanswered` was written since our last reply. */
  mark?: "correction" | "unanswered";
}>;

export const quote = (text: string, ts: string, length = 260): Quote => ({
  text: shorten(oneLine(text.slice(0, 4 * length)), length),
  ts,
});

/** The ticket's messages. One that was split off begins where its own problem does. */
export function entriesOf(ticket: Ticket): readonly Entry[] {
  const entries = exchangeOf(ticket);
  const start = isSplitOff(ticket) ? entries.findIndex(({ ts }) => ts === ticket.claims[0]?.source.ts) : 0;
  return start > 0 ? entries.slice(start) : entries;
}

/** The first message, and those of anyone who is not known to be ours. */
export const theirEntries = (ticket: Ticket): Entry[] =>
  entriesOf(ticket).filter(
    ({ side, message }, at) => message !== undefined && !message.own && (side !== "us" || at === 0),
  );

export const isGuess = ({ kind }: Claim): boolean => kind === "hypothesis";

const stands = (claim: Claim): boolean => isActive(claim) && claim.sourceChanged === null;

/** The standing claims of the messages that first tell the problem: the reporter's, until someone else replies. */
export function reportOf(ticket: Ticket): Claim[] {
  const entries = entriesOf(ticket);
  const reporter = isSplitOff(ticket) ? entries[0]?.message?.authorId : sidesOf(ticket).reporter;
  const report: Claim[] = [];
  for (const [at, { ts, text, message }] of entries.slice(0, 12).entries()) {
    const isTheirs = at === 0 || message?.authorId === reporter;
    // After "I have a problem" and "What is it?", the report is still to come.
    const told = report.reduce((sum, claim) => sum + claim.text.length, 0);
    if (!isTheirs && told > (text.includes("?") ? 40 : 0)) break;
    if (isTheirs) report.push(...ticket.claims.filter((claim) => claim.source.ts === ts && stands(claim)));
  }
  return report;
}

/** What those who are not ours said after the report, of these kinds. */
export function laterClaims(ticket: Ticket, ...kinds: Claim["kind"][]): Claim[] {
  const theirs = new Set(theirEntries(ticket).flatMap(({ ts, side }) => (side === "client" ? ts : [])));
  const report = reportOf(ticket);
  return ticket.claims.filter(
    (claim) =>
      kinds.includes(claim.kind) && stands(claim) && theirs.has(claim.source.ts ?? "") && !report.includes(claim),
  );
}
