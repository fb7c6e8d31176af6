// The only way to a post: an operator's `/ticket send`, then their submit of the dialog that it opens.

import { setTimeout as sleep } from "node:timers/promises";
import type { types } from "@slack/bolt";
import { fail, problemIn } from "../../errors.ts";
import { loggable } from "../../log.ts";
import { clockOf } from "../../operations/core/context.ts";
import { logRefusal } from "../../operations/core/operation.ts";
import {
  type Confirmed,
  cancelSend,
  checkStillVisible,
  checkSubmit,
  type HandBack,
  newOverclaims,
  type Post,
  requestSend,
  sendConfirmed,
  willConfirm,
} from "../../operations/reply/send.ts";
import { postOnce } from "../../slack-api/post.ts";
import { currentDraft, latestRevision } from "../../ticket/reply/drafts.ts";
import { attempts, sendById } from "../../ticket/reply/sends.ts";
import { sequels } from "../../ticket/types/permits.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Dialog } from "../memory/dialogs.ts";
import type { Submitted } from "../payloads.ts";
import { answering, dialogOf, explain, openDialog, type Request } from "../request.ts";
import { literals, notice, warning } from "../views/blocks.ts";
import { fitsIn, roomInDialog } from "../views/news.ts";
import { confirmationIn, confirmationModal, replyField, sequelField } from "../views/reply/send-modal.ts";
import { sendOutcome } from "../views/reply/send-outcome.ts";
import { focusOn, markSeen, newsSince, seenVersion } from "./seen.ts";
import { reconcile } from "./unknown-sends.ts";

/** Closes the dialog, keeps it open with the reason why nothing is sent, or draws it anew. */
type Acknowledge = (answer?: string | types.ModalView) => Promise<void>;

const saveAgainMs = 2000;

/** A dialog must open, and a submit be acked, within three seconds. A slower check is left to the send's own steps. */
const inTime = <Answer>(check: Promise<Answer>, otherwise: Answer): Promise<Answer> =>
  Promise.race([check, sleep(1000, otherwise, { ref: false })]);

export async function askToSend(request: Request, name: string): Promise<void> {
  const { context, slack, reply, ui, inChannel, dialogs } = request;
  const user = context.call.actor.id;
  if ((await inTime(willConfirm(context, slack, name), true)) && !(await openDialog(request))) return;
  for (const lost of dialogs.withTyping(user)) await endUnsent(request, lost, {});

  const { before, ticket, send } = await requestSend(context, slack, name);
  if (send.state === "unknown") return report(request, ticket, send.id);
  await focusOn(request, ticket);
  // The draft may just have been built again, so the news is counted from the one that was there before.
  const draft = currentDraft(before);
  const since = Math.min(seenVersion(request, ticket), draft ? latestRevision(draft).threadVersion : Infinity);
  const news = newsSince(ticket, since);

  dialogs.open(user, reply, send.id).command = { reply: reply.withoutDialog(), inChannel };
  const shown = { botName: slack.identity.botName, news, clock: clockOf(context) };
  if (!(await reply.update(confirmationModal(ui, ticket, send, shown)))) await reply.tell(notice(ui.noDialog));
  else if (fitsIn(roomInDialog, news)) await markSeen(request, ticket);
}

