import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ThreadcaseError } from "../errors.ts";
import { loggable } from "../log.ts";
import { refresh } from "../operations/capture/capture-live.ts";
import { authorised } from "../operations/core/operation.ts";
import type { Poll } from "../store/inbox/polls.ts";
import type { TicketHead } from "../ticket/types/ticket.ts";
import { type Services, system } from "./request.ts";

const restMs = 60_000;
// A closed ticket seldom gets a reply. However many tickets wait, it is read a tenth as often as an open one.
const closedRestMs = 10 * restMs;
const closedWatchMs = 14 * 86_400_000;
const messagesPerPage = 200;
const digestsKept = 10_000;

/**
 * The catch-up for events that never came. It looks for new replies in the threads of all open tickets, and of
 * closed ones until they have been quiet for 14 days.
 * One read at a time, and never while a person waits.
 */
export class Poller {
  readonly #services: Services;
  readonly #isBusy: () => boolean;
  /** Of each thread as it was last stored, so that an unchanged one costs one read and no work. */
  readonly #digests = new Map<string, string>();
  /** When each kind of failure was last logged as a warning. */
  readonly #warned = new Map<string, number>();

  constructor(services: Services, isBusy: () => boolean) {
    this.#services = services;
    this.#isBusy = isBusy;
  }

  /** Spends one read in each `gapMs` on average, until `signal` aborts. */
  async pollUntilStopped(gapMs: number, signal: AbortSignal): Promise<void> {
    for (let wait = gapMs; await sleep(wait, true, { signal }).catch(() => false); ) {
      const { reads, backOffMs } = await this.pollOne();
      wait = Math.max(1, reads) * gapMs + backOffMs;
    }
  }

  /** Reads the thread that has waited longest. Returns what that cost. */
  async pollOne(): Promise<{ reads: number; backOffMs: number }> {
    const { app, slack, connection, modelWork } = this.#services;
    const context = app.context(system, "poll");
    const now = context.call.now();
    let ticket: TicketHead | undefined;
    try {
      ticket = this.#isBusy() ? undefined : this.#due(now.getTime());
      if (ticket === undefined) return { reads: 0, backOffMs: 0 };
      const { id, channel, rootTs } = ticket;
      await app.store.polls.tried(id, now.toISOString(), false);
      const { messages } = await slack.messages(channel, rootTs, { retries: 0 });
      const digest = createHash("sha256").update(JSON.stringify(messages)).digest("hex");
      const pages = Math.ceil(messages.length / messagesPerPage);
      const changed = digest !== this.#digests.get(id);
      if (changed && this.#isBusy()) return { reads: pages, backOffMs: 0 };
      const read = () => refresh(context, slack, id, { onlyIfChanged: true });
      if (changed && (await authorised(context, "thread.read", id, read)).changed > 0) modelWork.queue(context, id);
      if (this.#digests.size >= digestsKept) this.#digests.clear();
      this.#digests.set(id, digest);
      await app.store.polls.tried(id, now.toISOString(), true);
      return { reads: changed ? 2 * pages : pages, backOffMs: 0 };
    } catch (error) {
      const failure = loggable(error);
      // Polls come every few seconds, so the same failure is a warning only once a minute.
      const isNews = now.getTime() - (this.#warned.get(failure.code) ?? 0) >= restMs;
      if (isNews) this.#warned.set(failure.code, now.getTime());
      connection.log[isNews ? "warn" : "debug"]({ case_id: ticket?.id, ...failure }, "a poll failed");
      // After a rate limit, the next minute's allowance is left to people.
      const limited =
        error instanceof ThreadcaseError && error.problem.code === "rate_limited" ? error.problem : undefined;
      return { reads: 1, backOffMs: limited === undefined ? 0 : limited.seconds * 1000 + restMs };
    }
  }

  #due(now: number): TicketHead | undefined {
    const { store, settings } = this.#services.app;
    const { channels } = settings.policy;
    const { open, closed } = store.polls.next(
      new Date(now - closedWatchMs).toISOString(),
      channels.length > 0 ? channels : undefined,
    );
    const rests = (poll: Poll | undefined, ms: number): number => (poll ? (now - Date.parse(poll.triedAt)) / ms : 0);
    const [openRests, closedRests] = [rests(open, restMs), rests(closed, closedRestMs)];
    const poll = openRests >= closedRests ? open : closed;
    return poll && Math.max(openRests, closedRests) >= 1 ? store.head(poll.ticket) : undefined;
  }
}
