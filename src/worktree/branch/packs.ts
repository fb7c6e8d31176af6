// How a worktree's files travel between machines: as one more commit on its branch, in a git pack.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Packed, Worktree } from "../../ticket/types/ledger.ts";
import { type ChildEnvironment, type Git, gitWith, resolveCommit } from "../git.ts";
import { gitFolderOf } from "../git-folders.ts";
import { differing, type Files, filesAt, takeSnapshot } from "../snapshot.ts";
import { withVerifiedTree } from "./commit.ts";
import { defaultBranchOf } from "./default-branch.ts";
import { withoutHooks } from "./remote.ts";
import { requirePublished } from "./submodules.ts";

/** With these, the same files on the same branch always make the same commit. It is never pushed. */
const fixedIdentity = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Threadcase"],
    [`GIT_${role}_EMAIL`, "threadcase@noreply.invalid"],
    [`GIT_${role}_DATE`, "946684800 +0000"],
  ]),
);

export type Pack = Packed & Readonly<{ content: Uint8Array }>;

/**
 * Packs the worktree's files with all that origin's default branch lacks. It leaves nothing in the repository.
 * Undefined if those files were packed last time too, or have changed since they were looked at.
 */
export function packWorktree(env: ChildEnvironment, worktree: Worktree): Promise<Pack | undefined> {
  const { repo, path, packed } = worktree;
  return withVerifiedTree({ ...env, ...fixedIdentity }, worktree, false, async (git, tree, scratch) => {
    const parents = ["HEAD", ...(existsSync(join(gitFolderOf(path), "MERGE_HEAD")) ? ["MERGE_HEAD"] : [])];
    const args = ["commit-tree", "--no-gpg-sign", tree, ...parents.flatMap((each) => ["-p", each])];
    const commit = (await git(path, args, "Files of a worktree")).trim();
    if (commit === packed?.commit) return undefined;
    await requirePublished(git, worktree, worktree.base, tree, gitWith(env));
    const trunk = await defaultBranchOf(gitWith(env), repo);
    const known = trunk?.ref.startsWith("refs/remotes/") ? `^${trunk.commit}\n` : "";
    const name = await git(path, ["pack-objects", "--quiet", "--revs", join(scratch, "out")], `${commit}\n${known}`);
    return { commit, tree: worktree.tree, content: await readFile(join(scratch, `out-${name.trim()}.pack`)) };
  });
}

export const unpack = async (git: Git, repo: string, pack: Uint8Array): Promise<void> =>
  void (await git(repo, ["index-pack", "--stdin"], pack));

/**
 * Gives a checkout the files of a packed commit, on the branch as it was before that commit. A merge stays. The files
 * are an agent's, so no hook runs in them and no address in them is fetched.
 */
export async function restorePacked(git: Git, path: string, commit: string): Promise<void> {
  const isMerge = (await resolveCommit(git, path, `${commit}^2`)) !== undefined;
  await moveTo(git, path, commit, isMerge ? commit : `${commit}^`);
}

/**
 * For a worktree that an agent goes on in. Restoring staged its new files, and a staged file is never taken for a test's
 * output. One that git ignores here, or that a sparse checkout leaves out, would be lost, so it stays staged.
 */
export async function unstageNewFiles(git: Git, path: string): Promise<void> {
  const list = async (...args: string[]): Promise<string[]> => (await git(path, args)).split("\0").filter(Boolean);
  const added = await list(
    "diff-index",
    "--cached",
    "-z",
    "--name-only",
    "--diff-filter=A",
    "--ignore-submodules",
    "HEAD",
  );
  if (added.length === 0) return;
  const ignored = new Set(await list("ls-files", "-z", "--cached", "--ignored", "--exclude-standard"));
  const files = added.filter((file) => !ignored.has(file) && existsSync(join(path, file)));
  const input = files.map((file) => `${file}\0`).join("");
  await git(path, [...withoutHooks, "update-index", "--force-remove", "-z", "--stdin"], input);
}

/** On the last machine the set-up came before the edits. Here it came after, so this puts back what it overwrote. */
export async function restoreEdits(git: Git, { path, base, packed }: Worktree, beforeSetUp: Files): Promise<void> {
  const commit = packed === null ? undefined : await resolveCommit(git, path, packed.commit);
  if (commit === undefined) return;
  const [sent, old] = await Promise.all([filesAt(git, path, commit), filesAt(git, path, base)]);
  const { files } = await takeSnapshot(git, path);
  const edits = differing(sent, old).filter((file) => sent.has(file) && sent.get(file) === beforeSetUp.get(file));
  const lost = edits.filter((file) => files.get(file) !== sent.get(file));
  const restore = ["restore", `--source=${commit}`, "--pathspec-from-file=-", "--pathspec-file-nul"];
  if (lost.length > 0) await git(path, [...withoutHooks, ...restore], lost.join("\0"));
}

export async function moveTo(git: Git, path: string, files: string, head = files): Promise<void> {
  await git(path, [...withoutHooks, "read-tree", "--reset", "-u", "--no-recurse-submodules", files]);
  await git(path, [...withoutHooks, "update-ref", "HEAD", head]);
  if (existsSync(join(path, ".gitmodules")))
    await git(path, [...withoutHooks, "submodule", "--quiet", "update", "--checkout", "--no-fetch"]).catch(() => "");
}
