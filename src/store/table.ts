import type { Database } from "./database.ts";

type Encoding = "plain" | "boolean" | "json";
type Raw = Record<string, unknown>;

/** Maps a type's fields to the columns of the same name in snake case. */
export type Table<Row> = Readonly<{
  select(db: Database, clause: string, ...parameters: unknown[]): Row[];
  /** Inserts the row or updates it in place. `owner` gives the columns that the row itself does not hold. */
  put(db: Database, row: Row, owner?: Raw): void;
}>;

const column = (field: string): string => `"${field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}"`;

const encode: Record<Encoding, (value: unknown) => unknown> = {
  plain: (value) => value,
  boolean: (value) => Number(value),
  json: (value) => (value === null ? null : JSON.stringify(value)),
};

/** A field added to `Row` does not compile until it is listed here. */
export function table<Row>(name: string, key: readonly string[], encodings: Record<keyof Row, Encoding>): Table<Row> {
  const fields = Object.entries<Encoding>(encodings);
  const encoded = fields.filter(([, encoding]) => encoding !== "plain");
  const names = [...new Set([...key, ...Object.keys(encodings)])];
  const select = `SELECT ${fields.map(([field]) => `${column(field)} AS "${field}"`).join(", ")} FROM ${name}`;
  const assignments = names.filter((field) => !key.includes(field)).map((field) => `${column(field)} = @${field}`);
  const update = `UPDATE ${name} SET ${assignments.join(", ")}
    WHERE ${key.map((field) => `${column(field)} = @${field}`).join(" AND ")}`;
  const insert = `INSERT INTO ${name} (${names.map(column).join(", ")})
    VALUES (${names.map((field) => `@${field}`).join(", ")})`;

  return {
    select(db, clause, ...parameters) {
      const rows = db.sql<Raw>(`${select} ${clause}`).all(...parameters);
      for (const row of rows) {
        for (const [field, encoding] of encoded) {
          row[field] = encoding === "boolean" ? row[field] === 1 : JSON.parse(String(row[field]));
        }
      }
      return rows as Row[];
    },
    put(db, row, owner) {
      const values: Raw = { ...owner };
      for (const [field, encoding] of fields) values[field] = encode[encoding]((row as Raw)[field]);
      // Not an upsert, which would use up an AUTOINCREMENT number on every update.
      if (db.sql(update).run(values).changes === 0) db.sql(insert).run(values);
    },
  };
}
