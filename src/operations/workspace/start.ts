import { plainOutput } from "../../intake/log-file.ts";
import { mergedTrees } from "../../ticket/github/following.ts";
import { currentVerification } from "../../ticket/proof/current-verification.ts";
import { type CheckedOut, catchUp, createWorktree, restoreWorktree } from "../../worktree/check-out.ts";
import { gitWith } from "../../worktree/git.ts";
import { isInside } from "../../worktree/paths.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import { portVariable } from "../../worktree/runs/services.ts";
import { callersPath } from "../core/context.ts";
import { syncWorktrees } from "../core/update-ticket.ts";
import type { WorkContext } from "../core/work-context.ts";
import type { Input, Output } from "../core/workspace.ts";
import { obviousRepository, recipeFor, repositoryPath, requireHere } from "../work/repositories.ts";
import { setUp } from "../work/set-up.ts";
import { fetchTrunk } from "../work/trunk.ts";

export async function startWork(context: WorkContext, asked: Input<"start">): Output<"start"> {
  const { id, channel, worktrees } = context.ledger.load(asked.ticket);
  const here = worktrees.find((each) => isInside(each.path, callersPath(context, ".")));
  const path =
    asked.repo === undefined
      ? (here?.repo ?? obviousRepository(context, channel))
      : repositoryPath(context, asked.repo);
  // The worktree is on record before its set-up, which may take minutes and be interrupted.
  const made = await checkOutFor(context, id, path, asked.from);
  const { worktree } = made;
  const recipe = await recipeFor(context.settings, worktree.repo);
  const prepared = await setUp(context, id, { worktree, recipe, seconds: asked.timeout });
  await syncWorktrees(context, id);
  await context.ledger.record(context, id, { type: "work_started" });
  const redact = await context.redactor();
  const lines = [
    `The worktree is ${worktree.path}, on branch ${worktree.branch}, from ${worktree.base.slice(0, 7)}.`,
    ...[...made.notes, ...prepared].map((note) => redact(plainOutput(note))),
    ...(recipe.test ? [`With no command, \`run\` runs \`${redact(recipe.test)}\`.`] : []),
    ...[recipe.build ?? [], recipe.reset ?? []].flat().map((line) => `Every test is preceded by \`${redact(line)}\`.`),
    ...(recipe.check ? [`\`verify\` also runs \`${redact(recipe.check)}\`.`] : []),
    ...recipe.services.map(
      ({ run }, at) => `Every run first starts \`${redact(run)}\`, and gets its $${portVariable(at)}.`,
    ),
  ];
  return { worktree: worktree.path, branch: worktree.branch, said: lines.join("\n") };
}

/** Makes the ticket's worktree of an allowed repository, or brings it back, and records it. It is not set up yet. */
export async function checkOutFor(
  context: WorkContext,
  name: string,
  path: string,
  from?: string,
): Promise<CheckedOut> {
  const { ledger, settings } = context;
  const git = gitWith(settings.childEnvironment);
  const repo = await allowedRepository(git, settings.policy.repositories, path);
  // A recipe that is wrong is refused before anything is made.
  await recipeFor(settings, repo);
  const [{ trunk, notes }, ticket] = await Promise.all([fetchTrunk(context, repo), syncWorktrees(context, name)]);
  const known = ticket.worktrees.find((each) => each.repo === repo);
  if (known) requireHere(ticket.id, known);
  const request = { repo, ticket: ticket.id, root: settings.worktrees, from: from ?? trunk?.ref ?? "HEAD" };
  const opened = await (known ? restoreWorktree(git, known, request) : createWorktree(git, request));
  const mayMove = known && !opened.isFresh && trunk && from === undefined && currentVerification(ticket) === undefined;
  const moved = mayMove ? await catchUp(git, known, trunk, mergedTrees(ticket, repo)) : { ...opened, notes: [] };
  await ledger.record(context, ticket.id, { type: "worktree", worktree: moved.worktree, isFresh: moved.isFresh });
  return { ...moved, notes: [...notes, ...opened.notes, ...moved.notes] };
}
