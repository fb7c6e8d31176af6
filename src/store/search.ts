import type { Ticket, TicketSummary } from "../ticket/ticket.ts";
import type { Database } from "./database.ts";

const summary = "id, key, tickets.title, status, updated_at AS updatedAt";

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
