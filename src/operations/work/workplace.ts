// Where an agent works: a worktree where the repository is known, and a copy to read of every other.

import { join } from "node:path";
import { fail, problemIn } from "../../errors.ts";
import type { Workplace } from "../../render/case/agent-instructions.ts";
import { answerAsOutcome } from "../../ticket/answer/standing-answer.ts";
import { hasRunIn } from "../../ticket/proof/runs.ts";
import type { ByRepo, Worktree } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { removeIfUnchanged } from "../../worktree/clean-up.ts";
import { gitWith } from "../../worktree/git.ts";
import { realPath } from "../../worktree/paths.ts";
import { makeReadingCopy, nameAmong, readingFolder, removeReadingCopies } from "../../worktree/reading/copies.ts";
import { usualSeconds } from "../core/inputs.ts";
import { syncWorktrees } from "../core/update-ticket.ts";
import type { WorkContext } from "../core/work-context.ts";
import { checkOutFor, startWork } from "../workspace/start.ts";
import { recipeFor, repositoriesOf } from "./repositories.ts";
import { fetchTrunk } from "./trunk.ts";

/** Fetches the ticket's repositories, and returns the commit of each one's default branch. */
export async function fetchRepositories(
  context: WorkContext,
  ticket: Ticket,
  named?: string,
): Promise<{ commits: ByRepo<string>; notes: string[] }> {
  const all = new Set([...repositoriesOf(context.settings.policy, ticket), named ?? []].flat().map(realPath));
  const fetched = await Promise.all([...all].map(async (repo) => ({ repo, ...(await fetchTrunk(context, repo)) })));
  return {
    commits: Object.fromEntries(fetched.flatMap(({ repo, trunk }) => (trunk ? [[repo, trunk.commit]] : []))),
    notes: fetched.flatMap(({ notes }) => notes),
  };
}

/** The repositories that get a worktree: the ticket's own, and the one that was named or is the only one. */
export function repositoriesToWorkIn(context: WorkContext, ticket: Ticket, named: string | undefined): string[] {
  const choices = repositoriesOf(context.settings.policy, ticket);
  const first = named ?? (choices.length === 1 ? choices[0] : undefined);
  return [...new Set([first ?? [], ticket.worktrees.map(({ repo }) => repo)].flat().map(realPath))];
}

/** `context.door.commits` says what is read. Worktrees are made or brought back for `toWorkIn`, and the agent starts in the first. */
export async function openWorkplace(context: WorkContext, id: string, toWorkIn: readonly string[]): Promise<Workplace> {
  const { settings, ledger, door } = context;
  const notes: string[] = [];
  for (const repo of toWorkIn) notes.push(...(await openWorktree(context, id, repo)));
  const worktrees = toWorkIn.length === 0 ? [] : (await syncWorktrees(context, id)).worktrees;
  const reading = readingFolder(settings.worktrees, id);
  await removeReadingCopies(settings.childEnvironment, reading);
  const all = repositoriesOf(settings.policy, ledger.load(id)).map(realPath);
  const repositories = [];
  for (const [repo, commit] of Object.entries(door.commits ?? {}).filter(([each]) => all.includes(each))) {
    const name = nameAmong(all, repo);
    const same = worktrees.find((each) => each.repo === repo && each.base === commit && each.tree === each.baseTree);
    const path = same?.path ?? join(reading, name);
    try {
      if (same === undefined) await makeReadingCopy(gitWith(settings.childEnvironment), repo, commit, path);
    } catch (error) {
      // One broken repository must not keep the agent from the others.
      if (all.length === 1 || problemIn(error) === undefined) throw error;
      notes.push(`${name} could not be checked out, so you cannot read it.`);
      continue;
    }
    repositories.push({ name, path, commit, docs: Object.keys((await recipeFor(settings, repo)).docs) });
  }
  const [only = fail({ code: "no_repository" }), ...others] = repositories.length > 0 ? repositories : worktrees;
  const folder =
    worktrees.find(({ repo }) => repo === toWorkIn[0])?.path ?? (others.length === 0 ? only.path : reading);
  return { folder, repositories, notes };
}

/** Set-up waits for `start` or the first run. Where work has begun, the worktree is readied at once. */
async function openWorktree(context: WorkContext, id: string, repo: string): Promise<readonly string[]> {
  const ticket = context.ledger.load(id);
  if (hasRunIn(ticket, repo) || ticket.diagnosis !== null)
    return [(await startWork(context, { ticket: id, repo, timeout: usualSeconds })).said];
  return (await checkOutFor(context, id, repo)).notes;
}

/** Removes the worktrees that were made for an agent and that it had no use for. `had` are those from before it came. */
export async function removeUnusedWorktrees(context: WorkContext, id: string, had: readonly Worktree[]): Promise<void> {
  const ticket = context.ledger.load(id);
  const git = gitWith(context.settings.childEnvironment);
  // A diagnosis or a run is work that the next shift goes on with, or that a proof rests on.
  const isInUse = ({ repo }: Worktree): boolean =>
    !answerAsOutcome(ticket) && (ticket.diagnosis !== null || hasRunIn(ticket, repo));
  for (const worktree of ticket.worktrees) {
    if (had.some(({ repo }) => repo === worktree.repo) || isInUse(worktree)) continue;
    if (await removeIfUnchanged(git, worktree).catch(() => false))
      await context.ledger.record(context, id, { type: "worktree_unused", repo: worktree.repo });
  }
}
