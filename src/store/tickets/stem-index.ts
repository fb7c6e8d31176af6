import type { Indexed, TermIndex } from "../../ticket/search/candidates.ts";
import { endingOf } from "../../ticket/search/ending.ts";
import { type IndexEntry, indexEntryOf } from "../../ticket/search/entry.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Database } from "../database/database.ts";

export const numberOf = (id: string): number => Number(id.slice("T-".length));

const selectEntry = "SELECT rowid AS number, * FROM stems WHERE rowid = ?";
const putEntry = `REPLACE INTO stems (rowid, title, problem, errors, thread, ledger, links)
  VALUES (@number, @title, @problem, @errors, @thread, @ledger, @links)`;

/** Writes a ticket's stems and its ending. */
export function indexStems(db: Database, before: Ticket | undefined, after: Ticket): void {
  const number = numberOf(after.id);
  const isNew = before === undefined;
  const wasMissing = !isNew && db.sql("DELETE FROM unindexed WHERE number = ?").run(number).changes > 0;
  const stored = isNew ? undefined : db.sql<Indexed>(selectEntry).get(number);
  const entry = indexEntryOf(after, before && stored && !wasMissing ? { ticket: before, entry: stored } : undefined);
  const fields = Object.keys(entry) as (keyof IndexEntry)[];
  if (fields.some((field) => entry[field] !== stored?.[field])) db.sql(putEntry).run({ ...entry, number });
  // SQLite 3.53 corrupts an index of this kind if it writes out a replaced row together with a later one. A savepoint
  // makes it write this one out now.
  if (stored !== undefined) db.connection.exec("SAVEPOINT stems; RELEASE stems");

  db.sql("REPLACE INTO endings VALUES (?, ?)").run(number, JSON.stringify(endingOf(after)));
}

const newestHolders = `SELECT (SELECT json_group_array(rowid) FROM (
  SELECT rowid FROM stems WHERE stems MATCH queries.value ORDER BY rowid DESC LIMIT @most)) FROM json_each(@queries) AS queries`;

/** Use it within one `db.read`. Terms hold only letters, digits and underscores, so quoting them is enough. */
export const termIndexOf = (db: Database): TermIndex => ({
  size: db.sql<number | null>("SELECT max(number) FROM tickets").pluck().get() ?? 0,
  holders: (queries, most) =>
    db
      .sql<string>(newestHolders)
      .pluck()
      .all({ most, queries: JSON.stringify(queries.map((terms) => terms.map((term) => `"${term}"`).join(" "))) })
      .map((numbers) => JSON.parse(numbers)),
  entries: (numbers) => numbers.flatMap((number) => db.sql<Indexed>(selectEntry).get(number) ?? []),
  termsStartingWith: (letters) =>
    db.sql<string>("SELECT term FROM stem_list WHERE term >= ? AND term < ?").pluck().all(letters, `${letters}\uffff`),
});
