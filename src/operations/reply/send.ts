// The steps of a send. They are in no catalogue, so no command and no tool leads here, and the post itself is handed
// in by `bot/`, which alone can reach it.

import { randomUUID } from "node:crypto";
import { fail } from "../../errors.ts";
import { asPosted } from "../../slack-api/markdown/as-posted.ts";
import type { SlackReader } from "../../slack-api/reader.ts";
import { stampOf } from "../../store/store.ts";
import { authorise } from "../../ticket/access/permissions.ts";
import {
  beginSend,
  cancelConfirmation,
  checkAnswered,
  checkConfirmation,
  checkMaySend,
  openConfirmation,
} from "../../ticket/reply/confirmations.ts";
import { checkedMarkup, currentDraft, latestRevision, maxDraftLength } from "../../ticket/reply/drafts.ts";
import { isReplyDue } from "../../ticket/reply/next-move.ts";
import { type PostOutcome, recordSendOutcome, sendById, unknownSend, usualSequel } from "../../ticket/reply/sends.ts";
import { overclaimsOf } from "../../ticket/reply/standing.ts";
import type { Overclaim, Send, Sequel } from "../../ticket/types/permits.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { refresh } from "../capture/capture-live.ts";
import { type Attempted, attemptOnce } from "../core/attempt.ts";
import { type Context, stepNow } from "../core/context.ts";
import { authorised, perform } from "../core/operation.ts";
import { visibleTicket } from "../core/visibility.ts";
import { syncAndReopen } from "../ledger/duplicates.ts";
import { draft } from "./draft.ts";
import { redactReply, tidyReply } from "./reply-text.ts";

/** Posts once, and says what came of it. `send` is the stored permit. */
export type Post = (send: Send, text: string) => Promise<PostOutcome>;

function checkSendable({ store, call }: Context, slack: SlackReader, name: string): Ticket {
  authorise(call.actor, "slack.post");
  const ticket = store.load(name);
  if (!slack.identity.canPost) fail({ code: "draft_only" });
  if (unknownSend(ticket) === undefined) checkMaySend(ticket);
  return ticket;
}

/** There is a draft, or a reason to build one. A second `/ticket send` on the heels of the first is no reason. */
function hasNextDraft(context: Context, ticket: Ticket): boolean {
  const { tray } = stepNow(context, ticket);
  const isNews = tray === "needs_you" || isReplyDue(ticket) || ticket.drafts.at(-1)?.state !== "sent";
  return currentDraft(ticket) !== undefined || isNews;
}

/** Whether `requestSend` will come to a confirmation. The thread is read only if nothing stored calls for a reply. */
export async function willConfirm(context: Context, slack: SlackReader, name: string): Promise<boolean> {
  try {
    await visibleTicket(context, name);
    const ticket = checkSendable(context, slack, name);
    if (unknownSend(ticket) !== undefined) return false;
    if (hasNextDraft(context, ticket)) return true;
    return hasNextDraft(context, (await refresh(context, slack, name, { onlyIfChanged: true })).ticket);
  } catch {
    return false;
  }
}

/** `send` is the new confirmation, or an earlier send of unknown outcome that a person must decide first. */
type Requested = Readonly<{ before: Ticket; ticket: Ticket; send: Send }>;

/** Reads the thread again, brings the draft up to date, and records what the dialog is about to show. */
export const requestSend = (context: Context, slack: SlackReader, name: string): Promise<Requested> =>
  authorised(context, "slack.post", name, async () => {
    const before = checkSendable(context, slack, name);
    const doubt = unknownSend(before);
    if (doubt !== undefined) return { before, ticket: before, send: doubt };
    const read = await refresh(context, slack, before.id);
    if (hasNextDraft(context, read.ticket)) await perform(draft, context, { ticket: before.id });
    const id = randomUUID();
    const ticket = await context.store.change(before.id, context.call, (now, stamp) =>
      openConfirmation(now, id, stamp),
    );
    return { before, ticket, send: sendById(ticket, id) };
  });

/** A confirmation, and the text in its dialog. */
type Typed = Readonly<{ ticket: string; id: string; text: string }>;
export type Confirmed = Typed & Readonly<{ sequel: Sequel }>;

