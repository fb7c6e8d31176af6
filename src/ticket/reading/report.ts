// What the brief and the title may quote: the thread, less what the ledger has ruled out or moved away.

import { isSplitOff } from "../lookup.ts";
import { oneLine, shorten } from "../text.ts";
import { type Entry, entriesOf } from "../thread/exchange.ts";
import { isActive } from "../thread/messages.ts";
import { sidesOf } from "../thread/sides.ts";
import type { Quote } from "../types/reading.ts";
import type { Claim, Ticket } from "../types/ticket.ts";

export const quote = (text: string, ts: string, length = 260): Quote => ({
  text: shorten(oneLine(text.slice(0, 4 * length)), length),
  ts,
});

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

/** Its claim was ruled out, replaced, or moved to another ticket. */
export const wasSetAside = ({ claims }: Ticket, { ts }: Entry, text: string): boolean =>
  claims.some((claim) => claim.source.ts === ts && !isActive(claim) && text.includes(claim.text));
