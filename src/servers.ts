import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openApp } from "./app.ts";
import { type Bot, startBot } from "./bot/bot.ts";
import type { SandboxOptions } from "./cli/commands.ts";
import {
  hasSlackCredentials,
  slackSettings,
  type Transport,
  transportSettings,
  withCredentials,
} from "./config/credentials.ts";
import type { Environment } from "./config/reading.ts";
import { loadSettings } from "./config.ts";
import { fail, systemCode, ThreadcaseError } from "./errors.ts";
import { readThreads, survey } from "./intake/archive.ts";
import { openSource } from "./intake/source.ts";
import { createLog } from "./log.ts";
import { packageFile } from "./package-files.ts";
import { describeProblem } from "./render/problems.ts";
import { addSamples, addThread, people } from "./sandbox/samples.ts";
import { type Sandbox, startSandbox } from "./sandbox/server.ts";
import { problemOf, slackError } from "./slack-api/client.ts";

const say = (line: string): void => void process.stdout.write(`${line}\n`);

/** Runs the bot until the process is told to stop, then lets it finish what it has begun. */
async function runBot(env: Environment, announce: (bot: Bot, transport: Transport) => void): Promise<void> {
  const { logLevel, ...slack } = slackSettings(env);
  const transport = transportSettings(env);
  const app = await openApp(await loadSettings(env));
  const lock = app.store.locks.take("serve");
  try {
    if (lock === undefined) fail({ code: "already_serving", home: app.settings.home });
    if (!app.store.upkeep.isSound()) fail({ code: "storage_damaged" });
    const bot = await startBot(app, { ...slack, log: createLog(logLevel) }, transport);
    // When Slack revokes the token, the SDK gives up reconnecting with a rejection that only this can hear.
    const stopped = new Promise<{ cause: unknown } | undefined>((resolve) => {
      for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve(undefined));
      process.on("unhandledRejection", (cause) => resolve({ cause }));
    });
    announce(bot, transport);
    if (!bot.identity.canPost) say(describeProblem({ code: "draft_only" }, "cli"));
    if (app.settings.policy.operators.length === 0) {
      say(
        `Nobody is an operator yet. Type ${app.settings.policy.command} in Slack to see your user id, and add it to ${app.settings.policyPath}.`,
      );
    }
    const failure = await stopped;
    await bot.stop();
    if (failure) throw slackError(failure.cause) ? new ThreadcaseError(problemOf(failure.cause)) : failure.cause;
  } finally {
    lock?.release();
    app.close();
  }
}

export async function serve(env: Environment): Promise<void> {
  await runBot(await withCredentials(env), ({ identity, port }, { kind }) => {
    const health = port === undefined ? "" : `, with /health on port ${port}`;
    const way = kind === "socket" ? `in Socket Mode${health}` : `and listening on port ${port} at /slack/events`;
    say(`Threadcase is connected to workspace ${identity.team} as @${identity.botName} ${way}.`);
  });
}

export async function up(env: Environment): Promise<void> {
  if (hasSlackCredentials(await withCredentials(env))) return serve(env);
  say("No Slack token is set, so this is the sandbox. docs/slack.md shows how to connect a real workspace.");
  return sandbox({});
}

/** The real bot against the stand-in. It sees neither the user's environment nor their data folder. */
export async function sandbox({ port = "0", load }: SandboxOptions): Promise<void> {
  const slack = await startSandbox({ port: Number(port), pageFolder: packageFile("dist/page") }).catch(
    (error: unknown) =>
      fail({
        code: "bad_usage",
        reason: `Port ${port} cannot be used (${systemCode(error)}). Choose another with --port.`,
      }),
  );
  const home = mkdtempSync(join(tmpdir(), "threadcase-sandbox-"));
  try {
    addSamples(slack.workspace, packageFile("fixtures/threads"));
    if (load !== undefined) await loadInto(slack, load);
    const env = {
      THREADCASE_HOME: home,
      THREADCASE_OPERATORS: people.operator,
      THREADCASE_OWNERS: people.owner,
      THREADCASE_LOG_LEVEL: "warn",
      SLACK_API_URL: slack.apiUrl,
      SLACK_BOT_TOKEN: slack.botToken,
      SLACK_APP_TOKEN: slack.appToken,
    };
    await runBot(env, () => {
      say(`The sandbox is ready at ${slack.url}`);
      say(`Nothing leaves this machine. Ctrl+C stops it and removes its tickets. Until then: THREADCASE_HOME=${home}`);
    });
  } finally {
    await slack.close();
    rmSync(home, { recursive: true, force: true });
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
