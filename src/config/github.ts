import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as z from "zod";
import { signInEnvironment } from "./environments.ts";
import { bad, type Environment, parse, setting } from "./files.ts";
import { type ProxySettings, proxySettings } from "./proxy.ts";

export type GitHubSettings = Readonly<{
  apiUrl: string;
  /** Where the repositories are, such as `github.com`. */
  host: string;
  token: string;
  timeoutMs: number;
  proxy: ProxySettings | undefined;
}>;

const timeout = z.coerce.number("should be a number").int().min(1).max(600_000);

export function githubAddress(env: Environment): Pick<GitHubSettings, "apiUrl" | "host"> {
  const address = setting(env, "GITHUB_API_URL") ?? "https://api.github.com";
  const apiUrl = parse(z.url({ protocol: /^https?$/ }), address, "GITHUB_API_URL").replace(/\/+$/, "");
  const host = new URL(apiUrl).hostname.replace(/^api\./, "");
  return { apiUrl, host };
}

/** `whereToSet` tells the reader where a missing token would go. */
export async function githubSettings(env: Environment, whereToSet: string): Promise<GitHubSettings> {
  const { apiUrl, host } = githubAddress(env);
  const token =
    setting(env, "GITHUB_TOKEN") ??
    (await tokenFromGh(env, host)) ??
    bad(
      `GITHUB_TOKEN is not set, and \`gh\` is not signed in to ${host}. Run \`gh auth login\`, or use a token. ${whereToSet}`,
    );
  if (!/^[!-~]+$/.test(token)) bad("GITHUB_TOKEN should be the token alone, with no spaces");
  const timeoutMs = parse(
    timeout,
    setting(env, "THREADCASE_GITHUB_TIMEOUT_MS") ?? "20000",
    "THREADCASE_GITHUB_TIMEOUT_MS",
  );
  return { apiUrl, host, token, timeoutMs, proxy: proxySettings(env) };
}

/** Asks for this host's token by name, so that one for github.com is never sent to another address. */
const tokenFromGh = (env: Environment, host: string): Promise<string | undefined> =>
  promisify(execFile)("gh", ["auth", "token", "--hostname", host], {
    env: signInEnvironment(env),
    timeout: 10_000,
  }).then(
    ({ stdout }) => stdout.trim() || undefined,
    () => undefined,
  );
