import { closeSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { fail, systemCode } from "../../errors.ts";

// Workarounds for SQLite's pitfalls in locking, file permissions and copying.

const maxWaitMs = 30_000;

export const isBusy = (error: unknown): boolean => systemCode(error)?.startsWith("SQLITE_BUSY") ?? false;

/**
 * Retries `work` while the database is locked. SQLite's own wait blocks the event loop, and Slack needs its ack within
 * 3 seconds, so the long wait is done here, asynchronously.
 */
export async function whenFree<Result>(work: () => Result): Promise<Result> {
  const deadline = Date.now() + maxWaitMs;
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!isBusy(error)) throw error;
      if (Date.now() > deadline) fail({ code: "storage_busy" });
      await sleep(10 + Math.random() * 50);
    }
  }
}

/**
 * Creates the file readable only by its owner; SQLite gives the WAL and shm files the same mode. An existing file is
 * not opened, because closing it would release this process's SQLite locks on it.
 */
export function createPrivately(path: string): void {
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if (systemCode(error) !== "EEXIST") throw error;
  }
}

/** `index` says that only a search index is at fault. That holds nothing of its own, and can be made anew. */
export function damageIn(connection: Sqlite.Database): "none" | "index" | "data" {
  try {
    const complaints = connection.prepare<[], string>("PRAGMA quick_check(3)").pluck().all();
    if (complaints[0] === "ok") return "none";
    return complaints.every((each) => each.startsWith("fts5:")) ? "index" : "data";
  } catch (error) {
    if (isBusy(error)) throw error;
    return "data";
  }
}

export const isSound = (connection: Sqlite.Database): boolean => damageIn(connection) !== "data";

/**
 * Call it in a transaction. A rebuild marks an index as format 4, and an open connection goes on writing format 5 to it,
 * which SQLite's check then calls corrupt. Format 5 allows all that 4 does, so the mark is put back.
 */
export function rebuildIndexes(connection: Sqlite.Database): void {
  const indexes = "SELECT name FROM sqlite_schema WHERE name IN ('search', 'stems')";
  for (const index of connection.prepare<[], string>(indexes).pluck().all()) {
    connection.exec(`INSERT INTO ${index} (${index}) VALUES ('rebuild')`);
    try {
      connection.unsafeMode(true).exec(`UPDATE ${index}_config SET v = 5 WHERE k = 'version'`);
    } finally {
      connection.unsafeMode(false);
    }
  }
}

/** Renames a file and flushes its folder, so that the rename survives a power cut. */
export function renameDurably(from: string, to: string): void {
  renameSync(from, to);
  const folder = openSync(dirname(to), "r");
  fsyncSync(folder);
  closeSync(folder);
}

/**
 * Copies a consistent snapshot while others write; a plain file copy would miss the write-ahead log. The copy is
 * renamed to `path` only when it is complete and `keep` returns true.
 */
export async function copyDatabase(
  source: Sqlite.Database,
  path: string,
  keep: (copy: Sqlite.Database) => boolean,
): Promise<boolean> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    createPrivately(partial);
    // Copy all pages in one step. If another process wrote between two steps, the backup would start over.
    await source.backup(partial, { progress: () => 2 ** 31 - 1 });
    const copy = new Sqlite(partial);
    let kept: boolean;
    try {
      copy.pragma("journal_mode = DELETE");
      kept = keep(copy);
    } finally {
      copy.close();
    }
    if (kept) renameDurably(partial, path);
    return kept;
  } finally {
    rmSync(partial, { force: true });
  }
}
