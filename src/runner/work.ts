import * as z from "zod";
import { fail } from "../errors.ts";
import { type Context, callersPath } from "../operations/core/context.ts";
import { ticketName } from "../operations/core/inputs.ts";
import { type Answer, defineOperation, perform } from "../operations/core/operation.ts";
import { type Done, doneAnswer } from "../operations/core/update-ticket.ts";
import { instruction, queueWork } from "../operations/queue/hand-over.ts";
import { callersRepository } from "../operations/work/repositories.ts";
import { shiftJson } from "../render/cli/ticket-json.ts";
import { reviewText } from "../render/ledger/claims.ts";
import { overstepLines, stopWords } from "../render/ledger/shifts.ts";
import { withoutWall } from "../render/ledger/wall.ts";
import { item } from "../render/markdown.ts";
import { listed } from "../render/words.ts";
import { readUserFile } from "../text-file.ts";
import { outcomeOf } from "../ticket/answer/standing-answer.ts";
import { currentVerification } from "../ticket/proof/current-verification.ts";
import { demand } from "../ticket/workflow/gaps.ts";
import { isFinished } from "../ticket/workflow/shifts.ts";
import { openGaps } from "../ticket/workflow/status.ts";
import { anchored } from "./anchored.ts";
import type { Worked } from "./supervise.ts";

export const agentCommand = z.string().trim().min(1);
export const seconds = z.coerce.number().min(0).max(86_400);
export const instructionsFile = z
  .string()
  .min(1)
  .optional()
  .describe("a file of your own to add to the agent's prompt");

const workInput = z.strictObject({
  ticket: ticketName,
  instruction,
  queue: z.boolean().default(false).describe("leave it to `serve`, which runs the policy's agent. A person only"),
  agent: agentCommand
    .optional()
    .describe("claude, codex, or a shell command that reads its prompt from standard input; by default the policy's"),
  verifier: agentCommand.optional().describe("a second agent, which reviews the result with a clean context"),
  repo: z
    .string()
    .min(1)
    .optional()
    .describe("an allowed repository to start in. The agent reads all of its channel's either way"),
  instructions: instructionsFile,
  timeout: seconds.positive().optional().describe("stop after this many seconds in all (3600)"),
  maxFailures: z.coerce.number().int().min(1).optional().describe("stop after this many failed verifications (3)"),
  grace: seconds
    .optional()
    .describe("seconds that an agent gets to finish once the ticket has come to rest (the policy's, or 15)"),
  attempt: z.coerce.number().int().min(1).optional().describe("for `serve` itself: run this attempt at the queued job"),
});
type WorkInput = z.output<typeof workInput>;

export const work = defineOperation({
  name: "work",
  summary: "Have a coding agent answer the ticket, ask the client, or prove a fix. Run it again to resume",
  example: "work T-1 --agent claude --verifier codex",
  action: "agent.start",
  input: workInput,
  positional: ["ticket", "instruction..."],
  verbatim: ["agent", "verifier", "repo", "instructions"],
  async handle(context, input): Promise<Worked | Done> {
    if (input.attempt !== undefined)
      return (await import("./queue/attempt.ts")).runAttemptHere(context, input.ticket, input.attempt);
    const file = input.instructions && readUserFile(callersPath(context, input.instructions));
    return (input.queue ? leaveToQueue : workNow)(context, input, file);
  },
  answer: (result, context) => ("stop" in result ? workAnswer(result, context) : queueWork.answer(result, context)),
});

function leaveToQueue(context: Context, input: WorkInput, file: string | undefined): Promise<Done> {
  const { ticket, repo, agent, verifier, timeout, maxFailures, grace } = input;
  if ([agent, verifier, timeout, maxFailures, grace].some((given) => given !== undefined))
    fail({
      code: "bad_usage",
      reason:
        "The queue takes its command and its limits from `agent` in policy.yml. With --queue, give only --repo and an instruction.",
    });
  return perform(queueWork, context, { ticket, repo, instruction: listed([file, input.instruction], "\n\n") });
}

async function workNow(context: Context, input: WorkInput, file: string | undefined): Promise<Worked> {
  const { home, policy, worktrees } = context.settings;
  const ticket = context.store.load(input.ticket);
  demand(ticket, openGaps(ticket));
  // The policy's commands are used only together, and a script that it names lies relative to the data folder.
  const usual = input.agent === undefined ? policy.agent : undefined;
  const fromPolicy = (command: string | undefined) => command && anchored(command, home, worktrees);
  const agent =
    input.agent ??
    fromPolicy(usual?.command) ??
    fail({
      code: "bad_usage",
      reason: policy.workers
        ? `A hub has no agent of its own. \`threadcase work ${ticket.id} --queue\` hands the ticket to a worker.`
        : "Name the agent with --agent, or under `agent` in policy.yml.",
    });
  const { supervise } = await import("./here.ts");
  return supervise(
    context,
    {
      ticket: input.ticket,
      agent,
      verifier: input.verifier ?? fromPolicy(usual?.verifier),
      fromPolicy: [fromPolicy(usual?.command), fromPolicy(usual?.verifier)],
      repo: input.repo ?? callersRepository(context, ticket),
      instructions: file,
      timeout: input.timeout ?? usual?.timeoutSeconds ?? 3600,
      grace: input.grace ?? usual?.graceSeconds ?? 15,
      stall: usual?.stallSeconds,
      maxFailures: input.maxFailures,
    },
    input.instruction,
  );
}

function workAnswer({ ticket, stop, firstShift, refreshed }: Worked, context: Context): Answer {
  const { hold } = ticket;
  const shifts = ticket.shifts.slice(firstShift);
  const verification = currentVerification(ticket);
  const reviews = ticket.reviews.filter(({ subject }) => subject === verification?.id);
  const finished = isFinished(stop);
  const lastWords = shifts.at(-1)?.ended?.lastWords ?? "";
  const said = [
    `Stopped (${stop}): ${stopWords[stop]}.`,
    ...(verification === undefined ? [] : [`- ${verification.id} ${verification.outcome}. ${reviewText(reviews)}.`]),
    ...(hold === null
      ? []
      : hold.status === "blocked"
        ? item("Missing:", hold.missing, 600)
        : item("Question:", hold.question, 2500)),
    ...(finished || lastWords === "" ? [] : item("Its last words:", lastWords, 400)),
    ...shifts.flatMap(overstepLines),
    ...(shifts.every(({ isolated }) => isolated) ? [] : [`- The agent was ${withoutWall}.`]),
    ...(finished ? [] : ["Run the same command again to resume."]),
  ].join("\n");
  const outside = shifts.flatMap(({ ended }) => ended?.outside ?? []);
  const fields = {
    stop,
    outcome: outcomeOf(ticket) ?? null,
    refreshed,
    outside,
    accepted: reviews.at(-1)?.accepted ?? null,
    shifts: shifts.map(shiftJson),
  };
  return { ...doneAnswer({ ticket, said, fields }, context), status: finished ? 0 : 1 };
}
