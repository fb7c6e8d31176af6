import type { App } from "../../app.ts";
import { recordAttemptStart } from "../../operations/queue/attempts.ts";
import { isDaySpent } from "../../operations/queue/progress.ts";
import { closeAttempt, endLease } from "../../operations/team/leases.ts";
import { selfCommand } from "../../package-files.ts";
import { inLine } from "../../ticket/queue/attempts.ts";
import { isRunning } from "../../ticket/queue/job.ts";
import type { Stop } from "../../ticket/types/agent-work.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";
import { type Execution, execute } from "../../worktree/runs/execute.ts";
import { handOver } from "../shift.ts";
import { type Crew, logging, queueContext, type Surroundings } from "./crew.ts";

/** A child keeps its own time limit. This one is for a child that hangs, and leaves room for the worktree's set-up. */
const spareSeconds = 1800;
const timeToStopMs = 10_000;

/**
 * Runs the queued jobs, each as a child `threadcase work`. It keeps no process ids: a child dies with `serve`, and the
 * ticket's lock, which the system releases, tells whether a job's process is alive.
 */
export class Children implements Crew {
  readonly #app: App;
  readonly #around: Surroundings;
  readonly #children = new Map<string, Readonly<{ cancel: AbortController; done: Promise<void> }>>();
  readonly #stopping = new AbortController();

  constructor(app: App, around: Surroundings) {
    this.#app = app;
    this.#around = around;
    // Each running child listens for the signals that it must pass on.
    process.setMaxListeners(process.getMaxListeners() + (app.settings.policy.agent?.atOnce ?? 0));
  }

  /** Stops the agents and puts their jobs back in the queue, for the next `serve`. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all([...this.#children.values()].map(({ done }) => done));
  }

  async tend({ id, job }: TicketHead): Promise<void> {
    const child = this.#children.get(id);
    if (job === null) return;
    if (child === undefined) return this.#recover(id, job.attempt, "crashed");
    // A child sees for itself that it should stop. This is for one that is too stuck to look.
    const waited = queueContext(this.#app).call.now().getTime() - Date.parse(job.since);
    if (job.state === "stopping" && waited > timeToStopMs) child.cancel.abort();
  }

  async dispatch(): Promise<void> {
    const { store, settings } = this.#app;
    const context = queueContext(this.#app);
    // This may have been a hub until now.
    for (const lease of store.team.leases()) await endLease(context, lease, { stop: "worker_lost", note: "" });
    const tickets = store.jobs.unfinished();
    const busy = new Set([...this.#children.keys(), ...tickets.flatMap(({ id, job }) => (isRunning(job) ? id : []))]);
    for (const { id } of inLine(tickets, context.call.now().toISOString())) {
      const isFull = busy.size >= (settings.policy.agent?.atOnce ?? 0);
      if (isFull || this.#stopping.signal.aborted || isDaySpent(context)) return;
      // Someone's own `threadcase work` may have the ticket. The job waits for that to end.
      if (busy.has(id) || store.locks.isHeld(id)) continue;
      const cancel = new AbortController();
      const running = logging(this.#around.log, id, () => this.#run(id, cancel.signal));
      this.#children.set(id, { cancel, done: running.then(() => void this.#children.delete(id)) });
      busy.add(id);
    }
  }

  async #run(id: string, cancelled: AbortSignal): Promise<void> {
    const { settings } = this.#app;
    const { slack, environment, log } = this.#around;
    const attempt = await recordAttemptStart(queueContext(this.#app), id);
    if (attempt === undefined) return;
    await logging(log, id, () => slack.refreshThread(id));
    const execution = await execute(settings.home, {
      argv: [...selfCommand, "work", id, "--attempt", String(attempt)],
      env: environment,
      timeoutMs: ((settings.policy.agent?.timeoutSeconds ?? 0) + spareSeconds) * 1000,
      echo: () => undefined,
      cancelled: AbortSignal.any([cancelled, this.#stopping.signal]),
    });
    const stop = this.#stopping.signal.aborted ? "restarted" : stopOfChild(execution);
    await this.#recover(id, attempt, stop, execution.output);
  }

  /** Ends an attempt whose process has gone without recording how it ended. */
  async #recover(id: string, attempt: number, reason: Stop, output = ""): Promise<void> {
    const { store } = this.#app;
    const lock = isRunning(store.head(id).job) && !store.locks.isHeld(id) ? store.locks.take(id) : undefined;
    if (lock === undefined) return;
    try {
      const context = queueContext(this.#app);
      const stop = store.head(id).job?.state === "stopping" ? "stopped" : reason;
      await logging(this.#around.log, id, () => handOver(context, id, () => stop));
      await closeAttempt(context, id, attempt, { stop, note: stop === "not_started" ? output : "" });
    } finally {
      lock.release();
    }
  }
}

/** Exit statuses 2 and 3 are refusals, such as of a repository that has gone. Another try would meet the same. */
const stopOfChild = ({ ending, exitCode }: Execution): Stop =>
  ending === "timeout" ? "time_limit" : exitCode === 2 || exitCode === 3 ? "not_started" : "crashed";
