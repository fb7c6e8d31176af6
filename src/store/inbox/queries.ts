import { fail } from "../../errors.ts";
import type { InboxRow } from "../../ticket/turn/inbox.ts";
import { type Deadlines, type Place, placeToday, type Tray, type Turn, trays } from "../../ticket/turn/tray.ts";
import type { Status } from "../../ticket/types/status.ts";
import type { TicketSummary } from "../../ticket/types/ticket.ts";
import type { Database } from "../database/database.ts";
import { heads } from "../database/tables.ts";
import { summary } from "../tickets/tickets.ts";
import type { Entries, Progress } from "./entries.ts";

/** A ticket must fit every part that is given. `channel` is an id or a name. */
export type Filter = Readonly<{
  open?: boolean;
  closed?: boolean;
  status?: Status;
  turn?: Turn;
  channel?: string;
  imported?: boolean;
}>;

export type InboxQuery = Readonly<{
  deadlines: Deadlines;
  /** Only tickets of these channels, by id. */
  channels?: readonly string[];
  tray?: Tray;
  offset: number;
  limit: number;
}>;

/** `totals` counts every ticket of the channels, whatever the tray, offset and limit. */
export type InboxPage = Readonly<{ rows: readonly InboxRow[]; totals: Record<Tray, number> }>;

const conditions: Record<keyof Filter, string> = {
  open: "status != 'closed'",
  closed: "status = 'closed'",
  status: "status = @status",
  turn: "turn = @turn",
  channel: "(channel = @channel COLLATE NOCASE OR channel_name = @channel)",
  imported: "NOT live",
};

// As `placeToday` does, so that a page can be sorted and counted without loading its tickets.
const trayNow = `iif(due_on <= @today OR waits_since <= @waitsBefore, ${trays.indexOf("needs_you")}, tray)`;
const fixed = "stamp = @stamp AND tray IS NOT NULL AND due_on IS NULL AND waits_since IS NULL";
const movable = "stamp = @stamp AND (due_on IS NOT NULL OR waits_since IS NOT NULL)";
const inChannels = "(@channels IS NULL OR channel IN (SELECT value FROM json_each(@channels)))";

const totals = `
  SELECT tray, count FROM inbox_totals WHERE stamp = @stamp AND ${inChannels}
  UNION ALL
  SELECT ${trayNow}, count(*) FROM inbox_entries INDEXED BY movable_entries WHERE ${movable} AND ${inChannels} GROUP BY 1`;

// Urgent tickets come first, so that no crowded tray pushes one out of sight. Imports come last among their equals.
const page = `
  SELECT number, tray, urgent, priority, live, since FROM inbox_entries INDEXED BY fixed_entries
  WHERE ${fixed} AND ${inChannels} AND (@tray IS NULL OR tray = @tray)
  UNION ALL
  SELECT number, ${trayNow} AS now, urgent, priority, live, since FROM inbox_entries INDEXED BY movable_entries
  WHERE ${movable} AND ${inChannels} AND (@tray IS NULL OR now = @tray)
  ORDER BY urgent DESC, tray, priority DESC, live DESC, since, number LIMIT @limit OFFSET @offset`;

const shownEntry = "SELECT tray, reason, turn, since, line FROM inbox_entries WHERE stamp = ? AND number = ?";

const channelsInUse = `SELECT channel FROM inbox_totals WHERE stamp = @stamp AND count > 0
  UNION SELECT channel FROM inbox_entries INDEXED BY movable_entries WHERE ${movable}`;

/** Finds tickets by their inbox entries, without loading any. */
export class Inbox {
  readonly #db: Database;
  readonly #entries: Entries;

  constructor(db: Database, entries: Entries) {
    this.#db = db;
    this.#entries = entries;
  }

  /** The rows come tray by tray. */
  page({ deadlines, channels, tray, ...query }: InboxQuery, progress: Progress): Promise<InboxPage> {
    return this.#entries.read((stamp) => {
      const values = {
        ...query,
        stamp,
        ...deadlines,
        channels: channels === undefined ? null : JSON.stringify(channels),
        tray: tray === undefined ? null : trays.indexOf(tray),
      };
      const counts = this.#db.sql<{ tray: number; count: number }>(totals).all(values);
      const totalOf = (at: number): number => counts.reduce((sum, row) => sum + (row.tray === at ? row.count : 0), 0);
      const rows = this.#db.sql<{ number: number; tray: number }>(page).all(values);
      return {
        rows: rows.toSorted((a, b) => a.tray - b.tray).map((row) => this.#row(stamp, row.number, deadlines)),
        totals: Object.fromEntries(trays.map((each, at) => [each, totalOf(at)])) as InboxPage["totals"],
      };
    }, progress);
  }

  #row(stamp: number, number: number, deadlines: Deadlines): InboxRow {
    const [head] = heads.select(this.#db, "WHERE number = ?", number);
    const entry = this.#db.sql<Omit<Place, "tray"> & { tray: number; line: string }>(shownEntry).get(stamp, number);
    if (head === undefined || entry === undefined) fail({ code: "storage_damaged" });
    const { tray, reason, ...place } = placeToday({ ...entry, tray: trays[entry.tray] ?? null }, head, deadlines);
    if (tray === null || reason === null) fail({ code: "storage_damaged" });
    return { ...head, ...place, tray, reason, line: JSON.parse(entry.line) };
  }

  /** The ids of the channels that have a ticket in the inbox. */
  channels(progress: Progress): Promise<string[]> {
    return this.#entries.read((stamp) => this.#db.sql<string>(channelsInUse).pluck().all({ stamp }), progress);
  }

  /** The most recently changed first. */
  matching(filter: Filter, limit: number, progress: Progress): Promise<TicketSummary[]> {
    const given = Object.entries(conditions).flatMap(([part, condition]) =>
      filter[part as keyof Filter] ? condition : [],
    );
    const numbers = `SELECT number FROM inbox_entries WHERE ${["stamp = @stamp", "turn IS NOT NULL", ...given].join(" AND ")}
      ORDER BY updated_at DESC, number DESC LIMIT @limit`;
    const query = `SELECT ${summary} FROM tickets WHERE number IN (${numbers}) ORDER BY updated_at DESC, number DESC`;
    const { status, turn } = filter;
    const channel = filter.channel?.replace(/^#/, "").toLowerCase();
    return this.#entries.read(
      (stamp) => this.#db.sql<TicketSummary>(query).all({ stamp, limit, status, turn, channel }),
      progress,
    );
  }
}
