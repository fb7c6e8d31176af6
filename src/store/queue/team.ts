import type { Lease, Worker } from "../../ticket/team/workers.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import type { Database } from "../database/database.ts";
import { leases, workers, worktrees } from "../database/tables.ts";

export type Presence = Pick<Worker, "seenAt" | "onlineUntil" | "atOnce" | "repositories">;

/** A hub's workers, and which tickets they hold. */
export class Team {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Revoked ones too, since the ledger may still have their paths. */
  workers(): Worker[] {
    return workers.select(this.#db, "ORDER BY name");
  }

  withToken(hash: string): Worker | undefined {
    return workers.select(this.#db, "WHERE token_hash = ?", hash)[0];
  }

  /** Returns false if the name is in use. That of a revoked worker is free again. */
  add(worker: Worker): Promise<boolean> {
    return this.#db.write(() => {
      const [known] = workers.select(this.#db, "WHERE name = ?", worker.name);
      if (known?.revokedAt === null) return false;
      if (known === undefined) workers.insert(this.#db, worker);
      else workers.update(this.#db, { ...worker, repositories: known.repositories });
      return true;
    });
  }

  /** Returns false if there is no such worker. */
  revoke(name: string, time: string): Promise<boolean> {
    const revoking = this.#db.sql("UPDATE workers SET revoked_at = coalesce(revoked_at, ?) WHERE name = ?");
    return this.#db.write(() => revoking.run(time, name).changes > 0);
  }

  notePresence(name: string, presence: Partial<Presence>): Promise<void> {
    return this.#db.writeUnsynced(() => {
      for (const known of workers.select(this.#db, "WHERE name = ?", name))
        workers.update(this.#db, { ...known, ...presence });
    });
  }

  leases(): Lease[] {
    return leases.select(this.#db, "ORDER BY rowid");
  }

  leaseOn(ticket: string): Lease | undefined {
    return leases.select(this.#db, "WHERE ticket = ?", ticket)[0];
  }

  isHeld({ ticket, worker, attempt }: Lease): boolean {
    const lease = this.leaseOn(ticket);
    return lease?.worker === worker && lease.attempt === attempt;
  }

  /** Returns false if the ticket has another lease. */
  take(lease: Lease): Promise<boolean> {
    return this.#db.write(() => {
      if (this.leaseOn(lease.ticket) === undefined) leases.insert(this.#db, lease, lease.ticket);
      return this.isHeld(lease);
    });
  }

  release({ ticket, worker, attempt }: Lease): Promise<void> {
    const releasing = this.#db.sql("DELETE FROM leases WHERE ticket = ? AND worker = ? AND attempt = ?");
    return this.#db.write(() => void releasing.run(ticket, worker, attempt));
  }

  worktreesOf(ticket: string): Worktree[] {
    return worktrees.select(this.#db, "WHERE ticket = ? ORDER BY rowid", ticket);
  }
}
