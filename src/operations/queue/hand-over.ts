import * as z from "zod";
import { fail } from "../../errors.ts";
import { jobJson, jobLine } from "../../render/cli/job.ts";
import { quoted } from "../../render/markdown.ts";
import { chain, type Rule, type StampedRule, unchanged } from "../../ticket/change.ts";
import { awaitedIn } from "../../ticket/lookup.ts";
import { overBudget } from "../../ticket/queue/budget.ts";
import { questionAsked, queueJob, type Request, stopJob } from "../../ticket/queue/job.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { gitWith } from "../../worktree/git.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import { type Context, clockOf } from "../core/context.ts";
import { ticketName } from "../core/inputs.ts";
import { type Answer, asPerson, defineOperation } from "../core/operation.ts";
import { type Done, syncAndUpdate } from "../core/update-ticket.ts";
import { seenByCaller } from "../reply/seen.ts";
import { callersRepository, repositoriesOf, repositoryPath } from "../work/repositories.ts";
import { budgetLeft, jobProgress } from "./progress.ts";

export const instruction = z.string().trim().max(8000).optional().describe("what to tell the agent besides the ticket");

export function checkAgentAvailable(context: Context, { id }: Ticket): void {
  const left = budgetLeft(context, id) ?? fail({ code: "no_agent" });
  if (overBudget(left) === "ticket_budget") fail({ code: "over_budget", ticket: id });
}

function done(context: Context, ticket: Ticket): Done {
  const job = jobProgress(context, ticket);
  return { ticket, said: job ? jobLine(job, clockOf(context)) : "", fields: { job: job && jobJson(job) } };
}

const answer = ({ ticket: { id, status }, said, fields }: Done): Answer => ({
  json: { ...fields, ticket: { id, status }, status },
  text: `${id}: ${said}`,
});

/** Behind `work --queue` and Slack's "Hand to the agent". It takes no command: that comes from the policy alone. */
export const queueWork = defineOperation({
  name: "work --queue",
  summary: "Queue the ticket for the policy's agent. A verified ticket needs an instruction",
  example: 'work T-1 --queue "Start with the retry path"',
  action: "agent.queue",
  input: z.strictObject({
    ticket: ticketName,
    instruction,
    repo: z.string().min(1).optional(),
    question: z.string().optional(),
  }),
  positional: ["ticket", "instruction..."],
  verbatim: ["repo", "question"],
  asksItself: () => true,
  async handle(context, { ticket: name, instruction, repo, question: shown }): Promise<Done> {
    const head = context.store.head(name);
    const question = shown ?? questionAsked(head);
    if (shown === undefined && question !== "" && instruction && head.hold)
      context.door.echo(`Your words answer the agent's question:\n${quoted(awaitedIn(head.hold))}\n`);
    await asPerson(context, "agent.queue", `work --queue ${name}`);
    return handOver(context, name, { repo, instruction: instruction || undefined, question });
  },
  answer,
});

type Handing = Pick<Request, "instruction" | "question"> & Readonly<{ repo: string | undefined }>;

/** For a person who has been authorised. `then` is recorded together with it. */
export async function handOver(
  context: Context,
  name: string,
  handing: Handing,
  then: Rule = unchanged,
): Promise<Done> {
  const { store, settings } = context;
  const ticket = store.load(name);
  checkAgentAvailable(context, ticket);
  const earlier = ticket.job?.state === "ended" ? undefined : ticket.job?.repo;
  const named = handing.repo;
  const path = named === undefined ? (earlier ?? callersRepository(context, ticket)) : repositoryPath(context, named);
  // Only a worker can tell whether it has the repository.
  const isElsewhere = ticket.worktrees.some((each) => each.worker !== null && each.repo === path);
  const repo = settings.policy.workers || isElsewhere ? (path ?? null) : await checkedRepository(context, ticket, path);
  const request = { ...handing, repo, seen: seenByCaller(context, name) };
  const queue: StampedRule = (before, stamp) => chain(before, (next) => queueJob(next, request, stamp), then);
  return done(context, await syncAndUpdate(context, name, queue));
}

async function checkedRepository(
  { settings }: Context,
  ticket: Ticket,
  path: string | undefined,
): Promise<string | null> {
  const { policy, childEnvironment } = settings;
  if (repositoriesOf(policy, ticket).length === 0) fail({ code: "no_repository" });
  return path === undefined ? null : allowedRepository(gitWith(childEnvironment), policy.repositories, path);
}

export const stop = defineOperation({
  name: "stop",
  summary: "Take a ticket out of the queue, and stop its agent. What it recorded is kept. A person only",
  example: "stop T-1",
  action: "agent.queue",
  input: z.strictObject({ ticket: ticketName }),
  positional: ["ticket"],
  handle: async (context, { ticket }): Promise<Done> =>
    done(context, await context.store.change(ticket, context.call, (before, at) => stopJob(before, "stopped", at))),
  answer,
});

export const operations = [stop];
