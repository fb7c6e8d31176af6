// Claude Code and Codex as plain models. Each reads the prompt on standard input, prints its answer, and keeps the
// user's login. Neither is given the schema, which the prompt describes.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { objectIn } from "./json.ts";
import type { Outcome } from "./question.ts";

export const presetNames = ["claude", "codex"] as const;

/** What a preset may use to get ready: the folder above the empty one, and a shell that gives back what a line printed. */
export type Workbench = Readonly<{ folder: string; shell(line: string): Promise<Outcome<string>> }>;

const role = "Follow the instructions in the message, and answer with one JSON object.";

const claude = `claude --print --tools "" --strict-mcp-config --safe-mode --setting-sources "" --no-session-persistence --system-prompt "${role}"`;

/** No one flag takes Codex's tools away. A release that does not know one of these names refuses to start. */
const codexFeatures = [
  ...["shell_tool", "unified_exec", "shell_snapshot", "code_mode", "code_mode_only", "view_image", "image_generation"],
  ...["apps", "plugins", "hooks", "memories", "goals", "multi_agent", "multi_agent_v2", "tool_suggest", "sleep_tool"],
  ...["browser_use", "computer_use", "standalone_web_search", "request_permissions_tool"],
];

const codex = [
  "CODEX_EXEC_SERVER_URL=none codex exec --ephemeral --ignore-user-config --ignore-rules --skip-git-repo-check",
  "--sandbox read-only -c model_catalog_json=../models.json -c model_instructions_file=../role.txt",
  "-c web_search=disabled -c agents.enabled=false -c skills.include_instructions=false",
  "-c tools.update_plan.enabled=false -c tools.experimental_request_user_input.enabled=false",
  ...codexFeatures.map((feature) => `-c features.${feature}=false`),
].join(" ");

const catalogue = z.looseObject({ models: z.array(z.looseObject({})) });

const noTools = {
  tool_mode: null,
  multi_agent_version: null,
  apply_patch_tool_type: null,
  supports_search_tool: false,
  experimental_supported_tools: [],
};

/** Codex's catalogue gives each model tools that no setting turns off, so it is handed a copy without them. */
async function prepareCodex({ folder, shell }: Workbench): Promise<Outcome<string>> {
  const listed = await shell("codex debug models --bundled");
  if ("failure" in listed) return listed;
  const { data } = catalogue.safeParse(objectIn(listed.answer));
  if (data === undefined) return { failure: "invalid_answer", detail: "Codex did not list its models." };
  const models = data.models.map((model) => ({ ...model, ...noTools }));
  await writeFile(join(folder, "models.json"), JSON.stringify({ ...data, models }));
  await writeFile(join(folder, "role.txt"), role);
  return { answer: codex };
}

/** The shell line for a preset, with any words after its name passed on, or else the user's own command. */
export async function shellLineFor(command: string, provider: string, workbench: Workbench): Promise<Outcome<string>> {
  const [, name, more] = /^(claude|codex)(?: exec)?(?=\s|$)(.*)$/s.exec(command) ?? [];
  if (name === undefined) return { answer: command };
  const preset = name === "claude" ? { answer: claude } : await prepareCodex(workbench);
  return "failure" in preset ? preset : { answer: `${preset.answer} ${provider}${more}` };
}
