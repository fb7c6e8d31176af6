import { basename, isAbsolute, join, resolve } from "node:path";
import { fileIn, parse, readYaml } from "../../config/files.ts";
import type { Policy } from "../../config/policy.ts";
import { type Recipe, recipeSchema } from "../../config/recipe.ts";
import type { Settings } from "../../config/settings.ts";
import { fail } from "../../errors.ts";
import { changedWorktrees } from "../../ticket/lookup.ts";
import type { Repository } from "../../ticket/team/workers.ts";
import type { Actor } from "../../ticket/types/actor.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { originOf, pushAddress } from "../../worktree/branch/remote.ts";
import { gitWith } from "../../worktree/git.ts";
import { isInside, isSamePath } from "../../worktree/paths.ts";
import { allowedRepository } from "../../worktree/repositories.ts";
import type { WallRules } from "../../worktree/wall/types.ts";
import { callersPath } from "../core/context.ts";
import type { WorkContext } from "../core/work-context.ts";

/** A path, or a name of an allowed repository, which wins over a folder of that name where the caller is. */
export function repositoryPath(context: WorkContext, given: string): string {
  const { repositories, workers } = context.settings.policy;
  const isName = /^[^./][^/]*$/.test(given);
  const own = repositories.filter((each) => basename(each) === given);
  const named = own.length > 0 || !isName ? own : repositories.filter((each) => context.ledger.isCalled(each, given));
  if (named.length > 1) chooseAmong(named);
  // On a hub, it may be the name of a repository that only workers have.
  return named[0] ?? (isAbsolute(given) || (isName && workers !== undefined) ? given : callersPath(context, given));
}

/** Their folders' names, unless two have the same. */
export function chooseAmong(repositories: readonly string[]): never {
  const names = repositories.map((each) => basename(each));
  const choices = new Set(names).size === names.length ? names : repositories;
  return fail({
    code: "bad_usage",
    reason: `Choose a repository with --repo: ${choices.join(", ")}`,
    mistake: "which_repository",
  });
}

/** The worktree of this repository, or else the ticket's only one with a change. */
export function worktreeIn({ ledger }: WorkContext, ticket: Ticket, repo: string | undefined): Worktree | undefined {
  const { worktrees } = ticket;
  if (repo !== undefined)
    return (
      worktrees.find((each) => isSamePath(each.repo, repo)) ??
      worktrees.find((each) => each.worker !== null && ledger.isCalled(each.repo, repo))
    );
  const changed = changedWorktrees(ticket);
  return changed.length < 2 ? (changed[0] ?? worktrees[0]) : chooseAmong(changed.map((each) => each.repo));
}

/** Work in a worktree goes on only on the machine that has it. */
export function requireHere(ticket: string, { worker }: Worktree): void {
  if (worker !== null) fail({ code: "worktree_elsewhere", ticket, worker });
}

/** The repositories that a channel's tickets may be about: those of its route, or else all that are allowed. */
export function routedRepositories({ routes, repositories }: Policy, channel: string): readonly string[] {
  const routed = routes[channel] ?? [];
  return routed.length > 0 ? routed : repositories;
}

/** Where no repository is named: the one that the caller is in, or else the only one for the ticket's channel. */
export function obviousRepository(context: WorkContext, channel = ""): string {
  const { policy } = context.settings;
  const choices = routedRepositories(policy, channel);
  const [here, first] = [callersPath(context, "."), choices[0]];
  if (first === undefined || policy.repositories.some((each) => isInside(each, here))) return here;
  return choices.length === 1 ? first : chooseAmong(choices);
}

/** The repository that the caller is in, for a ticket that has no worktree yet. Someone in Slack is in none. */
export const callersRepository = (
  { settings, door: { folder } }: WorkContext,
  { worktrees }: Ticket,
): string | undefined =>
  folder === undefined || worktrees.length > 0
    ? undefined
    : settings.policy.repositories.findLast((each) => isInside(each, folder));

/** The policy's recipe wins. The file is read from the main checkout, because an agent can edit the one in a worktree. */
export async function recipeFor({ policy }: Settings, repo: string): Promise<Recipe> {
  const own = Object.entries(policy.recipes).find(([path]) => isSamePath(path, repo));
  const file = fileIn(repo, /^threadcase\.ya?ml$/i) ?? join(repo, "threadcase.yml");
  return own?.[1] ?? parse(recipeSchema, await readYaml(file), file);
}

/** What an agent or a run on this ticket may read: the repositories of its channel, and any that a person gave it. */
export function repositoriesOf(
  policy: Policy,
  { channel, worktrees }: Pick<Ticket, "channel" | "worktrees">,
): string[] {
  const chosen = [...routedRepositories(policy, channel), ...worktrees.map(({ repo }) => repo)];
  return policy.repositories.filter((each) => chosen.some((repo) => isSamePath(each, repo)));
}

/** The supervisor's context as an agent on this ticket has it: with its rights, and with its repositories alone. */
export function asAgent<Given extends WorkContext>(context: Given, ticket: Ticket, actor: Actor): Given {
  const { call, settings } = context;
  const policy = { ...settings.policy, repositories: repositoriesOf(settings.policy, ticket) };
  return { ...context, call: { ...call, actor }, settings: { ...settings, policy } };
}

export const wallRules = (
  { policy, hidden, worktrees, proxy }: Settings,
  repositories: readonly string[] = [],
): WallRules => ({
  ...policy.run,
  hidden,
  repositories,
  root: worktrees,
  proxy,
});

/** The policy's repositories as another machine can recognise them. */
export function describeRepositories(settings: Settings): Promise<Repository[]> {
  const { policy, childEnvironment: env } = settings;
  const git = gitWith(env);
  const described = policy.repositories.map(async (listed): Promise<Repository> => {
    const path = await allowedRepository(git, policy.repositories, listed);
    const given = (await pushAddress(git, path).catch(() => undefined))?.split(", ")[0];
    // An address with no colon is a path, which may be relative.
    const url = given === undefined ? null : given.includes(":") ? given : resolve(path, given);
    const [origin = null, { github = null, docs }] = await Promise.all([
      originOf(env, git, path),
      recipeFor(settings, path),
    ]);
    return { path, url, origin, github, docs };
  });
  return Promise.all(described);
}
