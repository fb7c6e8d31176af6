import type { GitHubReader } from "../../github/reader.ts";
import { type Git, gitWith } from "../../worktree/git.ts";
import type { Context } from "../core/context.ts";

const longestPushMs = 5 * 60_000;

/** Octokit is loaded here, so that other commands do not wait for it. */
export async function readerFor({ credentials, door }: Context, target: string): Promise<GitHubReader> {
  const [{ GitHubReader }, settings] = await Promise.all([import("../../github/reader.ts"), credentials.github()]);
  return new GitHubReader({ ...settings, signal: door.cancelled }, target);
}

/** The bot has nobody to type a passphrase, so ssh fails at once where it would ask for one. */
const withoutPrompt = { SSH_ASKPASS: "false", SSH_ASKPASS_REQUIRE: "force" };

/** Git as the person has set it up to reach `origin`. It never gets Threadcase's token. */
export const signedInGit = ({ credentials, call }: Context): Git =>
  gitWith({ ...(call.actor.door === "slack" && withoutPrompt), ...credentials.signInEnvironment() }, longestPushMs);
