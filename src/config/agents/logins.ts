// What Claude Code and Codex keep of the operator's own set-up: the login and the provider, and nothing personal.

import { homedir } from "node:os";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import * as z from "zod";
import { type AgentProgram, providerEnvironment } from "../environments.ts";
import { bad, type Environment, readText, setting } from "../files.ts";

export type Login = Readonly<{
  /** The program's own folder, such as `~/.claude`. */
  folder: string;
  variables: Environment;
  /** Its settings, cut down to those that choose the provider and the model. */
  settings: Readonly<Record<string, unknown>>;
  /** The addresses of its provider. */
  addresses: readonly string[];
  /** The file with its tokens, which it rewrites when they expire. */
  tokenFile: string;
  /** Other files that its login needs. */
  files: readonly string[];
}>;

const table = z.record(z.string(), z.unknown());
const texts = z.record(z.string(), z.coerce.string());

function settingsIn(path: string, parse: (text: string) => unknown, keys: RegExp): Record<string, unknown> {
  const text = readText(path)?.trim();
  try {
    return Object.fromEntries(Object.entries(text ? table.parse(parse(text)) : {}).filter(([key]) => keys.test(key)));
  } catch {
    // Going on without it could send the thread to a personal account, and not to the provider that it names.
    return bad(`${path} is not valid, so the agent's provider is unknown. Mend it first`);
  }
}

const addressesIn = (variables: Environment): string[] =>
  Object.entries(variables).flatMap(([name, value]) => (name.endsWith("_URL") && value) || []);

const userHome = ({ HOME }: Environment): string => HOME ?? homedir();

function claudeLogin(env: Environment): Login {
  const home = userHome(env);
  const folder = setting(env, "CLAUDE_CONFIG_DIR") ?? join(home, ".claude");
  const { env: own, ...settings } = settingsIn(
    join(folder, "settings.json"),
    JSON.parse,
    /^(?:env|model|apiKeyHelper)$/,
  );
  const variables = providerEnvironment({ ...env, ...texts.catch({}).parse(own) }, "claude");
  const { AWS_REGION: aws = "us-east-1", CLOUD_ML_REGION: gcp = "global" } = variables;
  const [isBedrock, isVertex] = ["BEDROCK", "VERTEX"].map((cloud) => setting(variables, `CLAUDE_CODE_USE_${cloud}`));
  const hosts = [
    ...["api.anthropic.com", "platform.claude.com", "console.anthropic.com"],
    ...(isBedrock
      ? ["bedrock-runtime", "bedrock", "sts", "portal.sso", "oidc"].map((name) => `${name}.${aws}.amazonaws.com`)
      : []),
    ...(isVertex ? [`${gcp}-aiplatform`, "aiplatform", "oauth2"].map((name) => `${name}.googleapis.com`) : []),
    ...(variables.ANTHROPIC_FOUNDRY_RESOURCE ? [`${variables.ANTHROPIC_FOUNDRY_RESOURCE}.services.ai.azure.com`] : []),
  ];
  const googleLogin =
    variables.GOOGLE_APPLICATION_CREDENTIALS ?? join(home, ".config/gcloud/application_default_credentials.json");
  return {
    folder,
    variables,
    settings,
    addresses: [...hosts.map((host) => `https://${host}`), ...addressesIn(variables)],
    tokenFile: join(folder, ".credentials.json"),
    files: [
      join(home, "Library/Keychains"),
      ...(isBedrock ? [join(home, ".aws")] : []),
      ...(isVertex ? [googleLogin] : []),
    ],
  };
}

/** The part of `~/.claude.json` that says who is signed in. The rest is history and the operator's own MCP servers. */
export const claudeAccount = (env: Environment): object =>
  settingsIn(
    join(setting(env, "CLAUDE_CONFIG_DIR") ?? userHome(env), ".claude.json"),
    JSON.parse,
    /^(?:oauthAccount|primaryApiKey|customApiKeyResponses|hasCompletedOnboarding)$/,
  );

