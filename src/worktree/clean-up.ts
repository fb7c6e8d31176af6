import { existsSync, lstatSync, mkdirSync, readdirSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { systemCode } from "../errors.ts";
import type { Worktree } from "../ticket/types/ledger.ts";
import { defaultBranchOf } from "./branch/default-branch.ts";
import { removeFolder } from "./check-out.ts";
import type { ChildEnvironment, Git } from "./git.ts";
import { commonFolderOf } from "./git-folders.ts";
import { differing, filesAt, hashOf, takeSnapshot } from "./snapshot.ts";
import { system } from "./system.ts";
import { branchAt, changedFiles, isCheckedOut, tipOf } from "./worktrees.ts";

/** Some toolchains, such as Go's, leave folders that cannot be written to, and so cannot be emptied either. */
export async function removeScratch(env: ChildEnvironment, ...paths: string[]): Promise<void> {
  const remove = (): Promise<string> => system(env, "rm", "-rf", ...paths);
  await remove()
    .catch(() => system(env, "chmod", "-R", "u+rwX", ...paths.filter(isFolder)).then(remove))
    .catch(() => undefined);
}

/** Not a link to one, which `chmod` would follow. */
const isFolder = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

/** A folder for one run. Its name holds this process's id, so that `prune` can tell when a crash has left it behind. */
export function makeScratch(root: string): Promise<string> {
  mkdirSync(root, { recursive: true, mode: 0o700 });
  return mkdtemp(join(root, `.scratch-${process.pid}-`));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}

/** What a process that is gone left in the folder. The pattern's group is that process's id. */
function abandonedIn(folder: string, pattern: RegExp): string[] {
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const [matches, pid] = pattern.exec(name) ?? [];
    return matches === undefined || (pid !== undefined && isRunning(Number(pid))) ? [] : join(folder, name);
  });
}

export const abandonedScratch = (root: string): string[] => abandonedIn(root, /^\.scratch-(\d+)-/);

/** The halves of backups and of database copies. */
export const abandonedCopies = (folder: string): string[] =>
  abandonedIn(folder, /^(?:\d{4}-[\dT.-]+Z|restoring\.db|format-\d+\.db)(?:\.(\d+))?\.partial(?:-\w+)?$/);

/** Why removing this worktree could lose work, if it could. Whatever git cannot read counts as uncommitted. */
export async function workAtRisk(
  git: Git,
  worktree: Worktree,
  mergedTrees: readonly string[] = [],
): Promise<"uncommitted" | "unmerged" | undefined> {
  const { path, branch, base } = worktree;
  try {
    if (!isCheckedOut(worktree) || (await changedFiles(git, worktree, "HEAD")).length > 0) return "uncommitted";
    const others = [`--exclude=${branch}`, "--branches", `--exclude=*/${branch}`, "--remotes", base];
    const own = await git(path, ["rev-list", "--max-count=1", "HEAD", "--not", ...others]);
    return own === "" || (await wasSquashed(git, worktree, mergedTrees)) ? undefined : "unmerged";
  } catch {
    return "uncommitted";
  }
}

/** A squash merge keeps none of the branch's commits, so its files are compared. */
async function wasSquashed(git: Git, { repo, path, base }: Worktree, mergedTrees: readonly string[]): Promise<boolean> {
  const files = await filesAt(git, path, "HEAD");
  if (mergedTrees.includes(hashOf(files))) return true;
  const { commit = base } = (await defaultBranchOf(git, repo)) ?? {};
  const [old, trunk] = await Promise.all([filesAt(git, path, base), filesAt(git, path, commit)]);
  const changed = differing(files, old);
  return changed.length > 0 && changed.every((file) => files.get(file) === trunk.get(file));
}

/** The branch stays. Git needs `--force` for files that runs wrote and for submodules, which `workAtRisk` has checked. */
export async function removeWorktree(git: Git, { repo, path }: Pick<Worktree, "repo" | "path">): Promise<undefined> {
  await git(repo, ["worktree", "remove", "--force", path]);
  removeFolder(path);
}

/** Removes a worktree with its branch, if it holds no change and no commit. Returns whether it did. */
export async function removeIfUnchanged(git: Git, worktree: Worktree): Promise<boolean> {
  const { repo, branch, base } = worktree;
  if ((await tipOf(git, worktree)) !== base || (await workAtRisk(git, worktree)) !== undefined) return false;
  await removeWorktree(git, worktree);
  await git(repo, ["branch", "--delete", "--force", branch]);
  return true;
}

/** Removes a worktree that another machine went on from, with its branch, if its files are among those that were `sent`. */
export async function removeIfSent(git: Git, path: string, sent: readonly string[]): Promise<void> {
  const branch = await branchAt(git, path);
  if (!branch?.startsWith("ticket/") || !sent.includes(hashOf((await takeSnapshot(git, path)).files))) return;
  const repo = commonFolderOf(path);
  await removeWorktree(git, { repo, path });
  await git(repo, ["branch", "--delete", "--force", branch]);
}

export async function kilobytesIn(env: ChildEnvironment, folder: string): Promise<number> {
  // `du` fails if a file goes while it counts, but still prints the total.
  const said = await system(env, "du", "-sk", folder).catch((error: { stdout?: string }) => error.stdout ?? "");
  return Number.parseInt(said, 10) || 0;
}
