import { setTimeout as sleep } from "node:timers/promises";
import { packageInfo } from "../../package-files.ts";
import { entryOf, inboxRulesVersion } from "../../ticket/turn/inbox.ts";
import { dueOn, trays } from "../../ticket/turn/tray.ts";
import { type OurPeople, priorities, type Ticket } from "../../ticket/types/ticket.ts";
import type { Database } from "../database/database.ts";
import { heads } from "../database/tables.ts";
import { loadTicket } from "../tickets/tickets.ts";

export type Progress = (done: number, total: number) => void;

const stampsKept = 3;
// A batch blocks the event loop and holds the write lock, so pause after each for Slack acks and other writers.
const [batchMs, pauseMs] = [20, 3];

const remove = "DELETE FROM inbox_entries WHERE stamp = ? AND number = (SELECT number FROM tickets WHERE id = ?)";
const put = `INSERT INTO inbox_entries SELECT @stamp, number, @turn, @since, @line, @tray, @reason, @dueOn, @waitsSince,
  @urgent, @priority, live, status, channel, @channelName, updated_at FROM tickets WHERE id = @id`;
const putBlank = "INSERT INTO inbox_entries (stamp, number) SELECT ?, number FROM tickets";
const toCompute = "inbox_entries INDEXED BY entries_to_compute WHERE stamp = ? AND turn IS NULL";

/**
 * Stores a precomputed inbox entry for each ticket, updated on every save. A stamp identifies the release, inbox rules
 * and people behind a set of entries. When any of those changes, the next read recomputes the entries.
 */
export class Entries {
  readonly #db: Database;
  readonly #people: OurPeople;
  #stamp: string | undefined;
  #batch: Promise<void> | undefined;

  constructor(db: Database, people: OurPeople) {
    this.#db = db;
    this.#people = people;
  }

  /** Call this in the transaction that saved the ticket. Its entries under other stamps are marked for recomputing. */
  save(ticket: Ticket): void {
    const stamp = this.#stampId() ?? this.#addStamp();
    this.#put(stamp, ticket);
    for (const other of this.#db.sql<number>("SELECT id FROM inbox_stamps WHERE id != ?").pluck().all(stamp)) {
      this.#db.sql(remove).run(other, ticket.id);
      this.#db.sql(`${putBlank} WHERE id = ?`).run(other, ticket.id);
    }
  }

  /** Computes any missing entries, then runs `query` with the current stamp on a snapshot in which none is missing. */
  async read<Result>(query: (stamp: number) => Result, progress: Progress): Promise<Result> {
    for (let total = 0; ; ) {
      const found = this.#db.read(() => {
        const stamp = this.#stampId();
        const left = this.#countLeft(stamp);
        return stamp !== undefined && left === 0 ? { result: query(stamp) } : left;
      });
      if (typeof found !== "number") return found.result;
      total = Math.max(total, found);
      progress(total - found, total);
      // Concurrent requests wait for the same batch instead of each starting one.
      this.#batch ??= this.#computeSome().finally(() => {
        this.#batch = undefined;
      });
      await this.#batch;
    }
  }

  #countLeft(stamp: number | undefined): number {
    const counted =
      stamp === undefined
        ? this.#db.sql<number>("SELECT count(*) FROM tickets").pluck().get()
        : this.#db.sql<number>(`SELECT count(*) FROM ${toCompute}`).pluck().get(stamp);
    return counted ?? 0;
  }

  /** Computes entries for about half a second, so that `read` spends little of its time recounting what is left. */
  async #computeSome(): Promise<void> {
    for (let [batches, more] = [0, true]; more && batches < 25; batches++) {
      await this.#db.writeUnsynced(() => {
        more = this.#computeBatch();
      });
      await sleep(pauseMs);
    }
  }

  /** Returns false when no entries are left to compute. */
  #computeBatch(): boolean {
    const stamp = this.#stampId() ?? this.#addStamp();
    for (const end = performance.now() + batchMs; performance.now() < end; ) {
      const [head] = heads.select(this.#db, `WHERE number = (SELECT number FROM ${toCompute})`, stamp);
      if (head === undefined) return false;
      this.#put(stamp, loadTicket(this.#db, head, this.#people));
    }
    return true;
  }

  #put(stamp: number, ticket: Ticket): void {
    const entry = entryOf(ticket);
    this.#db.sql(remove).run(stamp, ticket.id);
    this.#db.sql(put).run({
      ...entry,
      stamp,
      id: ticket.id,
      line: JSON.stringify(entry.line),
      tray: entry.tray && trays.indexOf(entry.tray),
      dueOn: dueOn(entry, ticket),
      waitsSince: entry.tray === "waiting" ? entry.since : null,
      urgent: Number(ticket.priority === "urgent"),
      priority: priorities.indexOf(ticket.priority),
      channelName: ticket.channelInfo.name?.toLowerCase() ?? null,
    });
  }

  #stampId(): number | undefined {
    this.#stamp ??= [packageInfo().version, inboxRulesVersion, JSON.stringify(this.#people)].join(" ");
    return this.#db.sql<number>("SELECT id FROM inbox_stamps WHERE stamp = ?").pluck().get(this.#stamp);
  }

  /** Adds the current stamp with a blank entry for every ticket, and deletes the oldest stamp and its entries. */
  #addStamp(): number {
    const db = this.#db;
    const id = Number(db.sql("INSERT INTO inbox_stamps (stamp) VALUES (?)").run(this.#stamp).lastInsertRowid);
    db.sql("DELETE FROM inbox_entries WHERE stamp <= ?").run(id - stampsKept);
    db.sql("DELETE FROM inbox_totals WHERE stamp <= ?").run(id - stampsKept);
    db.sql("DELETE FROM inbox_stamps WHERE id <= ?").run(id - stampsKept);
    db.sql(`${putBlank} ORDER BY number`).run(id);
    return id;
  }
}
