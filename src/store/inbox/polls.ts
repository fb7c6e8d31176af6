import type { NewEvent } from "../../ticket/change.ts";
import type { Unread } from "../../ticket/turn/inbox.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Database } from "../database/database.ts";

export type Poll = Readonly<{ ticket: string; triedAt: string }>;

const inChannels = "(@channels IS NULL OR channel IN (SELECT value FROM json_each(@channels)))";
const leastRecentlyTried = (which: string): string =>
  `SELECT ticket, tried_at AS triedAt FROM polls WHERE ${which} AND ${inChannels} ORDER BY tried_at LIMIT 1`;
const unread = `polls WHERE closed_at IS NULL AND read_at < @since AND ${inChannels}`;

const upsert = `INSERT INTO polls VALUES (@id, @channel, @closedAt, @time, @time, NULL)
  ON CONFLICT DO UPDATE SET closed_at = @closedAt, read_at = iif(@wasRead, @time, read_at)`;

const asJson = (channels: readonly string[] | undefined): string | null => (channels ? JSON.stringify(channels) : null);

/** When each live thread was last polled. This is stored so that polling resumes where it stopped after a restart. */
export class Polls {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Call it in the transaction that saved the ticket. */
  save({ id, live, erased, channel, closure, updatedAt }: Ticket, events: readonly NewEvent[]): void {
    if (!live || erased !== null) return;
    const wasRead = Number(events.some(({ type, result }) => type === "thread.captured" && result === "live"));
    // A closed ticket is watched from its last change, since the conversation may go on.
    this.#db.sql(upsert).run({ id, channel, closedAt: closure && updatedAt, time: updatedAt, wasRead });
  }

  /**
   * The next open ticket to poll, and the next among those closed after `closedSince`: in each case the one tried
   * longest ago. Without `channels`, all channels count.
   */
  next(closedSince: string, channels?: readonly string[]): Record<"open" | "closed", Poll | undefined> {
    const values = { closedSince, channels: asJson(channels) };
    return {
      open: this.#db.sql<Poll>(leastRecentlyTried("closed_at IS NULL")).get(values),
      closed: this.#db
        .sql<Poll>(leastRecentlyTried("(closed_at > @closedSince OR (closed_at IS NOT NULL AND event_at > read_at))"))
        .get(values),
    };
  }

  tried(ticket: string, time: string, wasRead: boolean): Promise<void> {
    const update = "UPDATE polls SET tried_at = @time, read_at = iif(@wasRead, @time, read_at) WHERE ticket = @ticket";
    return this.#db.writeUnsynced(() => this.#db.sql(update).run({ ticket, time, wasRead: Number(wasRead) }));
  }

  /** Slack says that the thread changed. It is first in line for the poller until something has read it. */
  noteEvent(ticket: string, time: string): Promise<void> {
    const update = "UPDATE polls SET event_at = ?, tried_at = ? WHERE ticket = ?";
    return this.#db.writeUnsynced(() => this.#db.sql(update).run(time, new Date(0).toISOString(), ticket));
  }

  /** When Slack last sent an event for any captured thread. */
  lastEvent(): string | undefined {
    return this.#db.sql<string | null>("SELECT max(event_at) FROM polls").pluck().get() ?? undefined;
  }

  unreadSince(since: string, channels?: readonly string[]): Unread {
    const values = { since, channels: asJson(channels) };
    return {
      count: this.#db.sql<number>(`SELECT count(*) FROM ${unread}`).pluck().get(values) ?? 0,
      tickets: this.#db.sql<string>(`SELECT ticket FROM ${unread} ORDER BY read_at LIMIT 5`).pluck().all(values),
    };
  }

  /** The channels of the open tickets. */
  channels(): string[] {
    return this.#db.sql<string>("SELECT DISTINCT channel FROM polls WHERE closed_at IS NULL").pluck().all();
  }
}
