import { setTimeout as sleep } from "node:timers/promises";
import type { BannedValue } from "../../ticket/erasure.ts";
import type { Database } from "../database/database.ts";
import { rebuildIndexes } from "../database/sqlite.ts";

// Removes content from the database, and finds the artifact files that are still needed.

/** Child tables come first, so that deleting in this order satisfies the foreign keys. */
const contentTables = [
  "focus",
  "seen",
  "polls",
  "trackers",
  "sends",
  "submissions",
  "drafts",
  "reviews",
  "verifications",
  "evidence",
  "worktrees",
  "shifts",
  "claims",
  "readings",
  "messages",
];

export const bannedValues = (db: Database): BannedValue[] => db.sql<BannedValue>("SELECT * FROM banned_values").all();

export const markKey = (db: Database): Buffer => db.sql("SELECT key FROM mark_key").pluck().get() as Buffer;

export function addBannedValue(db: Database, value: BannedValue): void {
  db.sql("INSERT INTO banned_values VALUES (@length, @hint, @salt, @digest, @gaps, @thread)").run(value);
}

/** Finds the tickets with a field that matches. Column names come from the schema, so a new column is searched too. */
export function ticketsHolding(db: Database, pattern: RegExp): string[] {
  const owners = [["tickets", "id"], ["events", "case_id"], ...contentTables.map((table) => [table, "ticket"])];
  db.connection.function("holds", (text) => Number(pattern.test(String(text))));
  const found = owners.flatMap(([table, owner]) => {
    const columns = db.sql<{ name: string }>("SELECT name FROM pragma_table_info(?) WHERE type = 'TEXT'").all(table);
    const row = `concat_ws(' ', ${columns.map(({ name }) => `"${name}"`).join()})`;
    const query = `SELECT DISTINCT ${owner} AS id FROM ${table} WHERE holds(${row})`;
    return db.connection.prepare<[], { id: string | null }>(query).all();
  });
  return [...new Set(found.flatMap(({ id }) => id ?? []))];
}

export const eventDetails = (db: Database, ticket: string): { seq: number; detail: string }[] =>
  db
    .sql<{ seq: number; detail: string }>("SELECT seq, detail FROM events WHERE case_id = ? AND detail IS NOT NULL")
    .all(ticket);

export function rewriteEventDetails(db: Database, ticket: string, rewrite: (detail: string) => string | null): void {
  for (const { seq, detail } of eventDetails(db, ticket)) {
    const rewritten = rewrite(detail);
    if (rewritten !== detail) db.sql("UPDATE events SET detail = ? WHERE seq = ?").run(rewritten, seq);
  }
}

export function deleteContent(db: Database, ticket: string): void {
  for (const table of contentTables) db.sql(`DELETE FROM ${table} WHERE ticket = ?`).run(ticket);
  rewriteEventDetails(db, ticket, () => null);
}

type Connected = Pick<Database, "connection">;

const attached =
  "SELECT coalesce(value ->> 'artifact', value ->> 'image') FROM messages, json_each(files) WHERE files != '[]'";

const artifactsIn = ({ connection }: Connected, query: string): Set<string> =>
  new Set(connection.prepare<[], string>(query).pluck().all().filter(Boolean));

/** Each image that a ticket names, with that ticket's channel. */
export const imagesInUse = (db: Database): { image: string; channel: string }[] =>
  db
    .sql<{ image: string; channel: string }>(
      `SELECT value ->> 'image' AS image, tickets.channel FROM messages, json_each(files)
      JOIN tickets ON tickets.id = messages.ticket WHERE files != '[]' AND value ->> 'image' IS NOT NULL`,
    )
    .all();

/** Every artifact that some ticket still names. */
export const artifactsInUse = (db: Database): Set<string> =>
  artifactsIn(db, `SELECT artifact FROM evidence UNION ${attached}`);

/**
 * The artifacts that pruning must keep: all those of an open ticket, and those that back a closed ticket's claims or
 * verifications, even if withdrawn.
 */
export const artifactsCited = (db: Connected): Set<string> =>
  artifactsIn(
    db,
    `WITH open AS (SELECT id FROM tickets WHERE status != 'closed')
    SELECT artifact FROM evidence WHERE ticket IN open
      OR origin ->> 'place' IN ('old_code', 'copy', 'base', 'old_tests') AND ticket IN (SELECT ticket FROM verifications)
      OR (ticket, id) IN (
        SELECT ticket, value ->> 'evidence' FROM claims, json_each(links) WHERE links != '[]'
        UNION SELECT ticket, value FROM verifications, json_each(attempts)
        UNION SELECT ticket, value FROM verifications, json_each(json_array("before", "after", client_word)))
    UNION ${attached} AND ticket IN open`,
  );

/** Empties the write-ahead log, which still holds deleted data. Returns false if another program is reading it. */
export async function emptyLog(db: Database): Promise<boolean> {
  // Rebuild the search indexes first: their page boundaries still hold the first letters of deleted words.
  await db.write(() => rebuildIndexes(db.connection));
  for (let attempt = 0; attempt < 40; attempt++) {
    if (db.sql<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)").get()?.busy === 0) return true;
    await sleep(50);
  }
  return false;
}
