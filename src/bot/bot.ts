import type { RequestListener, Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type * as z from "zod";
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
import { keepClosedForm, submitForm } from "./forms/dialogs.ts";
import { addressIn, formId } from "./forms/form-view.ts";
import { UnsavedForms } from "./forms/unsaved.ts";
import { citeMessage } from "./handlers/cite.ts";
import { runCommand } from "./handlers/command.ts";
import { press } from "./handlers/controls.ts";
import { publishHome } from "./handlers/inbox.ts";
import { ModelWork } from "./handlers/model-work.ts";
import { cancelPullRequest, followUntilStopped, submitPullRequest } from "./handlers/pull-request.ts";
import { Sender } from "./handlers/send.ts";
import { captureThread } from "./handlers/tickets.ts";
import { reconcileAll } from "./handlers/unknown-sends.ts";
import { healthListener, serveHealth } from "./health.ts";
import { Origins } from "./origins.ts";
import {
  commandPayload,
  controlPayload,
  homePayload,
  type Incoming,
  messageEventPayload,
  shortcutPayload,
  typingPayload,
  viewPayload,
} from "./payloads.ts";
import { Poller } from "./poller.ts";
import { Deliveries } from "./repeated-deliveries.ts";
import { answering, learnLocales, type Request, requestFor, type Services, system } from "./request.ts";
import { ThreadEvents } from "./thread-events.ts";
import { Typing } from "./typing.ts";
import { controlPrefix, formBox, modal, notice, watchedBox } from "./views/blocks.ts";
import { confirmationId, replyField } from "./views/reply/send-modal.ts";
import { previewIn, submitId } from "./views/submit-modal.ts";
import { WorkQueue } from "./work-queue.ts";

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

type Handler<Input> = (request: Request, input: Input) => Promise<void>;

export async function startBot(app: App, connection: Connection, transport: Transport): Promise<Bot> {
  const slack = await SlackReader.connect(connection);
  const stopping = new AbortController();
  const modelWork = new ModelWork(app, connection.log, stopping.signal);
  const services: Services = {
    app,
    connection,
    slack,
    menus: new ShownMenus(),
    origins: new Origins(),
    unsaved: new UnsavedForms(),
    modelWork,
  };
  const health = healthListener(app.store, () => !stopping.signal.aborted && bolt.isConnected);
  const bolt: GuardedBolt = new GuardedBolt(connection, transport, slack.identity, health);
  listen(bolt, services, stopping.signal);

  const { operators, owners, pollSeconds } = app.settings.policy;
  await learnLocales(services, [...operators, ...owners]);
  const inDoubt = await markInterruptedSends(app.context(system, "start"));
  const server = await connect(bolt, transport, health);
  const poller = new Poller(services, () => bolt.isBusy);
  const background = [
    reconcileAll(services, inDoubt),
    pruneDaily(services, stopping.signal),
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

function listen(bolt: GuardedBolt, services: Services, stopping: AbortSignal): void {
  const typing = new Typing();
  const sender = new Sender(stopping, typing);
  const deliveries = new Deliveries();
  /** Acks first, then works. Bolt itself acks an event. `openedIn` names the channel where the payload does not. */
  const listener = <Input>(
    trigger: string,
    payload: z.ZodType<Incoming<Input>>,
    handle: Handler<Input>,
    openedIn?: (input: Input) => string | undefined,
  ) => {
    // Each kind has a queue of its own, so that a flood of commands does not hold a capture back.
    const queue = new WorkQueue();
    return async ({ body, ack }: { body: unknown; ack?: (() => Promise<void>) | undefined }): Promise<void> => {
      await ack?.();
      await queue.next();
      const incoming = payload.parse(body);
      await learnLocales(services, [incoming.asker.user]);
      const request = requestFor(services, trigger, incoming, openedIn?.(incoming.input));
      if (trigger !== "home") services.modelWork.noteRequest(request.context);
      await answering(request, () => handle(request, incoming.input));
    };
  };

  bolt.shortcut("capture_as_ticket", listener("shortcut", shortcutPayload, captureThread));
  bolt.shortcut("cite_message", listener("cite", shortcutPayload, citeMessage));
  bolt.command(
    services.app.settings.policy.command,
    listener("command", commandPayload, (request, text) => runCommand(request, text, sender)),
  );
  const pressed = listener("button", controlPayload, async (request, input) => {
    await answering(request, () => press(request, input));
    if (input.menuBlock !== undefined) await request.reply.emptyMenu(input.menuBlock);
  });
  bolt.action(new RegExp(`^${controlPrefix}`), (click) =>
    deliveries.isRepeat(click.body) ? click.ack() : pressed(click),
  );
  bolt.event(
    "app_home_opened",
    listener("home", homePayload, async (request, onHome) => (onHome ? publishHome(request) : undefined)),
  );

  const events = new ThreadEvents(services);
  bolt.event("message", async ({ body }) => {
    const thread = messageEventPayload.safeParse(body).data;
    if (thread !== undefined) await events.take(thread);
  });
  bolt.action(watchedBox, async ({ body, ack }) => {
    const { user, typed } = typingPayload.parse(body);
    if (services.app.settings.policy.operators.includes(user)) typing.note(user, typed);
    await ack();
  });

  bolt.action(formBox, async ({ body, ack }) => {
    const { user, typed } = typingPayload.parse(body);
    services.unsaved.note(user, addressIn(typed), typed);
    await ack();
  });

  bolt.view(
    { callback_id: formId, type: "view_closed" },
    listener(
      "close_form",
      viewPayload,
      (request, input) => keepClosedForm(request, typing.complete(request.context.call.actor.id, input)),
      (input) => addressIn(input).inChannel,
    ),
  );
  bolt.view(formId, async ({ body, ack }) => {
    if (deliveries.isRepeat(body)) return ack();
    const incoming = viewPayload.parse(body);
    typing.take(incoming.asker.user, incoming.input.metadata);
    const request = requestFor(services, "form", incoming, addressIn(incoming.input).inChannel);
    await request.reply.answerSubmit(
      () => answering(request, () => submitForm(request, incoming.input)),
      modal(request.ui, "Threadcase", notice(request.ui.working).blocks),
      (view) => ack(view && { response_action: "update", view }),
    );
  });

  bolt.view(
    { callback_id: submitId, type: "view_closed" },
    listener("cancel_submit", viewPayload, (request, input) =>
      cancelPullRequest(request, typing.complete(request.context.call.actor.id, input)),
    ),
  );
  bolt.view(submitId, async ({ body, ack }) => {
    if (deliveries.isRepeat(body)) return ack();
    const incoming = viewPayload.parse(body);
    typing.take(incoming.asker.user, incoming.input.metadata);
    const request = requestFor(services, submitId, incoming, previewIn(incoming.input.metadata).inChannel);
    await request.reply.answerSubmit(
      () => submitPullRequest(request, incoming.input),
      modal(request.ui, "Threadcase", notice(request.ui.working).blocks),
      (view) => ack(view && { response_action: "update", view }),
    );
  });

  bolt.view(
    { callback_id: confirmationId, type: "view_closed" },
    listener(
      "cancel_send",
      viewPayload,
      (request, input) => sender.cancel(request, input),
      ({ metadata }) => sender.channelOf(metadata),
    ),
  );
  bolt.view(confirmationId, async ({ body, ack }) => {
    const incoming = viewPayload.parse(body);
    const request = requestFor(services, confirmationId, incoming, sender.channelOf(incoming.input.metadata));
    await sender.submit(request, incoming.input, (answer) => {
      if (answer === undefined) return ack();
      return typeof answer === "string"
        ? ack({ response_action: "errors", errors: { [replyField]: answer.replaceAll("`", "") } })
        : ack({ response_action: "update", view: answer });
    });
  });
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
