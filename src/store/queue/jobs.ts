import { type RecordedStep, stepTypes } from "../../ticket/queue/progress.ts";
import type { Shift } from "../../ticket/types/agent-work.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";
import type { Database } from "../database/database.ts";
import { heads, shifts } from "../database/tables.ts";

const unfinished = "INDEXED BY unfinished_jobs WHERE job ->> 'state' != 'ended' OR job ->> 'untold' ORDER BY number";

const lastStep = `SELECT type, subject, time FROM events
  WHERE case_id = ? AND time >= ? AND type IN (SELECT value FROM json_each(?)) AND actor NOT LIKE 'operator:%'
  ORDER BY seq DESC LIMIT 1`;

/** Reads the queue without loading whole tickets. A job is written with its ticket, like any other part of it. */
export class Jobs {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** The tickets whose job has not ended, or whose operator has yet to hear that it has. */
  unfinished(): TicketHead[] {
    return heads.select(this.#db, unfinished);
  }

  lastStep(ticket: string, since: string): RecordedStep | undefined {
    return this.#db.sql<RecordedStep>(lastStep).get(ticket, since, JSON.stringify(stepTypes));
  }

  shiftsOf(ticket: string): Shift[] {
    return shifts.select(this.#db, "WHERE ticket = ?", ticket);
  }

  /** Of all tickets. */
  shiftsSince(time: string): Shift[] {
    return shifts.select(this.#db, "WHERE coalesce(ended, began) ->> 'time' >= ?", time);
  }
}
