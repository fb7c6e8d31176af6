import { join } from "node:path";
import * as z from "zod";
import { agentEnvironment, signInEnvironment } from "./environments.ts";
import { bad, type Environment, fileIn, homeIn, parse, readText, setting } from "./files.ts";
import type { GitHubSettings } from "./github.ts";
import { type ProxySettings, proxySettings } from "./proxy.ts";

export type Transport =
  | Readonly<{ kind: "socket"; appToken: string; healthPort?: number | undefined; host: string }>
  | Readonly<{ kind: "http"; signingSecret: string; port: number; host: string }>;

export type SlackSettings = Readonly<{
  apiUrl: string;
  token: string;
  timeoutMs: number;
  logLevel: string;
  proxy: ProxySettings | undefined;
}>;

/** Each is read only by the code that talks to that service, and only when it does. */
export type Credentials = Readonly<{
  /** `borrowed` means that the token came from the data folder, and not from the caller's own environment. */
  slack(): Promise<SlackSettings & Readonly<{ borrowed: boolean }>>;
  github(): Promise<GitHubSettings>;
  /** Where the repositories are, such as `github.com`. It needs no token. */
  githubHost(): Promise<string>;
  /** For git when it commits and pushes as the person. */
  signInEnvironment(): Environment;
  modelKey(): Promise<string | undefined>;
  /** For a model that is a command: an agent's environment, and the words that choose a preset's provider. */
  modelLogin(command: string, allows: readonly string[]): Promise<Readonly<{ env: Environment; words: string[] }>>;
}>;

export const credentialsIn = (env: Environment): Credentials => ({
  slack: async () => ({
    ...slackSettings(await withCredentials(env)),
    borrowed: setting(env, "SLACK_BOT_TOKEN") === undefined,
  }),
  async github() {
    const [{ githubSettings }, all] = await Promise.all([import("./github.ts"), withCredentials(env)]);
    return githubSettings(all, whereToSet(all, "github"));
  },
  githubHost: async () => (await import("./github.ts")).githubAddress(await withCredentials(env)).host,
  signInEnvironment: () => signInEnvironment(env),
  modelKey: async () => setting(await withCredentials(env), "THREADCASE_MODEL_KEY"),
  async modelLogin(command, allows) {
    const { keysFor, providerWords } = await import("./agents/logins.ts");
    return {
      env: { ...agentEnvironment(env, allows), ...keysFor(command, env), THREADCASE_AGENT: "model" },
      words: providerWords(command, env),
    };
  },
});

/**
 * Adds `.env` for the commands that talk to Slack or GitHub. It comes from the data folder and never from the current one,
 * which is often a client's repository. Nothing goes into `process.env`, which child processes would inherit.
 */
export async function withCredentials(env: Environment): Promise<Environment> {
  const { parse: parseEnv } = await import("dotenv");
  const set = (values: Environment): Environment =>
    Object.fromEntries(
      Object.entries(values).flatMap(([name, value]) =>
        value?.trim()
          ? [[/^(?:slack_|github_|threadcase_|redis_url$|port$)/i.test(name) ? name.toUpperCase() : name, value]]
          : [],
      ),
    );
  const named = setting(env, "THREADCASE_ENV_FILE");
  const fromNamed =
    named === undefined ? {} : parseEnv(readText(named) ?? bad(`THREADCASE_ENV_FILE: ${named} does not exist`));
  const given = { ...set(fromNamed), ...set(env) };
  const home = homeIn(given);
  return {
    ...set(parseEnv(readText(fileIn(home, /^\.env$/i) ?? join(home, ".env")) ?? "")),
    ...given,
    THREADCASE_HOME: home,
  };
}

export const hasSlackCredentials = (env: Environment): boolean =>
  ["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "SLACK_SIGNING_SECRET"].some((name) => setting(env, name) !== undefined);

export const whereToSet = (env: Environment, page = "slack"): string =>
  `Set it in the environment or in ${setting(env, "THREADCASE_ENV_FILE") ?? join(homeIn(env), ".env")} (see docs/${page}.md)`;

const wholeNumber = (min: number, max: number) =>
  z.coerce.number("should be a number").int("should be a whole number").min(min).max(max);

function refuseRotating(name: string, token: string): void {
  if (!/^xoxe[.-]/.test(token)) return;
  bad(
    `${name} comes from token rotation: it expires within 12 hours, and Threadcase does not refresh it. ` +
      "Use the tokens of an app without rotation, such as one that `threadcase init` creates",
  );
}

export function slackSettings(env: Environment): SlackSettings {
  const token = setting(env, "SLACK_BOT_TOKEN") ?? bad(`SLACK_BOT_TOKEN is not set. ${whereToSet(env)}`);
  if (/^(?:xoxe\.)?xox[pcs]-/.test(token)) {
    bad("SLACK_BOT_TOKEN is a user token, which would post as a person. Use the Bot User OAuth Token (xoxb-…)");
  }
  refuseRotating("SLACK_BOT_TOKEN", token);
  if (!/^xoxb-[!-~]+$/.test(token)) bad("SLACK_BOT_TOKEN should be the Bot User OAuth Token, which starts with xoxb-");
  const value = <Output>(name: string, schema: z.ZodType<Output>, fallback: string): Output =>
    parse(schema, setting(env, name) ?? fallback, name);
  const levels = ["debug", "info", "warn", "error", "silent"];
  return {
    token,
    apiUrl: value("SLACK_API_URL", z.url({ protocol: /^https?$/ }), "https://slack.com/api/").replace(/\/?$/, "/"),
    timeoutMs: value("THREADCASE_SLACK_TIMEOUT_MS", wholeNumber(1, 600_000), "10000"),
    logLevel: value("THREADCASE_LOG_LEVEL", z.string().toLowerCase().pipe(z.enum(levels)), "info"),
    proxy: proxySettings(env),
  };
}

export function transportSettings(env: Environment): Transport {
  const [appToken, given, host = "127.0.0.1"] = ["SLACK_APP_TOKEN", "PORT", "THREADCASE_HOST"].map((name) =>
    setting(env, name),
  );
  const port = given === undefined ? undefined : parse(wholeNumber(0, 65_535), given, "PORT");
  if (appToken !== undefined) {
    refuseRotating("SLACK_APP_TOKEN", appToken);
    return /^xapp-[!-~]+$/.test(appToken)
      ? { kind: "socket", appToken, healthPort: port, host }
      : bad("SLACK_APP_TOKEN should be an app-level token, which starts with xapp-");
  }
  const signingSecret =
    setting(env, "SLACK_SIGNING_SECRET") ??
    bad(`SLACK_APP_TOKEN (for Socket Mode) or SLACK_SIGNING_SECRET (for HTTP) is needed. ${whereToSet(env)}`);
  return { kind: "http", signingSecret, port: port ?? 3000, host };
}
