import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify as toToml } from "smol-toml";
import * as z from "zod";
import { toolchainVariables } from "../../config/environments.ts";
import type { Settings } from "../../config/settings.ts";
import { usualRecipe } from "../../config/usual-recipe.ts";
import { fail } from "../../errors.ts";
import type { Answer } from "../../operations/core/operation.ts";
import { quotationNote, workingMethod } from "../../render/case/agent-instructions.ts";
import { listed } from "../../render/words.ts";
import { readUserFile } from "../../text-file.ts";
import { gitWith } from "../../worktree/git.ts";
import { isSamePath } from "../../worktree/paths.ts";
import { programOnPath } from "../../worktree/wall/toolchains.ts";

// These files are shared with the team, so they name no path of this machine.
const server = { command: "threadcase", args: ["mcp"] };
const [begin, end] = ["<!-- threadcase:begin -->", "<!-- threadcase:end -->"];

const method = `${begin}
## Working a support ticket

"Work T-12" means a Threadcase ticket. Use the \`threadcase\` MCP tools or command, and copy nothing from a ticket into this repository. ${quotationNote}

${workingMethod}
${end}`;

const places = `### Test commands

<!-- How to run all tests, and one. -->

### Module map

<!-- Which folder does what. -->

### Ownership

<!-- Who decides about which part, and what only they may change. -->`;

const appended = (old: string, text: string): string => `${listed([old.trimEnd(), text], "\n\n")}\n`;

const mcpFile = z.looseObject({ mcpServers: z.record(z.string(), z.unknown()).default({}) });

function withClaudeServer(old: string): string {
  let file: z.output<typeof mcpFile>;
  try {
    file = mcpFile.parse(JSON.parse(old.trim() || "{}"));
  } catch {
    return fail({
      code: "bad_usage",
      reason: ".mcp.json is not valid MCP settings, so nothing was written. Mend it first.",
    });
  }
  if ("threadcase" in file.mcpServers) return old;
  return `${JSON.stringify({ ...file, mcpServers: { ...file.mcpServers, threadcase: { type: "stdio", ...server } } }, null, 2)}\n`;
}

/** Codex passes an environment variable to an MCP server only if its settings list that variable. */
const forwardedVariables = [
  ...["THREADCASE_HOME", "THREADCASE_WORKTREES", "THREADCASE_REPOS", "THREADCASE_OWNERS", "THREADCASE_SHIFT"],
  ...["THREADCASE_EVENTS_FILE", "THREADCASE_TRACE_TEXT", "OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_HEADERS"],
  ...["OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_HEADERS"],
];

// Codex stops a tool call after one minute by default, which is too short for most test runs.
const codexServer = (variables: readonly string[]): string =>
  toToml({ ...server, env_vars: variables, tool_timeout_sec: 1000, default_tools_approval_mode: "approve" }).trim();

/** What cannot be guessed is left as a comment, to be filled in. */
function proposedRecipe(root: string, { childEnvironment }: Settings): string {
  const { setup, build, test, check } =
    usualRecipe(root, (name) => Boolean(programOnPath(childEnvironment, name))) ?? {};
  const line = (key: string, command: string | undefined): string =>
    command === undefined ? `# ${key}: COMMAND` : `${key}: ${command}`;
  return [
    "# How Threadcase prepares a ticket's worktree and runs its tests.",
    line("setup", setup),
    `${existsSync(join(root, ".env")) ? "" : "# "}copy: [.env]`,
    line("test", test),
    line("check", check),
    line("build", build),
    line("reset", undefined),
    '# docs: { docs/: "https://example.com/docs/" }',
    '# services: [{ run: node server.js, ready: "curl -fs 127.0.0.1:$PORT/health" }]\n',
  ].join("\n");
}

/** Each takes the file as it is and returns it as it should be. What a person wrote there stays. */
const filesFor = (root: string, settings: Settings): Record<string, (old: string) => string> => ({
  ".mcp.json": withClaudeServer,
  ".codex/config.toml": (old) =>
    /^\s*(?:\[\s*mcp_servers\.["']?threadcase|["']?threadcase["']?\s*[=.])/m.test(old)
      ? old
      : appended(
          old,
          [
            "[mcp_servers.threadcase]",
            codexServer([...forwardedVariables, ...toolchainVariables, ...settings.policy.environment]),
          ].join("\n"),
        ),
  "AGENTS.md": (old) =>
    old.includes(begin) && old.includes(end)
      ? old.slice(0, old.indexOf(begin)) + method + old.slice(old.indexOf(end) + end.length)
      : appended(old, `${method}\n\n${places}`),
  // Claude Code reads this file, and follows the import. It may also be a link to AGENTS.md.
  "CLAUDE.md": (old) => (old.includes("AGENTS.md") ? old : appended(old, "@AGENTS.md")),
  "threadcase.yml": (old) => old || proposedRecipe(root, settings),
});

/** Sets a repository up for coding agents. It opens no ticket, so nothing of one can get in. */
export async function initAgent(settings: Settings, write: boolean): Promise<Answer> {
  const top = await gitWith(settings.childEnvironment)(".", ["rev-parse", "--show-toplevel"]).catch(() =>
    fail({
      code: "bad_usage",
      reason: "Run `threadcase init --agent` inside the git repository that agents will work in.",
    }),
  );
  const root = top.trim();
  const read = (name: string): string => (write && existsSync(join(root, name)) ? readUserFile(join(root, name)) : "");
  const planned = Object.entries(filesFor(root, settings)).map(([path, update]) => {
    const old = read(path);
    const text = update(old);
    const isLink = path === "CLAUDE.md" && isSamePath(join(root, path), join(root, "AGENTS.md"));
    return { path, text, written: write && text !== old && !isLink };
  });
  for (const { path, text } of planned.filter(({ written }) => written)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }

  const allowed = settings.policy.repositories.some((each) => isSamePath(each, root));
  const next = listed(
    [
      write
        ? "Check the commands in threadcase.yml, fill in the three places in AGENTS.md, and commit these files."
        : "Add --write to merge these into the repository's files.",
      !allowed && `Add ${root} under \`repositories\` in ${settings.policyPath}.`,
    ],
    " ",
  );
  const lines = planned.map(({ path, text, written }) =>
    write ? `${written ? "Wrote" : "Left as it was:"} ${path}` : `==> ${path} <==\n${text}`,
  );
  return { json: { files: planned, next }, text: [...lines, `Next: ${next}`].join("\n") };
}
