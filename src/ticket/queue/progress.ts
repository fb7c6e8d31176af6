import type { LoggedEvent } from "../change.ts";
import type { Awaited } from "../team/workers.ts";
import type { Job } from "../types/agent-work.ts";
import type { EventType } from "../types/events.ts";
import type { Spending } from "./budget.ts";

/** The events that tell a person how far an agent has come. */
export const stepTypes = [
  "worktree.created",
  "shift.started",
  "next.recorded",
  "claim.added",
  "evidence.confirmed",
  "evidence.refuted",
  "test.passed",
  "test.failed",
  "test.inconclusive",
  "diagnosis.recorded",
  "verification.failed",
  "verification.recorded",
  "review.accepted",
  "review.rejected",
  "hold.recorded",
  "answer.recorded",
] as const satisfies readonly EventType[];

export type RecordedStep = Pick<LoggedEvent, "subject" | "time"> & Readonly<{ type: (typeof stepTypes)[number] }>;

/** A job as the card, Home and the inbox show it. */
export type JobProgress = Job &
  Readonly<{
    /** While it runs: the latest step of this attempt. */
    step: RecordedStep | null;
    /** What holds it up, besides the tickets ahead of it. */
    heldBy: "no_server" | "no_redis" | "day_budget" | null;
    /** The worker that has it. */
    worker: string | null;
    /** While it is queued, and no worker that is online can take it. */
    awaited: Awaited | null;
    /** By every shift on the ticket. */
    spent: Spending;
    /** False if its latest shift ran without the wall. */
    isolated: boolean;
  }>;
