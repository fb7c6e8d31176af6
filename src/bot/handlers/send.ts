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
import type { Replier } from "../../slack-api/replies/replier.ts";
import { currentDraft, latestRevision } from "../../ticket/reply/drafts.ts";
import { attempts, sendById } from "../../ticket/reply/sends.ts";
import type { Ticket } from "../../ticket/ticket.ts";
import { sequels } from "../../ticket/ticket.ts";
import type { Submitted } from "../payloads.ts";
import { answering, explain, openDialog, type Request } from "../request.ts";
import type { Typing } from "../typing.ts";
import { literals, notice, warning } from "../views/blocks.ts";
import { fitsIn, roomInDialog } from "../views/news.ts";
import { confirmationIn, confirmationModal, replyField, sequelField } from "../views/reply/send-modal.ts";
import { sendOutcome } from "../views/reply/send-outcome.ts";
import { focusOn, markSeen, newsSince, seenVersion } from "./seen.ts";
import { reconcile } from "./unknown-sends.ts";

/** Closes the dialog, keeps it open with the reason why nothing is sent, or draws it anew. */
type Acknowledge = (answer?: string | types.ModalView) => Promise<void>;

type Waiting = Readonly<{ reply: Replier; inChannel: string | undefined; expiresAt: string }>;

const saveAgainMs = 2000;

/** A dialog must open, and a submit be acked, within three seconds. A slower check is left to the send's own steps. */
const inTime = <Answer>(check: Promise<Answer>, otherwise: Answer): Promise<Answer> =>
  Promise.race([check, sleep(1000, otherwise, { ref: false })]);

/** The only way to a post: an operator's `/ticket send`, then their submit of the dialog that it opens. */
export class Sender {
  readonly #stopping: AbortSignal;
  readonly #typing: Typing;
  /** A submit does not say where the person is, so the command's place is kept. A `response_url` is never stored. */
  readonly #waiting = new Map<string, Waiting>();
  /** Spares Slack a read for each double click. The database, not this set, decides who may post. */
  readonly #submitting = new Set<string>();

  constructor(stopping: AbortSignal, typing: Typing) {
    this.#stopping = stopping;
    this.#typing = typing;
  }

  /** The channel in which the command for this confirmation was typed. */
  channelOf(metadata: string): string | undefined {
    return this.#waiting.get(confirmationIn(metadata).id)?.inChannel;
  }

