import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { isMap, parseDocument } from "yaml";
import type { AgentPolicy } from "../../config/agents/agent.ts";
import { slackSettings, transportSettings, withCredentials } from "../../config/credentials.ts";
import { type Environment, expandHome } from "../../config/files.ts";
import { policyProblem } from "../../config/policy.ts";
import { loadSettings } from "../../config/settings.ts";
import { ThreadcaseError } from "../../errors.ts";
import { presetNames } from "../../model/presets.ts";
import type { Answer } from "../../operations/core/operation.ts";
import { packageFile } from "../../package-files.ts";
import { describeProblem } from "../../render/errors/problems.ts";
import { decodeText } from "../../text-file.ts";
import type { ImageRule } from "../../ticket/thread/attachments.ts";
import type { Dialogue } from "./dialogue.ts";
import { agrees, dialogue } from "./dialogue.ts";

export type InitOptions = Readonly<{ draftOnly?: boolean; files?: boolean; images?: boolean }>;

/** A link that opens Slack's "create an app" page with the manifest filled in. */
function creationLink(command: string, { draftOnly, files, images }: InitOptions): string {
  const manifest = parseDocument(readFileSync(packageFile("manifest.yml"), "utf8")).toJS();
  const scopes: string[] = manifest.oauth_config.scopes.bot;
  manifest.oauth_config.scopes.bot = [
    ...scopes.filter((scope) => !draftOnly || scope !== "chat:write"),
    ...(files || images ? ["files:read"] : []),
  ];
  manifest.features.slash_commands[0].command = command;
  return `https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(JSON.stringify(manifest))}`;
}

/** Without a person at the terminal it only prints the link: an agent may not write the policy. */
export async function init(env: Environment, options: InitOptions, isPerson: boolean): Promise<Answer> {
  const { home, policyPath, policy } = await loadSettings(env);
  const envPath = join(home, ".env");
  if (!isPerson) {
    const link = creationLink(policy.command, options);
    const rest = `Run \`threadcase init\` at a terminal for the rest, or write ${envPath} and ${policyPath} as docs/slack.md says.
${attachmentsNote(options)} With an agent, \`agent.first_look: true\` has it draft each reply unasked.`;
    return { json: { link, env: envPath, policy: policyPath }, text: `Create the Slack app here:\n${link}\n${rest}` };
  }

  const { ask, tell, close } = dialogue();
  try {
    const known = await withCredentials(env);
    const command = await ask("The slash command's name", policy.command, (value) => policyProblem({ command: value }));
    const draftOnly = options.draftOnly ?? /^n/i.test(await ask("May it post replies that you confirm? (y/n)", "y"));
    const { files, keepImages } = await askAboutFiles(ask, options, policy.keepImages);
    tell(
      `\n1. Create the app, then choose Install to Workspace:\n${creationLink(command.replace(/^\/?/, "/"), { draftOnly, files })}\n`,
    );
    tell("2. Paste its tokens. They are not shown. Leave them empty while the app awaits approval.");
    const token = await ask(
      "Bot User OAuth Token, under OAuth & Permissions",
      known.SLACK_BOT_TOKEN ?? "",
      (value) => refusal(() => slackSettings({ SLACK_BOT_TOKEN: value })),
      true,
    );
    const appToken = await ask(
      "App-level token with connections:write, under Basic Information",
      known.SLACK_APP_TOKEN ?? "",
      (value) => refusal(() => transportSettings({ SLACK_APP_TOKEN: value })),
      true,
    );

    tell("\n3. Say who and where. Separate several with commas.");
    const list = async (
      key: "operators" | "channels" | "repositories",
      question: string,
      check = (value: string) => policyProblem({ [key]: value }),
    ): Promise<string[]> => items(await ask(question, policy[key].join(", "), check));
    const operators = await list("operators", "Your Slack member id (profile, then More, then Copy member ID)");
    const channels = await list("channels", "Ids of the channels that may be captured (empty for any)");
    const repositories = (await list("repositories", "Repositories that tickets may work in", notRepository)).map(
      (path) => resolve(expandHome(path)),
    );

    const model = policy.model === undefined ? await offerModel(env, { ask, tell }) : undefined;

    const agent = repositories.length > 0 ? await offerAgent(env, policy.agent, { ask, tell }) : undefined;

    mkdirSync(home, { recursive: true, mode: 0o700 });
    // Comments and other keys in the two files stay as they are.
    const document = parseDocument(textOf(policyPath));
    for (const [key, value] of Object.entries({ command, operators, channels, repositories })) document.set(key, value);
    if (keepImages !== policy.keepImages) document.set("keep_images", keepImages);
    if (model !== undefined) document.set("model", { command: model });
    if (agent !== undefined) {
      // `agent: claude` is short for its command.
      if (!isMap(document.get("agent"))) document.set("agent", document.createNode({}));
      document.setIn(["agent", "command"], agent.command);
      document.setIn(["agent", "first_look"], agent.firstLook);
    }
    writePrivately(policyPath, String(document));
    const tokens = Object.entries({ SLACK_BOT_TOKEN: token, SLACK_APP_TOKEN: appToken }).filter(
      ([, value]) => value !== "",
    );
    const others = textOf(envPath)
      .split(/\r?\n/)
      .filter(
        (line) =>
          line !== "" &&
          !tokens.some(([name]) =>
            line
              .replace(/^\s*export /, "")
              .trim()
              .toUpperCase()
              .startsWith(name),
          ),
      );
    writePrivately(envPath, [...others, ...tokens.map((pair) => pair.join("=")), ""].join("\n"));
  } finally {
    close();
  }
  const next =
    "Next: type /invite @Threadcase in each support channel (clients there will see that), then run `threadcase doctor` and `threadcase serve`.";
  return { json: { env: envPath, policy: policyPath }, text: `\nSaved ${policyPath} and ${envPath}.\n${next}` };
}

