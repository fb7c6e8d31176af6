// Keeps a ticket's claims in step with its messages, without losing anyone's judgement of them.

import { distance } from "fastest-levenshtein";
import { type Change, chain, type NewEvent, type Stamp } from "../change.ts";
import { isSplitOff } from "../lookup.ts";
import { withoutTags } from "../marks.ts";
import { invalidateDrafts } from "../reply/drafts.ts";
import { oneLine, plainWords } from "../text.ts";
import type { MessageChange, Statement } from "../thread/merge-messages.ts";
import { passagesOf } from "../thread/passages.ts";
import type { Claim, Ticket } from "../types/ticket.ts";
import { openClaim } from "./claims.ts";
import { suggestReplacements } from "./replacements.ts";

export const followMessages = (ticket: Ticket, changes: readonly MessageChange[], stamp: Stamp): Change =>
  chain(
    ticket,
    (next) => followEdits(next, changes),
    (next) => extractClaims(next, changes, stamp),
  );

/** The forms in which a claim may hold these words: one from release 0.1.0 has no tags in its marks. */
const asStored = (text: string): string[] => [text, withoutTags(text)];

const numbersIn = (text: string): string => (text.match(/\p{N}+/gu) ?? []).join();

const lettersOf = (word: string): string => [...word].sort().join("");

/** A slip of the fingers. "DNS" is not "CDN", nor "increase" "decrease". */
function isTypo(a: string, b: string): boolean {
  const length = Math.max(a.length, b.length);
  const slips = lettersOf(a) === lettersOf(b) || (length >= 7 && a[0] === b[0]) ? 2 : length >= 4 ? 1 : 0;
  return distance(a, b) <= slips;
}

/** The same words and numbers, but for spelling. An added "not", or one name for another, makes another statement. */
function isRespelling(a: string, b: string): boolean {
  if (numbersIn(a) !== numbersIn(b)) return false;
  const [old, now] = [plainWords(a), plainWords(b)];
  if (old.length !== now.length) return old.join("") === now.join("");
  return old.every((word, at) => isTypo(word, now[at] ?? ""));
}

/** A claim takes on corrected spelling, and is flagged once its words have left its message. A fact is never reworded. */
function followEdit(claim: Claim, { kind, message, statements }: MessageChange, others: readonly Claim[]): Claim {
  // A claim that someone added in their own words never appears in the message, so any edit flags it.
  const isStated = statements.some(({ text }) => asStored(text).includes(claim.text));
  const isThere = isStated || asStored(oneLine(message.text)).some((text) => text.includes(claim.text));
  const isFree = ({ text }: Statement): boolean => others.every((other) => other.text !== text);
  const respelled =
    isStated || claim.state === "confirmed" || claim.sourceChanged !== null
      ? undefined
      : statements.find((each) => isRespelling(claim.text, each.text) && isFree(each));
  if (respelled !== undefined) return { ...claim, text: respelled.text, earlierText: claim.earlierText ?? claim.text };
  const sourceChanged = kind === "deleted" ? "deleted" : isThere ? null : "edited";
  return sourceChanged === claim.sourceChanged ? claim : { ...claim, sourceChanged };
}

function followEdits(ticket: Ticket, changes: readonly MessageChange[]): Change {
  const changed = new Map(changes.filter(({ kind }) => kind !== "files_read").map((each) => [each.message.ts, each]));
  const claims = [...ticket.claims];
  const events: NewEvent[] = [];
  const invalidated: string[] = [];
  for (const [at, claim] of claims.entries()) {
    const change = changed.get(claim.source.ts ?? "");
    if (change === undefined) continue;
    const inMessage = claims.filter(({ source }) => source.ts === claim.source.ts);
    const followed = followEdit(claim, change, inMessage);
    if (followed === claim) continue;
    const { id: subject, sourceChanged, text } = followed;
    claims[at] = followed;
    if (text === claim.text) events.push({ type: "claim.flagged", subject, result: sourceChanged ?? "restored" });
    else events.push({ type: "claim.respelled", subject, detail: `${claim.text} → ${text}` });
    if (sourceChanged !== null) invalidated.push(subject);
  }
  return chain(
    { ...ticket, claims },
    (next) => ({ ticket: next, events }),
    (next) => invalidateDrafts(next, invalidated),
  );
}

/** On a ticket that was split off, what an edited message said before stays with the ticket that has it. */
function newStatements(ticket: Ticket, { kind, message, statements }: MessageChange): readonly Statement[] {
  if (kind !== "edited" || !isSplitOff(ticket)) return statements;
  const before = message.earlier.at(-1) ?? "";
  const sentences = passagesOf(before);
  return statements.filter(
    ({ text }) => !oneLine(before).includes(text) && !sentences.some((each) => isRespelling(each.text, text)),
  );
}

/** Adds the extracted statements as open claims. An extractor can never confirm one. */
function extractClaims(ticket: Ticket, changes: readonly MessageChange[], stamp: Stamp): Change {
  const known = new Set(ticket.claims.map(({ source, text }) => `${source.ts} ${text}`));
  const added: Claim[] = [];
  for (const change of changes) {
    const { ts } = change.message;
    for (const { kind, hedged, text } of newStatements(ticket, change)) {
      if (asStored(text).some((form) => known.has(`${ts} ${form}`))) continue;
      known.add(`${ts} ${text}`);
      const source = { via: "thread", ts } as const;
      added.push(openClaim(ticket.claims.length + added.length + 1, { kind, hedged, text, source }, stamp));
    }
  }
  const claims = suggestReplacements(ticket, added).map((claim) => succeeding(ticket, claim));
  return {
    ticket: { ...ticket, claims: [...ticket.claims, ...claims] },
    events: claims.map(({ id, kind }) => ({ type: "claim.extracted", subject: id, result: kind })),
  };
}

/** New words for a fact keep its label and point to it, and stay a claim until someone confirms them. */
function succeeding({ claims }: Ticket, claim: Claim): Claim {
  const fact = claims.find(
    ({ state, sourceChanged, source, text }) =>
      state === "confirmed" &&
      sourceChanged === "edited" &&
      source.ts === claim.source.ts &&
      2 * distance(text, claim.text) <= Math.max(text.length, claim.text.length),
  );
  return fact === undefined ? claim : { ...claim, kind: fact.kind, hedged: fact.hedged, replaces: fact.id };
}

/** The open claims that give a fact's words as their author has since changed them. */
export function toConfirmAgain({ claims }: Ticket): Claim[] {
  const edited = claims.filter(({ state, sourceChanged }) => state === "confirmed" && sourceChanged === "edited");
  return claims.filter(
    ({ state, sourceChanged, replaces, source }) =>
      state === "open" &&
      sourceChanged === null &&
      edited.some((fact) => fact.id === replaces && fact.source.ts === source.ts),
  );
}
