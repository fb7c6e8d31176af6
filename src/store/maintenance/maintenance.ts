import { rmSync } from "node:fs";
import type { BannedValue, Removals } from "../../ticket/erasure.ts";
import { type ImageRule, imageFormatIn, keepsImages } from "../../ticket/thread/attachments.ts";
import type { Database } from "../database/database.ts";
import { upgradeCopies } from "../database/migrations.ts";
import { damageIn, rebuildIndexes } from "../database/sqlite.ts";
import { Artifacts } from "../files/artifacts.ts";
import { Handoffs } from "../files/handoffs.ts";
import { keepRemovals, keptRemovals, SweepMark } from "../files/removals.ts";
import { type Contents, writeBackup } from "./backup.ts";
import {
  addBannedValue,
  artifactsCited,
  artifactsInUse,
  bannedValues,
  emptyLog,
  eventDetails,
  imagesInUse,
  markKey,
  ticketsHolding,
} from "./scrub.ts";

// An unused file is kept for an hour, because it may belong to a capture that is still running.
const hour = 3_600_000;

/** Works on the data folder as a whole: integrity checks, backups and permanent removal of data. */
export class Maintenance {
  readonly #db: Database;
  readonly #home: string;
  readonly #artifacts: Artifacts;
  readonly sweep: SweepMark;

  constructor(db: Database, home: string) {
    this.#db = db;
    this.#home = home;
    this.sweep = new SweepMark(home);
    this.#artifacts = new Artifacts(home);
  }

  /** Checks the whole database, and returns what it found. A search index that is at fault is made anew. */
  async checkAndMend(): Promise<ReturnType<typeof damageIn>> {
    const damage = damageIn(this.#db.connection);
    if (damage === "index") await this.#db.write(() => rebuildIndexes(this.#db.connection));
    return damage;
  }

  backUp(folder: string, policyPath: string): Promise<Contents> {
    return writeBackup(this.#db, this.#home, policyPath, folder);
  }

  /** The artifacts older than `days` that nothing cites. */
  expired(days: number): string[] {
    const old = this.#artifacts.olderThan(days * 24 * hour);
    const cited = old.length === 0 ? new Set() : artifactsCited(this.#db);
    return old.filter((name) => !cited.has(name));
  }

  /** The images to remove at any age: the policy does not allow them, or no ticket names them any more. */
  unwantedImages(rule: ImageRule): string[] {
    const images = this.#artifacts.names().filter(imageFormatIn);
    if (images.length === 0) return [];
    const inUse = imagesInUse(this.#db);
    const allowed = new Set(inUse.filter(({ channel }) => keepsImages(rule, channel)).map(({ image }) => image));
    const settled = new Set([...inUse.map(({ image }) => image), ...this.#artifacts.olderThan(hour)]);
    return images.filter((name) => settled.has(name) && !allowed.has(name));
  }

  bannedValues(): BannedValue[] {
    return bannedValues(this.#db);
  }

  /** The data folder's secret for the tags of redaction marks. */
  markKey(): Buffer {
    return markKey(this.#db);
  }

  async ban(values: readonly BannedValue[]): Promise<void> {
    await this.#db.write(() => {
      const known = new Set(this.bannedValues().map(({ digest }) => digest));
      for (const value of values) if (!known.has(value.digest)) addBannedValue(this.#db, value);
    });
  }

  removals(): Removals {
    return keptRemovals(this.#home);
  }

  /** The tickets with a field, an event or a file that matches, and those files. */
  holding(source: string): Readonly<{ tickets: string[]; files: string[] }> {
    const pattern = new RegExp(source, "iu");
    const files = this.#artifacts.names().filter((name) => pattern.test(this.#artifacts.read(name) ?? ""));
    return { files, tickets: ticketsHolding(this.#db, new RegExp([source, ...files].join("|"), "iu")) };
  }

  eventDetails(ticket: string): string[] {
    return eventDetails(this.#db, ticket).map(({ detail }) => detail);
  }

  /**
   * Removes what remains on disk after data is deleted: unused artifacts, old pages in the write-ahead log, these
   * tickets' hand-offs, and the copies made before upgrades. Returns which part could not be removed, if any.
   */
  async removeLeftovers(
    tickets: readonly string[],
    artifacts: readonly string[],
  ): Promise<"log" | "files" | undefined> {
    keepRemovals(this.#home, this.#db.connection);
    new Handoffs(this.#home).removeCopiesOf(tickets);
    if (tickets.length > 0) rmSync(upgradeCopies(this.#home), { recursive: true, force: true });
    const inUse = artifactsInUse(this.#db);
    const removed = this.#artifacts.remove(
      [...artifacts, ...this.#artifacts.olderThan(hour)].filter((hash) => !inUse.has(hash)),
    );
    return !(await emptyLog(this.#db)) ? "log" : removed ? undefined : "files";
  }
}
