import { actorName } from "../../ticket/access/permissions.ts";
import type { LoggedEvent, NewEvent, Stamp } from "../../ticket/change.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";
import type { Database } from "../database/database.ts";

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

export type EventFilter = Readonly<{
  /** Null selects the events that belong to no ticket. */
  ticket?: string | null | undefined;
  /** A run id, or a prefix of one. */
  run?: string | undefined;
  /** Whole types such as `test.failed`, or families such as `test`. */
  types?: readonly string[];
  since?: string | undefined;
  until?: string | undefined;
  /** Only those with a higher `seq`. */
  after?: number;
  limit?: number;
  withDetail?: boolean;
}>;

const conditions = {
  ticket: "case_id IS @ticket",
  run: "substr(run_id, 1, length(@run)) = @run",
  types: "EXISTS (SELECT 1 FROM json_each(@types) WHERE events.type = value OR instr(events.type, value || '.') = 1)",
  since: "time >= @since",
  until: "time < @until",
};

/** Oldest first. */
export function readEvents(db: Database, filter: EventFilter): LoggedEvent[] {
  const { ticket, run, since, until, types = [], after = 0, limit = -1, withDetail } = filter;
  const values = { ticket, run, since, until, types: types.length > 0 ? JSON.stringify(types) : undefined };
  const given = (Object.keys(conditions) as (keyof typeof conditions)[]).filter((name) => values[name] !== undefined);
  const where = ["seq > @after", ...given.map((name) => conditions[name])].join(" AND ");
  const query = `SELECT seq, ${columns}${withDetail ? ", detail" : ""} FROM events WHERE ${where} ORDER BY seq LIMIT @limit`;
  const rows = db
    .sql<Omit<LoggedEvent, "evidence_refs"> & { evidence_refs: string }>(query)
    .all({ ...values, after, limit });
  return rows.map((row) => ({ ...row, evidence_refs: JSON.parse(row.evidence_refs) }));
}

export function lastSeq(db: Database, ticket?: string): number {
  const last =
    ticket === undefined
      ? db.sql<number | null>("SELECT max(seq) FROM events").pluck().get()
      : db.sql<number | null>("SELECT max(seq) FROM events WHERE case_id = ?").pluck().get(ticket);
  return last ?? 0;
}
