import { join, resolve } from "node:path";
import type { Actor } from "../ticket/types/actor.ts";
import { proxyEnvironment, runEnvironment } from "./environments.ts";
import { type Environment, expandHome, fileIn, homeIn, setting } from "./files.ts";
import { loadPolicy, type Policy } from "./policy.ts";

/** Where things are and what is allowed. It holds no credentials, so any code may be handed it. */
export type Settings = Readonly<{
  home: string;
  policyPath: string;
  policy: Policy;
  /** Where worktrees go: outside the data folder, so that work in one never needs to see it. */
  worktrees: string;
  /** Where backups go unless another place is named. */
  backups: string;
  /** The whole environment of git and of recorded runs. */
  childEnvironment: Environment;
  /** This machine's proxy variables. */
  proxy: Environment;
  /** Files and folders that are closed to every agent and run, wherever they lie. */
  hidden: readonly string[];
  /** The user asked for the prose of events in spans and in the events file. */
  traceText: boolean;
}>;

/** The environment overrides `policy.yml`. */
export async function loadSettings(env: Environment): Promise<Settings> {
  const home = homeIn(env);
  const policyPath = fileIn(home, /^policy\.ya?ml$/i) ?? join(home, "policy.yml");
  const policy = await loadPolicy(env, home, policyPath);
  const worktrees = resolve(expandHome(setting(env, "THREADCASE_WORKTREES") ?? `${home}-worktrees`));
  const backups = `${home}-backups`;
  const envFile = setting(env, "THREADCASE_ENV_FILE");
  return {
    home,
    policyPath,
    policy,
    worktrees,
    backups,
    childEnvironment: runEnvironment(env, policy.environment),
    hidden: [
      ...[home, backups, policy.eventsFile, envFile && resolve(envFile)].filter((path) => path !== undefined),
      ...policy.run.hidden,
    ],
    proxy: proxyEnvironment(env),
    traceText: /^(?:1|true)$/i.test(setting(env, "THREADCASE_TRACE_TEXT") ?? ""),
  };
}

// Coding agents often run commands in a terminal of their own, and mark it with one of these.
// `CLAUDECODE` is not among them, since Claude Code's IDE extensions also set it in the terminal where a person types.
const agentMarkers = [
  ...["THREADCASE_AGENT", "AI_AGENT", "AGENT", "CLAUDE_CODE_CHILD_SESSION", "CLAUDE_CODE_ENTRYPOINT"],
  ...["CODEX_SANDBOX", "CODEX_CI", "CODEX_SANDBOX_NETWORK_DISABLED", "CODEX_THREAD_ID"],
  ...["CURSOR_AGENT", "GEMINI_CLI", "OPENCODE", "CLINE_ACTIVE"],
];

/** A person at an interactive terminal is the local operator. Anything else is an agent. */
export function cliActor(env: Environment, interactive: boolean): Actor {
  const person = interactive && agentMarkers.every((name) => setting(env, name) === undefined);
  return person ? { role: "operator", door: "cli", id: "local" } : { role: "agent", door: "cli", id: "cli" };
}
