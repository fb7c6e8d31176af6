import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { systemCode } from "../errors.ts";
import type { Worktree } from "../ticket/types/ledger.ts";
import { removeFolder } from "./check-out.ts";
import type { ChildEnvironment, Git } from "./git.ts";
import { changedFiles, isCheckedOut, tipOf } from "./worktrees.ts";

/** Runs one of the system's own tools, which are several times as fast as Node's on a large tree. */
export const system = async (env: ChildEnvironment, program: string, ...args: string[]): Promise<string> =>
  (await promisify(execFile)(program, args, { env })).stdout;

/** Some toolchains, such as Go's, leave folders that cannot be written to, and so cannot be emptied either. */
export async function removeScratch(env: ChildEnvironment, path: string): Promise<void> {
  const remove = (): Promise<string> => system(env, "rm", "-rf", path);
  await remove()
    .catch(() => system(env, "chmod", "-R", "u+rwX", path).then(remove))
    .catch(() => undefined);
}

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
export async function workAtRisk(git: Git, worktree: Worktree): Promise<"uncommitted" | "unmerged" | undefined> {
  const { path, branch, base } = worktree;
  try {
    if (!isCheckedOut(worktree) || (await changedFiles(git, worktree, "HEAD")).length > 0) return "uncommitted";
    const others = [`--exclude=${branch}`, "--branches", `--exclude=*/${branch}`, "--remotes", base];
    const own = await git(path, ["rev-list", "--max-count=1", "HEAD", "--not", ...others]);
    return own === "" ? undefined : "unmerged";
  } catch {
    return "uncommitted";
  }
}

/** The branch stays. Git needs `--force` for files that runs wrote and for submodules, which `workAtRisk` has checked. */
export async function removeWorktree(git: Git, { repo, path }: Worktree): Promise<undefined> {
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

export async function kilobytesIn(env: ChildEnvironment, folder: string): Promise<number> {
  // `du` fails if a file goes while it counts, but still prints the total.
  const said = await system(env, "du", "-sk", folder).catch((error: { stdout?: string }) => error.stdout ?? "");
  return Number.parseInt(said, 10) || 0;
}
