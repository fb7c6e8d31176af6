import type { NewEvent, Stamp } from "../ticket/change.ts";
import { actorName } from "../ticket/permissions.ts";
import type { Status, TicketHead } from "../ticket/ticket.ts";
import type { Database } from "./database.ts";

/** An event as it is exported: ids and codes, without the prose in `detail` (P6). */
export type LoggedEvent = Readonly<{
  seq: number;
  case_id: string | null;
  run_id: string;
  time: string;
  stage: Status | null;
  type: string;
  subject: string;
  actor: string;
  trigger: string;
  evidence_refs: readonly string[];
  result: string;
  duration_ms: number;
}>;

const columns = `case_id, run_id, time, stage, type, subject, actor, "trigger", evidence_refs, result, duration_ms`;

export function appendEvents(
  db: Database,
  ticket: TicketHead | undefined,
  events: readonly NewEvent[],
  { actor, runId, time, trigger, durationMs }: Stamp & { durationMs: number },
): void {
  const insert = db.sql(`INSERT INTO events (${columns}, detail) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`);
  for (const { type, subject, result = "ok", evidence = [], stage = ticket?.status, detail } of events) {
    const what = [type, subject, actorName(actor), trigger, JSON.stringify(evidence), result];
    insert.run(ticket?.id ?? null, runId, time, stage ?? null, ...what, durationMs, detail ?? null);
  }
}

/** One ticket's events, or every event, oldest first. */
export function readEvents(db: Database, ticket: string | undefined): LoggedEvent[] {
  type Row = Omit<LoggedEvent, "evidence_refs"> & { evidence_refs: string };
  const rows =
    ticket === undefined
      ? db.sql<Row>(`SELECT seq, ${columns} FROM events ORDER BY seq`).all()
      : db.sql<Row>(`SELECT seq, ${columns} FROM events WHERE case_id = ? ORDER BY seq`).all(ticket);
  return rows.map((row) => ({ ...row, evidence_refs: JSON.parse(row.evidence_refs) }));
}
