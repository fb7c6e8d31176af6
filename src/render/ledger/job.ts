import type { Clock } from "../../ticket/clock.ts";
import type { JobProgress } from "../../ticket/queue/progress.ts";
import type { Awaited } from "../../ticket/team/workers.ts";
import type { QueueWords } from "../slack/card/en-queue.ts";
import type { ConversationWords } from "../slack/en-conversation.ts";
import { timeOnClock, timeSince } from "../slack/times.ts";
import { folderText } from "../team/workers.ts";
import { dollars, listed } from "../words.ts";

type Words = Pick<ConversationWords, "time"> & QueueWords;

/** Where a job stands, in Threadcase's own words alone. The card, Home and the command line all say this. */
export function jobText(words: Words, job: JobProgress, clock: Clock): string {
  const { queue: say } = words;
  const { usd, tokens } = job.spent;
  const amounts = listed([usd > 0 && dollars(usd), tokens > 0 && say.tokens(tokens)]);
  return listed(
    [
      job.look && say.firstLook,
      ...stateText(words, job, clock),
      job.worker && say.workers.on(job.worker),
      job.heldBy ? say.heldBy[job.heldBy] : job.awaited && awaitedText(words, job.awaited),
      amounts && say.used(amounts),
      !job.isolated && say.notIsolated,
    ],
    " ",
  );
}

function awaitedText({ queue: { workers: say } }: Words, { repositories, needsAll }: Awaited): string {
  const names = listed(repositories.slice(0, 10).map(folderText));
  return repositories.length === 0
    ? say.awaited
    : needsAll || repositories.length === 1
      ? say.awaitedWith(names)
      : say.awaitedWithAny(names);
}

function stateText(
  words: Words,
  { state, since, stop, step, notBefore, heldBy }: JobProgress,
  clock: Clock,
): (string | null)[] {
  const { queue: say } = words;
  const at = (time: string): string => timeOnClock(words, time, clock);
  const length = (time: string): string => timeSince(words, time, clock);
  switch (state) {
    case "queued":
      return [
        stop ? say.queuedAgain(say.stops[stop]) : say.queued(length(since)),
        heldBy === null ? notBefore && say.retryAt(at(notBefore)) : null,
      ];
    case "working":
      return [
        heldBy === "no_server" ? say.cutOff : say.working(at(since), length(since)),
        step && say.lastStep(say.steps[step.type], length(step.time)),
      ];
    case "stopping":
      return [say.stopping];
    case "waiting":
      return [say.waiting];
    case "ended":
      return [say.ended(at(since), say.stops[stop ?? "stopped"])];
  }
}
