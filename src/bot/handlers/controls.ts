import * as z from "zod";
import type { Context } from "../../operations/core/context.ts";
import { authorised, perform } from "../../operations/core/operation.ts";
import type { Done } from "../../operations/core/update-ticket.ts";
import { followTicket } from "../../operations/github/follow.ts";
import { handBack } from "../../operations/github/hand-back.ts";
import { judgeNotOpened } from "../../operations/github/submit.ts";
import { set } from "../../operations/ledger/organise.ts";
import { show as showOperation } from "../../operations/read/show.ts";
import { discard, replied } from "../../operations/reply/draft.ts";
import { close, reopen, undo } from "../../operations/reply/finish.ts";
import { move } from "../../operations/work/status.ts";
import { claimOf } from "../../ticket/lookup.ts";
import { currentVerification } from "../../ticket/proof/current-verification.ts";
import { outcomes, quickClosures } from "../../ticket/types/ledger.ts";
import { languages } from "../../ticket/types/ticket.ts";
import { demand } from "../../ticket/workflow/gaps.ts";
import { openGaps } from "../../ticket/workflow/status.ts";
import { openForm } from "../forms/open-and-save.ts";
import { openAnswer } from "../forms/owner-answer.ts";
import type { Pressed } from "../payloads.ts";
import { openDialog, type Request, show } from "../request.ts";
import type { Verb } from "../views/blocks.ts";
import { finishPage, reopenWarning } from "../views/card/finish.ts";
import { answersPage } from "../views/owner-answers.ts";
import { caseFilePage, claimsPage } from "../views/pages.ts";
import { copyView } from "../views/reply/draft.ts";
import { handToAgent, stopAgent } from "./hand-over.ts";
import { publishHome, showInbox } from "./inbox.ts";
import { previewPullRequest } from "./pull-request.ts";
import { closing, dismissing, settleOnCard, settleOnRow } from "./settle.ts";
import { loadTicket, refreshTicket, showChanged, showDraft, showNews, showRecord, showStatus } from "./tickets.ts";
import { judgeSend } from "./unknown-sends.ts";

type Handler = (request: Request, ticket: string, ...more: string[]) => Promise<void>;

const pageNumber = z.coerce.number().int().min(1).catch(1);
const threadVersion = z.coerce.number().int().min(0).catch(0);
const ending = z
  .enum([...quickClosures, ...outcomes])
  .optional()
  .catch(undefined);
const language = z.enum(languages).optional().catch(undefined);

/** For a control that changes the ticket in one click, and then shows its card. */
const changing =
  (change: (context: Context, ticket: string, word?: string) => Promise<Done>): Handler =>
  async (request, ticket, word) =>
    showChanged(request, (await change(request.context, ticket, word)).ticket);

/** The buttons on a row of the inbox. */
const onRow = { close_row: closing, dismiss_row: dismissing };

