// A pull request gets one commit that holds exactly the verified files. The branch's own commits are not pushed: their
// messages, and any secret that one added and the next removed, would reach GitHub without being in the preview.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fail } from "../../errors.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import { type ChildEnvironment, type Git, gitWith, resolveCommit } from "../git.ts";
import { differing, filesAt, hashOf, takeSnapshot, treeFiles } from "../snapshot.ts";
import { isAncestor, mergeBaseWith } from "./base.ts";
import { withoutHooks } from "./remote.ts";
import { requirePublished } from "./submodules.ts";

const unusable = ({ path }: Worktree, reason: string): never => fail({ code: "bad_repository", path, reason });

/** Where the branch meets this tip of its base. */
export async function forkOf(git: Git, worktree: Worktree, baseTip: string): Promise<string> {
  const { path, branch } = worktree;
  if ((await git(path, ["symbolic-ref", "--quiet", "HEAD"]).catch(() => "")).trim() !== `refs/heads/${branch}`)
    unusable(worktree, `it is not on its branch. Run \`git switch ${branch}\` there`);
  return (await mergeBaseWith(git, path, [baseTip])) ?? unusable(worktree, "it shares no history with the base branch");
}

/** `pushed` is the tip of `branch` on `origin`. If that `isOurs`, nothing in it is lost, even after a rebase. */
type Pushed = Readonly<{ branch: string; pushed: string | undefined; isOurs: boolean }>;

/** The parents of the commit to push. */
export async function parentsFor(git: Git, worktree: Worktree, fork: string, remote: Pushed): Promise<string[]> {
  const { branch, pushed, isOurs } = remote;
  if (pushed === undefined) return [fork];
  if (!isOurs && !(await isAncestor(git, worktree.path, pushed, "HEAD")))
    unusable(
      worktree,
      `origin's ${branch} has commits that it lacks, and Threadcase never forces a push. ` +
        `Run \`git pull --no-rebase origin ${branch}\` there, and verify again`,
    );
  // If the base was merged in since the last push, the commit says so too.
  return (await isAncestor(git, worktree.path, fork, pushed)) ? [pushed] : [pushed, fork];
}

/** How many commits the base has gained since the branch met it. */
export const commitsSince = async (git: Git, { path }: Worktree, fork: string, baseTip: string): Promise<number> =>
  Number(await git(path, ["rev-list", "--count", "--no-merges", `${fork}..${baseTip}`]));

/** Who has signed off the branch's commits since it left `base`, and the committer if git is set to sign off. */
export async function signOffsOn(git: Git, { path, base }: Worktree, fork: string): Promise<string[]> {
  const format = "--format=%(trailers:key=Signed-off-by,valueonly,unfold)";
  const given = await git(path, ["log", "--reverse", "--no-show-signature", format, "HEAD", "--not", base, fork]);
  const signs = await git(path, ["config", "--type=bool", "--default=false", "format.signOff"]);
  const own = signs.trim() === "true" ? await git(path, ["var", "GIT_COMMITTER_IDENT"]).catch(() => "") : "";
  return [...new Set(`${given}\n${own}`.match(/^[^<>\n]{1,100} <[^<>\s]{1,100}>/gm))].slice(0, 5);
}

const templateName = /^(?:\.github\/|docs\/)?pull_request_template(?:\.md|\.txt)?$/i;
const longestTemplate = 20_000;

/** The pull request template at this commit, or "". */
export async function templateAt(git: Git, folder: string, commit: string): Promise<string> {
  const names = await git(folder, ["ls-tree", "--name-only", commit, "--", ".github/", "./", "docs/"]);
  const name = names.split("\n").find((each) => templateName.test(each));
  return name === undefined
    ? ""
    : (await git(folder, ["cat-file", "blob", `${commit}:${name}`])).slice(0, longestTemplate);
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
export async function withVerifiedTree<Result>(
  env: ChildEnvironment,
  worktree: Worktree,
  keep: boolean,
  use: (git: Git, tree: string, scratch: string) => Promise<Result>,
): Promise<Result | undefined> {
  const { path } = worktree;
  const usual = gitWith(env);
  const files = treeFiles(await takeSnapshot(usual, path), worktree);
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
    return await use(git, (await git(path, [...withoutHooks, "write-tree"])).trim(), scratch);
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
    await requirePublished(git, worktree, from, tree, gitWith(env));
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