const attachmentsNote = ({ files, images }: InitOptions): string =>
  `${files || images ? "" : "Add --files to let it read attached logs and bundles. "}` +
  "For agents to see screenshots, which cannot be redacted, the policy needs `keep_images: true`.";

/** An export can hold images too, so they are offered even to an app that may not fetch files. */
async function askAboutFiles(
  ask: Dialogue["ask"],
  { files, images }: InitOptions,
  current: ImageRule,
): Promise<{ files: boolean; keepImages: ImageRule }> {
  const reads =
    files ||
    images ||
    (await agrees(ask, "May it read attached logs, and zip or tar bundles? They are redacted", true));
  const isOn = current === true || (current !== false && current.length > 0);
  const keeps =
    images ||
    (await agrees(ask, "Keep screenshots? They cannot be redacted, and your agent's provider will see them", isOn));
  return { files: reads, keepImages: keeps === isOn ? current : keeps };
}

/** The presets that are on the person's PATH. */
function presetsIn(env: Environment): string[] {
  const folders = (env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return presetNames.filter((name) => folders.some((folder) => existsSync(join(folder, name))));
}

async function choose(ask: Dialogue["ask"], what: string, found: readonly string[]): Promise<string | undefined> {
  const choices = [...found, "none"];
  const chosen = await ask(`Which ${what}? (${choices.join(", ")})`, "none", (value) =>
    choices.includes(value.toLowerCase()) ? undefined : `Type one of: ${choices.join(", ")}.`,
  );
  return found.find((name) => name === chosen.toLowerCase());
}

/** Nothing goes to a model unless the person names one. */
async function offerModel(env: Environment, { ask, tell }: Omit<Dialogue, "close">): Promise<string | undefined> {
  const found = presetsIn(env);
  if (found.length === 0) return undefined;
  tell(
    "\n4. A model can improve titles, briefs and drafts, on the login that you already have. The redacted text of each" +
      " thread that you capture then goes to its maker. It gets no tools and none of Threadcase's tokens.",
  );
  return choose(ask, "model", found);
}

type ChosenAgent = Pick<AgentPolicy, "command" | "firstLook">;

async function offerAgent(
  env: Environment,
  current: ChosenAgent | undefined,
  { ask, tell }: Omit<Dialogue, "close">,
): Promise<ChosenAgent | undefined> {
  const found = presetsIn(env);
  if (current === undefined && found.length === 0) return undefined;
  tell(
    "\nAn agent can answer a ticket from your repositories, or prove a fix. Its provider then sees the ticket and that code.",
  );
  const command = current?.command ?? (await choose(ask, "agent", found));
  if (command === undefined) return undefined;
  const question =
    "Should it take a first look at each capture and each new message, so that a draft is waiting? That is read-only, counts against its budget, and sends nothing";
  return { command, firstLook: await agrees(ask, question, current?.firstLook ?? false) };
}

const items = (value: string): string[] =>
  value
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);
const textOf = (path: string): string => (existsSync(path) ? decodeText(readFileSync(path)) : "");

function notRepository(value: string): string | undefined {
  const wrong = items(value).find((path) => !existsSync(join(expandHome(path), ".git")));
  return wrong && `${wrong} is not the top folder of a git repository.`;
}

function refusal(check: () => unknown): string | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (error instanceof ThreadcaseError) return describeProblem(error.problem);
    throw error;
  }
}

function writePrivately(path: string, text: string): void {
  writeFileSync(`${path}.new`, text, { mode: 0o600, flush: true });
  chmodSync(`${path}.new`, 0o600);
  renameSync(`${path}.new`, path);
}