/** What each button and menu does to a ticket. None sends or opens the send dialog: that takes a typed command. */
const onTicket: Record<Exclude<Verb, "inbox" | "questions" | "answer" | keyof typeof onRow>, Handler> = {
  status: (request, ticket) => showStatus(request, ticket),
  refresh: refreshTicket,
  claims: async (request, ticket, page) =>
    show(request, claimsPage(request.ui, await loadTicket(request, ticket), pageNumber.parse(page))),
  async case(request, name, page) {
    const { ticket, surroundings } = await perform(showOperation, request.context, { ticket: name });
    return show(request, caseFilePage(request.ui, ticket, surroundings, pageNumber.parse(page)));
  },
  news: (request, ticket, since, page) => showNews(request, ticket, threadVersion.parse(since), pageNumber.parse(page)),
  answers: async (request, ticket, page) =>
    show(request, answersPage(request.ui, await loadTicket(request, ticket), pageNumber.parse(page))),
  record: showRecord,
  finish: async (request, ticket) => show(request, finishPage(request.ui, await loadTicket(request, ticket))),
  form: (request, ticket, form = "", about = "") => openForm(request, { form, ticket, about }),

  async resume(request, name) {
    // The card may be older than a close, which a move would take for a reopening.
    const ticket = await loadTicket(request, name);
    demand(ticket, openGaps(ticket));
    if (ticket.hold?.status === "blocked")
      await perform(move, request.context, { ticket: name, status: ticket.hold.from });
    return showChanged(request, (await perform(set, request.context, { ticket: name, waitingOn: "none" })).ticket);
  },
  close: (request, ticket, as, version) =>
    settleOnCard(request, ticket, threadVersion.parse(version), (context) =>
      perform(close, context, { ticket, as: ending.parse(as) }),
    ),
  solved: (request, ticket, message, version) =>
    settleOnCard(request, ticket, threadVersion.parse(version), (context) =>
      perform(close, context, { ticket, as: "solved_in_thread", message }),
    ),
  dismiss: (request, ticket, version) => settleOnCard(request, ticket, threadVersion.parse(version), dismissing),
  async reopen(request, name, warnedOf) {
    const ticket = await loadTicket(request, name);
    const proof = ticket.closure && currentVerification(ticket);
    if (proof && proof.id !== warnedOf) return show(request, reopenWarning(request.ui, ticket, proof.id));
    return showChanged(request, (await perform(reopen, request.context, { ticket: name })).ticket);
  },
  async undo(request, name, claim) {
    const { context, ui } = request;
    // On a claim that already stands again, a second click would go on to take back the person's verdict.
    if (claim !== undefined && claimOf(await loadTicket(request, name), claim).state !== "superseded")
      return showStatus(request, name);
    const { ticket } = await perform(undo, context, { ticket: name, claim });
    return showChanged(request, ticket, claim === undefined ? ui.step.closeUndone : ui.step.restored);
  },

  work: (request, ticket) => handToAgent(request, ticket),
  stop: (request, ticket) => stopAgent(request, ticket),

  async pr(request, name, worktree) {
    const { worktrees } = await loadTicket(request, name);
    return previewPullRequest(request, name, { repo: worktrees[Number(worktree)]?.repo });
  },
  follow: async (request, ticket) => showChanged(request, await followTicket(request.context, ticket)),
  not_opened: async (request, ticket, id = "") =>
    showChanged(request, await judgeNotOpened(request.context, ticket, id)),
  fix_checks: changing(handBack),

  draft: (request, ticket) => showDraft(request, ticket),
  rebuild: (request, ticket) => showDraft(request, ticket, { rebuild: true }),
  holding: (request, ticket) => showDraft(request, ticket, { holding: true }),
  reuse: (request, ticket, from = "") => showDraft(request, ticket, { from }),
  language: (request, ticket, to) => showDraft(request, ticket, { language: language.parse(to) }),
  copy: async (request, ticket) => show(request, copyView(request.ui, await loadTicket(request, ticket))),
  discard: changing((context, ticket, draft) => perform(discard, context, { ticket, draft })),
  replied: changing((context, ticket, draft) => perform(replied, context, { ticket, draft })),

  look_again: (request, ticket, send = "") => judgeSend(request, ticket, send, undefined),
  was_posted: (request, ticket, send = "") => judgeSend(request, ticket, send, true),
  was_not_posted: (request, ticket, send = "") => judgeSend(request, ticket, send, false),
};

const needsDialog = new Set(["answer", "claims", "case", "news", "answers", "finish", "record", "form", "copy", "pr"]);

/** These show a person what waits for them, so an owner may press them too. Each checks who is asking. */
const onInbox: Record<
  Exclude<Verb, keyof typeof onTicket | keyof typeof onRow>,
  (request: Request, word: string, onHome: boolean) => Promise<void>
> = {
  inbox: (request, page, onHome) => (onHome ? publishHome : showInbox)(request, { inbox: pageNumber.parse(page) }),
  questions: (request, page, onHome) =>
    (onHome ? publishHome : showInbox)(request, { questions: pageNumber.parse(page) }),
  answer: openAnswer,
};

/** Every verb that a control can have. */
export const verbs = [...Object.keys(onInbox), ...Object.keys(onRow), ...Object.keys(onTicket)];

const has = <Table extends object>(table: Table, key: PropertyKey): key is keyof Table => Object.hasOwn(table, key);

/** Every control passes here, so that a stranger's click in a channel opens no dialog on a ticket. */
export async function press(
  request: Request,
  { words: [verb = "", name = "", ...more], onHome }: Pressed,
): Promise<void> {
  const { context, dialogs, reply } = request;
  async function openFromHere(): Promise<boolean> {
    if (reply.hasDialog) return true;
    const isOpen = await openDialog(request);
    if (isOpen)
      dialogs.shownIn(context.call.actor.id, reply).origin = { ticket: name, message: onHome ? undefined : reply };
    return isOpen;
  }
  if (has(onInbox, verb)) {
    if (!needsDialog.has(verb) || (await openFromHere())) await onInbox[verb](request, name, onHome);
    return;
  }
  if (has(onRow, verb)) {
    const row = { name, version: threadVersion.parse(more[0]), page: pageNumber.parse(more[1]), onHome };
    return settleOnRow(request, row, onRow[verb]);
  }
  // The Home tab has no channel to answer in.
  if (onHome && !(await openFromHere())) return;
  await authorised(context, "ticket.read", undefined, () => undefined);
  if (needsDialog.has(verb) && !(await openFromHere())) return;
  // A card from another release may have a control that this one lacks.
  await (has(onTicket, verb) ? onTicket[verb] : onTicket.status)(request, name, ...more);
  if (onHome) await publishHome(request);
}
