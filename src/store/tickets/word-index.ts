// The index of words as they were written, for exact matches.

import { ledgerTexts, threadTexts } from "../../ticket/search/entry.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Database } from "../database/database.ts";
import { numberOf } from "./stem-index.ts";
import { findHead } from "./tickets.ts";

// Rank only the newest matches. SQLite's own ranking visits them all: slow for a common word in 100,000 tickets.
const matchesRanked = 500;

const asPrefix = (term: string): string => `"${term.replaceAll('"', '""')}"*`;

/** A version is the same with and without its "v". */
function spellingsOf(term: string): string[] {
  const [, version] = /^v?(\d+\.\d.*)$/.exec(term) ?? [];
  return version === undefined ? [term] : [version, `v${version}`];
}

/**
 * The numbers of the tickets that match every word as a prefix. A ticket that the words name comes first. Of the newest
 * matches, those with more in the title follow.
 */
export function exactMatches(db: Database, words: string, limit: number): number[] {
  // Each term is quoted, so that `ENG-123`, `can't` and `OR` are read as words and not as query syntax.
  const terms = words
    .toLowerCase()
    .split(/[\s\p{Cc}]+/u)
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  if (terms.length === 0) return [];
  const query = terms.map((term) => `(${spellingsOf(term).map(asPrefix).join(" OR ")})`).join(" AND ");
  const newest =
    "SELECT rowid FROM search WHERE search MATCH @query ORDER BY rowid DESC LIMIT max(@limit, @matchesRanked)";
  const inTitle = "SELECT count(*) FROM json_each(@terms) WHERE instr(lower(title), value)";
  const matches = db
    .sql<number>(
      `SELECT number FROM tickets WHERE number IN (${newest}) ORDER BY (${inTitle}) DESC, number DESC LIMIT @limit`,
    )
    .pluck()
    .all({ query, limit, matchesRanked, terms: JSON.stringify(terms) });
  // A bare number is more often an error code or an order than a ticket.
  const named = /^#?\d+$/.test(words) ? undefined : findHead(db, words);
  return named === undefined ? matches : [...new Set([numberOf(named.id), ...matches])];
}

const stored = (db: Database, id: string) =>
  db.sql<{ title: string; body: string }>("SELECT title, body FROM search WHERE rowid = ?").get(numberOf(id));

/** All that is indexed of a ticket but its title, one message or record to a line or more. */
export const indexedText = (db: Database, id: string): string => stored(db, id)?.body ?? "";

export function indexWords(db: Database, ticket: Ticket): void {
  const { id, title } = ticket;
  const body = [...threadTexts(ticket), ...ledgerTexts(ticket)].join("\n");
  const old = stored(db, id);
  if (old?.title !== title || old.body !== body)
    db.sql("REPLACE INTO search (rowid, title, body) VALUES (?, ?, ?)").run(numberOf(id), title, body);
}
