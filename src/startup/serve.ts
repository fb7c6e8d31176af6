import { type App, openApp } from "../app.ts";
import { type Bot, startBot } from "../bot/bot.ts";
import { slackSettings, type Transport, transportSettings, withCredentials } from "../config/credentials.ts";
import { queueEnvironment } from "../config/environments.ts";
import type { Environment } from "../config/files.ts";
import { fail, ThreadcaseError } from "../errors.ts";
import type { HubCrew } from "../hub/hub.ts";
import { describeProblem } from "../render/errors/problems.ts";
import type { Surroundings } from "../runner/queue/crew.ts";
import { Dispatcher } from "../runner/queue/dispatcher.ts";
import { problemOf, slackError } from "../slack-api/client.ts";
import { connectionTo } from "../slack-api/connection.ts";

export const say = (line: string): void => void process.stdout.write(`${line}\n`);

/**
 * Runs the bot and the queue until the process is told to stop, then lets them finish what they have begun. Agents
 * inherit `callers`, which is the environment before `.env` was added to it.
 */
export async function runBot(
  env: Environment,
  announce: (bot: Bot, transport: Transport) => void,
  callers = env,
): Promise<void> {
  const connection = connectionTo(slackSettings(env));
  const transport = transportSettings(env);
  // GitHub's token is read from `.env` where it is used. Here, the policy's `environment` could pass it on to a run.
  const app = await openApp({ ...env, GITHUB_TOKEN: callers.GITHUB_TOKEN }, undefined, (text) => say(text.trimEnd()));
  const lock = app.store.locks.take("serve");
  try {
    if (lock === undefined) fail({ code: "already_serving", home: app.settings.home });
    if ((await app.store.maintenance.checkAndMend()) === "data") fail({ code: "storage_damaged" });
    const bot = await startBot(app, connection, transport);
    const around = {
      slack: bot.forQueue,
      environment: queueEnvironment(callers, env, app.settings),
      log: connection.log,
    };
    const hub = await openHub(app, around).catch(async (error: unknown) => {
      await bot.stop();
      throw error;
    });
    // When Slack revokes the token, the SDK stops reconnecting and rejects a promise that we cannot await. Listening
    // for `unhandledRejection` is the only way to notice.
    const stopped = new Promise<{ cause: unknown } | undefined>((resolve) => {
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve(undefined));
      process.on("unhandledRejection", (cause) => resolve({ cause }));
    });
    const queue = new Dispatcher(app, around, hub);
    announce(bot, transport);
    if (hub) say(`This is a hub. Workers connect to ${hub.address}.`);
    if (!bot.identity.canPost) say(describeProblem({ code: "draft_only" }));
    if (app.settings.policy.operators.length === 0) {
      say(
        `Nobody is an operator yet. Type ${app.settings.policy.command} in Slack to see your user id, and add it to ${app.settings.policyPath}.`,
      );
    }
    const failure = await stopped;
    await Promise.all([queue.stop(), bot.stop()]);
    if (failure) throw slackError(failure.cause) ? new ThreadcaseError(problemOf(failure.cause)) : failure.cause;
  } finally {
    lock?.release();
    app.close();
  }
}

/** BullMQ is loaded only for a policy that has `workers`. */
async function openHub(app: App, around: Surroundings): Promise<HubCrew | undefined> {
  const { workers } = app.settings.policy;
  if (workers === undefined) return undefined;
  const { HubCrew } = await import("../hub/hub.ts");
  return HubCrew.open(app, around, workers, (problem) => say(describeProblem(problem)));
}

export async function serve(env: Environment): Promise<void> {
  await runBot(
    await withCredentials(env),
    ({ identity, port }, { kind }) => {
      const health = port === undefined ? "" : `, with /health on port ${port}`;
      const way = kind === "socket" ? `in Socket Mode${health}` : `and listening on port ${port} at /slack/events`;
      say(`Threadcase is connected to workspace ${identity.team} as @${identity.botName} ${way}.`);
    },
    env,
  );
}
