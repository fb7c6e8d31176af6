import { actorName } from "../../ticket/access/permissions.ts";
import type { Actor } from "../../ticket/types/actor.ts";
import type { Language, TicketHead } from "../../ticket/types/ticket.ts";
import type { Database } from "../database/database.ts";
import { heads } from "../database/tables.ts";

/** Per-person state: the ticket they last worked on, what they have seen, and their preferences. */
export class UserState {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  focusOf(actor: Actor): string | undefined {
    return this.#db.sql<{ ticket: string }>("SELECT ticket FROM focus WHERE actor = ?").get(actorName(actor))?.ticket;
  }

  /** The thread version that this person last saw, or 0 if they have never opened the ticket. */
  seenVersion(actor: Actor, ticket: string): number {
    return (
      this.#db
        .sql<{ version: number }>("SELECT thread_version AS version FROM seen WHERE actor = ? AND ticket = ?")
        .get(actorName(actor), ticket)?.version ?? 0
    );
  }

  /** Records that this person has seen the ticket's current thread, and makes it the ticket they last worked on. */
  async markSeen(actor: Actor, { id, threadVersion }: TicketHead): Promise<void> {
    const [db, name] = [this.#db, actorName(actor)];
    const seen = db
      .sql("SELECT 1 FROM seen WHERE actor = ? AND ticket = ? AND thread_version = ?")
      .get(name, id, threadVersion);
    if (seen !== undefined && this.focusOf(actor) === id) return;
    await db.writeUnsynced(() => {
      db.sql("REPLACE INTO focus VALUES (?, ?)").run(name, id);
      db.sql("REPLACE INTO seen VALUES (?, ?, ?)").run(name, id, threadVersion);
    });
  }

  languageOf(user: string): Language | undefined {
    return this.#db.sql<{ language: Language }>("SELECT language FROM preferences WHERE slack_user = ?").get(user)
      ?.language;
  }

  async setLanguage(user: string, language: Language): Promise<void> {
    await this.#db.write(() => this.#db.sql("REPLACE INTO preferences VALUES (?, ?)").run(user, language));
  }

  waitingForOwner(user: string): TicketHead[] {
    return heads.select(this.#db, "WHERE status != 'closed' AND hold ->> 'owner' = ? ORDER BY updated_at", user);
  }
}
