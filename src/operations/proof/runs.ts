import * as z from "zod";
import { several, ticketName, timeout } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer } from "../core/update-ticket.ts";
import { evidenceDone } from "../ledger/evidence.ts";

export const run = defineOperation({
  name: "run",
  summary: "Run a command in the ticket's worktree and record it as evidence. Exits 0 whenever it was recorded",
  example: "run T-1 -- npm test",
  action: "repo.run",
  input: z.strictObject({
    ticket: ticketName,
    command: several(z.string())
      .refine(([program]) => program !== "", "name the program to run")
      .describe("its words after --, or one shell line; by default the recipe's test"),
    repo: z.string().min(1).optional().describe("the repository's name, or a folder in it or in its worktree"),
    kind: z
      .enum(["test", "reproduction", "log"])
      .default("test")
      .describe("a log is only a look, and need not pass later"),
    oldCode: z.boolean().default(false).describe("run it with today's tests on the branch's base"),
    timeout,
  }),
  positional: ["ticket", "command..."],
  verbatim: ["command", "repo", "kind"],
  async handle(context, input): Promise<Done & { output: string }> {
    const { evidence, notes } = await context.workspace(context, "run", input);
    const done = evidenceDone(context.store.load(input.ticket), evidence);
    const output = await context.ledger.output(context, input.ticket, evidence);
    return { ...done, said: [done.said, ...notes].join("\n"), output };
  },
  answer: doneAnswer,
});

export const operations = [run];