  async ask(request: Request, name: string): Promise<void> {
    const { context, slack, reply, ui, inChannel } = request;
    if ((await inTime(willConfirm(context, slack, name), true)) && !(await openDialog(request))) return;
    // Slack reports no close for a dialog that was lost to a reload.
    const leftOver = this.#typing.take(context.call.actor.id);
    if (leftOver !== undefined) await this.#end(request, leftOver);
    const { before, ticket, send } = await requestSend(context, slack, name);
    if (send.state === "unknown") return report(request, ticket, send.id);
    await focusOn(request, ticket);

    // The draft may just have been built again, so the news is counted from the one that was there before.
    const draft = currentDraft(before);
    const since = Math.min(seenVersion(request, ticket), draft ? latestRevision(draft).threadVersion : Infinity);
    const news = newsSince(ticket, since);
    for (const [old, { expiresAt }] of this.#waiting) if (expiresAt < ticket.updatedAt) this.#waiting.delete(old);
    this.#waiting.set(send.id, { reply: reply.withoutDialog(), inChannel, expiresAt: send.expiresAt });
    const shown = { botName: slack.identity.botName, news, clock: clockOf(context) };
    if (!(await reply.update(confirmationModal(ui, ticket, send, shown)))) await reply.tell(notice(ui.noDialog));
    else if (fitsIn(roomInDialog, news)) await markSeen(request, ticket);
  }

  async submit(submitted: Request, dialog: Submitted, acknowledge: Acknowledge): Promise<void> {
    const { context, slack } = submitted;
    const { metadata, values } = dialog;
    const { id, warned } = confirmationIn(metadata);
    const { id: user, role } = context.call.actor;
    const { time = 0 } = this.#typing.take(user, metadata) ?? {};
    let confirmed: Confirmed;
    try {
      await inTime(checkStillVisible(context, id), undefined);
      confirmed = checkSubmit(context, slack, id, {
        text: values[replyField],
        sequel: sequels.find((each) => each === values[sequelField]),
      });
      if (this.#submitting.has(id)) fail({ code: "send_in_progress", ticket: confirmed.ticket });
    } catch (error) {
      // The dialog stays open, and closing it must still keep this text.
      if (role === "operator") this.#typing.note(user, { ...dialog, time });
      // The ack comes first: logging the refusal may have to wait for the database.
      await acknowledge(explain(submitted, error));
      await logRefusal(context, "slack.post", context.store.ticketOfSend(id), error);
      if (problemIn(error)?.code === "confirmation_expired") await this.#end(submitted, dialog);
      return;
    }
    const overclaims = newOverclaims(context, confirmed);
    if (overclaims.some((each) => !warned.includes(each))) {
      const ticket = context.store.load(confirmed.ticket);
      const shown = { botName: slack.identity.botName, news: { since: 0, messages: [] }, clock: clockOf(context) };
      const view = confirmationModal(submitted.ui, ticket, sendById(ticket, id), shown, { ...confirmed, overclaims });
      this.#typing.note(user, { metadata: view.private_metadata ?? id, values, time });
      return acknowledge(view);
    }

    this.#submitting.add(id);
    const request = this.#afterDialog(submitted, confirmed);
    try {
      await acknowledge();
      await answering(request, () => this.#send(request, confirmed));
    } finally {
      this.#submitting.delete(id);
      this.#waiting.delete(id);
    }
  }

  cancel(request: Request, dialog: Submitted): Promise<void> {
    return this.#end(request, this.#typing.complete(request.context.call.actor.id, dialog));
  }

  /** Ends a confirmation that sent nothing, and keeps what was typed into its dialog. */
  async #end(closing: Request, { metadata, values }: Submitted): Promise<void> {
    const { id } = confirmationIn(metadata);
    const { context, ui } = closing;
    const name = context.store.ticketOfSend(id);
    if (name === undefined || context.call.actor.role !== "operator" || this.#submitting.has(id)) return;
    if (attempts(context.store.load(name)).some((send) => send.id === id)) return;
    const unsent = { ticket: name, id, text: values[replyField] ?? "" };
    const request = this.#afterDialog(closing, unsent);
    if (await cancelSend(context, unsent, handBackTo(request)))
      await request.reply.tell(notice(ui.send.editKept(name)));
  }

  /** Answers go to where the command was typed, or after a restart to the ticket's channel. */
  #afterDialog(request: Request, { ticket, id }: Pick<Confirmed, "ticket" | "id">): Request {
    const { channel } = request.context.store.head(ticket);
    return { ...request, reply: this.#waiting.get(id)?.reply ?? request.reply.withoutDialog({ channel }) };
  }

  async #send(request: Request, confirmed: Confirmed): Promise<void> {
    const { context, slack, connection, reply, ui } = request;
    const ids = { case_id: confirmed.ticket, run_id: context.call.runId };
    const post: Post = async (send, text) => {
      const outcome = await postOnce(connection, send, text);
      connection.log.info({ ...ids, state: outcome.state, reason: outcome.reason }, "send ended");
      return outcome;
    };
    const { ticket, save } = await sendConfirmed(context, { slack, post, handBack: handBackTo(request) }, confirmed);
    if (save === undefined) return report(request, ticket, confirmed.id);

    const { text, blocks } = sendOutcome(ui, ticket, sendById(ticket, confirmed.id));
    void this.#keepTrying(save, (error) =>
      connection.log.warn({ ...ids, ...loggable(error) }, "could not record a send"),
    );
    await reply.tell({ text, blocks: [...blocks, warning(ui.send.notSaved)] });
  }

  /** If the bot stops first, its next start finds the post in the thread. */
  async #keepTrying(save: () => Promise<unknown>, warn: (error: unknown) => void): Promise<void> {
    while (await sleep(saveAgainMs, true, { signal: this.#stopping }).catch(() => false)) {
      if (await save().catch(warn)) return;
    }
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
