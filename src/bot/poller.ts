import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ThreadcaseError } from "../errors.ts";
import { loggable } from "../log.ts";
import { refresh } from "../operations/capture-live.ts";
import { authorised } from "../operations/operation.ts";
import type { TicketHead } from "../ticket/ticket.ts";
import { type Services, system } from "./request.ts";

const watched = 300;
const restMs = 60_000;
const messagesPerPage = 200;

/** Looks for new replies in the threads of open tickets, and in no other. One read at a time, and never while a person waits. */
export class Poller {
  readonly #services: Services;
  readonly #isBusy: () => boolean;
  readonly #looked = new Map<string, { at: number; digest: string }>();

  constructor(services: Services, isBusy: () => boolean) {
    this.#services = services;
    this.#isBusy = isBusy;
  }

  /** Spends one read in each `gapMs` on average, until `signal` aborts. */
  async run(gapMs: number, signal: AbortSignal): Promise<void> {
    for (let wait = gapMs; await sleep(wait, true, { signal }).catch(() => false); ) {
      const { reads, backOffMs } = await this.pollOne();
      wait = Math.max(1, reads) * gapMs + backOffMs;
    }
  }

  /** Reads the thread that has waited longest. Returns what that cost. */
  async pollOne(): Promise<{ reads: number; backOffMs: number }> {
    const { app, slack, connection } = this.#services;
    const context = app.context(system, "poll");
    const now = context.run.now().getTime();
    const ticket = this.#isBusy() ? undefined : this.#due(now);
    if (ticket === undefined) return { reads: 0, backOffMs: 0 };

    const known = this.#looked.get(ticket.id)?.digest ?? "";
    this.#looked.set(ticket.id, { at: now, digest: known });
    try {
      const { messages } = await slack.messages(ticket.channel, ticket.rootTs, { retries: 0 });
      const digest = createHash("sha256").update(JSON.stringify(messages)).digest("hex");
      const pages = Math.ceil(messages.length / messagesPerPage);
      if (digest === known || this.#isBusy()) return { reads: pages, backOffMs: 0 };
      await authorised(context, "thread.read", ticket.id, () =>
        refresh(context, slack, ticket.id, { onlyIfChanged: true }),
      );
      this.#looked.set(ticket.id, { at: now, digest });
      return { reads: 2 * pages, backOffMs: 0 };
    } catch (error) {
      connection.log.debug({ case_id: ticket.id, ...loggable(error) }, "a poll failed");
      // After a rate limit, the next minute's allowance is left to people.
      const limited =
        error instanceof ThreadcaseError && error.problem.code === "rate_limited" ? error.problem : undefined;
      return { reads: 1, backOffMs: limited === undefined ? 0 : limited.seconds * 1000 + restMs };
    }
  }

  #due(now: number): TicketHead | undefined {
    const { store, settings } = this.#services.app;
    const { channels } = settings.policy;
    const open = store.desk
      .openTickets(watched)
      .filter(({ live, channel }) => live && (channels.length === 0 || channels.includes(channel)));
    for (const id of this.#looked.keys()) if (!open.some((ticket) => ticket.id === id)) this.#looked.delete(id);
    const last = ({ id, createdAt }: TicketHead): number => this.#looked.get(id)?.at ?? Date.parse(createdAt);
    return open.filter((ticket) => now - last(ticket) >= restMs).sort((a, b) => last(a) - last(b))[0];
  }
}
