import { keywordsOf } from "../ticket/language.ts";
import type { Ticket, TicketHead, TicketSummary } from "../ticket/ticket.ts";
import type { Database } from "./database.ts";
import { heads } from "./tables.ts";

const summary = "id, key, channel, tickets.title, status, updated_at AS updatedAt";

export const recentTickets = (db: Database, limit: number): TicketSummary[] =>
  db.sql<TicketSummary>(`SELECT ${summary} FROM tickets ORDER BY updated_at DESC, number DESC LIMIT ?`).all(limit);

/** Tickets that hold every word, or a word that starts with it. A match in the title ranks higher. */
export function searchTickets(db: Database, words: string, limit: number): TicketSummary[] {
  // Quoted, `ENG-123`, `can't` and `OR` are words and not query syntax.
  const terms = words.split(/[\s\p{Cc}]+/u).filter((word) => /[\p{L}\p{N}]/u.test(word));
  if (terms.length === 0) return [];
  const query = terms.map((term) => `"${term.replaceAll('"', '""')}"*`).join(" ");
  const best = "SELECT rowid, bm25(search, 5, 1) AS score FROM search WHERE search MATCH ? ORDER BY score LIMIT ?";
  return db
    .sql<TicketSummary>(`SELECT ${summary} FROM (${best}) AS best JOIN tickets ON number = best.rowid ORDER BY score`)
    .all(query, limit);
}

/** Earlier tickets on other threads whose titles share at least two telling words with this one's, the closest first. */
export function similarTickets(db: Database, ticket: Ticket): TicketHead[] {
  const keywords = keywordsOf(ticket.title);
  if (keywords.length < 2) return [];
  const best = "SELECT rowid FROM search WHERE search MATCH ? ORDER BY rank LIMIT 50";
  const clause = `WHERE number IN (${best}) AND number < (SELECT number FROM tickets WHERE id = ?) AND root_ts != ?`;
  const shared = ({ title }: TicketHead): number => keywordsOf(title).filter((word) => keywords.includes(word)).length;
  const found = heads.select(
    db,
    clause,
    `title: (${keywords.map((word) => `"${word}"*`).join(" OR ")})`,
    ticket.id,
    ticket.rootTs,
  );
  return found.filter((head) => shared(head) >= 2).sort((a, b) => shared(b) - shared(a));
}

const searchable = ({ messages, claims, trackers }: Ticket): string =>
  [
    ...messages.flatMap(({ author, text, files }) => [author, text, ...files.map(({ name }) => name)]),
    ...claims.filter(({ source }) => source.via !== "thread").map(({ text }) => text),
    ...trackers,
  ].join("\n");

export function indexTicket(db: Database, before: Ticket | undefined, after: Ticket): void {
  const body = searchable(after);
  if (before?.title === after.title && searchable(before) === body) return;
  db.sql("REPLACE INTO search (rowid, title, body) SELECT number, title, ? FROM tickets WHERE id = ?").run(
    body,
    after.id,
  );
}
