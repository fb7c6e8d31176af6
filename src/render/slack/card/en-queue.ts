import type { JobProgress, RecordedStep } from "../../../ticket/queue/progress.ts";
import { stopWords } from "../../ledger/shifts.ts";
import { grouped } from "../../words.ts";

const steps: Record<RecordedStep["type"], string> = {
  "worktree.created": "got its own copy of the code",
  "shift.started": "started",
  "next.recorded": "planned its next check",
  "claim.added": "noted something",
  "evidence.confirmed": "confirmed something",
  "evidence.refuted": "ruled something out",
  "test.passed": "ran a check, which passed",
  "test.failed": "ran a check, which failed",
  "test.inconclusive": "ran a check, with no clear result",
  "diagnosis.recorded": "named the likely cause",
  "verification.failed": "could not prove its result",
  "verification.recorded": "proved its result",
  "review.accepted": "passed a review",
  "review.rejected": "failed a review",
  "hold.recorded": "asked a question",
  "answer.recorded": "drafted the reply",
};

const heldBy: Record<NonNullable<JobProgress["heldBy"]>, string> = {
  no_server: "It goes on when `threadcase serve` runs.",
  no_redis: "It starts once the hub can reach Redis.",
  day_budget: "Today's budget is used up, so it starts tomorrow.",
};

/** The words of the queue. `length` is a length of time, such as "5 minutes". */
export const queueInEnglish = (command: string) => ({
  queue: {
    queued: (length: string) => `Queued for the agent for ${length}.`,
    queuedAgain: (why: string) => `Queued again: ${why}.`,
    retryAt: (time: string) => `The next try is at ${time}.`,
    working: (time: string, length: string) => `The agent has been working since ${time} (${length}).`,
    cutOff: "The agent was cut off.",
    lastStep: (step: string, length: string) => `Last step: ${step}, ${length} ago.`,
    stopping: "The agent is being stopped.",
    waiting: "The agent waits for an answer, and goes on by itself when that comes.",
    ended: (time: string, why: string) => `The agent's work ended at ${time}: ${why}.`,
    notIsolated: "It was not isolated.",
    used: (amounts: string) => `Used: ${amounts}.`,
    tokens: (number: number) => `${grouped(number)} tokens`,
    stops: stopWords,
    steps,
    heldBy,
    workers: {
      on: (name: string) => `On the worker ${name}.`,
      awaited: "It waits for a worker to come online.",
      awaitedWith: (names: string) => `It waits for a worker that has ${names}. None is online.`,
      awaitedWithAny: (names: string) => `It waits for a worker that has one of ${names}. None is online.`,
      title: "Workers",
      none: "There is none yet. `threadcase worker add NAME` on the hub adds one.",
      online: (busy: number, atOnce: number) => `online, ${busy} of ${atOnce} busy`,
      offline: "offline",
      withoutRedis: "takes no work, since it does not reach the hub's Redis",
      neverSeen: "never seen",
      revoked: "revoked",
      seen: (length: string) => `last seen ${length} ago`,
      has: (names: string) => `has ${names}`,
    },
    handOver: "Hand to the agent",
    instruct: "Instruct the agent",
    handedOver: "Handed to the agent.",
    hasEnded: "The agent's work has ended.",
    asks: "The agent asks:",
    yourTurn: "Answer the agent's question, and it goes on.",
    answerAgent: "Answer the agent",
    stop: "Stop",
    instruction: "Instruction for the agent",
    stands: "It is also told:",
    answer: "Your answer",
    firstLook: "First look, read-only.",
    atRest: (ticket: string) => `News from the agent on ${ticket}.`,
    help: `\`${command} work T-1\` hands it to the agent, with any words after it as an instruction. \`${command} stop T-1\` stops that`,
  },
});

export type QueueWords = ReturnType<typeof queueInEnglish>;
