import { fail } from "../errors.ts";
import type { Target } from "../ticket/access/permissions.ts";
import type { Change, LoggedEvent, NewEvent, Stamp, StampedRule } from "../ticket/change.ts";
import type { Stats } from "../ticket/reporting/metrics.ts";
import type { OurPeople, Ticket, TicketHead, TicketSummary } from "../ticket/types/ticket.ts";
import { applyConsequences } from "../ticket/workflow/consequences.ts";
import { type Database, openDatabase } from "./database/database.ts";
import { Artifacts } from "./files/artifacts.ts";
import { Handoffs } from "./files/handoffs.ts";
import { Locks } from "./files/locks.ts";
import { Packs } from "./files/packs.ts";
import { Entries } from "./inbox/entries.ts";
import { Polls } from "./inbox/polls.ts";
import { Inbox } from "./inbox/queries.ts";
import { UserState } from "./inbox/user-state.ts";
import { Maintenance } from "./maintenance/maintenance.ts";
import { deleteContent, rewriteEventDetails } from "./maintenance/scrub.ts";
import { Jobs } from "./queue/jobs.ts";
import { Team } from "./queue/team.ts";
import { appendEvents, type EventFilter, lastSeq, readEvents } from "./tickets/events.ts";
import { copyEvents, type EventsFile } from "./tickets/events-file.ts";
import { Search } from "./tickets/search.ts";
import { readStats } from "./tickets/stats.ts";
import { Submissions } from "./tickets/submissions.ts";
import { findHead, headsOnRoot, loadTicket, nextTicketId, recentTickets, saveTicket } from "./tickets/tickets.ts";

/** One request by one actor. Each write made for it is stamped with the time of that write. */
export type Call = Omit<Stamp, "time"> &
  Readonly<{
    startedAt: Date;
    now(): Date;
    /** Runs first in each of its transactions, and throws if the caller may no longer write. */
    guard?(): void;
  }>;

export type Transaction = Readonly<{
  stamp: Stamp;
  load(name: string): Ticket;
  find(name: string): TicketHead | undefined;
  onRoot(rootTs: string): TicketHead[];
  nextId(): string;
  rewriteDetails(ticket: string, rewrite: (detail: string) => string): void;
  deleteContent(ticket: string): void;
  save(before: Ticket | undefined, change: Change): Ticket;
}>;

export const stampOf = ({ actor, trigger, runId, worker, now }: Call): Stamp => ({
  actor,
  worker,
  trigger,
  runId,
  time: now().toISOString(),
});

/** Every loaded ticket carries `people`. */
type Options = Readonly<{ people: OurPeople; eventsFile?: EventsFile | undefined }>;

const shortBacklog = 500;

export class Store {
  readonly artifacts: Artifacts;
  readonly userState: UserState;
  readonly handoffs: Handoffs;
  readonly inbox: Inbox;
  readonly jobs: Jobs;
  readonly locks: Locks;
  readonly packs: Packs;
  readonly team: Team;
  readonly polls: Polls;
  readonly search: Search;
  readonly submissions: Submissions;
  readonly maintenance: Maintenance;
  readonly #db: Database;
  readonly #entries: Entries;
  readonly #people: OurPeople;
  readonly #eventsFile: EventsFile | undefined;

