// Gives an agent its login and its provider, and none of the operator's rules, hooks, connectors or memory.

import { existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { stringify as toToml } from "smol-toml";
import {
  claudeAccount,
  codexProfileIn,
  keysFor,
  type Login,
  loginOf,
  presetIn,
  programsIn,
} from "../config/agents/logins.ts";
import type { Environment } from "../config/files.ts";
import type { OpenDoor } from "../door/door.ts";
import { hostsIn } from "../worktree/wall/hosts.ts";
import { namedFiles } from "../worktree/wall/named-files.ts";
import type { Needs } from "../worktree/wall/types.ts";

export type SignIn = Required<Pick<Needs, "readable" | "writable" | "hosts">> & Readonly<{ env: Environment }>;

/** `put` writes one of the shift's files, and returns its path. */
export type Desk = Readonly<{ door: OpenDoor; put(name: string, content: string): string }>;

export const homeFolder = "home";
export const claudeSettingsFile = `${homeFolder}/.claude/settings.json`;

/** A tool call may be a whole test run. */
const longestCallSeconds = 3600;
const largestScript = 2 ** 18;

export const mcpSettings = ({ mcpUrl, token }: OpenDoor): string =>
  JSON.stringify({
    mcpServers: {
      threadcase: {
        type: "http",
        url: mcpUrl,
        headers: { Authorization: `Bearer ${token}` },
        timeout: longestCallSeconds * 1000,
      },
    },
  });

const accessOf = ({ addresses, tokenFile, files, variables }: Login): SignIn => ({
  env: variables,
  hosts: hostsIn(addresses.join(" ")),
  writable: [tokenFile],
  readable: files,
});

function signInClaude(login: Login, callers: Environment, { put }: Desk): SignIn {
  // With no wall, it would find the operator's rules on its way up from the worktree.
  const claudeMdExcludes = [`${login.folder}/**`];
  put(claudeSettingsFile, JSON.stringify({ ...login.settings, autoMemoryEnabled: false, claudeMdExcludes }));
  put(`${homeFolder}/.claude.json`, JSON.stringify(claudeAccount(callers)));
  const { env, readable, ...access } = accessOf(login);
  const helper = namedFiles([String(login.settings.apiKeyHelper ?? "")], callers, { hidden: [] }, "policy");
  return {
    ...access,
    readable: [...readable, ...helper],
    env: {
      ...env,
      CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      ENABLE_CLAUDEAI_MCP_SERVERS: "false",
    },
  };
}

/** Codex gets a folder of its own, which holds a link to the login. */
function signInCodex(login: Login, command: string, { door, put }: Desk): SignIn {
  const threadcase = {
    url: door.mcpUrl,
    bearer_token_env_var: "THREADCASE_SHIFT",
    required: true,
    tool_timeout_sec: longestCallSeconds,
    default_tools_approval_mode: "approve",
  };
  const settings = {
    ...login.settings,
    approval_policy: "never",
    web_search: "disabled",
    // A login shell would set a PATH of its own, without `threadcase`.
    allow_login_shell: false,
    analytics: { enabled: false },
    mcp_servers: { threadcase },
  };
  const folder = join(put("codex/config.toml", toToml(settings)), "..");
  const profile = codexProfileIn(command);
  if (profile !== undefined && existsSync(join(login.folder, `${profile}.config.toml`)))
    put(`codex/${profile}.config.toml`, "");
  symlinkSync(login.tokenFile, join(folder, "auth.json"));
  const { env, writable, ...access } = accessOf(login);
  return { ...access, env: { ...env, CODEX_HOME: folder }, writable: [...writable, folder] };
}

/** For the programs that the command, or a script that it names, starts. Any other command has only its keys. */
export function signIn(command: string, named: readonly string[], callers: Environment, desk: Desk): SignIn {
  const scripts = named.filter((path) => statSync(path).isFile() && statSync(path).size < largestScript);
  const preset = presetIn(command);
  const programs = preset
    ? [preset]
    : programsIn([command, ...scripts.map((path) => readFileSync(path, "utf8"))].join("\n"));
  const keys = keysFor(command, callers);
  const keyHosts = Object.entries({ ANTHROPIC: "api.anthropic.com", OPENAI: "api.openai.com" }).flatMap(
    ([name, host]) =>
      keys[`${name}_BASE_URL`] ? hostsIn(keys[`${name}_BASE_URL`] ?? "") : keys[`${name}_API_KEY`] ? host : [],
  );
  const all = programs.map((program) => {
    const login = loginOf(program, callers, command);
    return program === "claude" ? signInClaude(login, callers, desk) : signInCodex(login, command, desk);
  });
  return {
    env: Object.assign({}, keys, ...all.map(({ env }) => env)),
    hosts: [...keyHosts, ...all.flatMap(({ hosts }) => hosts)],
    readable: all.flatMap(({ readable }) => readable),
    writable: all.flatMap(({ writable }) => writable),
  };
}