export async function submitSend(
  submitted: Request,
  { metadata, values }: Submitted,
  acknowledge: Acknowledge,
): Promise<void> {
  const { context, slack } = submitted;
  const { id, warned } = confirmationIn(metadata);
  const dialog = dialogOf(submitted, { metadata });
  // If the dialog stays open, closing it must still keep this text.
  dialog.note(values);

  let confirmed: Confirmed;
  try {
    await inTime(checkStillVisible(context, id), undefined);
    confirmed = checkSubmit(context, slack, id, {
      text: values[replyField],
      sequel: sequels.find((each) => each === values[sequelField]),
    });
    if (dialog.isSubmitting) fail({ code: "send_in_progress", ticket: confirmed.ticket });
  } catch (error) {
    // The ack comes first: logging the refusal may have to wait for the database.
    await acknowledge(explain(submitted, error));
    await logRefusal(context, "slack.post", context.store.ticketOfSend(id), error);
    if (problemIn(error)?.code === "confirmation_expired") await endUnsent(submitted, dialog, values);
    return;
  }

  const overclaims = newOverclaims(context, confirmed);
  if (overclaims.some((each) => !warned.includes(each))) {
    const ticket = context.store.load(confirmed.ticket);
    const shown = { botName: slack.identity.botName, news: { since: 0, messages: [] }, clock: clockOf(context) };
    return acknowledge(
      confirmationModal(submitted.ui, ticket, sendById(ticket, id), shown, { ...confirmed, overclaims }),
    );
  }

  dialog.isSubmitting = true;
  dialog.finish();
  const request = afterDialog(submitted, dialog, confirmed.ticket);
  try {
    await acknowledge();
    await answering(request, () => send(request, confirmed));
  } finally {
    dialog.isSubmitting = false;
  }
}

export const closeSend = (request: Request, closed: Submitted): Promise<void> =>
  endUnsent(request, dialogOf(request, closed), closed.values);

/** Ends a confirmation that sent nothing, and keeps what was typed into its dialog. Any other dialog is left alone. */
async function endUnsent(closing: Request, dialog: Dialog, values: Submitted["values"]): Promise<void> {
  const { context, ui } = closing;
  const id = dialog.subject;
  const name = context.store.ticketOfSend(id);
  if (name === undefined || context.call.actor.role !== "operator" || dialog.isSubmitting) return;
  const text = { ...values, ...dialog.finish() }[replyField] ?? "";
  if (attempts(context.store.load(name)).some((each) => each.id === id)) return;

  const request = afterDialog(closing, dialog, name);
  if (await cancelSend(context, { ticket: name, id, text }, handBackTo(request)))
    await request.reply.tell(notice(ui.send.editKept(name)));
}

/** Answers go to where the command was typed, or after a restart to the ticket's channel. */
function afterDialog(request: Request, { command }: Dialog, ticket: string): Request {
  const { channel } = request.context.store.head(ticket);
  return { ...request, reply: command?.reply ?? request.reply.withoutDialog({ channel }) };
}

async function send(request: Request, confirmed: Confirmed): Promise<void> {
  const { context, slack, connection, reply, ui } = request;
  const ids = { case_id: confirmed.ticket, run_id: context.call.runId };
  const post: Post = async (permit, text) => {
    const outcome = await postOnce(connection, permit, text);
    connection.log.info({ ...ids, state: outcome.state, reason: outcome.reason }, "send ended");
    return outcome;
  };
  const { ticket, save } = await sendConfirmed(context, { slack, post, handBack: handBackTo(request) }, confirmed);
  if (save === undefined) return report(request, ticket, confirmed.id);

  const { text, blocks } = sendOutcome(ui, ticket, sendById(ticket, confirmed.id));
  const warn = (error: unknown): void => connection.log.warn({ ...ids, ...loggable(error) }, "could not record a send");
  void keepTrying(() => save().catch(warn), request.stopping);
  await reply.tell({ text, blocks: [...blocks, warning(ui.send.notSaved)] });
}

/** If the bot stops first, its next start finds the post in the thread. */
async function keepTrying(save: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
  while (await sleep(saveAgainMs, true, { signal }).catch(() => false)) {
    if (await save()) return;
  }
}

const handBackTo =
  ({ reply, ui }: Request): HandBack =>
  (text) =>
    reply.tell({ text: ui.send.title, blocks: [...notice(ui.send.editHandedBack).blocks, ...literals(text)] });

async function report(request: Request, ticket: Ticket, id: string): Promise<void> {
  const latest = sendById(ticket, id).state === "unknown" ? await reconcile(request, ticket.id) : ticket;
  await request.reply.tell(sendOutcome(request.ui, latest, sendById(latest, id)));
}
