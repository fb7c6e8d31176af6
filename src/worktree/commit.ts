// A pull request gets one commit that holds exactly the verified files. The branch's own commits are not pushed: their
// messages, and any secret that one added and the next removed, would reach GitHub without being in the preview.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fail } from "../errors.ts";
import type { Worktree } from "../ticket/types/ledger.ts";
import { type ChildEnvironment, type Git, gitWith, resolveCommit } from "./git.ts";
import { withoutHooks } from "./remote.ts";
import { differing, filesAt, hashOf, takeSnapshot, verifiableFiles } from "./snapshot.ts";

const unusable = ({ path }: Worktree, reason: string): never => fail({ code: "bad_repository", path, reason });

/** `fork` is where the branch left its base. `parents` are commits that `origin` has already. */
export type Ancestry = Readonly<{ fork: string; parents: readonly string[] }>;

/** `base` and `pushed` are the tips of the base and of the ticket's branch on `origin`. */
export async function ancestryOf(git: Git, worktree: Worktree, base: string, pushed?: string): Promise<Ancestry> {
  const { path, branch } = worktree;
  const ask = (...args: string[]): Promise<string> =>
    git(path, args).then(
      (said) => said.trim(),
      () => "",
    );
  if ((await ask("symbolic-ref", "--quiet", "HEAD")) !== `refs/heads/${branch}`)
    unusable(worktree, `it is not on its branch. Run \`git switch ${branch}\` there`);
  const fork =
    (await ask("merge-base", "HEAD", base)) || unusable(worktree, "it shares no history with the base branch");
  if (pushed === undefined) return { fork, parents: [fork] };
  if ((await ask("merge-base", "HEAD", pushed)) !== pushed)
    unusable(
      worktree,
      `origin's ${branch} has commits that it lacks, and Threadcase never forces a push. ` +
        `Run \`git pull --no-rebase origin ${branch}\` there, and verify again`,
    );
  // If the base was merged in since the last push, the commit says so too.
  return { fork, parents: (await ask("merge-base", pushed, fork)) === fork ? [pushed] : [pushed, fork] };
}

/** The subjects of the commits on the branch that `origin` does not have, oldest first. */
export async function localSubjects(git: Git, { path }: Worktree, published: readonly string[]): Promise<string[]> {
  const log = await git(path, [
    "log",
    "--reverse",
    "--no-merges",
    "--no-show-signature",
    "--format=%s",
    "HEAD",
    "--not",
    ...published,
  ]);
  return log.split("\n").filter(Boolean);
}

/**
 * Writes the verified files as a git tree, through an index of its own, and hands that tree to `use`. With `keep` off,
 * the objects go into a temporary folder, so that a preview leaves nothing in the repository.
 */
async function withVerifiedTree<Result>(
  env: ChildEnvironment,
  worktree: Worktree,
  keep: boolean,
  use: (git: Git, tree: string) => Promise<Result>,
): Promise<Result | undefined> {
  const { path } = worktree;
  const usual = gitWith(env);
  const files = verifiableFiles(await takeSnapshot(usual, path), worktree);
  if (hashOf(files) !== worktree.tree) return undefined;
  const changed = differing(files, await filesAt(usual, path, "HEAD"));
  const submodule = changed.find((file) => /^160000 \w{20}$/.test(files.get(file) ?? ""));
  if (submodule)
    unusable(
      worktree,
      `${submodule} is a repository with changes of its own. Commit and push those first, and \`git add\` it`,
    );

  const objects = resolve(path, (await usual(path, ["rev-parse", "--git-path", "objects"])).trim());
  const scratch = await mkdtemp(join(tmpdir(), "threadcase-tree-"));
  const aside = { GIT_OBJECT_DIRECTORY: scratch, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) };
  const git = gitWith({ ...env, GIT_INDEX_FILE: join(scratch, "index"), ...(keep ? {} : aside) });
  const update = (args: string[], records: string[]): Promise<string> =>
    git(path, [...withoutHooks, "update-index", "-z", ...args], records.map((record) => `${record}\0`).join(""));
  try {
    // The first update stores the contents. The tree is then built from the verified ids alone, so a file that was
    // edited in between makes `write-tree` fail instead of slipping in.
    await update(
      ["--add", "--remove", "--stdin"],
      changed.filter((file) => /^1[02]/.test(files.get(file) ?? "")),
    );
    await git(path, [...withoutHooks, "read-tree", "--empty"]);
    await update(
      ["--index-info"],
      [...files].map(([file, id]) => `${id}\t${file}`),
    );
    return await use(git, (await git(path, [...withoutHooks, "write-tree"])).trim());
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export type FileDiff = Readonly<{ path: string; patch: string; isBinary: boolean }>;

/** The verified files against a commit. Undefined if the worktree no longer holds them. */
export const verifiedDiff = (
  env: ChildEnvironment,
  worktree: Worktree,
  from: string,
): Promise<FileDiff[] | undefined> =>
  withVerifiedTree(env, worktree, false, async (git, tree) => {
    const diff = (...args: string[]): Promise<string> =>
      git(worktree.path, ["-c", "core.quotePath=false", "diff-tree", "-r", "--no-renames", ...args, from, tree]);
    // With `--text`, no `.gitattributes` can keep a file's lines out of the preview.
    const patches = (await diff("--patch", "--text")).split(/(?<=\n)(?=diff --git )/).filter(Boolean);
    return patches.map((patch) => {
      const names = patch.slice("diff --git ".length, patch.indexOf("\n"));
      const path = names.slice(0, (names.length - 1) / 2).replace(/^"?a\/|"$/g, "");
      return { path, patch, isBinary: patch.includes("\0") };
    });
  });

/**
 * Commits the verified files, unless the first parent holds them already, and moves the branch there. Its earlier
 * commits stay in its reflog. Undefined if the worktree no longer holds those files.
 */
export async function commitVerified(
  env: ChildEnvironment,
  worktree: Worktree,
  { parents, message }: Readonly<{ parents: readonly string[]; message: string }>,
): Promise<string | undefined> {
  const { path, branch } = worktree;
  const git = gitWith(env);
  const tree = await withVerifiedTree(env, worktree, true, async (_, written) => written);
  if (tree === undefined) return undefined;
  const isCommitted = parents.length === 1 && (await git(path, ["rev-parse", `${parents[0]}^{tree}`])).trim() === tree;
  const commit = isCommitted
    ? String(parents[0])
    : await commitTree(git, path, [tree, ...parents.flatMap((each) => ["-p", each])], message);
  if (commit !== (await resolveCommit(git, path, "HEAD")))
    await git(path, [
      ...withoutHooks,
      "update-ref",
      "--create-reflog",
      "-m",
      "threadcase submit",
      `refs/heads/${branch}`,
      commit,
    ]);
  await git(path, [...withoutHooks, "reset", "--quiet"]);
  return commit;
}

const standInAuthor = ["-c", "user.name=Threadcase", "-c", "user.email=threadcase@noreply.invalid"];

/** The author is whoever git is set up for, and the commit is signed if their commits are. */
async function commitTree(git: Git, folder: string, args: readonly string[], message: string): Promise<string> {
  const author = await git(folder, ["var", "GIT_AUTHOR_IDENT"]).then(
    () => [],
    () => standInAuthor,
  );
  const signs = await git(folder, ["config", "--type=bool", "--default=false", "commit.gpgSign"]);
  return (
    await git(folder, [...author, "commit-tree", ...(signs.trim() === "true" ? ["-S"] : []), ...args], message)
  ).trim();
}
