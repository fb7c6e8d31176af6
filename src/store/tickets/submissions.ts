import type { Submission } from "../../ticket/types/permits.ts";
import type { Database } from "../database/database.ts";
import { submissions } from "../database/tables.ts";

// A pull request that was pushed to again is followed through its last push alone.
const toFollow = `SELECT DISTINCT ticket FROM submissions AS this
  WHERE state IN ('sending', 'unknown') OR progress ->> 'state' = 'open' AND NOT EXISTS (
    SELECT 1 FROM submissions WHERE ticket = this.ticket AND rowid > this.rowid AND progress IS NOT NULL
      AND push ->> 'repo' = this.push ->> 'repo')`;

/** Reads what went to GitHub without loading whole tickets. It is written with its ticket, like any other part of it. */
export class Submissions {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  ticketOf(id: string): string | undefined {
    return this.#db.sql<string>("SELECT ticket FROM submissions WHERE id = ?").pluck().get(id);
  }

  sentFor(ticket: string): Submission[] {
    return submissions.select(this.#db, "WHERE ticket = ? AND state = 'sent' ORDER BY rowid", ticket);
  }

  /** The tickets with an open pull request, or an attempt whose outcome is not known. */
  ticketsToFollow(): string[] {
    return this.#db.sql<string>(toFollow).pluck().all();
  }
}
