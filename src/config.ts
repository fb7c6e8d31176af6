import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import * as z from "zod";
import { fail, systemCode } from "./errors.ts";
import { decodeText } from "./text-file.ts";
import type { Actor } from "./ticket/permissions.ts";
import { type Language, languages } from "./ticket/ticket.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export type Policy = Readonly<{
  operators: readonly string[];
  /** Who may confirm a decision. */
  owners: readonly string[];
  /** Absolute paths. Empty allows none. */
  repositories: readonly string[];
  /** Names of variables that runs get besides the usual ones. */
  environment: readonly string[];
  /** Empty leaves channels unrestricted. */
  channels: readonly string[];
  redact: readonly RegExp[];
  /** What the workspace calls `/ticket`. */
  command: string;
  /** Of the interface in Slack, for people who have not chosen one. Without it, their Slack locale decides. */
  language: Language | undefined;
  /** Between two reads that look for new replies. Zero turns polling off. */
  pollSeconds: number;
}>;

export type Settings = Readonly<{
  home: string;
  policyPath: string;
  policy: Policy;
  /** Where worktrees go: outside the data folder, so that work in one never needs to see it. */
  worktrees: string;
  /** The whole environment of git and of recorded runs. */
  childEnvironment: Environment;
  /** Off unless the policy names one. */
  model: Readonly<{ url: string; name: string; key: string | undefined; timeoutMs: number }> | undefined;
}>;

export type Transport =
  | Readonly<{ kind: "socket"; appToken: string }>
  | Readonly<{ kind: "http"; signingSecret: string; port: number; host: string | undefined }>;

export type SlackSettings = Readonly<{ apiUrl: string; token: string; timeoutMs: number; logLevel: string }>;

/** The only look at the process's environment. Everything else is handed what it needs. */
export const processEnvironment = (): Environment => ({ ...process.env });

const bad = (reason: string): never => fail({ code: "bad_settings", reason });
const setting = (env: Environment, name: string): string | undefined => env[name]?.trim() || undefined;
export const expandHome = (path: string): string => path.replace(/^~(?=$|[/\\])/, homedir());
const homeIn = (env: Environment): string => resolve(expandHome(setting(env, "THREADCASE_HOME") ?? "~/.threadcase"));

/** A policy that is ignored for the case of its name would silently allow every channel. */
function fileIn(folder: string, name: RegExp): string | undefined {
  let found: string[];
  try {
    found = readdirSync(folder).filter((each) => name.test(each));
  } catch {
    return undefined;
  }
  if (found.length > 1) bad(`${folder} holds both ${found.join(" and ")}. Keep one`);
  return found[0] && join(folder, found[0]);
}

function readText(path: string): string | undefined {
  try {
    return decodeText(readFileSync(path)).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  } catch (error) {
    const code = systemCode(error);
    return code === "ENOENT" || code === "ENOTDIR" ? undefined : bad(`${path} cannot be read (${code})`);
  }
}

function parse<Output>(schema: z.ZodType<Output>, value: unknown, where: string): Output {
  const { data, error } = schema.safeParse(value);
  if (error === undefined) return data;
  const issues = error.issues.map(({ path, message }) => `${path.map(String).join(".")} ${message}`.trim());
  return bad(`${where}: ${issues.join("; ")}`);
}

/** A YAML list, or values between commas. */
const listOf = <Item>(item: z.ZodType<Item>) =>
  z.preprocess(
    (value) => (typeof value === "string" ? value.split(",").filter((each) => each.trim()) : (value ?? [])),
    z.array(item),
  );

const slackId = (first: string, what: string) =>
  z
    .string()
    .trim()
    .toUpperCase()
    .regex(new RegExp(`^[${first}][A-Z0-9_]+$`), `should be ${what}`);
const users = listOf(slackId("UW", "a Slack member id such as U012AB3CD (profile, then More, then Copy member ID)"));

const paths = listOf(z.string().trim().transform(expandHome));

const pattern = z.string().transform((source, context) => {
  try {
    const compiled = new RegExp(source, "g");
    if (!compiled.test("")) return compiled;
  } catch {
    // Reported below, without the pattern, which may spell out a secret.
  }
  context.addIssue("should be a regular expression that matches at least one character");
  return z.NEVER;
});

const commandName = z
  .string()
  .trim()
  .toLowerCase()
  .transform((name) => name.replace(/^\/?/, "/"))
  .pipe(z.string().regex(/^\/[a-z0-9_-]{1,31}$/, "should be a slash command such as /ticket"));

