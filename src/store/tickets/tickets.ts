import { withCurrentReading } from "../../ticket/reading/follow.ts";
import { compareTs, parseTicketName } from "../../ticket/thread/identity.ts";
import { noReading } from "../../ticket/types/reading.ts";
import type { OurPeople, Ticket, TicketHead, TicketSummary } from "../../ticket/types/ticket.ts";
import type { Database } from "../database/database.ts";
import type { Table } from "../database/table.ts";
import {
  claims,
  drafts,
  evidence,
  heads,
  messages,
  readings,
  reviews,
  sends,
  shifts,
  submissions,
  verifications,
  worktrees,
} from "../database/tables.ts";

export const summary = "id, key, channel, tickets.title, status, updated_at AS updatedAt";

export const recentTickets = (db: Database, limit: number): TicketSummary[] =>
  db.sql<TicketSummary>(`SELECT ${summary} FROM tickets ORDER BY updated_at DESC, number DESC LIMIT ?`).all(limit);

export const headsOnRoot = (db: Database, rootTs: string): TicketHead[] =>
  heads.select(db, "WHERE root_ts = ? ORDER BY number", rootTs);

export function findHead(db: Database, text: string): TicketHead | undefined {
  const name = parseTicketName(text);
  if (name.by === "id") return heads.select(db, "WHERE id = ?", name.id)[0];
  if (name.by === "tracker")
    return heads.select(db, "WHERE id = (SELECT ticket FROM trackers WHERE tracker = ?)", name.tracker)[0];
  if (name.by === "key") return heads.select(db, "WHERE key = ?", name.key)[0];
  const clause =
    "WHERE channel = ? AND (root_ts = ? OR id IN (SELECT ticket FROM messages WHERE ts = ?)) ORDER BY erased IS NOT NULL, number";
  return heads.select(db, clause, name.link.channel, name.link.rootTs, name.link.ts)[0];
}

export function nextTicketId(db: Database): string {
  const last = db.sql<{ seq: number }>("SELECT seq FROM sqlite_sequence WHERE name = 'tickets'").get();
  return `T-${(last?.seq ?? 0) + 1}`;
}

export function loadTicket(db: Database, head: TicketHead, people: OurPeople): Ticket {
  const rows = <Row>(from: Table<Row>): Row[] => from.select(db, "WHERE ticket = ? ORDER BY rowid", head.id);
  return withCurrentReading({
    ...head,
    ...people,
    reading: rows(readings)[0] ?? noReading,
    messages: rows(messages).sort((a, b) => compareTs(a.ts, b.ts)),
    claims: rows(claims),
    evidence: rows(evidence),
    verifications: rows(verifications),
    reviews: rows(reviews),
    worktrees: rows(worktrees),
    shifts: rows(shifts),
    drafts: rows(drafts),
    sends: rows(sends),
    submissions: rows(submissions),
  });
}

/** Writes the rows that changed. Rules never mutate a row, so one that is still the same object is skipped. */
export function saveTicket(db: Database, before: Ticket | undefined, after: Ticket): void {
  const putChanged = <Row>(into: Table<Row>, rows: (ticket: Ticket) => readonly Row[]): void => {
    const saved = new Map((before === undefined ? [] : rows(before)).map((row) => [into.keyOf(row), row]));
    for (const row of rows(after)) {
      const old = saved.get(into.keyOf(row));
      if (old !== row) (old === undefined ? into.insert : into.update)(db, row, after.id);
    }
  };
  (before === undefined ? heads.insert : heads.update)(db, after);
  if (after.trackers !== (before?.trackers ?? after.trackers)) {
    db.sql("DELETE FROM trackers WHERE ticket = ?").run(after.id);
    for (const tracker of after.trackers) db.sql("INSERT INTO trackers VALUES (?, ?)").run(tracker, after.id);
  }
  saveReading(db, after);
  putChanged(messages, (ticket) => ticket.messages);
  putChanged(claims, (ticket) => ticket.claims);
  putChanged(evidence, (ticket) => ticket.evidence);
  putChanged(verifications, (ticket) => ticket.verifications);
  putChanged(reviews, (ticket) => ticket.reviews);
  putChanged(worktrees, (ticket) => ticket.worktrees);
  for (const { repo } of before?.worktrees ?? []) {
    if (!after.worktrees.some((each) => each.repo === repo))
      db.sql("DELETE FROM worktrees WHERE ticket = ? AND repo = ?").run(after.id, repo);
  }
  putChanged(shifts, (ticket) => ticket.shifts);
  putChanged(drafts, (ticket) => ticket.drafts);
  putChanged(sends, (ticket) => ticket.sends);
  putChanged(submissions, (ticket) => ticket.submissions);
}

export function saveReading(db: Database, { id, reading }: Ticket): void {
  db.sql("DELETE FROM readings WHERE ticket = ?").run(id);
  readings.insert(db, reading, id);
}
