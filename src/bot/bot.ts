import type { AddressInfo } from "node:net";
import type * as z from "zod";
import type { App } from "../app.ts";
import type { Transport } from "../config/credentials.ts";
import { fail, systemCode, ThreadcaseError } from "../errors.ts";
import { problemOf } from "../slack-api/client.ts";
import type { Connection } from "../slack-api/guard.ts";
import { type Identity, SlackReader } from "../slack-api/reader.ts";
import { GuardedBolt } from "./bolt.ts";
import { runCommand } from "./command.ts";
import { press } from "./controls.ts";
import { addressIn, citeMessage, formId, submitForm } from "./forms/dialogs.ts";
import { publishHome } from "./inbox.ts";
import {
  commandPayload,
  controlPayload,
  homePayload,
  type Incoming,
  shortcutPayload,
  viewPayload,
} from "./payloads.ts";
import { Poller } from "./poller.ts";
import { answering, learnLocale, type Request, requestFor, type Services } from "./request.ts";
import { Sender } from "./send.ts";
import { captureThread } from "./tickets.ts";
import { markInterruptedSends, reconcileAll } from "./unknown-sends.ts";
import { controlPrefix, modal, notice } from "./views/blocks.ts";
import { confirmationId, replyField } from "./views/send-modal.ts";

export type Bot = Readonly<{
  bolt: GuardedBolt;
  poller: Poller;
  identity: Identity;
  /** The port that takes Slack's requests; none in Socket Mode. */
  port: number | undefined;
  /** Takes no more requests, and finishes those that it has. */
  stop(): Promise<void>;
}>;

type Handler<Input> = (request: Request, input: Input) => Promise<void>;

export async function startBot(app: App, connection: Connection, transport: Transport): Promise<Bot> {
  const slack = await SlackReader.connect(connection);
  const services: Services = { app, connection, slack };
  const bolt = new GuardedBolt(connection, transport, slack.identity);
  listen(bolt, services);

  const inDoubt = await markInterruptedSends(services);
  const port = await connect(bolt, transport);
  const recovery = reconcileAll(services, inDoubt);
  const poller = new Poller(services, () => bolt.isBusy);
  const stopping = new AbortController();
  const { pollSeconds } = app.settings.policy;
  const polling = pollSeconds > 0 ? poller.run(pollSeconds * 1000, stopping.signal) : undefined;
  return {
    bolt,
    poller,
    identity: slack.identity,
    port,
    async stop() {
      stopping.abort();
      await bolt.disconnect();
      await Promise.all([bolt.idle(), recovery, polling]);
    },
  };
}

function listen(bolt: GuardedBolt, services: Services): void {
  const sender = new Sender();
  /** Acks first, then works. Bolt itself acks an event. */
  const listener =
    <Input>(trigger: string, payload: z.ZodType<Incoming<Input>>, handle: Handler<Input>) =>
    async ({ body, ack }: { body: unknown; ack?: (() => Promise<void>) | undefined }): Promise<void> => {
      await ack?.();
      const incoming = payload.parse(body);
      await learnLocale(services, incoming.asker.user);
      const request = requestFor(services, trigger, incoming);
      await answering(request, () => handle(request, incoming.input));
    };

  bolt.shortcut("capture_as_ticket", listener("shortcut", shortcutPayload, captureThread));
  bolt.shortcut("cite_message", listener("cite", shortcutPayload, citeMessage));
  bolt.command(
    services.app.settings.policy.command,
    listener("command", commandPayload, (request, text) => runCommand(request, text, sender)),
  );
  bolt.action(new RegExp(`^${controlPrefix}`), listener("button", controlPayload, press));
  bolt.event(
    "app_home_opened",
    listener("home", homePayload, async (request, onHome) => (onHome ? publishHome(request) : undefined)),
  );

  bolt.view(formId, async ({ body, ack }) => {
    const incoming = viewPayload.parse(body);
    const request = requestFor(services, "form", incoming, addressIn(incoming.input).inChannel);
    await ack({ response_action: "update", view: modal(request.ui, "Threadcase", notice(request.ui.working).blocks) });
    await answering(request, () => submitForm(request, incoming.input));
  });

  bolt.view(
    { callback_id: confirmationId, type: "view_closed" },
    listener("cancel_send", viewPayload, (request, input) => sender.cancel(request, input)),
  );
  bolt.view(confirmationId, async ({ body, ack }) => {
    const incoming = viewPayload.parse(body);
    await sender.submit(requestFor(services, confirmationId, incoming), incoming.input, (refusal) =>
      refusal === undefined
        ? ack()
        : ack({ response_action: "errors", errors: { [replyField]: refusal.replaceAll("`", "") } }),
    );
  });
}

async function connect(bolt: GuardedBolt, transport: Transport): Promise<number | undefined> {
  if (transport.kind === "socket") {
    await bolt.start().catch((error: unknown) => {
      throw new ThreadcaseError(problemOf(error), { cause: error });
    });
    return undefined;
  }
  const { port, host } = transport;
  const server = await bolt
    .start({ port, host })
    .catch((error: unknown) =>
      fail({ code: "bad_settings", reason: `Port ${port} cannot be used (${systemCode(error)}). Set PORT to another` }),
    );
  return (server.address() as AddressInfo).port;
}