const policyFields = {
  command: commandName.default("/ticket"),
  language: z.string().toLowerCase().pipe(z.enum(languages)).optional(),
  poll_seconds: z
    .number()
    .min(0)
    .refine(
      (seconds) => seconds === 0 || seconds >= 2,
      "should be 0, or at least 2 to leave Slack's allowance to people",
    )
    .default(5),
  operators: users,
  owners: users,
  model: z
    .strictObject({
      url: z.url({ protocol: /^https?$/ }),
      name: z.string().min(1),
      timeout_seconds: z.number().positive().max(3600).default(60),
    })
    .optional(),
  repositories: paths,
  environment: listOf(
    z
      .string()
      .trim()
      .regex(/^(?!SLACK_|THREADCASE_)\w+$/i, "should name a variable, and none of Slack's or Threadcase's"),
  ),
  channels: listOf(slackId("CG", "a channel id such as C012AB3CD (at the foot of the channel's details)")),
  redact: z.preprocess((value) => (typeof value === "string" ? [value] : (value ?? [])), z.array(pattern)),
};
const policyFile = z.strictObject(policyFields, `should hold only the keys ${Object.keys(policyFields).join(", ")}`);

/** Why these values could not stand in `policy.yml`, if they could not. */
export const policyProblem = (values: object): string | undefined =>
  policyFile.safeParse(values).error?.issues.map(({ message }) => `It ${message}.`)[0];

/** Reads no credentials. The environment overrides `policy.yml`. */
export async function loadSettings(env: Environment): Promise<Settings> {
  const home = homeIn(env);
  const policyPath = fileIn(home, /^policy\.ya?ml$/i) ?? join(home, "policy.yml");
  const text = readText(policyPath);
  const {
    model,
    poll_seconds: pollSeconds,
    ...file
  } = parse(policyFile, text === undefined ? {} : await parseYaml(text, policyPath), policyPath);
  const override = <Value>(name: string, schema: z.ZodType<Value>): Value | undefined =>
    setting(env, name) === undefined ? undefined : parse(schema, env[name], name);
  const policy: Policy = {
    ...file,
    pollSeconds,
    language: file.language,
    command: override("THREADCASE_COMMAND", commandName) ?? file.command,
    operators: override("THREADCASE_OPERATORS", users) ?? file.operators,
    owners: override("THREADCASE_OWNERS", users) ?? file.owners,
    repositories:
      override("THREADCASE_REPOS", paths)?.map((path) => resolve(path)) ??
      file.repositories.map((path) => resolve(home, path)),
  };
  const passed = Object.entries(env).filter(([name]) => usualVariables.test(name) || policy.environment.includes(name));
  return {
    home,
    policyPath,
    policy,
    model: model && {
      url: model.url,
      name: model.name,
      timeoutMs: model.timeout_seconds * 1000,
      key: setting(env, "THREADCASE_MODEL_KEY"),
    },
    worktrees: resolve(expandHome(setting(env, "THREADCASE_WORKTREES") ?? `${home}-worktrees`)),
    childEnvironment: { ...Object.fromEntries(passed), THREADCASE_AGENT: "run" },
  };
}

// What toolchains need in order to find themselves. Anything else could be a credential.
const usualVariables = new RegExp(
  `^(?:${[
    "PATH|HOME|USER|LOGNAME|SHELL|TERM|LANG|LANGUAGE|LC_\\w+|TZ|TMPDIR|TMP|TEMP|CI|NO_COLOR|SYSTEMROOT|PATHEXT|COMSPEC",
    "XDG_(?:CACHE|CONFIG|DATA)_HOME|(?:JAVA|ANDROID|GRADLE_USER|CARGO|RUSTUP|GEM|VOLTA|PNPM)_HOME|ANDROID_SDK_ROOT",
    "GO(?:PATH|ROOT|CACHE|MODCACHE)|(?:PYENV|RBENV|FLUTTER|DOTNET)_ROOT|NVM_DIR|DEVELOPER_DIR|VIRTUAL_ENV",
    "SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS",
  ].join("|")})$`,
  "i",
);

const lowerCaseKeys = (value: unknown): unknown =>
  typeof value !== "object" || value === null || Array.isArray(value)
    ? value
    : Object.fromEntries(Object.entries(value).map(([key, inner]) => [key.trim().toLowerCase(), lowerCaseKeys(inner)]));

