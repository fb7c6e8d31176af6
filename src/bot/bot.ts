import type { RequestListener, Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../app.ts";
import type { Transport } from "../config/credentials.ts";
import { fail, systemCode, ThreadcaseError } from "../errors.ts";
import { loggable } from "../log.ts";
import { prune } from "../operations/admin/prune.ts";
import { perform } from "../operations/core/operation.ts";
import { markInterruptedSends } from "../operations/reply/unknown-sends.ts";
import { problemOf } from "../slack-api/client.ts";
import type { Connection } from "../slack-api/connection.ts";
import { type Identity, SlackReader } from "../slack-api/reader.ts";
import { ShownMenus } from "../slack-api/replies/menus.ts";
import { GuardedBolt } from "./bolt.ts";
import { type ForQueue, forQueue } from "./for-queue.ts";
import { ModelWork } from "./handlers/model-work.ts";
import { followUntilStopped } from "./handlers/pull-request.ts";
import { reconcileAll } from "./handlers/unknown-sends.ts";
import { healthListener, serveHealth } from "./health.ts";
import { listen } from "./listeners.ts";
import { Dialogs } from "./memory/dialogs.ts";
import { LiveCards } from "./memory/live-cards.ts";
import { Poller } from "./poller.ts";
import { learnLocales, type Services, system } from "./request.ts";

export type Bot = Readonly<{
  bolt: GuardedBolt;
  poller: Poller;
  modelWork: ModelWork;
  forQueue: ForQueue;
  identity: Identity;
  /** The port that takes Slack's requests and health checks. Socket Mode has one only if asked. */
  port: number | undefined;
  /** Takes no more requests, and finishes those that it has. */
  stop(): Promise<void>;
}>;

export async function startBot(app: App, connection: Connection, transport: Transport): Promise<Bot> {
  const slack = await SlackReader.connect(connection);
  const stopping = new AbortController();
  const modelWork = new ModelWork(app, connection.log, stopping.signal);
  const services: Services = {
    app,
    connection,
    slack,
    menus: new ShownMenus(),
    dialogs: new Dialogs(),
    cards: new LiveCards(),
    modelWork,
    stopping: stopping.signal,
  };
  const health = healthListener(app.store, () => !stopping.signal.aborted && bolt.isConnected);
  const bolt: GuardedBolt = new GuardedBolt(connection, transport, slack.identity, health);
  listen(bolt, services);

  const { operators, owners, pollSeconds } = app.settings.policy;
  await learnLocales(services, [...operators, ...owners]);
  const inDoubt = await markInterruptedSends(app.context(system, "start"));
  const server = await connect(bolt, transport, health);
  const poller = new Poller(services, () => bolt.isBusy);
  const background = [
    reconcileAll(services, inDoubt),
    pruneDaily(services, stopping.signal),
    services.cards.redrawUntilStopped(
      (ticket) => app.store.head(ticket),
      (error) => connection.log.warn(loggable(error), "could not redraw a card"),
      stopping.signal,
    ),
    app.store.search
      .catchUp(() => undefined, stopping.signal)
      .catch((error: unknown) => connection.log.warn(loggable(error), "could not index older tickets")),
    pollSeconds > 0 ? poller.pollUntilStopped(pollSeconds * 1000, stopping.signal) : undefined,
    pollSeconds > 0 ? followUntilStopped(services, pollSeconds * 3000, stopping.signal) : undefined,
  ];
  return {
    bolt,
    poller,
    modelWork,
    forQueue: forQueue(services),
    identity: slack.identity,
    port: (server?.address() as AddressInfo | undefined)?.port,
    async stop() {
      stopping.abort();
      // A request is acked within three seconds or never, so a connection that is still open then is only in the way.
      const impatience = setTimeout(() => server?.closeAllConnections(), 3000);
      await bolt.disconnect();
      await Promise.all([bolt.idle(), ...background]);
      await modelWork.idle();
      clearTimeout(impatience);
      server?.close().closeAllConnections();
    },
  };
}

async function pruneDaily({ app, connection }: Services, signal: AbortSignal): Promise<void> {
  // The first comes a minute after the start, because a laptop is seldom on for a whole day.
  for (let wait = 60_000; await sleep(wait, true, { signal }).catch(() => false); wait = 86_400_000) {
    await perform(prune, app.context(system, "prune"), {}).catch((error: unknown) =>
      connection.log.warn(loggable(error), "could not prune"),
    );
  }
}

/** Returns the server, where there is one: for Slack's requests, or in Socket Mode for health checks alone. */
async function connect(bolt: GuardedBolt, transport: Transport, health: RequestListener): Promise<Server | undefined> {
  const { host } = transport;
  const port = transport.kind === "http" ? transport.port : transport.healthPort;
  const unusable = (error: unknown): never =>
    fail({ code: "bad_settings", reason: `Port ${port} cannot be used (${systemCode(error)}). Set PORT to another` });
  if (transport.kind === "http") return bolt.start({ port, host }).catch(unusable);

  const server = port === undefined ? undefined : await serveHealth(health, port, host).catch(unusable);
  await bolt.start().catch((error: unknown) => {
    server?.close();
    throw new ThreadcaseError(problemOf(error), { cause: error });
  });
  return server;
}
