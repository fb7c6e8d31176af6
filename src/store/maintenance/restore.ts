import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { fail, problemIn } from "../../errors.ts";
import { databaseIn } from "../database/database.ts";
import { inspect } from "../database/migrations.ts";
import { copyDatabase, isBusy, isSound, renameDurably } from "../database/sqlite.ts";
import { Artifacts } from "../files/artifacts.ts";
import { copyPacks } from "../files/packs.ts";
import { addRemovals, keepRemovals, keptRemovals, SweepMark } from "../files/removals.ts";
import { type Contents, copyArtifacts, originFile, ticketsIn } from "./backup.ts";

/**
 * Finds the database to restore. `source` can be a database file (such as a copy made before an upgrade), a backup, or
 * a folder of backups, in which case the newest is used.
 */
export function backupAt(source: string): string {
  if (statSync(source, { throwIfNoEntry: false })?.isFile()) return source;
  const dated = existsSync(source)
    ? readdirSync(source)
        .filter((name) => /^\d{4}-.*Z$/.test(name))
        .sort()
        .reverse()
    : [];
  const found = [source, ...dated.map((name) => join(source, name))].map(databaseIn).find(existsSync);
  return (
    found ??
    fail({
      code: "bad_backup",
      path: source,
      reason: "there is none in it. Name a folder that `threadcase backup` wrote",
    })
  );
}

/** Opens the backup read-only and checks every page for damage. */
function openBackup(path: string): Sqlite.Database {
  const connection = new Sqlite(path, { readonly: true });
  try {
    inspect(connection, path);
    ticketsIn(connection);
    return isSound(connection) ? connection : fail({ code: "storage_damaged" });
  } catch (error) {
    connection.close();
    if (problemIn(error)?.code === "storage_unusable") throw error;
    return fail({
      code: "bad_backup",
      path,
      reason: "its database is damaged or is not Threadcase's. Try an older backup",
    });
  }
}

const lastNumberIn = (connection: Sqlite.Database): number =>
  Number(connection.prepare("SELECT max(seq) FROM sqlite_sequence WHERE name = 'tickets'").pluck().get());

type Existing = Readonly<{ connection?: Sqlite.Database; tickets: number; lastNumber: number }>;

/** Locks other programs out of the database that is about to be replaced. A damaged one counts as having no tickets. */
function lockExisting(path: string): Existing {
  const nothing = { tickets: 0, lastNumber: 0 };
  if (!existsSync(path)) return nothing;
  const connection = new Sqlite(path, { timeout: 500 });
  try {
    connection.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
    const lastNumber = lastNumberIn(connection);
    if (isSound(connection)) return { connection, tickets: ticketsIn(connection), lastNumber };
    connection.close();
    return { ...nothing, lastNumber };
  } catch (error) {
    connection.close();
    return isBusy(error) ? fail({ code: "storage_in_use" }) : nothing;
  }
}

export type Restored = Contents & Readonly<{ replaced: string | undefined }>;

/**
 * Restores a backup and moves the old database to `replaced/`. If the old one has tickets, `mayReplace` is called first
 * and can throw to stop the restore.
 */
export async function restoreBackup(
  source: string,
  home: string,
  mayReplace: (tickets: number) => Promise<void>,
): Promise<Restored> {
  const backup = openBackup(source);
  const [path, incoming] = [databaseIn(home), join(home, "restoring.db")];
  let existing: Existing | undefined;
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    existing = lockExisting(path);
    if (existing.tickets > 0) await mayReplace(existing.tickets);
    // What was redacted or erased since the backup is removed again, as soon as the restored database is opened.
    if (existing.connection !== undefined && existing.tickets > 0) keepRemovals(home, existing.connection);
    const origin = join(dirname(source), originFile);
    if (existsSync(origin)) addRemovals(home, keptRemovals(readFileSync(origin, "utf8")));
    const { banned, erased } = keptRemovals(home);
    if (banned.length + erased.length > 0) new SweepMark(home).set();
    // Never reuse a ticket id issued since the backup: people and branch names still refer to it.
    const lastNumber = Math.max(existing.lastNumber, lastNumberIn(backup));
    await copyDatabase(backup, incoming, (copy) => {
      copy.exec(
        `DELETE FROM sqlite_sequence WHERE name = 'tickets'; INSERT INTO sqlite_sequence VALUES ('tickets', ${lastNumber})`,
      );
      return true;
    });
    copyPacks(dirname(source), home);
    const brought = new Artifacts(dirname(source));
    const files = copyArtifacts(brought, new Artifacts(home), new Set(brought.names()));
    // Merge the write-ahead log into the old database, which stays locked. Linking it aside and then renaming over it
    // means that there is a database at `path` at every moment.
    existing.connection?.pragma("journal_mode = DELETE");
    const replaced = existsSync(path) ? keepAside(path) : undefined;
    renameDurably(incoming, path);
    return { tickets: ticketsIn(backup), ...files, replaced };
  } finally {
    existing?.connection?.close();
    backup.close();
  }
}

function keepAside(path: string): string {
  const aside = join(dirname(path), "replaced", `${Date.now()}.db`);
  mkdirSync(dirname(aside), { recursive: true, mode: 0o700 });
  linkSync(path, aside);
  // A damaged database may still have a write-ahead log. Move it too, or SQLite would apply it to the restored one.
  for (const suffix of ["-wal", "-shm"]) if (existsSync(path + suffix)) renameSync(path + suffix, aside + suffix);
  return aside;
}
