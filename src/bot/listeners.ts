// Which handler takes each kind of request from Slack.

import type * as z from "zod";
import type { GuardedBolt } from "./bolt.ts";
import { addressIn, formId } from "./forms/form-view.ts";
import { keepClosedForm, submitForm } from "./forms/open-and-save.ts";
import { citeMessage } from "./handlers/cite.ts";
import { runCommand } from "./handlers/command.ts";
import { press } from "./handlers/controls.ts";
import { publishHome } from "./handlers/inbox.ts";
import { cancelPullRequest, submitPullRequest } from "./handlers/pull-request.ts";
import { closeSend, submitSend } from "./handlers/send.ts";
import { captureThread } from "./handlers/tickets.ts";
import { subjectIn } from "./memory/dialogs.ts";
import { Deliveries } from "./memory/repeated-deliveries.ts";
import {
  commandPayload,
  controlPayload,
  homePayload,
  type Incoming,
  messageEventPayload,
  type Submitted,
  shortcutPayload,
  typingPayload,
  viewPayload,
} from "./payloads.ts";
import { answering, learnLocales, type Request, requestFor, type Services } from "./request.ts";
import { ThreadEvents } from "./thread-events.ts";
import { controlPrefix, modal, notice, watchedBox } from "./views/blocks.ts";
import { confirmationId, replyField } from "./views/reply/send-modal.ts";
import { previewIn, submitId } from "./views/submit-modal.ts";
import { WorkQueue } from "./work-queue.ts";

type Handler<Input> = (request: Request, input: Input) => Promise<void>;

type Delivery = Readonly<{ body: unknown; ack?: (() => Promise<void>) | undefined }>;

export function listen(bolt: GuardedBolt, services: Services): void {
  const deliveries = new Deliveries();
  const command = services.app.settings.policy.command;
  bolt.shortcut("capture_as_ticket", listener(services, "shortcut", shortcutPayload, captureThread));
  bolt.shortcut("cite_message", listener(services, "cite", shortcutPayload, citeMessage));
  bolt.command(command, listener(services, "command", commandPayload, runCommand));

  const pressed = listener(services, "button", controlPayload, async (request, input) => {
    await answering(request, () => press(request, input));
    if (input.menuBlock !== undefined) await request.reply.emptyMenu(input.menuBlock);
  });
  bolt.action(new RegExp(`^${controlPrefix}`), (click) =>
    deliveries.isRepeat(click.body) ? click.ack() : pressed(click),
  );
  bolt.event(
    "app_home_opened",
    listener(services, "home", homePayload, async (request, onHome) => (onHome ? publishHome(request) : undefined)),
  );

  const events = new ThreadEvents(services);
  bolt.event("message", async ({ body }) => {
    const thread = messageEventPayload.safeParse(body).data;
    if (thread !== undefined) await events.take(thread);
  });

  listenToDialogs(bolt, services, deliveries);
}

function listenToDialogs(bolt: GuardedBolt, services: Services, deliveries: Deliveries): void {
  const { dialogs } = services;
  bolt.action(watchedBox, async ({ body, ack }) => {
    const { user, metadata, values, time } = typingPayload.parse(body);
    dialogs.about(user, subjectIn(metadata)).note(values, time);
    await ack();
  });

  const onClose = (id: string, trigger: string, handle: Handler<Submitted>, openedIn?: OpenedIn<Submitted>): void =>
    bolt.view({ callback_id: id, type: "view_closed" }, listener(services, trigger, viewPayload, handle, openedIn));

  /** The dialog shows the outcome if that comes in time for the ack, and otherwise that the work goes on. */
  const onSubmit = (id: string, trigger: string, handle: Handler<Submitted>, openedIn: OpenedIn<Submitted>): void =>
    bolt.view(id, async ({ body, ack }) => {
      if (deliveries.isRepeat(body)) return ack();
      const incoming = viewPayload.parse(body);
      const request = requestFor(services, trigger, incoming, openedIn(incoming));
      await request.reply.answerSubmit(
        () => answering(request, () => handle(request, incoming.input)),
        modal(request.ui, "Threadcase", notice(request.ui.working).blocks),
        (view) => ack(view && { response_action: "update", view }),
      );
    });

  const formChannel: OpenedIn<Submitted> = ({ input }) => addressIn(input).inChannel;
  onClose(formId, "close_form", keepClosedForm, formChannel);
  onSubmit(formId, "form", submitForm, formChannel);

  onClose(submitId, "cancel_submit", cancelPullRequest);
  onSubmit(submitId, submitId, submitPullRequest, ({ input }) => previewIn(input.metadata).inChannel);

  const sendChannel: OpenedIn<Submitted> = ({ asker, input }) =>
    dialogs.about(asker.user, subjectIn(input.metadata)).command?.inChannel;
  onClose(confirmationId, "cancel_send", closeSend, sendChannel);
  bolt.view(confirmationId, async ({ body, ack }) => {
    const incoming = viewPayload.parse(body);
    await submitSend(
      requestFor(services, confirmationId, incoming, sendChannel(incoming)),
      incoming.input,
      (answer) => {
        if (answer === undefined) return ack();
        return typeof answer === "string"
          ? ack({ response_action: "errors", errors: { [replyField]: answer.replaceAll("`", "") } })
          : ack({ response_action: "update", view: answer });
      },
    );
  });
}

/** The channel in which a dialog was opened, which its payloads do not say. */
type OpenedIn<Input> = (incoming: Incoming<Input>) => string | undefined;

/** Acks first, then works. Bolt itself acks an event. */
function listener<Input>(
  services: Services,
  trigger: string,
  payload: z.ZodType<Incoming<Input>>,
  handle: Handler<Input>,
  openedIn?: OpenedIn<Input>,
): (delivery: Delivery) => Promise<void> {
  // Each kind has a queue of its own, so that a flood of commands does not hold a capture back.
  const queue = new WorkQueue();
  return async ({ body, ack }) => {
    await ack?.();
    await queue.next();
    const incoming = payload.parse(body);
    await learnLocales(services, [incoming.asker.user]);
    const request = requestFor(services, trigger, incoming, openedIn?.(incoming));
    if (trigger !== "home") services.modelWork.noteRequest(request.context);
    await answering(request, () => handle(request, incoming.input));
  };
}
