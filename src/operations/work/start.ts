import * as z from "zod";
import { fail } from "../../errors.ts";
import { ticketName, timeout } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer } from "../core/update-ticket.ts";
import { bringHere } from "../team/bring-here.ts";

export const start = defineOperation({
  name: "start",
  summary: "Give the ticket a branch and a worktree that is set up. Repeat it for each repository that the fix touches",
  example: "start T-1 --repo shop-api",
  action: "repo.work",
  input: z.strictObject({
    ticket: ticketName,
    repo: z
      .string()
      .min(1)
      .optional()
      .describe("an allowed repository's name or path; by default the current or only one"),
    from: z
      .string()
      .min(1)
      .optional()
      .describe("the commit to start from; by default the default branch, which is fetched first"),
    timeout,
  }),
  positional: ["ticket"],
  verbatim: ["repo", "from"],
  async handle(context, input): Promise<Done & { worktree: string }> {
    await bringHere(context, input.ticket);
    const { workers, repositories } = context.settings.policy;
    if (workers !== undefined && repositories.length === 0)
      fail({
        code: "bad_usage",
        reason: `This hub has no repository of its own. \`threadcase work ${input.ticket} --queue\` hands the ticket to a worker.`,
      });
    const { worktree, branch, said } = await context.workspace(context, "start", input);
    return { ticket: context.store.load(input.ticket), worktree, said, fields: { worktree, branch } };
  },
  answer: doneAnswer,
});

export const operations = [start];
