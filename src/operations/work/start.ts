import * as z from "zod";
import { plainOutput } from "../../intake/log-file.ts";
import { addWorktree } from "../../ticket/claims/evidence.ts";
import { mergedTrees } from "../../ticket/github/following.ts";
import { currentVerification } from "../../ticket/proof/current-verification.ts";
import { advanceWork } from "../../ticket/workflow/status.ts";
import { type CheckedOut, catchUp, createWorktree, restoreWorktree } from "../../worktree/check-out.ts";
import { gitWith } from "../../worktree/git.ts";
import { isInside } from "../../worktree/paths.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import { type Context, callersPath } from "../core/context.ts";
import { ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer, syncAndUpdate, syncWorktrees } from "../core/update-ticket.ts";
import { timeout } from "../proof/runs.ts";
import { obviousRepository, recipeFor, repositoryPath } from "./repositories.ts";
import { setUp } from "./set-up.ts";
import { fetchTrunk } from "./trunk.ts";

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
  async handle(context, { ticket: name, repo: named, from, timeout: seconds }): Promise<Done & { worktree: string }> {
    const { id, channel, worktrees } = context.store.load(name);
    const here = worktrees.find((each) => isInside(each.path, callersPath(context, ".")));
    const path =
      named === undefined ? (here?.repo ?? obviousRepository(context, channel)) : repositoryPath(context, named);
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
        `The worktree is ${worktree.path}, on branch ${worktree.branch}, from ${worktree.base.slice(0, 7)}.`,
        ...[...made.notes, ...prepared].map((note) => redact(plainOutput(note))),
        ...(recipe.test ? [`With no command, \`run\` runs \`${redact(recipe.test)}\`.`] : []),
        ...[recipe.build ?? [], recipe.reset ?? []]
          .flat()
          .map((line) => `Every test is preceded by \`${redact(line)}\`.`),
        ...(recipe.check ? [`\`verify\` also runs \`${redact(recipe.check)}\`.`] : []),
        ...recipe.services.map(({ run }) => `Every run first starts \`${redact(run)}\`, and gets its $PORT.`),
      ].join("\n"),
      fields: { worktree: worktree.path, branch: worktree.branch },
    };
  },
  answer: doneAnswer,
});

/** Makes the ticket's worktree of an allowed repository, or brings it back, and records it. It is not set up yet. */
export async function checkOutFor(context: Context, name: string, path: string, from?: string): Promise<CheckedOut> {
  const { store, settings } = context;
  const git = gitWith(settings.childEnvironment);
  const repo = await allowedRepository(git, settings.policy.repositories, path);
  // A recipe that is wrong is refused before anything is made.
  await recipeFor(settings, repo);
  const [{ trunk, notes }, ticket] = await Promise.all([fetchTrunk(context, repo), syncWorktrees(context, name)]);
  const known = ticket.worktrees.find((each) => each.repo === repo);
  const request = { repo, ticket: ticket.id, root: settings.worktrees, from: from ?? trunk?.ref ?? "HEAD" };
  const opened = await (known ? restoreWorktree(git, known, request) : createWorktree(git, request));
  const mayMove = known && !opened.isFresh && trunk && from === undefined && currentVerification(ticket) === undefined;
  const moved = mayMove ? await catchUp(git, known, trunk, mergedTrees(ticket, repo)) : { ...opened, notes: [] };
  await store.change(ticket.id, context.call, (current) => addWorktree(current, moved.worktree, moved.isFresh));
  return { ...moved, notes: [...notes, ...opened.notes, ...moved.notes] };
}

export const operations = [start];
