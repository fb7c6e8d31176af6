import { fail } from "../../errors.ts";
import { type ChildEnvironment, type Git, resolveCommit } from "../git.ts";
import { system } from "../system.ts";

const address = /^(?:(\w+):\/\/)?(?:[^/]*@)?(\w[\w.-]*)(?::\d+\/|[:/])\/?([\w./-]+?)(?:\.git)?\/?$/;

/** A remote's address as it is set, and as git rewrites it. */
async function addressesOf(git: Git, repo: string, remote: string): Promise<RegExpExecArray[]> {
  const ask = (...args: string[]): Promise<string> => git(repo, args).catch(() => "");
  const urls = await Promise.all([ask("config", "--get", `remote.${remote}.url`), ask("remote", "get-url", remote)]);
  // A path on this machine has no colon.
  return urls.flatMap((url) => (url.includes(":") ? [address.exec(url.trim())] : [])).filter((found) => found !== null);
}

/** `host/owner/name` of `origin`, without the credentials that its address may hold. An SSH alias gives its real host. */
export async function originOf(env: ChildEnvironment, git: Git, repo: string): Promise<string | undefined> {
  const addresses = await addressesOf(git, repo, "origin");
  const [, scheme = "ssh", host, path] = addresses.find(([, , host]) => host?.includes(".")) ?? addresses[0] ?? [];
  if (host === undefined) return undefined;
  const settings =
    scheme === "ssh" && host !== "github.com" ? await system(env, "ssh", "-G", host).catch(() => "") : "";
  return `${(/^hostname (\S+)$/m.exec(settings)?.[1] ?? host).replace(/^ssh\.(?=github\.com$)/, "")}/${path}`;
}

/** The remote whose address ends in this `owner/name`, `origin` first. */
export async function remoteFor(git: Git, repo: string, target: string): Promise<string | undefined> {
  const remotes = (await git(repo, ["remote"]).catch(() => "")).split("\n").filter(Boolean);
  for (const remote of remotes.sort((a, b) => Number(b === "origin") - Number(a === "origin"))) {
    const addresses = await addressesOf(git, repo, remote);
    if (addresses.some(([, , , path]) => path?.toLowerCase() === target.toLowerCase())) return remote;
  }
  return undefined;
}

/** Where git can read the repository of which `origin` is a fork: by its remote, or else beside `origin` on its host. */
export async function upstreamOf(git: Git, repo: string, target: string): Promise<string> {
  const [url = "", , , path = ""] = (await addressesOf(git, repo, "origin"))[0] ?? [];
  const at = url.lastIndexOf(path);
  return (await remoteFor(git, repo, target)) ?? `${url.slice(0, at)}${target}${url.slice(at + path.length)}`;
}

/** Where a push really goes, once git has applied its settings. Credentials are left out. */
export async function pushAddress(git: Git, repo: string): Promise<string> {
  const urls = await git(repo, ["remote", "get-url", "--push", "--all", "origin"]).catch(() =>
    fail({
      code: "bad_repository",
      path: repo,
      reason: "it has no remote named origin. Add one with `git remote add`",
    }),
  );
  return urls
    .trim()
    .replace(/\/\/[^/\n]*@/g, "//")
    .replaceAll("\n", ", ");
}

// An agent can write hooks, and here they would run with the person's keys.
export const withoutHooks = ["-c", "core.hooksPath=/dev/null"];

/** The commit at which the remote has this branch now, if it has it. That commit is fetched if need be. */
export async function remoteTip(
  git: Git,
  repo: string,
  branch: string,
  remote = "origin",
): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  const lines = (await git(repo, ["ls-remote", remote, ref])).split("\n");
  const tip = lines.map((line) => line.split("\t")).find(([, name]) => name === ref)?.[0];
  if (tip !== undefined && (await resolveCommit(git, repo, tip)) === undefined)
    await git(repo, [...withoutHooks, "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", remote, ref]);
  return tip;
}

/** Pushes one commit to one branch: no force, no tags and no submodules, whatever git's settings say. */
export async function pushBranch(git: Git, repo: string, branch: string, commit: string): Promise<void> {
  const alone = ["--no-follow-tags", "--no-recurse-submodules"];
  const settings = [...withoutHooks, "-c", "remote.origin.mirror=false"];
  await git(repo, [...settings, "push", "--quiet", ...alone, "origin", `${commit}:refs/heads/${branch}`]);
}
