// What each kind of child process gets to see of an environment.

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
  ...["SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"],
];
const systemVariable =
  /^(?:PATH|HOME|USER|LOGNAME|SHELL|TERM|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|TMP|TEMP|CI|NO_COLOR|SYSTEMROOT|PATHEXT|COMSPEC)$/i;

/** Any other variable could be a credential. */
const isUsual = (name: string): boolean => systemVariable.test(name) || toolchainVariables.includes(name.toUpperCase());

/** For git and recorded runs: the usual variables, and those that the policy `allows`. */
export const runEnvironment = (env: Environment, allows: readonly string[]): Environment => ({
  ...only(env, (name) => isUsual(name) || allows.includes(name)),
  THREADCASE_AGENT: "run",
});

const signInVariable =
  /^(?:SSH_AUTH_SOCK|GIT_(?:SSH|SSH_COMMAND|ASKPASS|SSL_CAINFO|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)|(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL))|GH_CONFIG_DIR|GNUPGHOME|GPG_TTY|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR|(?:HTTPS?|ALL|NO)_PROXY)$/i;

/** For `git push` and `gh auth token`: what they need to find the person's own keys. It holds no token. */
export const signInEnvironment = (env: Environment): Environment =>
  only(env, (name) => isUsual(name) || signInVariable.test(name));

// The address stays, so that a tool which was pointed at a stand-in does not fall back to the real Slack.
const withheldNames =
  /^(?!SLACK_API_URL$)(?:.*SLACK|THREADCASE_(?:ENV_FILE|MODEL_KEY)$|(?:GH|GITHUB)_(?:ENTERPRISE_)?TOKEN$)/i;
const slackSecret = /\b(?:xox[a-z]|xapp)[-.]|hooks\.slack\.com/;

/** The settings that an agent must share with whoever starts it. */
type SharedSettings = Readonly<{ home: string; worktrees: string; policy: Policy }>;

/** For a coding agent: the environment of whoever starts it, which holds the agent's own keys, less ours. */
export const agentEnvironment = (callers: Environment, { home, worktrees, policy }: SharedSettings): Environment => ({
  ...only(callers, (name, value) => !withheldNames.test(name) && !slackSecret.test(value)),
  THREADCASE_AGENT: "work",
  // The agent works in another folder, where a relative path would mean something else.
  THREADCASE_HOME: home,
  THREADCASE_WORKTREES: worktrees,
  THREADCASE_REPOS: setting(callers, "THREADCASE_REPOS") && policy.repositories.join(),
  THREADCASE_EVENTS_FILE: policy.eventsFile,
});

const withheldFromModel = /SLACK|^(?:THREADCASE|GITHUB|GH|OTEL)_/i;

/** For a model that is a command: the user's environment, which holds that command's own keys, less all that is ours. */
export const modelEnvironment = (env: Environment): Environment => ({
  ...only(env, (name, value) => !withheldFromModel.test(name) && !slackSecret.test(value)),
  THREADCASE_AGENT: "model",
});

const policyVariable = /^THREADCASE_(?:REPOS|OPERATORS|OWNERS|COMMAND|TRACE_TEXT)$/;

/**
 * For the queue's `work` and the `notify` command: what an agent would get from whoever started `serve`. Of `.env`,
 * which `served` includes, only the settings that override the policy are passed on.
 */
export const queueEnvironment = (callers: Environment, served: Environment, settings: SharedSettings): Environment =>
  agentEnvironment({ ...callers, ...only(served, (name) => policyVariable.test(name)) }, settings);

/** For the process that exports spans. There is none unless the standard variables name an endpoint. */
export function exporterEnvironment(env: Environment): Environment | undefined {
  const isWanted =
    (setting(env, "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") ?? setting(env, "OTEL_EXPORTER_OTLP_ENDPOINT")) !== undefined &&
    setting(env, "OTEL_SDK_DISABLED")?.toLowerCase() !== "true" &&
    setting(env, "OTEL_TRACES_EXPORTER") !== "none";
  return isWanted ? only(env, (name) => isUsual(name) || name.startsWith("OTEL_")) : undefined;
}
