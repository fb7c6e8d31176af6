import { setTimeout as sleep } from "node:timers/promises";
import type { Hit, Match, Similar } from "../../ticket/search/match.ts";
import { nearMatches } from "../../ticket/search/near.ts";
import { type Alike, similarTo } from "../../ticket/search/similar.ts";
import { snippetOf } from "../../ticket/search/snippet.ts";
import { threadKey } from "../../ticket/thread/identity.ts";
import type { OurPeople, Ticket, TicketHead, TicketSummary } from "../../ticket/types/ticket.ts";
import type { Database } from "../database/database.ts";
import { heads } from "../database/tables.ts";
import { indexStems, numberOf, termIndexOf } from "./stem-index.ts";
import { headsOnRoot, loadTicket, saveReading, summary } from "./tickets.ts";
import { exactMatches, indexedText, indexWords } from "./word-index.ts";

// A batch blocks the event loop and holds the write lock, so pause after each for Slack acks and other writers.
const [batchMs, pauseMs] = [50, 3];

const selectMatch = `SELECT ${summary}, ending FROM tickets LEFT JOIN endings USING (number) WHERE number = ?`;

/** Finds tickets by their words, through two indexes: one of the words as written, and one of their stems. */
export class Search {
  readonly #db: Database;
  readonly #people: OurPeople;

  constructor(db: Database, people: OurPeople) {
    this.#db = db;
    this.#people = people;
  }

  /** Call this in the transaction that saved the ticket. */
  save(before: Ticket | undefined, after: Ticket): void {
    indexWords(this.#db, after);
    indexStems(this.#db, before, after);
  }

  /** The tickets that hold every word as it is written, or its beginning. */
  exact(words: string, limit: number): Match[] {
    return this.#db.read(() => exactMatches(this.#db, words, limit).flatMap((number) => this.#match(number)));
  }

  /** The tickets that hold most of the words in some form, best first, and the terms that stood for those words. */
  near(words: string): Readonly<{ tickets: Match[]; terms: readonly string[] }> {
    return this.#db.read(() => {
      const { numbers, terms } = nearMatches(termIndexOf(this.#db), words);
      return { tickets: numbers.flatMap((number) => this.#match(number)), terms };
    });
  }

  withSnippet(match: Match, words: readonly string[]): Hit {
    return { ...match, snippet: snippetOf(indexedText(this.#db, match.id), words) };
  }

  /** The tickets on other threads that are about the same problem, best first. */
  similar(ticket: TicketHead): Similar[] {
    return this.#db.read(() => {
      const index = termIndexOf(this.#db);
      const related = ticket.related
        .filter(({ type }) => !type.startsWith("split"))
        .map((relation): Alike => ({ number: numberOf(relation.ticket), reason: "related" }));
      const sameThread = headsOnRoot(this.#db, ticket.rootTs)
        .filter((head) => threadKey(head) === threadKey(ticket))
        .map(({ id }) => numberOf(id));
      const alike = index.entries([numberOf(ticket.id)]).flatMap((entry) => similarTo(index, entry, sameThread));
      return [...related, ...alike.flatMap((each) => [each, ...this.#originalOf(each)])]
        .filter(({ number }, at, all) => all.findIndex((each) => each.number === number) === at)
        .filter(({ number }) => number !== numberOf(ticket.id))
        .flatMap(({ number, reason }) => this.#match(number).map((match) => ({ ...match, reason })));
    });
  }

  /** A duplicate's answer is on the ticket where the work was done. */
  #originalOf({ number, reason }: Alike): Alike[] {
    const [head] = heads.select(this.#db, "WHERE number = ?", number);
    const original = head?.related.findLast(({ type }) => type === "duplicate_of");
    return original && head?.closure?.as === "duplicate" ? [{ number: numberOf(original.ticket), reason }] : [];
  }

  /** Empty for a ticket that was erased. */
  #match(number: number): Match[] {
    const rows = this.#db.sql<TicketSummary & { ending: string | null }>(`${selectMatch} AND erased IS NULL`);
    return rows.all(number).map((row) => ({ ...row, ending: JSON.parse(String(row.ending)) }));
  }

  /** How many tickets from before an upgrade have yet to be indexed, counted no further than `most`. */
  backlog(most = -1): number {
    return this.#db.sql<number>("SELECT count(*) FROM (SELECT 1 FROM unindexed LIMIT ?)").pluck().get(most) ?? 0;
  }

  /** Reads and indexes the backlog. What is done stays done if it is stopped, and several processes can share the work. */
  async catchUp(progress: (done: number, total: number) => void, stop?: AbortSignal): Promise<void> {
    const total = this.backlog();
    for (let done = 0; this.backlog(1) > 0 && !stop?.aborted; await sleep(pauseMs)) {
      await this.#db.writeUnsynced(() => {
        done += this.#indexBatch();
      });
      progress(done, total);
    }
  }

  #indexBatch(): number {
    let count = 0;
    for (const end = performance.now() + batchMs; performance.now() < end; count++) {
      const [head] = heads.select(this.#db, "WHERE number = (SELECT min(number) FROM unindexed)");
      if (head === undefined) break;
      const ticket = loadTicket(this.#db, head, this.#people);
      saveReading(this.#db, ticket);
      this.save(ticket, ticket);
    }
    return count;
  }
}
