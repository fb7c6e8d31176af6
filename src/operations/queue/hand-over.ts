import * as z from "zod";
import type { Policy } from "../../config/policy.ts";
import { fail } from "../../errors.ts";
import { jobJson, jobLine } from "../../render/cli/job.ts";
import { overBudget } from "../../ticket/queue/budget.ts";
import { queueJob, stopJob } from "../../ticket/queue/job.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { gitWith } from "../../worktree/git.ts";
import { isInside } from "../../worktree/paths.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import { type Context, clockOf } from "../core/context.ts";
import { ticketName } from "../core/inputs.ts";
import { type Answer, defineOperation } from "../core/operation.ts";
import { type Done, syncAndUpdate } from "../core/update-ticket.ts";
import { seenByCaller } from "../reply/seen.ts";
import { repositoryPath, routedRepositories } from "../work/repositories.ts";
import { budgetLeft, jobProgress } from "./progress.ts";

export const instruction = z.string().trim().max(8000).optional().describe("what to tell the agent besides the ticket");

/** The repositories that the agent might start in. With more than one, the operator has to choose. */
export function repositoryChoices(policy: Policy, { job, worktrees, channel }: Ticket): readonly string[] {
  const known = job !== null && job.state !== "ended" ? job.repo : worktrees[0]?.repo;
  return known === undefined ? routedRepositories(policy, channel) : [known];
}

function chooseRepository({ settings, door: { folder } }: Context, ticket: Ticket): string {
  const choices = repositoryChoices(settings.policy, ticket);
  const obvious = choices.length === 1 ? choices[0] : choices.find((each) => folder && isInside(each, folder));
  return obvious ?? fail({ code: "choose_repository", choices });
}

function checkAgentAvailable(context: Context, { id }: Ticket): void {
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
  input: z.strictObject({ ticket: ticketName, instruction, repo: z.string().min(1).optional() }),
  positional: ["ticket", "instruction..."],
  verbatim: ["repo"],
  async handle(context, { ticket: name, instruction, repo: named }): Promise<Done> {
    const { store, settings } = context;
    const ticket = store.load(name);
    checkAgentAvailable(context, ticket);
    const path = named === undefined ? chooseRepository(context, ticket) : repositoryPath(context, named);
    const repo = await allowedRepository(gitWith(settings.childEnvironment), settings.policy.repositories, path);
    const request = { repo, instruction: instruction || undefined, seen: seenByCaller(context, name) };
    return done(context, await syncAndUpdate(context, name, (before, stamp) => queueJob(before, request, stamp)));
  },
  answer,
});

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
