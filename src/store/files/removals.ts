// Two small files beside the database, so that they outlast its damage and its replacement by a backup.

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type Sqlite from "better-sqlite3";
import type { BannedValue, Removals } from "../../ticket/erasure.ts";
import { renameDurably } from "../database/sqlite.ts";

const removalsFile = (home: string): string => join(home, "removals.json");

/** It holds hashes and ids, and no text. */
export const keptRemovals = (home: string): Removals =>
  existsSync(removalsFile(home)) ? JSON.parse(readFileSync(removalsFile(home), "utf8")) : { banned: [], erased: [] };

/** Adds what this database knows to the file. It may be of any released format. */
export function keepRemovals(home: string, connection: Sqlite.Database): void {
  const banned = connection.prepare<[], Omit<BannedValue, "gaps" | "thread">>("SELECT * FROM banned_values").all();
  const erased = connection
    .prepare<[], Removals["erased"][number]>("SELECT id, root_ts AS rootTs FROM tickets WHERE erased IS NOT NULL")
    .all();
  addRemovals(home, { banned: banned.map((value) => ({ gaps: null, thread: null, ...value })), erased });
}

const once = <Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

export function addRemovals(home: string, { banned, erased }: Removals): void {
  if (banned.length + erased.length === 0) return;
  const kept = keptRemovals(home);
  const all = {
    banned: once([...kept.banned, ...banned], ({ digest }) => digest),
    erased: once([...kept.erased, ...erased], ({ id, rootTs }) => `${id} ${rootTs}`),
  };
  const partial = `${removalsFile(home)}.${process.pid}.partial`;
  writeFileSync(partial, JSON.stringify(all), { mode: 0o600, flush: true });
  renameDurably(partial, removalsFile(home));
}

/**
 * While this file exists, the tickets may hold something that has to go: they come from an older release, or from a
 * backup. It says `found` from the moment that something was, so that a crash cannot hide it.
 */
export class SweepMark {
  readonly #path: string;

  constructor(home: string) {
    this.#path = join(home, "sweep-due");
  }

  get isDue(): boolean {
    return existsSync(this.#path);
  }

  get hasFound(): boolean {
    return this.isDue && readFileSync(this.#path, "utf8") !== "";
  }

  set(note: "" | "found" = ""): void {
    writeFileSync(this.#path, note, { flag: "a", mode: 0o600, flush: true });
  }

  clear(): void {
    rmSync(this.#path, { force: true });
  }
}
