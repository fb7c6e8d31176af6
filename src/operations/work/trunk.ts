import { basename } from "node:path";
import { type Branch, defaultBranchOf, fetchDefaultBranch } from "../../worktree/branch/default-branch.ts";
import { remoteFor } from "../../worktree/branch/remote.ts";
import { gitWith } from "../../worktree/git.ts";
import type { WorkContext } from "../core/work-context.ts";
import { recipeFor } from "./repositories.ts";

const longestFetchMs = 20_000;

export const notFetched = (repo: string): string => `${basename(repo)} could not be fetched, so it may be out of date.`;

/**
 * The default branch, freshly fetched. In a fork it is that of the repository which the recipe names. An agent on a
 * shift gets it as it was fetched for the shift.
 */
export async function fetchTrunk(
  context: WorkContext,
  repo: string,
): Promise<{ trunk: Branch | undefined; notes: string[] }> {
  const { settings, credentials, door } = context;
  const git = gitWith(credentials.signInEnvironment(), longestFetchMs);
  const { github } = await recipeFor(settings, repo).catch(() => ({ github: undefined }));
  const remote = (github && (await remoteFor(git, repo, github))) || "origin";
  const isFresh = door.commits?.[repo] !== undefined || (await fetchDefaultBranch(git, repo, remote));
  const notes = isFresh ? [] : [notFetched(repo)];
  return { trunk: await defaultBranchOf(git, repo, remote), notes };
}
