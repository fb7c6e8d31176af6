import { randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Settings } from "../../config/settings.ts";
import type { GitHubReader } from "../../github/reader.ts";
import { isLoopback } from "../../loopback.ts";
import { shellWords } from "../../render/words.ts";
import { type Git, gitWith } from "../../worktree/git.ts";
import { isUnder, realPath } from "../../worktree/paths.ts";
import type { Context } from "../core/context.ts";

const longestPushMs = 5 * 60_000;

/** Octokit is loaded here, so that other commands do not wait for it. */
export async function readerFor({ credentials, door }: Context, target: string): Promise<GitHubReader> {
  const [{ GitHubReader }, settings] = await Promise.all([import("../../github/reader.ts"), credentials.github()]);
  return new GitHubReader({ ...settings, signal: door.cancelled }, target);
}

/** The bot has nobody to type a passphrase, so ssh fails at once where it would ask for one. */
const withoutPrompt = { SSH_ASKPASS: "false", SSH_ASKPASS_REQUIRE: "force" };

/** `owner/name` of an origin, if it is on the GitHub that the API belongs to. The same name elsewhere may be a stranger's. */
export function nameOnGitHub(origin: string | null | undefined, apis: string): string | undefined {
  const [host, ...path] = origin?.split("/") ?? [];
  // A relay on this machine has no name to go by.
  return path.length === 2 && (host === apis || (host === "github.com" && isLoopback(apis)))
    ? path.join("/")
    : undefined;
}

/** Where a hub keeps the repositories that it has made itself. */
export const clonesIn = ({ home }: Settings): string => join(realPath(home), "clones");

/** Git as the person has set it up to reach `origin`. It gets Threadcase's token only in a hub's own clones. */
export function signedInGit(context: Context): Git {
  const { credentials, call, settings } = context;
  const env = { ...(call.actor.door === "slack" && withoutPrompt), ...credentials.signInEnvironment() };
  const git = gitWith(env, longestPushMs);
  return (folder, args, input) =>
    isUnder(clonesIn(settings), folder)
      ? withToken(context, folder, (flags) => git(folder, [...flags, ...args], input))
      : git(folder, args, input);
}

/** The token is offered only to GitHub's own host, from a file that lasts for the one command. */
async function withToken(
  { credentials }: Context,
  repo: string,
  run: (flags: string[]) => Promise<string>,
): Promise<string> {
  const { apiUrl, host, token } = (await credentials.github().catch(() => undefined)) ?? {};
  // A public repository can be fetched without one.
  if (apiUrl === undefined || token === undefined) return run([]);
  const { protocol, port } = new URL(apiUrl);
  const site = `${host}${port && `:${port}`}`;
  const file = join(repo, ".git", `${randomUUID()}.credentials`);
  await writeFile(file, `${protocol}//x-access-token:${encodeURIComponent(token)}@${site}\n`, { mode: 0o600 });
  // The empty helper puts the machine's own aside, which would otherwise save the token.
  const helpers = ["", `store --file ${shellWords([file])}`];
  const flags = helpers.flatMap((helper) => ["-c", `credential.${protocol}//${site}.helper=${helper}`]);
  return run(flags).finally(() => rm(file, { force: true }));
}
