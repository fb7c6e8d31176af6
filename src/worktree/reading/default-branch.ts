import type { Git } from "../git.ts";
import { resolveCommit } from "../git.ts";
import { withoutHooks } from "../remote.ts";

/** The likeliest first. What `origin` has comes before the checkout's own branches, which may hold work nobody has pushed. */
const candidates = [
  "remotes/origin/HEAD",
  "remotes/origin/main",
  "remotes/origin/master",
  "heads/main",
  "heads/master",
];

/** The default branch as it was last fetched, or else HEAD. Undefined for a repository that is empty or gone. */
export async function defaultBranchOf(git: Git, repo: string): Promise<{ ref: string; commit: string } | undefined> {
  const refs = candidates.map((name) => `refs/${name}`);
  const said = await git(repo, ["for-each-ref", "--format=%(refname) %(objectname) %(symref)", ...refs]).catch(
    () => "",
  );
  const lines = said.split("\n").map((line) => line.split(" "));
  const [name = "HEAD", tip, target] = refs.map((ref) => lines.find(([each]) => each === ref)).find(Boolean) ?? [];
  const commit = tip ?? (await resolveCommit(git, repo, name));
  return commit === undefined ? undefined : { ref: target || name, commit };
}

/** Fetches the default branch and the tags, and removes nothing. Returns false if there is an `origin` and it failed. */
export async function fetchDefaultBranch(git: Git, repo: string): Promise<boolean> {
  if (!(await git(repo, ["remote"]).catch(() => "")).split("\n").includes("origin")) return true;
  const { ref = "" } = (await defaultBranchOf(git, repo)) ?? {};
  const [, branch] = /^refs\/remotes\/origin\/(.+)/.exec(ref) ?? [];
  const quietly = ["--quiet", "--no-prune", "--no-recurse-submodules", "--no-auto-gc", "--no-write-fetch-head"];
  const wanted = branch === undefined ? [] : [`+refs/heads/${branch}:${ref}`];
  return git(repo, [...withoutHooks, "fetch", ...quietly, "--tags", "origin", ...wanted]).then(
    () => true,
    () => false,
  );
}
