import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, problemIn } from "../errors.ts";
import type { Worktree } from "../ticket/types/ledger.ts";
import { isAncestor } from "./branch/base.ts";
import type { Branch } from "./branch/default-branch.ts";
import { withoutHooks } from "./branch/remote.ts";
import { type Git, resolveCommit } from "./git.ts";
import { fillPlace, isReserved, placeFor } from "./places.ts";
import { filesAt, hashOf, takeSnapshot, treeOf } from "./snapshot.ts";
import { isCheckedOut, tipOf } from "./worktrees.ts";

/** `notes` are what whoever works there should know, such as that a hook failed. `isFresh` says that its files are new. */
export type CheckedOut = Readonly<{ worktree: Worktree; isFresh: boolean; notes: readonly string[] }>;

/** `from` is a ref or a commit. */
type Request = Readonly<{ repo: string; ticket: string; root: string; from: string }>;

const reasonOf = (error: unknown): string => {
  const problem = problemIn(error);
  return problem?.code === "bad_repository" ? problem.reason : "git failed";
};

/** Creates a branch and a worktree for a ticket. Their names use only the ticket's id, never its text. */
export async function createWorktree(git: Git, { repo, ticket, root, from }: Request): Promise<CheckedOut> {
  const { base, trunk, notes } = await chooseBase(git, repo, from);
  // Another data folder may have made a branch for a ticket with the same id. Add a number instead of reusing it.
  const branch = await firstFree(`ticket/${ticket}`, (name) => resolveCommit(git, repo, `refs/heads/${name}`));
  const path = await firstFree(placeFor(root, ticket, repo), (each) => existsSync(each) && !isReserved(each));
  const baseTree = hashOf(await filesAt(git, repo, base));
  const worktree = {
    worker: null,
    repo,
    path,
    branch,
    trunk,
    base,
    baseTree,
    tree: baseTree,
    changed: null,
    packed: null,
    written: {},
    setUp: false,
  };
  await git(repo, ["branch", "--no-track", branch, base]);
  try {
    return { worktree, isFresh: true, notes: [...notes, ...(await checkOut(git, worktree))] };
  } catch (error) {
    await git(repo, ["branch", "--delete", "--force", branch]);
    throw error;
  }
}

/** Brings a worktree back that was removed or broken. If its branch is gone too, the ticket gets a new one. */
export async function restoreWorktree(git: Git, known: Worktree, request: Request): Promise<CheckedOut> {
  const { repo, path } = known;
  if (existsSync(path)) {
    if (await isSound(git, known)) return { worktree: known, isFresh: false, notes: [] };
    await git(repo, ["worktree", "repair"]).catch(() => undefined);
    if (await isSound(git, known)) return { worktree: known, isFresh: false, notes: ["Its link to git was repaired."] };
    fail({
      code: "bad_repository",
      path,
      reason: "git no longer knows this worktree. Move the folder aside, start again, and copy your changes over",
    });
  }
  if ((await tipOf(git, known)) !== undefined)
    return { worktree: { ...known, written: {}, setUp: false }, isFresh: true, notes: await checkOut(git, known) };
  const made = await createWorktree(git, request);
  return { ...made, notes: [`The branch ${known.branch} was gone, so this is a new one.`, ...made.notes] };
}

const isSound = async (git: Git, worktree: Worktree): Promise<boolean> =>
  isCheckedOut(worktree) && (await resolveCommit(git, worktree.path, "HEAD")) !== undefined;

async function firstFree(name: string, isTaken: (name: string) => unknown): Promise<string> {
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : `${name}-${number}`;
    if (!(await isTaken(candidate))) return candidate;
  }
}

async function chooseBase(git: Git, repo: string, from: string) {
  const base =
    (await resolveCommit(git, repo, from)) ??
    fail({ code: "bad_repository", path: repo, reason: `it has no commit ${from}` });
  const ask = async (...args: string[]): Promise<string> => (await git(repo, args).catch(() => "")).trim();
  const trunk = (await ask("rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", from)) || base;
  const upstream = await ask("rev-parse", "--abbrev-ref", `${from}@{upstream}`);
  const behind = upstream === "" ? 0 : Number(await ask("rev-list", "--count", `${base}..${upstream}`));
  const lag = `${from} is ${behind} behind ${upstream}, and so is the branch. \`git rebase ${upstream}\` in the worktree catches up.`;
  return { base, trunk, notes: behind > 0 ? [lag] : [] };
}

