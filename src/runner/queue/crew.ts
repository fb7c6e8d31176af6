import type { App } from "../../app.ts";
import type { Environment } from "../../config/files.ts";
import { type Log, loggable } from "../../log.ts";
import type { Context } from "../../operations/core/context.ts";
import type { Job } from "../../ticket/types/agent-work.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";

/** Who carries out the queued jobs: children of `serve`, or a hub's workers. */
export type Crew = Readonly<{
  /** Looks after a job that is running, or should be. */
  tend(ticket: TicketHead): Promise<void>;
  /** Starts what may start. */
  dispatch(): Promise<void>;
  stop(): Promise<void>;
}>;

/** What the queue needs from Slack. Its crew has no token, so the bot does this for them. */
export type QueueSlack = Readonly<{
  refreshThread(ticket: string): Promise<void>;
  /** Shows the operator, privately, where the ticket's job stands. */
  showJob(ticket: string, job: Job): Promise<void>;
}>;

/** `environment` is all that the children and the `notify` command get. */
export type Surroundings = Readonly<{ slack: QueueSlack; environment: Environment; log: Log }>;

export const queueContext = (app: App): Context => app.context({ role: "system", door: "cli", id: "queue" }, "queue");

/** Returns whether the work succeeded. Trouble with one ticket must not stop the others, nor `serve`. */
export async function logging(log: Log, id: string | undefined, work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    log.warn({ case_id: id, ...loggable(error) }, "a step of the queue failed");
    return false;
  }
}
