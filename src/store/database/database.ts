import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { fail, problemIn, systemCode, ThreadcaseError } from "../../errors.ts";
import { inspect, migrate, versionOf } from "./migrations.ts";
import { createPrivately, rebuildIndexes, whenFree } from "./sqlite.ts";

export type Database = Readonly<{
  connection: Sqlite.Database;
  /** Opening it brought it to this release's format. */
  wasMigrated: boolean;
  /** A prepared statement, compiled once. */
  sql<Row = unknown>(text: string): Sqlite.Statement<unknown[], Row>;
  /** Runs `work` on one consistent snapshot. */
  read<Result>(work: () => Result): Result;
  /** Runs `work` in `BEGIN IMMEDIATE`, retrying while the database is locked. `work` must do no other I/O. */
  write<Result>(work: () => Result): Promise<Result>;
  /** Like `write`, but does not wait for the disk. Use it only for data that is safe to lose in a power cut. */
  writeUnsynced(work: () => void): Promise<void>;
}>;

export const databaseIn = (folder: string): string => join(folder, "threadcase.db");

const blockingWaitMs = 20;

export async function openDatabase(home: string): Promise<Database> {
  const { connection, wasMigrated } = await connect(home);
  const statements = new Map<string, Sqlite.Statement>();
  const format = await whenFree(() => versionOf(connection));
  const transaction = connection.transaction((work: () => unknown) => {
    // A newer release may migrate the database while this process keeps running.
    if (versionOf(connection) !== format) fail({ code: "storage_unusable", path: databaseIn(home), reason: "newer" });
    return work();
  });
  return {
    connection,
    wasMigrated,
    sql<Row>(text: string) {
      const statement = statements.get(text) ?? connection.prepare(text);
      statements.set(text, statement);
      return statement as Sqlite.Statement<unknown[], Row>;
    },
    read: <Result>(work: () => Result) => transaction.deferred(work) as Result,
    write: <Result>(work: () => Result) => whenFree(() => transaction.immediate(work) as Result),
    writeUnsynced: (work) =>
      whenFree(() => {
        connection.exec("PRAGMA synchronous = NORMAL");
        try {
          transaction.immediate(work);
        } finally {
          connection.exec("PRAGMA synchronous = FULL");
        }
      }),
  };
}

async function connect(home: string): Promise<Pick<Database, "connection" | "wasMigrated">> {
  const path = databaseIn(home);
  let opened: Sqlite.Database | undefined;
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    createPrivately(path);
    const connection = new Sqlite(path, { timeout: blockingWaitMs });
    opened = connection;
    const { outdated, hasBadIndex } = await whenFree(() => inspect(connection, path));
    // A reopened WAL database defaults to `synchronous = NORMAL`, which can lose the last commits in a power cut.
    await whenFree(() =>
      connection.exec(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY",
      ),
    );
    // Keep the cache small: the OS caches the file too, so SQLite's default 16 MB would mostly be a second copy.
    connection.pragma("cache_size = -2000");
    if (hasBadIndex) await whenFree(() => connection.transaction(rebuildIndexes).immediate(connection));
    if (outdated) await migrate(connection, path);
    return { connection, wasMigrated: outdated };
  } catch (error) {
    opened?.close();
    const reason = systemCode(error);
    if (reason === undefined || problemIn(error) !== undefined) throw error;
    throw new ThreadcaseError({ code: "storage_unusable", path, reason }, { cause: error });
  }
}