/**
 * Moves a worktree that holds nothing of its own on to the trunk's newest commit, where a fix may be waiting. `merged`
 * are the trees whose pull requests have been merged.
 */
export async function catchUp(git: Git, known: Worktree, to: Branch, merged: readonly string[]): Promise<CheckedOut> {
  const { path, base, trunk } = known;
  const stays = { worktree: known, isFresh: false, notes: [] };
  if ((trunk ?? to.ref) !== to.ref || base === to.commit || !(await isAncestor(git, path, base, to.commit)))
    return stays;
  const tree = treeOf(await takeSnapshot(git, path), known);
  const isUntouched = tree === known.baseTree && (await resolveCommit(git, path, "HEAD")) === base;
  if (!isUntouched && !merged.includes(tree)) return stays;
  await git(path, [...withoutHooks, "reset", "--quiet", "--hard", "--no-recurse-submodules", to.commit]);
  const baseTree = hashOf(await filesAt(git, path, to.commit));
  return {
    worktree: { ...known, base: to.commit, baseTree, tree: baseTree, changed: null, packed: null, setUp: false },
    isFresh: true,
    notes: [
      `It held nothing of its own, so it has moved on to the default branch, at ${to.commit.slice(0, 7)}.`,
      ...(await fillSubmodules(git, known.repo, path)),
    ],
  };
}

/** Fills the worktree, or leaves nothing of it behind. Returns notes on what went wrong without stopping it. */
async function checkOut(git: Git, worktree: Worktree): Promise<string[]> {
  const { repo, path, branch } = worktree;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const adding: Promise<unknown> = isReserved(path)
    ? fillPlace(git, worktree)
    : git(repo, ["worktree", "add", "--force", "--quiet", path, branch]);
  const failure: unknown = await adding.then(
    () => undefined,
    (error: unknown) => error,
  );
  // Git undoes a checkout that fails. A worktree that is still there was complete when a hook failed.
  if (failure !== undefined && (!isCheckedOut(worktree) || isReserved(path))) {
    removeFolder(path);
    throw failure;
  }
  const hook =
    failure === undefined ? [] : [`A git hook failed, and the worktree is used anyway: ${reasonOf(failure)}.`];
  return [...hook, ...(await fillSubmodules(git, repo, path))];
}

/** Also removes the ticket's folder once it is empty. */
export function removeFolder(path: string): void {
  rmSync(path, { recursive: true, force: true });
  if (existsSync(dirname(path)) && readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
}

/** Each comes from the main checkout where that has it, which needs no network or password, and else from its own address. */
async function fillSubmodules(git: Git, main: string, folder: string): Promise<string[]> {
  if (!existsSync(join(folder, ".gitmodules"))) return [];
  const listed = await git(folder, ["config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$"]).catch(
    () => "",
  );
  const notes: string[] = [];
  for (const [, key = "", path = ""] of listed.matchAll(/([^\0\n]+)\.path\n([^\0]+)/g)) {
    const [source, update] = [join(main, path), ["submodule", "--quiet", "update"]];
    const fromAddress = (): Promise<string> => git(folder, [...update, "--init", "--", path]);
    const local = ["-c", "protocol.file.allow=always", "-c", `${key}.url=${source}`, "-c", `${key}.active=true`];
    try {
      const fromMain = (): Promise<string> => git(folder, [...local, ...update, "--force", "--", path]);
      // The default branch may have moved it to a commit that the main checkout has yet to fetch.
      const afterFetch = (): Promise<string> => git(source, [...withoutHooks, "fetch", "--quiet"]).then(fromMain);
      if (isCheckedOut({ path: source })) await fromMain().catch(afterFetch).catch(fromAddress);
      else await fromAddress();
      notes.push(...(await fillSubmodules(git, source, join(folder, path))));
    } catch (error) {
      notes.push(`The submodule ${path} is empty, because it could not be fetched: ${reasonOf(error)}.`);
    }
  }
  return notes;
}
