import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../../app.ts";
import type { Environment } from "../../config/files.ts";
import { plainOutput } from "../../intake/log-file.ts";
import { type Log, loggable } from "../../log.ts";
import type { Context } from "../../operations/core/context.ts";
import { followTicket, recordAttemptEnd, recordAttemptStart, recordTold } from "../../operations/queue/attempts.ts";
import { isDaySpent } from "../../operations/queue/progress.ts";
import { selfCommand } from "../../package-files.ts";
import { inLine } from "../../ticket/queue/attempts.ts";
import { isRunning } from "../../ticket/queue/job.ts";
import { oneLine } from "../../ticket/text.ts";
import type { Actor } from "../../ticket/types/actor.ts";
import type { Job, Stop } from "../../ticket/types/agent-work.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";
import { type Execution, execute } from "../../worktree/runs/execute.ts";
import { handOver } from "../shift.ts";
import { notify } from "./notify.ts";

/** What the queue needs from Slack. Its children have no token, so the bot does this for them. */
export type QueueSlack = Readonly<{
  refreshThread(ticket: string): Promise<void>;
  /** Shows the operator, privately, where the ticket's job stands. */
  showJob(ticket: string, job: Job): Promise<void>;
}>;

/** `environment` is all that the children and the `notify` command get. */
export type Surroundings = Readonly<{ slack: QueueSlack; environment: Environment; log: Log }>;

const queue: Actor = { role: "system", door: "cli", id: "queue" };
const tickMs = 250;
/** A child keeps its own time limit. This one is for a child that hangs, and leaves room for the worktree's set-up. */
const spareSeconds = 1800;
const timeToStopMs = 10_000;

/**
 * Runs the queued jobs, each as a child `threadcase work`. It keeps no process ids: a child dies with `serve`, and the
 * ticket's lock, which the system releases, tells whether a job's process is alive.
 */
export class Dispatcher {
  readonly #app: App;
  readonly #around: Surroundings;
  readonly #children = new Map<string, Readonly<{ cancel: AbortController; done: Promise<void> }>>();
  /** The attempt that was last announced, by ticket, until that is on record. A full disk then repeats no news. */
  readonly #told = new Map<string, number>();
  readonly #stopping = new AbortController();
  readonly #loops: Promise<unknown>;

  constructor(app: App, around: Surroundings) {
    this.#app = app;
    this.#around = around;
    // Each running child listens for the signals that it must pass on.
    process.setMaxListeners(process.getMaxListeners() + (app.settings.policy.agent?.atOnce ?? 0));
    // Two loops, so that a slow Slack or `notify` command holds up no job.
    this.#loops = Promise.all([this.#repeat(() => this.#dispatch()), this.#repeat(() => this.#announce())]);
  }

  /** Stops the agents and puts their jobs back in the queue, for the next `serve`. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#loops;
    await Promise.all([...this.#children.values()].map(({ done }) => done));
  }

  async #repeat(work: () => Promise<void>): Promise<void> {
    const { signal } = this.#stopping;
    for (let wait = 0; await sleep(wait, true, { signal }).catch(() => false); ) {
      wait = (await this.#logging(undefined, work)) ? tickMs : 20 * tickMs;
    }
  }

  /** Returns whether the work succeeded. Trouble with one ticket must not stop the others, nor `serve`. */
  async #logging(id: string | undefined, work: () => Promise<unknown>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      this.#around.log.warn({ case_id: id, ...loggable(error) }, "a step of the queue failed");
      return false;
    }
  }

  #context(): Context {
    return this.#app.context(queue, "queue");
  }

  async #dispatch(): Promise<void> {
    const { store, settings } = this.#app;
    for (const ticket of store.jobs.unfinished()) await this.#logging(ticket.id, () => this.#tend(ticket));

    const context = this.#context();
    const tickets = store.jobs.unfinished();
    const busy = new Set([...this.#children.keys(), ...tickets.flatMap(({ id, job }) => (isRunning(job) ? id : []))]);
    for (const { id } of inLine(tickets, context.call.now().toISOString())) {
      const isFull = busy.size >= (settings.policy.agent?.atOnce ?? 0);
      if (isFull || this.#stopping.signal.aborted || isDaySpent(context)) return;
      // Someone's own `threadcase work` may have the ticket. The job waits for that to end.
      if (busy.has(id) || store.locks.isHeld(id)) continue;
      const cancel = new AbortController();
      const running = this.#logging(id, () => this.#run(id, cancel.signal));
      this.#children.set(id, { cancel, done: running.then(() => void this.#children.delete(id)) });
      busy.add(id);
    }
  }

  async #tend(ticket: TicketHead): Promise<void> {
    const { id, job } = ticket;
    const child = this.#children.get(id);
    if (job === null || !isRunning(job)) return followTicket(this.#context(), ticket);
    if (child === undefined) return this.#recover(id, job.attempt, "crashed");
    // A child sees for itself that it should stop. This is for one that is too stuck to look.
    const waited = this.#context().call.now().getTime() - Date.parse(job.since);
    if (job.state === "stopping" && waited > timeToStopMs) child.cancel.abort();
  }

  async #run(id: string, cancelled: AbortSignal): Promise<void> {
    const { settings } = this.#app;
    const { slack, environment } = this.#around;
    const attempt = await recordAttemptStart(this.#context(), id);
    if (attempt === undefined) return;
    await this.#logging(id, () => slack.refreshThread(id));
    const execution = await execute(settings.home, {
      argv: [...selfCommand, "work", id, "--attempt", String(attempt)],
      env: environment,
      timeoutMs: ((settings.policy.agent?.timeoutSeconds ?? 0) + spareSeconds) * 1000,
      echo: () => undefined,
      cancelled: AbortSignal.any([cancelled, this.#stopping.signal]),
    });
    await this.#recover(
      id,
      attempt,
      this.#stopping.signal.aborted ? "restarted" : stopOfChild(execution),
      execution.output,
    );
  }

  /** Ends an attempt whose process has gone without recording how it ended. */
  async #recover(id: string, attempt: number, reason: Stop, output = ""): Promise<void> {
    const { store } = this.#app;
    const lock = isRunning(store.head(id).job) && !store.locks.isHeld(id) ? store.locks.take(id) : undefined;
    if (lock === undefined) return;
    try {
      const context = this.#context();
      const stop = store.head(id).job?.state === "stopping" ? "stopped" : reason;
      const note = stop === "not_started" ? oneLine((await context.redactor())(plainOutput(output))).slice(0, 400) : "";
      await this.#logging(id, () => handOver(context, id, () => stop));
      await recordAttemptEnd(context, id, { attempt, stop, note });
    } finally {
      lock.release();
    }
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
          this.#logging(id, () => slack.showJob(id, job)),
          notify(settings, environment, { id, status }, log),
        ]);
      this.#told.set(id, job.attempt);
      await recordTold(this.#context(), id, job);
      this.#told.delete(id);
    }
  }
}

/** Exit statuses 2 and 3 are refusals, such as of a repository that has gone. Another try would meet the same. */
const stopOfChild = ({ ending, exitCode }: Execution): Stop =>
  ending === "timeout" ? "time_limit" : exitCode === 2 || exitCode === 3 ? "not_started" : "crashed";
