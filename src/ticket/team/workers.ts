// Which worker can take a ticket. Each machine has its own path for a repository, so they are matched here.

import type { Docs } from "../answer/public-docs.ts";
import type { Worktree } from "../types/ledger.ts";

export type Repository = Readonly<{
  path: string;
  /** Where its `origin` is, without credentials. */
  url: string | null;
  /** The same as `host/owner/name`, if it is on a host. */
  origin: string | null;
  /** From its recipe. */
  github: string | null;
  docs: Docs;
}>;

export type Worker = Readonly<{
  name: string;
  /** Of its token. */
  tokenHash: string;
  addedAt: string;
  revokedAt: string | null;
  seenAt: string | null;
  /** Unless it is heard from again. */
  onlineUntil: string | null;
  /** It is 0 while the worker cannot get at its queue in Redis. */
  atOnce: number;
  repositories: readonly Repository[];
}>;

/** A worker holds a ticket for one attempt at its job. */
export type Lease = Readonly<{ ticket: string; worker: string; attempt: number }>;

export const isHeard = ({ revokedAt, onlineUntil }: Worker, now: string): boolean =>
  revokedAt === null && (onlineUntil ?? "") > now;

export const isOnline = (worker: Worker, now: string): boolean => isHeard(worker, now) && worker.atOnce > 0;

export const folderOf = (path: string): string => path.replace(/\/+$/, "").split("/").at(-1) ?? "";

const addressOf = ({ origin, url }: Repository): string | undefined => (origin ?? url)?.toLowerCase();

export const nameAtOrigin = (repository: Repository): string =>
  folderOf(addressOf(repository) ?? "").replace(/\.git$/, "");

/**
 * The worker's own clone of the repository that `name` stands for, which is a path on any machine or a folder's name.
 * Two are the same repository if they have the same origin, or else if their folder or their origin has that name.
 */
export function cloneOn(
  worker: Pick<Worker, "repositories">,
  name: string,
  all: readonly Worker[],
): Repository | undefined {
  const folder = folderOf(name);
  const known = all.flatMap(({ repositories }) => repositories);
  const sharesOrigin = (isMeant: (other: Repository) => boolean) => (own: Repository) =>
    addressOf(own) !== undefined && known.some((other) => isMeant(other) && addressOf(other) === addressOf(own));
  const tests = [
    ({ path }: Repository) => path === name,
    sharesOrigin(({ path }) => path === name),
    ({ path }: Repository) => folderOf(path) === folder,
    sharesOrigin(({ path }) => folderOf(path) === folder),
    (own: Repository) => nameAtOrigin(own) === folder.toLowerCase(),
  ];
  return tests.map((test) => worker.repositories.find(test)).find(Boolean);
}

/** All that the team calls the repository at this path: each clone's folder, and its name at its origin. */
export function namesOf(path: string, all: readonly Worker[]): string[] {
  const clones = all.flatMap((worker) => cloneOn(worker, path, all) ?? []);
  const names = [folderOf(path), ...clones.flatMap((each) => [folderOf(each.path), nameAtOrigin(each)])];
  return [...new Set(names.filter(Boolean).map((name) => name.toLowerCase()))];
}

/** `given` is a name, or a path on any machine. */
export const isAmong = (names: readonly string[], given: string): boolean =>
  names.includes(folderOf(given).toLowerCase());

/** A worker must have `all` of these. It may use those of `allowed` too, and all of its own where that is empty. */
export type Needs = Readonly<{ all: readonly string[]; allowed: readonly string[] }>;

type Chosen = Readonly<{ repo: string | null; worktrees: readonly Pick<Worktree, "repo">[] }>;

/** Once a repository is chosen or has a worktree, the rest of the channel's `route` is not needed. `listed` is the hub's. */
export function needsOf({ repo, worktrees }: Chosen, route: readonly string[], listed: readonly string[]): Needs {
  const chosen = [...new Set([repo ?? [], worktrees.map((each) => each.repo)].flat())];
  return { all: chosen.length > 0 ? chosen : route, allowed: route.length > 0 ? route : listed };
}

/** The paths that the worker may use for the ticket. There are none if it cannot take it. */
export function pathsFor(worker: Worker, needs: Needs, all: readonly Worker[]): string[] {
  const own = (names: readonly string[]): string[] => names.flatMap((name) => cloneOn(worker, name, all)?.path ?? []);
  if (own(needs.all).length < needs.all.length) return [];
  const others = needs.allowed.length > 0 ? own(needs.allowed) : worker.repositories.map(({ path }) => path);
  return [...new Set([...own(needs.all), ...others])];
}

/** What a queued ticket waits for while no worker that is online can take it: one with all of these, or with any. */
export type Awaited = Readonly<{ repositories: readonly string[]; needsAll: boolean }>;

export function awaitedBy(needs: Needs, all: readonly Worker[], now: string): Awaited | null {
  if (all.some((worker) => isOnline(worker, now) && pathsFor(worker, needs, all).length > 0)) return null;
  const needsAll = needs.all.length > 0;
  return { repositories: [...new Set((needsAll ? needs.all : needs.allowed).map(folderOf))], needsAll };
}