/** What the dialog submitted. Either is absent if the dialog had no such field. */
type Entered = Readonly<{ text: string | undefined; sequel: Sequel | undefined }>;

/** The person may have left the ticket's channel while the dialog was open. */
export async function checkStillVisible(context: Context, id: string): Promise<void> {
  authorise(context.call.actor, "slack.post");
  await visibleTicket(context, context.store.ticketOfSend(id) ?? fail({ code: "confirmation_invalid" }));
}

/** Checks a submitted dialog. It only reads, so it answers within Slack's three seconds even while the database is locked. */
export function checkSubmit(
  context: Context,
  slack: SlackReader,
  id: string,
  { text: typed, sequel }: Entered,
): Confirmed {
  const { store, call } = context;
  authorise(call.actor, "slack.post");
  if (!slack.identity.canPost) fail({ code: "draft_only" });
  const ticket = store.load(store.ticketOfSend(id) ?? fail({ code: "confirmation_invalid" }));
  const { draft: current } = checkConfirmation(ticket, id, stampOf(call));
  const shown = latestRevision(current).text;
  // A draft that is too long for the box is shown above it, and an empty box then confirms that draft.
  const text = typed === undefined || (typed === "" && shown.length > maxDraftLength) ? shown : tidyReply(typed);
  checkedMarkup(text, asPosted);
  checkAnswered(text);
  return { ticket: ticket.id, id, text, sequel: sequel ?? usualSequel(ticket, current) };
}

/** What the confirmed text says beyond the ticket's record, of which its dialog gave no warning when it opened. */
export function newOverclaims({ store }: Context, { ticket: name, id, text }: Typed): Overclaim[] {
  const ticket = store.load(name);
  return overclaimsOf(ticket, currentDraft(ticket), text).filter(
    (each) => !sendById(ticket, id).warnings.includes(each),
  );
}

/** Returns an edit to the operator, where it cannot be kept as a revision. */
export type HandBack = (text: string) => Promise<void>;

type Sending = Readonly<{ slack: SlackReader; post: Post; handBack: HandBack }>;

/** Checks everything once more against the live thread, takes the permit, and posts. */
export async function sendConfirmed(context: Context, sending: Sending, confirmed: Confirmed): Promise<Attempted> {
  const { id, text } = confirmed;
  const permitted = await takePermit(context, sending, confirmed);
  const post = (): Promise<PostOutcome> => sending.post(sendById(permitted, id), text);
  return attemptOnce(context, "slack.post", permitted, post, (ticket, outcome) =>
    recordSendOutcome(ticket, id, outcome),
  );
}

async function takePermit(context: Context, { slack, handBack }: Sending, confirmed: Confirmed): Promise<Ticket> {
  const { ticket: name, id, text, sequel } = confirmed;
  // What the operator confirmed is posted as it stands. What is stored holds no secret.
  const stored = await redactReply(context, text);
  try {
    return await authorised(context, "slack.post", name, async () => {
      await refresh(context, slack, name);
      return syncAndReopen(context, name, (ticket, stamp) => beginSend(ticket, id, stored, sequel, stamp));
    });
  } catch (error) {
    await cancelSend(context, confirmed, handBack);
    throw error;
  }
}

/**
 * Ends the caller's own confirmation, so it needs no further permission. What they typed becomes a revision, or else is
 * handed back. Returns whether a revision was added.
 */
export async function cancelSend(
  context: Context,
  { ticket: name, id, text }: Typed,
  handBack: HandBack,
): Promise<boolean> {
  const { store, call } = context;
  const stored = await redactReply(context, tidyReply(text));
  const holds = ({ drafts }: Ticket): boolean =>
    drafts.some(({ revisions }) => revisions.some((each) => each.text === stored));
  const mayWrite = stored !== "" && (await context.door.canRead(store.head(name).channel));
  const wasHeld = holds(store.load(name));
  const isHeld = holds(
    await store.change(name, call, (ticket, stamp) => cancelConfirmation(ticket, id, mayWrite ? stored : null, stamp)),
  );
  if (stored !== "" && !isHeld) await handBack(text);
  return isHeld && !wasHeld;
}
