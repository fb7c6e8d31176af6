import * as z from "zod";
import { plainOutput } from "../../intake/log-file.ts";
import { addWorktree } from "../../ticket/claims/evidence.ts";
import { advanceWork } from "../../ticket/workflow/status.ts";
import { type CheckedOut, createWorktree, restoreWorktree } from "../../worktree/check-out.ts";
import { gitWith } from "../../worktree/git.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import type { Context } from "../core/context.ts";
import { ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer, syncAndUpdate } from "../core/update-ticket.ts";
import { obviousRepository, recipeFor, repositoryPath } from "./repositories.ts";
import { timeout } from "./runs.ts";
import { setUp } from "./set-up.ts";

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
      .describe("the commit to start from; by default HEAD, or its upstream if that is ahead"),
    timeout,
  }),
  positional: ["ticket"],
  verbatim: ["repo", "from"],
  async handle(context, { ticket: name, repo: named, from, timeout: seconds }): Promise<Done & { worktree: string }> {
    const { id, channel } = context.store.head(name);
    const path = named === undefined ? obviousRepository(context, channel) : repositoryPath(context, named);
    // The worktree is on record before its set-up, which may take minutes and be interrupted.
    const made = await checkOutFor(context, id, path, from);
    const { worktree } = made;
    const recipe = await recipeFor(context.settings, worktree.repo);
    const prepared = await setUp(context, id, { worktree, recipe, seconds });
    const ticket = await syncAndUpdate(context, id, advanceWork);
    const redact = await context.redactor();
    return {
      ticket,
      worktree: worktree.path,
      said: [
        `The worktree is ${worktree.path}, on branch ${worktree.branch}.`,
        ...[...made.notes, ...prepared].map((note) => redact(plainOutput(note))),
        ...(recipe.test ? [`With no command, \`run\` runs \`${redact(recipe.test)}\`.`] : []),
        ...recipe.services.map(({ run }) => `Every run first starts \`${redact(run)}\`, and gets its $PORT.`),
      ].join("\n"),
      fields: { worktree: worktree.path, branch: worktree.branch },
    };
  },
  answer: doneAnswer,
});

/** Makes the ticket's worktree of an allowed repository, or brings it back, and records it. It is not set up yet. */
export async function checkOutFor(context: Context, name: string, path: string, from?: string): Promise<CheckedOut> {
  const { store, settings, door } = context;
  const git = gitWith(settings.childEnvironment);
  const { id, worktrees } = store.load(name);
  const repo = await allowedRepository(git, settings.policy.repositories, path);
  // A recipe that is wrong is refused before anything is made.
  await recipeFor(settings, repo);
  const known = worktrees.find((each) => each.repo === repo);
  const request = { repo, ticket: id, root: settings.worktrees, from: from ?? door.commits?.[repo] };
  const made = await (known ? restoreWorktree(git, known, request) : createWorktree(git, request));
  await store.change(id, context.call, (ticket) => addWorktree(ticket, made.worktree, made.isFresh));
  return made;
}

export const operations = [start];
