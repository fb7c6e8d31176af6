// What each kind of child process gets to see of an environment.

import { resolve } from "node:path";
import { type Environment, setting } from "./files.ts";
import type { Policy } from "./policy.ts";

const only = (env: Environment, keep: (name: string, value: string) => boolean): Environment =>
  Object.fromEntries(Object.entries(env).filter(([name, value = ""]) => keep(name, value)));

/** What toolchains need in order to find themselves. */
export const toolchainVariables = [
  ...["JAVA_HOME", "ANDROID_HOME", "ANDROID_SDK_ROOT", "GRADLE_USER_HOME", "CARGO_HOME", "RUSTUP_HOME", "GEM_HOME"],
  ...["VOLTA_HOME", "PNPM_HOME", "NVM_DIR", "GOPATH", "GOROOT", "GOCACHE", "GOMODCACHE", "PYENV_ROOT", "RBENV_ROOT"],
  ...[
    "FLUTTER_ROOT",
    "DOTNET_ROOT",
    "DEVELOPER_DIR",
    "VIRTUAL_ENV",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
  ],
  ...["SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "PIP_CERT"],
  ...["NPM_CONFIG_REGISTRY", "COREPACK_NPM_REGISTRY", "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS"],
  ...["UV_DEFAULT_INDEX", "UV_INDEX_URL", "GOPROXY", "PUB_HOSTED_URL"],
];
const systemVariable =
  /^(?:PATH|HOME|USER|LOGNAME|SHELL|TERM|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|TMP|TEMP|CI|NO_COLOR|SYSTEMROOT|PATHEXT|COMSPEC)$/i;

/** Any other variable could be a credential, and so is an address with a password. */
const isUsual = (name: string, value: string): boolean =>
  systemVariable.test(name) || (toolchainVariables.includes(name.toUpperCase()) && !/:\/\/[^/]*@/.test(value));

/** For git and recorded runs: the usual variables, and those that the policy `allows`. */
export const runEnvironment = (env: Environment, allows: readonly string[]): Environment => ({
  ...only(env, (name, value) => isUsual(name, value) || allows.includes(name)),
  THREADCASE_AGENT: "run",
});

export const proxyEnvironment = (env: Environment): Environment =>
  only(env, (name) => /^(?:https?|no)_proxy$/i.test(name));

/** By the program that reads them: its key, and the choice of its provider. */
const providerVariables = {
  claude: /^(?:ANTHROPIC_\w+|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(?:OAUTH_TOKEN|(?:USE|SKIP|CLIENT|MAX|DISABLE)_\w+))$/,
  codex: /^(?:OPENAI_\w+|CODEX_(?:API_KEY|HOME|CA_CERTIFICATE))$/,
};
export type AgentProgram = keyof typeof providerVariables;

/** A cloud's keys are Claude Code's login only where it is told to use that cloud. */
const cloudVariables = {
  CLAUDE_CODE_USE_BEDROCK: /^AWS_/,
  CLAUDE_CODE_USE_VERTEX: /^(?:CLOUD_ML_REGION|VERTEX_REGION_\w+|GOOGLE_APPLICATION_CREDENTIALS|GOOGLE_CLOUD_PROJECT)$/,
};

export function providerEnvironment(env: Environment, program: AgentProgram): Environment {
  const clouds = Object.entries(cloudVariables).filter(([flag]) => program === "claude" && setting(env, flag));
  const patterns = [providerVariables[program], ...clouds.map(([, pattern]) => pattern)];
  return only(env, (name) => patterns.some((pattern) => pattern.test(name)));
}

const signInVariable =
  /^(?:SSH_AUTH_SOCK|GIT_(?:SSH|SSH_COMMAND|ASKPASS|SSL_CAINFO|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)|(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL))|GH_CONFIG_DIR|GNUPGHOME|GPG_TTY|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR|(?:HTTPS?|ALL|NO)_PROXY)$/i;

/** For `git push` and `gh auth token`: what they need to find the person's own keys. It holds no token. */
export const signInEnvironment = (env: Environment): Environment =>
  only(env, (name, value) => isUsual(name, value) || signInVariable.test(name));

// The addresses stay, so that a tool which was pointed at a stand-in does not fall back to the real service.
const standInAddress = /^(?:SLACK|GITHUB)_API_URL$/;

/** For an agent or a model's command, besides its login: what a run gets, and the way to its provider. */
export const agentEnvironment = (env: Environment, allows: readonly string[]): Environment => ({
  ...runEnvironment(env, allows),
  ...proxyEnvironment(env),
  ...only(env, (name) => standInAddress.test(name)),
});

const ourSecret =
  /^(?!SLACK_API_URL$)(?:.*SLACK|THREADCASE_(?:MODEL_KEY|WORKER_TOKEN)$|(?:GH|GITHUB)_(?:ENTERPRISE_)?TOKEN$)/i;
const slackSecret = /\b(?:xox[a-z]|xapp)[-.]|hooks\.slack\.com/;

/** The settings that a second Threadcase process must share with the one that starts it. */
type SharedSettings = Readonly<{ home: string; worktrees: string; policy: Policy }>;

/** For a Threadcase that supervises agents: the environment of whoever starts it, less our own tokens. */
export function supervisorEnvironment(callers: Environment, { home, worktrees, policy }: SharedSettings): Environment {
  const envFile = setting(callers, "THREADCASE_ENV_FILE");
  return {
    ...only(callers, (name, value) => !ourSecret.test(name) && !slackSecret.test(value)),
    THREADCASE_AGENT: "work",
    // It works in another folder, where a relative path would mean something else.
    THREADCASE_HOME: home,
    THREADCASE_WORKTREES: worktrees,
    THREADCASE_REPOS: setting(callers, "THREADCASE_REPOS") && policy.repositories.join(),
    THREADCASE_EVENTS_FILE: policy.eventsFile,
    THREADCASE_ENV_FILE: envFile && resolve(envFile),
  };
}

const policyVariable = /^THREADCASE_(?:REPOS|OPERATORS|OWNERS|COMMAND|TRACE_TEXT)$/;

/**
 * For the queue's `work` and the `notify` command: the environment of whoever started `serve`. Of `.env`,
 * which `served` includes, only the settings that override the policy are passed on.
 */
export const queueEnvironment = (callers: Environment, served: Environment, settings: SharedSettings): Environment =>
  supervisorEnvironment({ ...callers, ...only(served, (name) => policyVariable.test(name)) }, settings);

/** For the process that exports spans. There is none unless the standard variables name an endpoint. */
export function exporterEnvironment(env: Environment): Environment | undefined {
  const isWanted =
    (setting(env, "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") ?? setting(env, "OTEL_EXPORTER_OTLP_ENDPOINT")) !== undefined &&
    setting(env, "OTEL_SDK_DISABLED")?.toLowerCase() !== "true" &&
    setting(env, "OTEL_TRACES_EXPORTER") !== "none";
  return isWanted ? only(env, (name, value) => isUsual(name, value) || name.startsWith("OTEL_")) : undefined;
}
