import { chmodSync, copyFileSync, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { fail, problemIn } from "../errors.ts";
import { Artifacts } from "./artifacts.ts";
import { type Database, databaseIn } from "./database.ts";
import { inspect, oldCopies } from "./migrations.ts";
import { copyDatabase, isBusy, isSound, renameDurably } from "./sqlite.ts";

export type Contents = Readonly<{ tickets: number; artifacts: number; damaged: readonly string[] }>;

const ticketsIn = (connection: Sqlite.Database): number =>
  Number(connection.prepare("SELECT count(*) FROM tickets").pluck().get());

/** Copies each file whose content still has the hash that is its name. Returns the names of the others too. */
function copyArtifacts(from: Artifacts, to: Artifacts): Omit<Contents, "tickets"> {
  const texts = from.names().filter((name) => !name.endsWith(".partial"));
  const damaged = texts.filter((name) => {
    const text = from.read(name);
    return text !== undefined && to.put(text) !== name;
  });
  return { artifacts: texts.length - damaged.length, damaged };
}

/** A backup is a data folder of its own, without the tokens. It gets its name only when it is whole. */
export async function writeBackup(db: Database, home: string, policyPath: string, folder: string): Promise<Contents> {
  const partial = `${folder}.partial`;
  rmSync(partial, { recursive: true, force: true });
  try {
    mkdirSync(partial, { recursive: true, mode: 0o700 });
    let tickets = 0;
    // The database first: a file is written before the row that names it, so none that it names can be missed.
    const sound = await copyDatabase(db.connection, databaseIn(partial), (copy) => {
      tickets = ticketsIn(copy);
      return isSound(copy);
    });
    if (!sound) fail({ code: "storage_damaged" });
    const files = copyArtifacts(new Artifacts(home), new Artifacts(partial));
    if (existsSync(policyPath)) copyPrivately(policyPath, join(partial, "policy.yml"));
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

/** Opens a backup's folder, or a single database such as one copied before an upgrade, and checks every page. */
function openBackup(source: string): Sqlite.Database {
  const path = statSync(source, { throwIfNoEntry: false })?.isDirectory() ? databaseIn(source) : source;
  const bad = (reason: string): never => fail({ code: "bad_backup", path: source, reason });
  if (!existsSync(path)) bad("there is no threadcase.db in it. Name a folder that `threadcase backup` wrote");
  const connection = new Sqlite(path, { readonly: true });
  try {
    inspect(connection, path);
    ticketsIn(connection);
    return isSound(connection) ? connection : fail({ code: "storage_damaged" });
  } catch (error) {
    connection.close();
    if (problemIn(error)?.code === "storage_unusable") throw error;
    return bad("its database is damaged or is not Threadcase's. Try an older backup");
  }
}

type Present = Readonly<{ tickets: number; lastNumber: number; release(): void }>;

/** Keeps every other program out of the database that is about to be replaced. A damaged one counts as empty. */
function seize(path: string): Present {
  if (!existsSync(path)) return { tickets: 0, lastNumber: 0, release: () => undefined };
  const connection = new Sqlite(path, { timeout: 500 });
  const release = (): void => void connection.close();
  try {
    connection.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
    const lastNumber = Number(connection.prepare("SELECT max(number) FROM tickets").pluck().get());
    return { tickets: isSound(connection) ? ticketsIn(connection) : 0, lastNumber, release };
  } catch (error) {
    release();
    return isBusy(error) ? fail({ code: "storage_in_use" }) : { tickets: 0, lastNumber: 0, release };
  }
}

export type Restored = Contents & Readonly<{ replaced: string | undefined }>;

/** Nothing is deleted: what was there is moved aside. `mayReplace` throws where tickets that are there must stay. */
export async function restoreBackup(
  source: string,
  home: string,
  mayReplace: (tickets: number) => Promise<void>,
): Promise<Restored> {
  const backup = openBackup(source);
  const [path, incoming] = [databaseIn(home), join(home, "restoring.db")];
  let present: Present | undefined;
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    present = seize(path);
    const { tickets, lastNumber, release } = present;
    if (tickets > 0) await mayReplace(tickets);
    const files = copyArtifacts(new Artifacts(source), new Artifacts(home));
    await copyDatabase(backup, incoming, (copy) => {
      // Ids that were given out since the backup are in branch names and in people's heads. They are not given again.
      copy.prepare("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'tickets'").run(lastNumber);
      return true;
    });
    release();
    const replaced = existsSync(path) ? moveAside(path) : undefined;
    renameDurably(incoming, path);
    return { tickets: ticketsIn(backup), ...files, replaced };
  } finally {
    present?.release();
    backup.close();
  }
}

function moveAside(path: string): string {
  const aside = join(oldCopies(dirname(path)), `replaced-${Date.now()}.db`);
  mkdirSync(dirname(aside), { recursive: true, mode: 0o700 });
  // A log that stayed behind would be applied to the restored database.
  for (const suffix of ["-wal", "-shm", ""]) if (existsSync(path + suffix)) renameSync(path + suffix, aside + suffix);
  return aside;
}
