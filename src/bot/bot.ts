import type { AddressInfo } from "node:net";
import type * as z from "zod";
import type { App } from "../app.ts";
import type { Transport } from "../config.ts";
import { fail, systemCode, ThreadcaseError } from "../errors.ts";
import { problemOf } from "../slack-api/client.ts";
import type { Connection } from "../slack-api/guard.ts";
import { type Identity, SlackReader } from "../slack-api/reader.ts";
import { GuardedBolt } from "./bolt.ts";
import { runCommand } from "./command.ts";
import { buttonPayload, commandPayload, type Incoming, shortcutPayload, viewPayload } from "./payloads.ts";
import { answering, type Request, requestFor, type Services } from "./request.ts";
import { Sender } from "./send.ts";
import { captureThread, refreshTicket, showDraft, showStatus } from "./tickets.ts";
import { markInterruptedSends, reconcileAll, settleByHand } from "./unknown-sends.ts";
import type { ButtonId } from "./views/blocks.ts";
import { confirmationId, replyField } from "./views/send-modal.ts";

export type Bot = Readonly<{
  bolt: GuardedBolt;
  identity: Identity;
  /** The port that takes Slack's requests; none in Socket Mode. */
  port: number | undefined;
  /** Takes no more requests, and finishes those that it has. */
  stop(): Promise<void>;
}>;

type Handler<Input> = (request: Request, input: Input) => Promise<void>;

/** No button sends or opens the send dialog. That takes a typed command. */
const buttons: Record<ButtonId, Handler<string>> = {
  show_status: showStatus,
  refresh_ticket: refreshTicket,
  show_draft: (request, ticket) => showDraft(request, ticket),
  rebuild_draft: (request, ticket) => showDraft(request, ticket, true),
  look_again: (request, send) => settleByHand(request, send, undefined),
  was_posted: (request, send) => settleByHand(request, send, true),
  was_not_posted: (request, send) => settleByHand(request, send, false),
};

export async function startBot(app: App, connection: Connection, transport: Transport): Promise<Bot> {
  const slack = await SlackReader.connect(connection);
  const services: Services = { app, connection, slack };
  const bolt = new GuardedBolt(connection, transport, slack.identity);
  listen(bolt, services);

  const inDoubt = await markInterruptedSends(services);
  const port = await connect(bolt, transport);
  const recovery = reconcileAll(services, inDoubt);
  return {
    bolt,
    identity: slack.identity,
    port,
    async stop() {
      await bolt.disconnect();
      await Promise.all([bolt.idle(), recovery]);
    },
  };
}

function listen(bolt: GuardedBolt, services: Services): void {
  const sender = new Sender();
  /** Acks first, then works. */
  const listener =
    <Input>(trigger: string, payload: z.ZodType<Incoming<Input>>, handle: Handler<Input>) =>
    async ({ body, ack }: { body: unknown; ack: () => Promise<void> }): Promise<void> => {
      await ack();
      const incoming = payload.parse(body);
      const request = requestFor(services, trigger, incoming);
      await answering(request, () => handle(request, incoming.input));
    };

  bolt.shortcut("capture_as_ticket", listener("shortcut", shortcutPayload, captureThread));
  bolt.command(
    "/ticket",
    listener("command", commandPayload, (request, text) => runCommand(request, text, sender)),
  );
  for (const [id, handle] of Object.entries(buttons)) bolt.action(id, listener(id, buttonPayload, handle));

  const dialog = viewPayload(replyField);
  bolt.view(
    { callback_id: confirmationId, type: "view_closed" },
    listener("cancel_send", dialog, (request, input) => sender.cancel(request, input)),
  );
  bolt.view(confirmationId, async ({ body, ack }) => {
    const incoming = dialog.parse(body);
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