async function parseYaml(text: string, path: string): Promise<unknown> {
  const { parseDocument } = await import("yaml");
  const document = parseDocument(text);
  const [error] = document.errors;
  if (error !== undefined) bad(`${path} is not valid YAML at line ${error.linePos?.[0].line} (${error.code})`);
  return lowerCaseKeys(document.toJS() ?? {});
}

/**
 * Adds `.env` for the commands that talk to Slack. It comes from the data folder and never from the current one,
 * which is often a client's repository. Nothing goes into `process.env`, which child processes would inherit.
 */
export async function withCredentials(env: Environment): Promise<Environment> {
  const { parse: parseEnv } = await import("dotenv");
  const set = (values: Environment): Environment =>
    Object.fromEntries(
      Object.entries(values).flatMap(([name, value]) =>
        value?.trim() ? [[/^(?:slack_|threadcase_|port$)/i.test(name) ? name.toUpperCase() : name, value]] : [],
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

const whereToSet = (env: Environment): string =>
  `Set it in the environment or in ${setting(env, "THREADCASE_ENV_FILE") ?? join(homeIn(env), ".env")} (see docs/slack.md)`;

const wholeNumber = (min: number, max: number) =>
  z.coerce.number("should be a number").int("should be a whole number").min(min).max(max);

export function slackSettings(env: Environment): SlackSettings {
  const token = setting(env, "SLACK_BOT_TOKEN") ?? bad(`SLACK_BOT_TOKEN is not set. ${whereToSet(env)}`);
  if (/^(?:xoxe\.)?xox[pcs]-/.test(token)) {
    bad("SLACK_BOT_TOKEN is a user token, which would post as a person. Use the Bot User OAuth Token (xoxb-…)");
  }
  if (!/^(?:xoxe\.)?xoxb-[!-~]+$/.test(token))
    bad("SLACK_BOT_TOKEN should be the Bot User OAuth Token, which starts with xoxb-");
  const value = <Output>(name: string, schema: z.ZodType<Output>, fallback: string): Output =>
    parse(schema, setting(env, name) ?? fallback, name);
  const levels = ["debug", "info", "warn", "error", "silent"];
  return {
    token,
    apiUrl: value("SLACK_API_URL", z.url({ protocol: /^https?$/ }), "https://slack.com/api/").replace(/\/?$/, "/"),
    timeoutMs: value("THREADCASE_SLACK_TIMEOUT_MS", wholeNumber(1, 600_000), "10000"),
    logLevel: value("THREADCASE_LOG_LEVEL", z.string().toLowerCase().pipe(z.enum(levels)), "info"),
  };
}

export function transportSettings(env: Environment): Transport {
  const appToken = setting(env, "SLACK_APP_TOKEN");
  if (appToken !== undefined) {
    return /^xapp-[!-~]+$/.test(appToken)
      ? { kind: "socket", appToken }
      : bad("SLACK_APP_TOKEN should be an app-level token, which starts with xapp-");
  }
  const signingSecret =
    setting(env, "SLACK_SIGNING_SECRET") ??
    bad(`SLACK_APP_TOKEN (for Socket Mode) or SLACK_SIGNING_SECRET (for HTTP) is needed. ${whereToSet(env)}`);
  const port = parse(wholeNumber(0, 65_535), setting(env, "PORT") ?? "3000", "PORT");
  return { kind: "http", signingSecret, port, host: setting(env, "THREADCASE_HOST") };
}

// Coding agents often run commands in a terminal of their own, and mark it with one of these.
const agentMarkers = [
  ...["THREADCASE_AGENT", "AI_AGENT", "AGENT", "CLAUDECODE", "CLAUDE_CODE_ENTRYPOINT", "CODEX_SANDBOX", "CODEX_CI"],
  ...["CODEX_SANDBOX_NETWORK_DISABLED", "CODEX_THREAD_ID", "CURSOR_AGENT", "GEMINI_CLI", "OPENCODE", "CLINE_ACTIVE"],
];

/** A person at an interactive terminal is the local operator. Anything else is an agent. */
export function cliActor(env: Environment, interactive: boolean): Actor {
  const person = interactive && agentMarkers.every((name) => setting(env, name) === undefined);
  return person ? { role: "operator", door: "cli", id: "local" } : { role: "agent", door: "cli", id: "cli" };
}
