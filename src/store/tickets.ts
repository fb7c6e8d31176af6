import { compareTs, parseTicketName } from "../ticket/identity.ts";
import type { Claim, Draft, Message, Send, Ticket, TicketHead } from "../ticket/ticket.ts";
import type { Database } from "./database.ts";
import { type Table, table } from "./table.ts";

const heads = table<TicketHead>("tickets", ["id"], {
  id: "plain",
  key: "plain",
  team: "plain",
  channel: "plain",
  rootTs: "plain",
  title: "plain",
  status: "plain",
  language: "plain",
  live: "boolean",
  permalink: "plain",
  channelInfo: "json",
  complete: "boolean",
  threadVersion: "plain",
  createdAt: "plain",
  updatedAt: "plain",
});

const messages = table<Message>("messages", ["ticket", "ts"], {
  ts: "plain",
  authorId: "plain",
  author: "plain",
  text: "plain",
  fingerprint: "plain",
  editedTs: "plain",
  earlier: "json",
  files: "json",
  skipped: "json",
  cut: "boolean",
  deleted: "boolean",
  live: "boolean",
  own: "boolean",
  sendId: "plain",
  version: "plain",
});

const claims = table<Claim>("claims", ["ticket", "id"], {
  id: "plain",
  kind: "plain",
  hedged: "boolean",
  state: "plain",
  text: "plain",
  source: "json",
  sourceChanged: "plain",
  addedBy: "plain",
  addedAt: "plain",
});

const drafts = table<Draft>("drafts", ["ticket", "id"], {
  id: "plain",
  kind: "plain",
  language: "plain",
  state: "plain",
  revisions: "json",
});

const sends = table<Send>("sends", ["ticket", "id"], {
  id: "plain",
  state: "plain",
  draft: "plain",
  revision: "plain",
  actor: "plain",
  channel: "plain",
  threadTs: "plain",
  threadVersion: "plain",
  warnings: "json",
  expiresAt: "plain",
  postedTs: "plain",
  reason: "plain",
});

export const headsOnRoot = (db: Database, rootTs: string): TicketHead[] =>
  heads.select(db, "WHERE root_ts = ? ORDER BY number", rootTs);

export function findHead(db: Database, text: string): TicketHead | undefined {
  const name = parseTicketName(text);
  if (name.by === "id") return heads.select(db, "WHERE id = ?", name.id)[0];
  if (name.by === "key") return heads.select(db, "WHERE key = ?", name.key)[0];
  const clause =
    "WHERE channel = ? AND (root_ts = ? OR id IN (SELECT ticket FROM messages WHERE ts = ?)) ORDER BY number";
  return heads.select(db, clause, name.link.channel, name.link.rootTs, name.link.ts)[0];
}

export function nextTicketId(db: Database): string {
  const last = db.sql<{ seq: number }>("SELECT seq FROM sqlite_sequence WHERE name = 'tickets'").get();
  return `T-${(last?.seq ?? 0) + 1}`;
}

export function loadTicket(db: Database, head: TicketHead): Ticket {
  const rows = <Row>(from: Table<Row>): Row[] => from.select(db, "WHERE ticket = ? ORDER BY rowid", head.id);
  return {
    ...head,
    messages: rows(messages).sort((a, b) => compareTs(a.ts, b.ts)),
    claims: rows(claims),
    drafts: rows(drafts),
    sends: rows(sends),
  };
}

/** Writes what differs. Rules never mutate, so a row that is still the same object has not changed. */
export function saveTicket(db: Database, before: Ticket | undefined, after: Ticket): void {
  const putChanged = <Row>(into: Table<Row>, rows: (ticket: Ticket) => readonly Row[]): void => {
    const saved = new Set(before === undefined ? [] : rows(before));
    for (const row of rows(after)) if (!saved.has(row)) into.put(db, row, { ticket: after.id });
  };
  heads.put(db, after);
  putChanged(messages, (ticket) => ticket.messages);
  putChanged(claims, (ticket) => ticket.claims);
  putChanged(drafts, (ticket) => ticket.drafts);
  putChanged(sends, (ticket) => ticket.sends);
}
