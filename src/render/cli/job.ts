import type { Clock } from "../../ticket/clock.ts";
import type { JobProgress } from "../../ticket/queue/progress.ts";
import type { Job } from "../../ticket/types/agent-work.ts";
import { jobText } from "../ledger/job.ts";
import { queueInEnglish } from "../slack/card/en-queue.ts";
import { conversationInEnglish } from "../slack/en-conversation.ts";
import type { JobJson } from "./json-shapes.ts";

const words = { ...conversationInEnglish("threadcase"), ...queueInEnglish("threadcase") };

export const jobLine = (job: JobProgress, clock: Clock): string => jobText(words, job, clock);

export const jobJson = (job: Job & Partial<JobProgress>): JobJson => ({
  state: job.state,
  since: job.since,
  by: job.by,
  repo: job.repo,
  instructions: job.instructions,
  attempt: job.attempt,
  retries: job.retries,
  not_before: job.notBefore,
  look: job.look === true,
  stop: job.stop,
  note: job.note,
  last_step: job.step,
  held_by: job.heldBy,
  worker: job.worker,
  waits_for: job.awaited === null ? null : job.awaited?.repositories,
});
