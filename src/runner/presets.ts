// How Claude Code and Codex are started. Both read the prompt from standard input, and report in JSON lines: see
// `transcript.ts`. Inside the wall they get a whole shell. Without it, their own permission checks are all there is.

import type { AgentProgram } from "../config/environments.ts";
import { shellWords } from "../render/words.ts";
import type { Shift } from "../ticket/types/agent-work.ts";

export type Launch = Readonly<{
  role: Shift["role"];
  isWalled: boolean;
  mcpConfig: string;
  /** Claude Code's settings, cut down to its provider. */
  claudeSettings: string;
  /** Where it may work, besides the folder that it starts in. */
  otherFolders: readonly string[];
  /** What is left of the budget, in dollars. It is infinite if there is none. */
  maxUsd: number;
}>;

function claudeTools({ role, isWalled }: Launch): string[] {
  const git = ["status", "diff", "log", "show", "tag --contains", ...(role === "agent" ? ["add", "commit"] : [])];
  return ["mcp__threadcase", ...(isWalled ? ["Bash", "Read"] : git.map((verb) => `Bash(git ${verb} *)`))];
}

/** Each of these reaches the operator's accounts, or remembers a ticket. */
const codexFeatures = ["apps", "plugins", "hooks", "memories", "browser_use", "computer_use"];

const presets: Readonly<Record<AgentProgram, (launch: Launch, more: string) => string[]>> = {
  claude(launch) {
    const { role, mcpConfig, claudeSettings, otherFolders, maxUsd } = launch;
    return [
      ...["claude", "--print", "--mcp-config", mcpConfig, "--strict-mcp-config"],
      ...["--setting-sources", "project", "--settings", claudeSettings, "--no-session-persistence", "--no-chrome"],
      ...["--permission-mode", role === "agent" ? "acceptEdits" : "dontAsk"],
      ...otherFolders.flatMap((folder) => ["--add-dir", folder]),
      // The provider would search and fetch for it, beyond the wall.
      ...["--allowedTools", claudeTools(launch).join(), "--disallowedTools", "WebSearch,WebFetch"],
      ...["--output-format", "stream-json", "--verbose"],
      ...(Number.isFinite(maxUsd) ? ["--max-budget-usd", (Math.ceil(maxUsd * 100) / 100).toFixed(2)] : []),
    ];
  },
  codex: ({ role, isWalled, otherFolders }, more) => [
    // Its own sandbox cannot start inside another, and would forbid what the wall allows.
    ...[
      "codex",
      "exec",
      "--sandbox",
      isWalled ? "danger-full-access" : role === "agent" ? "workspace-write" : "read-only",
    ],
    ...(role === "agent" && !isWalled ? otherFolders.flatMap((folder) => ["--add-dir", folder]) : []),
    ...codexFeatures.flatMap((feature) => ["--disable", feature]),
    // Codex refuses a flag that is given twice.
    ...["--ephemeral", "--ignore-rules", "--skip-git-repo-check", "--json"].filter(
      (flag) => !more.split(/\s/).includes(flag),
    ),
  ],
};

/** Someone who writes `claude -p …` or `codex exec …` has spelled out the whole command. Codex's `-p` is `--profile`. */
const spelledOut = /^\s*(?:claude\s(?:.*\s)?(?:-p|--print)|codex\s(?:.*\s)?exec)(?:\s|$)/s;

/** The shell command for a preset, with any words after its name passed on, or else the user's own command. */
export function commandLineFor(command: string, launch: Launch): string {
  const [, name = "", more = ""] = /^\s*(\S+)(.*)$/s.exec(command) ?? [];
  const isPreset = (name === "claude" || name === "codex") && !spelledOut.test(command);
  return isPreset ? `${shellWords(presets[name](launch, more))}${more}` : command;
}
