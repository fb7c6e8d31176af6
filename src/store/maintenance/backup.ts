import { chmodSync, copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type Sqlite from "better-sqlite3";
import { fail } from "../../errors.ts";
import { type Database, databaseIn } from "../database/database.ts";
import { copyDatabase, isSound, renameDurably } from "../database/sqlite.ts";
import { Artifacts } from "../files/artifacts.ts";
import { copyPacks } from "../files/packs.ts";
import { artifactsCited } from "./scrub.ts";

export type Contents = Readonly<{ tickets: number; artifacts: number; damaged: readonly string[] }>;

/** In a backup, this file names the data folder that it was made from. */
export const originFile = "origin";

export const ticketsIn = (connection: Sqlite.Database): number =>
  Number(connection.prepare("SELECT count(*) FROM tickets").pluck().get());

/** Copies each file whose content still matches its hash. `damaged` lists the cited files that are bad or missing. */
export function copyArtifacts(from: Artifacts, to: Artifacts, cited: ReadonlySet<string>): Omit<Contents, "tickets"> {
  const names = [...new Set([...from.names().filter((name) => !name.endsWith(".partial")), ...cited])];
  const isWhole = (name: string): boolean => {
    const content = from.content(name);
    return content !== undefined && to.put(content) === name;
  };
  const whole = new Set(names.filter(isWhole));
  return { artifacts: whole.size, damaged: [...cited].filter((name) => !whole.has(name)) };
}

/** Writes a backup: a complete data folder without the tokens. It is renamed to `folder` only when finished. */
export async function writeBackup(db: Database, home: string, policyPath: string, folder: string): Promise<Contents> {
  const partial = `${folder}.${process.pid}.partial`;
  rmSync(partial, { recursive: true, force: true });
  try {
    mkdirSync(partial, { recursive: true, mode: 0o700 });
    let [tickets, cited] = [0, new Set<string>()];
    // Copy the database first. Files are written before the rows that refer to them, so none of those can be missed.
    const sound = await copyDatabase(db.connection, databaseIn(partial), (copy) => {
      if (!isSound(copy)) return false;
      [tickets, cited] = [ticketsIn(copy), artifactsCited({ connection: copy })];
      return true;
    });
    if (!sound) fail({ code: "storage_damaged" });
    const files = copyArtifacts(new Artifacts(home), new Artifacts(partial), cited);
    copyPacks(home, partial);
    if (existsSync(policyPath)) copyPrivately(policyPath, join(partial, "policy.yml"));
    writeFileSync(join(partial, originFile), home, { mode: 0o600 });
    renameDurably(partial, folder);
    return { tickets, ...files };
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

function copyPrivately(from: string, to: string): void {
  copyFileSync(from, to);
  chmodSync(to, 0o600);
}