const codexKeys =
  /^(?:model(?:_(?!instructions|catalog)\w+)?|\w+_base_url|oss_provider|forced_\w+|cli_auth_credentials_store)$/;
const providers = z.record(
  z.string(),
  z.object({ base_url: z.string().optional(), env_key: z.string().optional(), env_http_headers: texts.default({}) }),
);

/** A `profile` is a second file, laid over the first. */
function codexLogin(env: Environment, profile: string | undefined): Login {
  const folder = setting(env, "CODEX_HOME") ?? join(userHome(env), ".codex");
  const names = ["config.toml", ...(profile === undefined ? [] : [`${profile}.config.toml`])];
  const settings: Record<string, unknown> = Object.assign(
    {},
    ...names.map((name) => settingsIn(join(folder, name), parseToml, codexKeys)),
  );
  const provider = providers.catch({}).parse(settings.model_providers)[String(settings.model_provider)];
  const keys = [provider?.env_key ?? [], ...Object.values(provider?.env_http_headers ?? {})].flat();
  const variables = {
    ...providerEnvironment(env, "codex"),
    ...Object.fromEntries(keys.map((name) => [name, env[name]])),
  };
  const named = [provider?.base_url, settings.openai_base_url, settings.chatgpt_base_url].filter(
    (each) => typeof each === "string",
  );
  return {
    folder,
    variables,
    settings,
    addresses: [
      "https://api.openai.com",
      "https://auth.openai.com",
      "https://chatgpt.com",
      ...named,
      ...addressesIn(variables),
    ],
    tokenFile: join(folder, "auth.json"),
    files: [],
  };
}

export const codexProfileIn = (command: string): string | undefined =>
  /\s(?:-p|--profile)[\s=]+['"]?([\w.-]+)/.exec(command)?.[1];

export const loginOf = (program: AgentProgram, env: Environment, command: string): Login =>
  program === "claude" ? claudeLogin(env) : codexLogin(env, codexProfileIn(command));

/** The programs that a command, or a script's text, starts. */
export const programsIn = (text: string): AgentProgram[] =>
  (["claude", "codex"] as const).filter((name) => new RegExp(`(?:^|[\\s;&|("']|bin/)${name}(?![\\w./-])`).test(text));

export const presetIn = (command: string): AgentProgram | undefined =>
  (["claude", "codex"] as const).find((name) => command.trim().split(/\s/)[0] === name);

/** A preset gets the key of its own provider. A command of the user's own may use either. */
export function keysFor(command: string, env: Environment): Environment {
  const preset = presetIn(command);
  return preset
    ? loginOf(preset, env, command).variables
    : { ...providerEnvironment(env, "claude"), ...providerEnvironment(env, "codex") };
}

/** The model presets ignore the operator's settings. These words give a preset back the provider that those name. */
export function providerWords(command: string, env: Environment): string[] {
  const preset = presetIn(command);
  const { settings = {} } = preset === undefined ? {} : loginOf(preset, env, command);
  if (preset === "claude") return settings.apiKeyHelper ? ["--settings", JSON.stringify(settings)] : [];
  const name = String(settings.model_provider);
  const own = table.catch({}).parse(table.catch({}).parse(settings.model_providers)[name]);
  // Other users can read a command line, so a key that is written into the settings is left out.
  const fields = [
    ...Object.entries(settings).filter(([key]) => /^model(?:_provider)?$|_base_url$/.test(key)),
    ...Object.entries(own).flatMap(([key, value]) =>
      /token|^http_headers/.test(key) ? [] : leavesOf(`model_providers.${name}.${key}`, value),
    ),
  ];
  return fields.flatMap(([key, value]) => ["-c", `${key}=${JSON.stringify(value)}`]);
}

function leavesOf(key: string, value: unknown): [string, unknown][] {
  const { data } = table.safeParse(value);
  return data === undefined
    ? [[key, value]]
    : Object.entries(data).flatMap(([inner, each]) => leavesOf(`${key}.${inner}`, each));
}
