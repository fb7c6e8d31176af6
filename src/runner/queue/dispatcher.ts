import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../../app.ts";
import { followTicket, recordTold } from "../../operations/queue/attempts.ts";
import { isRunning } from "../../ticket/queue/job.ts";
import { Children } from "./children.ts";
import { type Crew, logging, queueContext, type Surroundings } from "./crew.ts";
import { notify } from "./notify.ts";

const tickMs = 250;

/** Keeps the jobs moving and tells operators how they ended, whichever crew carries them out. */
export class Dispatcher {
  readonly #app: App;
  readonly #around: Surroundings;
  readonly #crew: Crew;
  /** The attempt that was last announced, by ticket, until that is on record. A full disk then repeats no news. */
  readonly #told = new Map<string, number>();
  readonly #stopping = new AbortController();
  readonly #loops: Promise<unknown>;

  constructor(app: App, around: Surroundings, crew: Crew = new Children(app, around)) {
    this.#app = app;
    this.#around = around;
    this.#crew = crew;
    // Two loops, so that a slow Slack or `notify` command holds up no job.
    this.#loops = Promise.all([this.#repeat(() => this.#dispatch()), this.#repeat(() => this.#announce())]);
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all([this.#loops, this.#crew.stop()]);
  }

  async #repeat(work: () => Promise<void>): Promise<void> {
    const { signal } = this.#stopping;
    for (let wait = 0; await sleep(wait, true, { signal }).catch(() => false); ) {
      wait = (await logging(this.#around.log, undefined, work)) ? tickMs : 20 * tickMs;
    }
  }

  async #dispatch(): Promise<void> {
    for (const ticket of this.#app.store.jobs.unfinished())
      await logging(this.#around.log, ticket.id, () =>
        isRunning(ticket.job) ? this.#crew.tend(ticket) : followTicket(queueContext(this.#app), ticket),
      );
    await this.#crew.dispatch();
  }

  /** Telling comes before recording it, so a kill in between repeats the news instead of losing it. */
  async #announce(): Promise<void> {
    const { store, settings } = this.#app;
    const { slack, environment, log } = this.#around;
    for (const { id } of store.jobs.unfinished().filter(({ job }) => job?.untold)) {
      const { job, status } = store.head(id);
      if (this.#stopping.signal.aborted) return;
      if (!job?.untold) continue;
      if (this.#told.get(id) !== job.attempt)
        await Promise.all([
          logging(log, id, () => slack.showJob(id, job)),
          notify(settings, environment, { id, status }, log),
        ]);
      this.#told.set(id, job.attempt);
      await recordTold(queueContext(this.#app), id, job);
      this.#told.delete(id);
    }
  }
}
