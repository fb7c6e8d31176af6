import { isAbsolute, join, posix, relative } from "node:path";
import type { Docs } from "../../ticket/answer/public-docs.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { defaultBranchOf } from "../../worktree/branch/default-branch.ts";
import { gitWith } from "../../worktree/git.ts";
import { isSamePath, realPath } from "../../worktree/paths.ts";
import { nameAmong, readingFolder } from "../../worktree/reading/copies.ts";
import type { WorkContext } from "../core/work-context.ts";
import { recipeFor, repositoriesOf } from "../work/repositories.ts";

/** A repository as sources are taken from it: at its default branch, with the folders that it publishes. */
export type Shelf = Readonly<{
  repo: string;
  name: string;
  isCalled(given: string): boolean;
  commit: string;
  docs: Docs;
  /** Its checkouts, from which a caller may have taken a path. */
  folders: readonly string[];
}>;

/** The ticket's repositories. An agent's are at the commits that it was given, whatever has been fetched since. */
export async function shelvesOf({ settings, door, ledger }: WorkContext, ticket: Ticket): Promise<Shelf[]> {
  const git = gitWith(settings.childEnvironment);
  const repositories = repositoriesOf(settings.policy, ticket).map(realPath);
  const shelves = repositories.map(async (repo): Promise<Shelf[]> => {
    const commit = door.commits?.[repo] ?? (await defaultBranchOf(git, repo))?.commit;
    if (commit === undefined) return [];
    const name = nameAmong(repositories, repo);
    const worktrees = ticket.worktrees.flatMap((each) => (each.repo === repo ? each.path : []));
    const folders = [repo, join(readingFolder(settings.worktrees, ticket.id), name), ...worktrees];
    const isCalled = (given: string): boolean => ledger.isCalled(repo, given);
    return [{ repo, name, isCalled, commit, docs: (await recipeFor(settings, repo)).docs, folders }];
  });
  return (await Promise.all(shelves)).flat();
}

export type Place = Readonly<{ shelf: Shelf; path: string }>;

/** Where `[REPO:]PATH` may lie. A path may also be absolute, or start with its repository's name. */
export function placesNamed(shelves: readonly Shelf[], name: string): Place[] {
  const [, prefix, rest = ""] = /^([^:]+):(.+)$/.exec(name) ?? [];
  const isPath = prefix !== undefined && isAbsolute(prefix);
  const exact = shelves.filter((each) => (isPath ? isSamePath(prefix, each.repo) : prefix === each.name));
  // A source that was found on another machine has that machine's path, or its name for the repository.
  const mayNameOne = isPath || prefix?.includes("/") === false;
  const named = exact.length === 0 && mayNameOne ? shelves.filter((each) => each.isCalled(prefix)) : exact;
  const given = named.length > 0 ? rest : name;
  const pathsOn = (shelf: Shelf): string[] =>
    isAbsolute(given)
      ? shelf.folders.map((folder) => relative(folder, realPath(given)))
      : [posix.normalize(given), posix.relative(`/${shelf.name}`, `/${given}`)];
  return (named.length > 0 ? named : shelves).flatMap((shelf) =>
    pathsOn(shelf).flatMap((path) => (path === "" || path.split("/")[0] === ".." ? [] : { shelf, path })),
  );
}
