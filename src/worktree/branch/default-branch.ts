import type { Git } from "../git.ts";
import { resolveCommit } from "../git.ts";
import { withoutHooks } from "./remote.ts";

/** The likeliest first. What a remote has comes before the checkout's own branches, which may hold work nobody has pushed. */
const candidatesOn = (remote: string): string[] =>
  [...["HEAD", "main", "master"].map((name) => `remotes/${remote}/${name}`), "heads/main", "heads/master"].map(
    (name) => `refs/${name}`,
  );

export type Branch = Readonly<{ ref: string; commit: string }>;

/** The default branch as it was last fetched, or else HEAD. Undefined for a repository that is empty or gone. */
export async function defaultBranchOf(git: Git, repo: string, remote = "origin"): Promise<Branch | undefined> {
  const refs = candidatesOn(remote);
  const said = await git(repo, ["for-each-ref", "--format=%(refname) %(objectname) %(symref)", ...refs]).catch(
    () => "",
  );
  const lines = said.split("\n").map((line) => line.split(" "));
  const [name = "HEAD", tip, target] = refs.map((ref) => lines.find(([each]) => each === ref)).find(Boolean) ?? [];
  const commit = tip ?? (await resolveCommit(git, repo, name));
  return commit === undefined ? undefined : { ref: target || name, commit };
}

/** Fetches the default branch and the tags, and removes nothing. Returns false if there is such a remote and it failed. */
export async function fetchDefaultBranch(git: Git, repo: string, remote = "origin"): Promise<boolean> {
  if (!(await git(repo, ["remote"]).catch(() => "")).split("\n").includes(remote)) return true;
  const { ref = "" } = (await defaultBranchOf(git, repo, remote)) ?? {};
  const [prefix, head] = [`refs/remotes/${remote}/`, `refs/remotes/${remote}/HEAD`];
  // Only a clone is told which branch is the default. For a remote that was added later, `main` is a guess.
  const isKnown = ref.startsWith(prefix) && (await resolveCommit(git, repo, head)) !== undefined;
  const quietly = ["--quiet", "--no-prune", "--no-recurse-submodules", "--no-auto-gc", "--no-write-fetch-head"];
  const wanted = isKnown ? [`+refs/heads/${ref.slice(prefix.length)}:${ref}`] : [];
  const said = await git(repo, [...withoutHooks, "fetch", ...quietly, "--tags", remote, ...wanted]).catch(() => null);
  if (said === null) return false;
  if (!isKnown) await git(repo, [...withoutHooks, "remote", "set-head", remote, "--auto"]).catch(() => undefined);
  return true;
}