  private constructor(db: Database, home: string, { people, eventsFile }: Options) {
    this.artifacts = new Artifacts(home);
    this.userState = new UserState(db);
    this.handoffs = new Handoffs(home);
    this.#entries = new Entries(db, people);
    this.inbox = new Inbox(db, this.#entries);
    this.jobs = new Jobs(db);
    this.locks = new Locks(home);
    this.packs = new Packs(home);
    this.team = new Team(db);
    this.polls = new Polls(db);
    this.search = new Search(db, people);
    this.submissions = new Submissions(db);
    this.maintenance = new Maintenance(db, home);
    this.#db = db;
    this.#people = people;
    this.#eventsFile = eventsFile;
  }

  static async open(home: string, options: Options): Promise<Store> {
    const db = await openDatabase(home);
    const store = new Store(db, home, options);
    // A short backlog is part of the upgrade. A long one is left to `serve`, or to the first search that needs it.
    if (db.wasMigrated && store.search.backlog() <= shortBacklog) await store.search.catchUp(() => undefined);
    return store;
  }

  close(): void {
    this.#db.connection.close();
  }

  find(name: string): TicketHead | undefined {
    return findHead(this.#db, name);
  }

  head(name: string): TicketHead {
    return this.find(name) ?? fail({ code: "ticket_not_found", name });
  }

  /** For the permission table. A shift that never ended holds nothing once its process or its lease is gone. */
  target(name: string): Target | undefined {
    const head = findHead(this.#db, name);
    if (head === undefined) return undefined;
    const open = this.#db.sql<{ id: string }>("SELECT id FROM shifts WHERE ticket = ? AND ended IS NULL");
    const isHeld = (): boolean => this.team.leaseOn(head.id) !== undefined || this.locks.isHeld(head.id);
    return { ...head, holder: () => (isHeld() ? open.get(head.id)?.id : undefined) };
  }

  /** A channel is public if one of its tickets says so, and none says that it is private. */
  channel(id: string): Readonly<{ isPublic: boolean; name: string | null }> {
    const sql = <Value>(query: string): Value => this.#db.sql<Value>(query).pluck().get(id) as Value;
    return {
      isPublic: sql("SELECT max(channel_info ->> 'private') FROM tickets WHERE channel = ?") === 0,
      name: sql(
        "SELECT channel_info ->> 'name' FROM tickets WHERE channel = ? ORDER BY channel_info ->> 'private' DESC, number DESC LIMIT 1",
      ),
    };
  }

  load(name: string): Ticket {
    return this.#db.read(() => loadTicket(this.#db, this.head(name), this.#people));
  }

  onRoot(rootTs: string): TicketHead[] {
    return headsOnRoot(this.#db, rootTs);
  }

  /** Every ticket's id, oldest first. */
  ids(): string[] {
    return this.#db.sql<string>("SELECT id FROM tickets ORDER BY number").pluck().all();
  }

  hasWorktree(name: string): boolean {
    return this.#db.sql("SELECT 1 FROM worktrees WHERE ticket = ?").get(this.head(name).id) !== undefined;
  }

  closedWithWorktrees(): string[] {
    const query = "SELECT DISTINCT ticket FROM worktrees JOIN tickets ON id = ticket WHERE status = 'closed'";
    return this.#db.sql<string>(query).pluck().all();
  }

  recent(limit: number): TicketSummary[] {
    return recentTickets(this.#db, limit);
  }

  /** One ticket's events, or all. */
  events(name: string | undefined, filter: EventFilter = {}): LoggedEvent[] {
    return readEvents(this.#db, name === undefined ? filter : { ...filter, ticket: this.head(name).id });
  }

  stats(since: string): Stats {
    return this.#db.read(() => readStats(this.#db, since));
  }

  /** Throws if the database cannot be read, or has been migrated by a newer release. */
  isUsable(): boolean {
    return this.#db.read(() => lastSeq(this.#db)) >= 0;
  }

  /** The number of the last event, of one ticket or of all. Every change raises it. */
  lastSeq(ticket?: string): number {
    return lastSeq(this.#db, ticket);
  }

  ticketOfSend(id: string): string | undefined {
    return this.#db.sql<{ ticket: string }>("SELECT ticket FROM sends WHERE id = ?").get(id)?.ticket;
  }

  ticketsWithSendsInDoubt(): string[] {
    const rows = this.#db.sql<{ ticket: string }>("SELECT ticket FROM sends WHERE state IN ('sending', 'unknown')");
    return rows.all().map(({ ticket }) => ticket);
  }

  /** Loads the ticket, applies a pure rule, settles its consequences, and writes the new state with its events, all or nothing. */
  change(name: string, call: Call, rule: StampedRule): Promise<Ticket> {
    return this.transact(call, ({ load, save, stamp }) => {
      const ticket = load(name);
      return save(ticket, rule(ticket, stamp));
    });
  }

  /** For a change that makes a ticket or spans several. */
  transact<Result>(call: Call, work: (transaction: Transaction) => Result): Promise<Result> {
    const db = this.#db;
    return this.#write(() => {
      call.guard?.();
      const stamp = timed(call);
      const saved: (readonly [before: Ticket | undefined, after: Ticket])[] = [];
      const result = work({
        stamp,
        load: (name) => {
          const head = this.head(name);
          return head.erased === null
            ? loadTicket(db, head, this.#people)
            : fail({ code: "ticket_erased", ticket: head.id });
        },
        rewriteDetails: (ticket, rewrite) => rewriteEventDetails(db, ticket, rewrite),
        deleteContent: (ticket) => deleteContent(db, ticket),
        find: (name) => findHead(db, name),
        onRoot: (rootTs) => headsOnRoot(db, rootTs),
        nextId: () => nextTicketId(db),
        save: (before, change) => {
          const { ticket, events } = before === undefined ? change : applyConsequences(before, change);
          // State is written only together with an event that accounts for it.
          if (events.length === 0 && before !== undefined) return before;
          const after = { ...ticket, updatedAt: stamp.time };
          saveTicket(db, before, after);
          saved.push([before, after]);
          this.#entries.save(after);
          this.polls.save(after, events);
          appendEvents(db, after, events, stamp);
          return after;
        },
      });
      // The search index comes last: between other writes, SQLite would flush it for every ticket of an import.
      for (const [before, after] of saved) this.search.save(before, after);
      return result;
    });
  }

  /** Logs something that changed no state, such as a refusal. */
  async log(name: string | undefined, call: Call, event: NewEvent): Promise<void> {
    const db = this.#db;
    await this.#write(() =>
      appendEvents(db, name === undefined ? undefined : findHead(db, name), [event], timed(call)),
    );
  }

  async #write<Result>(work: () => Result): Promise<Result> {
    const [db, file] = [this.#db, this.#eventsFile];
    if (file === undefined) return db.write(work);
    const { result, events } = await db.write(() => {
      const after = lastSeq(db);
      return { result: work(), events: readEvents(db, { after, withDetail: file.withDetail }) };
    });
    copyEvents(file, events);
    return result;
  }
}

function timed(call: Call): Stamp & { durationMs: number } {
  const stamp = stampOf(call);
  return { ...stamp, durationMs: Math.max(0, Date.parse(stamp.time) - call.startedAt.getTime()) };
}
