import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type Sqlite from "better-sqlite3";
import { fail } from "../../errors.ts";
import { packageFile } from "../../package-files.ts";
import { SweepMark } from "../files/removals.ts";
import { copyDatabase, damageIn, whenFree } from "./sqlite.ts";

const folder = packageFile("migrations");
const migrations = (): string[] =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".sql"))
    .sort();

export const versionOf = (connection: Sqlite.Database): number =>
  Number(connection.pragma("user_version", { simple: true }));

/** Where the database is copied before each upgrade. */
export const upgradeCopies = (home: string): string => join(home, "before-upgrade");

// A database up to this size is checked on every open, which takes a few milliseconds. In a larger one, damage is found
// when the page is read or when `serve` starts.
const pagesAlwaysChecked = 256;

/** Throws if this release must not write to the database, and says what it needs. Writes nothing. */
export function inspect(connection: Sqlite.Database, path: string): { outdated: boolean; hasBadIndex: boolean } {
  const [version, latest] = [versionOf(connection), migrations().length];
  if (version > latest) fail({ code: "storage_unusable", path, reason: "newer" });
  const isForeign = connection.prepare("SELECT 1 FROM sqlite_schema, pragma_user_version WHERE user_version = 0").get();
  if (isForeign) fail({ code: "storage_unusable", path, reason: "it is another program's database" });
  const isSmall = Number(connection.pragma("page_count", { simple: true })) <= pagesAlwaysChecked;
  const damage = isSmall || version < latest ? damageIn(connection) : "none";
  if (damage === "data") fail({ code: "storage_damaged" });
  return { outdated: version < latest, hasBadIndex: damage === "index" };
}

/** The format whose release last learnt to recognise more secrets. Raise it when that happens again. */
const lastNewSecretRules = 16;

/** Backs up the database, then applies all missing migrations in one transaction. */
export async function migrate(connection: Sqlite.Database, path: string): Promise<void> {
  const from = await whenFree(() => versionOf(connection));
  if (from > 0) {
    const copies = upgradeCopies(dirname(path));
    mkdirSync(copies, { recursive: true, mode: 0o700 });
    await copyDatabase(connection, join(copies, `format-${from}.db`), (copy) => versionOf(copy) === from);
    if (from < lastNewSecretRules) new SweepMark(dirname(path)).set();
  }
  const apply = connection.transaction(() => {
    // The version is read again under the lock: another process may have migrated meanwhile.
    const pending = migrations().slice(versionOf(connection));
    for (const file of pending) connection.exec(readFileSync(join(folder, file), "utf8"));
    if (pending.length === 0) return;
    if (connection.prepare("PRAGMA foreign_key_check").get()) fail({ code: "storage_damaged" });
    connection.pragma(`user_version = ${migrations().length}`);
  });
  // With foreign keys on, a migration that rebuilds a table would delete the rows that refer to it.
  connection.pragma("foreign_keys = OFF");
  await whenFree(() => apply.immediate());
  connection.pragma("foreign_keys = ON");
}
