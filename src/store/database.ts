import { closeSync, mkdirSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { fail, systemCode, ThreadcaseError } from "../errors.ts";
import { packageFile } from "../package-files.ts";

export type Database = Readonly<{
  /** A prepared statement, compiled once. */
  sql<Row = unknown>(text: string): Sqlite.Statement<unknown[], Row>;
  /** Runs `work` on one consistent snapshot. */
  read<Result>(work: () => Result): Result;
  /** Runs `work` in `BEGIN IMMEDIATE`, and again if the lock was taken. It must do no other I/O. */
  write<Result>(work: () => Result): Promise<Result>;
  close(): void;
}>;

// SQLite waits for a lock by blocking the event loop, and Slack wants its ack in 3 seconds. So the long wait is ours.
const blockingWaitMs = 20;
const patienceMs = 30_000;

export async function openDatabase(home: string): Promise<Database> {
  const connection = await connect(home);
  const statements = new Map<string, Sqlite.Statement>();
  return {
    sql<Row>(text: string) {
      const statement = statements.get(text) ?? connection.prepare(text);
      statements.set(text, statement);
      return statement as Sqlite.Statement<unknown[], Row>;
    },
    read: (work) => connection.transaction(work).deferred(),
    write: (work) => whenFree(() => connection.transaction(work).immediate()),
    close: () => void connection.close(),
  };
}

async function connect(home: string): Promise<Sqlite.Database> {
  const path = join(home, "threadcase.db");
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    createPrivately(path);
    const connection = new Sqlite(path, { timeout: blockingWaitMs });
    await whenFree(() => prepare(connection, path));
    return connection;
  } catch (error) {
    const reason = systemCode(error);
    if (reason === undefined) throw error;
    throw new ThreadcaseError({ code: "storage_unusable", path, reason }, { cause: error });
  }
}

/** SQLite gives its side files the mode of the main one. Closing an existing one here would drop SQLite's locks. */
export function createPrivately(path: string): void {
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if (systemCode(error) !== "EEXIST") throw error;
  }
}

function prepare(connection: Sqlite.Database, path: string): void {
  const folder = packageFile("migrations");
  const migrations = readdirSync(folder).sort();
  const version = (): number => Number(connection.pragma("user_version", { simple: true }));
  if (version() > migrations.length) fail({ code: "storage_unusable", path, reason: "newer" });

  connection.pragma("journal_mode = WAL");
  // A reopened WAL database falls back to NORMAL, which can lose the last commits in a power cut (P7).
  connection.pragma("synchronous = FULL");
  connection.pragma("secure_delete = ON");
  if (version() < migrations.length) {
    const migrate = connection.transaction(() => {
      // The version is read again under the lock: another process may have migrated meanwhile.
      for (const file of migrations.slice(version())) connection.exec(readFileSync(join(folder, file), "utf8"));
      connection.pragma(`user_version = ${migrations.length}`);
    });
    migrate.immediate();
  }
}

export const isBusy = (error: unknown): boolean => systemCode(error)?.startsWith("SQLITE_BUSY") ?? false;

async function whenFree<Result>(work: () => Result): Promise<Result> {
  const deadline = performance.now() + patienceMs;
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!isBusy(error)) throw error;
      if (performance.now() > deadline) fail({ code: "storage_busy" });
      await sleep(10 + Math.random() * 50);
    }
  }
}
