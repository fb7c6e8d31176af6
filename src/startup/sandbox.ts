import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { SandboxOptions } from "../cli/commands.ts";
import { hasSlackCredentials, withCredentials } from "../config/credentials.ts";
import { type Environment, expandHome } from "../config/files.ts";
import { fail, systemCode } from "../errors.ts";
import { freePort } from "../free-port.ts";
import { readThreads, survey } from "../intake/sources/archive.ts";
import { openSource } from "../intake/sources/source.ts";
import { packageFile } from "../package-files.ts";
import { sampleRepository } from "../sandbox/github/repository.ts";
import { addPeople, addSamples, addThread } from "../sandbox/samples.ts";
import { keepSaved, readSaved, restore, type Saved } from "../sandbox/saved-workspace.ts";
import { type Sandbox, startSandbox } from "../sandbox/server.ts";
import { requireWall } from "../worktree/wall/wall.ts";
import {
  botEnvironment,
  dataFolder,
  pointAtStandIn,
  repositoriesFolder,
  toolEnvironment,
  writePolicy,
} from "./sandbox-settings.ts";
import { runBot, say, serve } from "./serve.ts";

const workspaceFile = "workspace.json";

export async function up(env: Environment): Promise<void> {
  if (hasSlackCredentials(await withCredentials(env))) return serve(env);
  say("No Slack token is set, so this is the sandbox. docs/start.md shows how to connect a real workspace.");
  return sandbox({}, env);
}

/** Runs the real bot against the stand-ins for Slack and GitHub. Of the visitor's settings it uses only the PATH. */
export async function sandbox({ port, load, keep }: SandboxOptions, visitors: Environment): Promise<void> {
  const kept = keep === undefined ? undefined : resolve(expandHome(keep));
  const saved = kept === undefined ? undefined : savedIn(kept);
  const slack = await listen(port ?? String(saved?.port ?? (await freePort())));
  const folder = kept ?? mkdtempSync(join(tmpdir(), "threadcase-sandbox-"));
  try {
    if (saved === undefined) addSamples(slack.workspace, packageFile("fixtures/threads"));
    else {
      addPeople(slack.workspace);
      restore(slack.workspace, saved);
    }
    if (load !== undefined) await loadInto(slack, load);
    const [home, tools] = [join(folder, dataFolder), toolEnvironment(visitors)];
    const origin = sampleRepository(join(folder, repositoriesFolder), packageFile("fixtures/shop"), tools);
    slack.github.origin = origin;
    const rules = {
      isolation: "required",
      network: false,
      readable: [],
      writable: [],
      hidden: [],
      repositories: [],
      proxy: {},
    } as const;
    const hasWall = await requireWall(tools, { ...rules, root: `${home}-worktrees` }).then(
      () => true,
      () => false,
    );
    writePolicy(home, origin !== undefined, hasWall);
    await runBot({ ...tools, ...botEnvironment(slack, home) }, () => {
      slack.workspace.subscribed = true;
      // Only now is it certain that no other sandbox is using the folder.
      if (kept !== undefined) keepSaved(slack.workspace, join(kept, workspaceFile), Number(new URL(slack.url).port));
      pointAtStandIn(home, slack);
      const ending = kept
        ? `Its threads and tickets are kept in ${kept}.`
        : "Ctrl+C stops it and removes its tickets, unless you start it as `threadcase sandbox --keep FOLDER`.";
      say(`The sandbox is ready at ${slack.url}`);
      say(`Nothing leaves this machine. ${ending}`);
      // A variable that the visitor has exported would outrank the data folder's, and lead to the real GitHub.
      say(`For the command line: env -u GITHUB_API_URL -u GITHUB_TOKEN THREADCASE_HOME=${home}`);
      if (!hasWall)
        say(
          "No wall can be made on this machine, so its scripted agent runs without one. `threadcase doctor` says why.",
        );
      if (origin === undefined)
        say("The scripted agent and the pull request are left out: they need git 2.28 or later.");
    });
  } finally {
    await slack.close();
    if (kept === undefined) rmSync(folder, { recursive: true, force: true });
  }
}

const listen = (port: string): Promise<Sandbox> =>
  startSandbox({ port: Number(port), pageFolder: packageFile("dist/page") }).catch((error: unknown) =>
    fail({
      code: "bad_usage",
      reason: `Port ${port} cannot be used (${systemCode(error)}). Choose another with --port.`,
    }),
  );

/** Undefined for a new folder. Any folder but a sandbox's own is refused, so that real tickets never mix with samples. */
function savedIn(folder: string): Saved | undefined {
  const refuse = (reason: string): never =>
    fail({ code: "bad_usage", reason: `${folder} ${reason}. Give --keep a new or empty folder.` });
  let names: string[];
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    names = readdirSync(folder);
  } catch (error) {
    return refuse(`cannot be used as a folder (${systemCode(error)})`);
  }
  if (names.every((name) => [dataFolder, repositoriesFolder, ".DS_Store"].includes(name))) return undefined;
  try {
    return readSaved(join(folder, workspaceFile));
  } catch {
    return refuse(`holds other files, and no ${workspaceFile} that the sandbox can read`);
  }
}

async function loadInto({ workspace }: Sandbox, source: string): Promise<void> {
  const archive = await openSource(source, () => process.stdin);
  try {
    for (const [id, name] of archive.names) if (/^[UW]/.test(id)) workspace.users.set(id, { id, name, role: "guest" });
    for await (const { channelInfo, messages } of readThreads(archive, await survey(archive.channels))) {
      addThread(workspace, channelInfo.name ?? "imported", messages);
    }
  } finally {
    archive.close();
  }
}
