import { fail, ThreadcaseError } from "../../errors.ts";
import { captureLive, refresh } from "../../operations/capture/capture-live.ts";
import type { Captured } from "../../operations/capture/save-thread.ts";
import { clockOf, stepNow } from "../../operations/core/context.ts";
import { authorised, perform } from "../../operations/core/operation.ts";
import { visibleAmong, visibleTicket } from "../../operations/core/visibility.ts";
import { jobProgress } from "../../operations/queue/progress.ts";
import { similarTickets } from "../../operations/read/search.ts";
import { draft, withDraftUpdated } from "../../operations/reply/draft.ts";
import type { PrivateMessage } from "../../slack-api/replies/message.ts";
import type { Replier } from "../../slack-api/replies/replier.ts";
import { currentDraft } from "../../ticket/reply/drafts.ts";
import { hasReplied, unanswered } from "../../ticket/turn/unanswered.ts";
import type { Language, Ticket } from "../../ticket/types/ticket.ts";
import type { Clicked } from "../payloads.ts";
import { explain, type Request, show } from "../request.ts";
import { warning } from "../views/blocks.ts";
import { ticketCard } from "../views/card/card.ts";
import type { Related } from "../views/card/options.ts";
import { recordPage } from "../views/card/record.ts";
import { ticketLine } from "../views/inbox.ts";
import { fitsIn, lastNewsPage, type News, newsPage, roomInMessage } from "../views/news.ts";
import { draftCard } from "../views/reply/draft.ts";
import { publishHome } from "./inbox.ts";
import { focusOn, markSeen, newsFor, seenVersion } from "./seen.ts";

export const loadTicket = ({ context }: Request, name: string): Promise<Ticket> =>
  authorised(context, "ticket.read", name, () => context.store.load(name));

/** Shows a view that holds the ticket's news, which counts as seen if the view had room for all of it. */
async function showWithNews(request: Request, ticket: Ticket, view: (news: News) => PrivateMessage): Promise<void> {
  const news = newsFor(request, ticket);
  request.cards.forget(request.context.call.actor.id, ticket.id);
  await focusOn(request, ticket);
  await show(request, view(news));
  if (fitsIn(roomInMessage, news)) await markSeen(request, ticket);
}

/** The news in full. It counts as seen on its last page, unless older news is still unseen. */
export async function showNews(request: Request, name: string, since: number, page: number): Promise<void> {
  const ticket = await loadTicket(request, name);
  const news = newsFor(request, ticket, since);
  await show(request, newsPage(request.ui, ticket, clockOf(request.context), news, page));
  if (page >= lastNewsPage(news) && since <= seenVersion(request, ticket)) await markSeen(request, ticket);
}

const relatedShown = 4;

/** The ticket's own source or original first, then the latest others, of those that the person may see. */
function relatedTo({ context }: Request, { related }: Ticket): Promise<Related[]> {
  const sources = related.filter(({ type }) => type === "duplicate_of" || type === "split_from");
  const links = [...new Set([...sources, ...related.toReversed()])].slice(0, relatedShown);
  return visibleAmong(
    context,
    links.map(({ type, ticket }) => ({ ...context.store.head(ticket), type })),
  );
}

/** `isWorking` says that the model is at work on the ticket. */
type Drawn = Readonly<{ ticket: Ticket; view(news: News, isWorking?: boolean): PrivateMessage }>;

async function cardOf(request: Request, stored: Ticket, note: string | undefined): Promise<Drawn> {
  const { context, slack, ui, modelWork } = request;
  const ticket = withDraftUpdated(context, stored);
  const { hold, channel } = ticket;
  const { policy } = context.settings;
  const options = {
    queue: {
      job: jobProgress(context, ticket),
      hasAgent: policy.agent !== undefined,
    },
    policy,
    canPost: slack.identity.canPost,
    note,
    similar: (await similarTickets(context, ticket.id)).tickets,
    related: await relatedTo(request, ticket),
    // If Slack does not say, the card goes without that warning.
    ownerIsOutside:
      hold?.status === "needs_owner_decision" &&
      (await context.door.isHiddenFrom(hold.owner, channel).catch(() => false)),
    clock: clockOf(context),
    step: stepNow(context, ticket),
  };
  return {
    ticket,
    view: (news, isWorking) =>
      ticketCard(ui, ticket, { ...options, news, model: modelWork.stateOf(ticket, isWorking) }),
  };
}

export async function showCard(request: Request, stored: Ticket, note?: string): Promise<void> {
  await showThenUpdate(request, stored, (ticket) => cardOf(request, ticket, note));
  keepCurrent(request, stored, request.reply);
}

/** Has the card in that message follow the agent's job. */
function keepCurrent(request: Request, shown: Ticket, message: Replier): void {
  const { cards, context, ui } = request;
  cards.watch(context.call.actor.id, shown, async () => {
    const stored = await loadTicket(request, shown.id);
    const { ticket, view } = await cardOf(
      request,
      stored,
      stored.job?.state === "ended" ? ui.queue.hasEnded : undefined,
    );
    await message.redraw(view(newsFor(request, ticket)));
  });
}

/**
 * Shows the offline view at once, and again when the model has had its say. The second showing keeps the same news, and
 * leaves alone which ticket the person is working on. If they have done anything since, it draws over nothing.
 */
async function showThenUpdate(
  request: Request,
  stored: Ticket,
  draw: (ticket: Ticket) => Promise<Drawn>,
): Promise<void> {
  const { context, modelWork, reply } = request;
  const { ticket, view } = await draw(stored);
  const since = seenVersion(request, ticket);
  const isDue = modelWork.isDue(context, ticket);
  await showWithNews(request, ticket, (news) => view(news, isDue));
  if (!isDue) return;
  // The model writes in place of the stored template, so that must be the one that was just shown.
  if (currentDraft(ticket) !== currentDraft(stored)) await perform(draft, context, { ticket: ticket.id });
  void modelWork.start(context, ticket.id, async () => {
    const updated = await draw(await loadTicket(request, ticket.id));
    const message = updated.view(newsFor(request, updated.ticket, since));
    await (modelWork.isLastRequest(context) ? show(request, message) : reply.tell(message));
  });
}

/**
 * Shows the card after a change. If the change was made in a dialog, whatever that was opened from is redrawn too, and
 * a form that came from the card closes onto it.
 */
export async function showChanged(request: Request, changed: Ticket, note?: string): Promise<void> {
  const { dialogs, reply } = request;
  const origin = dialogs.originOf(reply);
  const { ticket, view } = await cardOf(request, changed, note && `:white_check_mark: ${note}`);
  const news = newsFor(request, ticket);
  const isRedrawn = origin?.ticket === ticket.id && (await origin.message?.redraw(view(news)));
  if (isRedrawn) await (fitsIn(roomInMessage, news) ? markSeen : focusOn)(request, ticket);
  // Nothing may be awaited after this question, or the dialog could miss its moment to close.
  if (isRedrawn && reply.canCloseDialog) return keepCurrent(request, ticket, origin?.message ?? reply);
  await showWithNews(request, ticket, () => view(news));
  keepCurrent(request, ticket, (isRedrawn && origin?.message) || reply);
  if (origin !== undefined && origin.message === undefined) await publishHome(request);
}

/** All that the card has no room for. */
export async function showRecord(request: Request, name: string): Promise<void> {
  const { context, ui } = request;
  const ticket = await loadTicket(request, name);
  const { tickets: similar } = await similarTickets(context, ticket.id);
  const hasAgent = context.settings.policy.agent !== undefined;
  await show(request, recordPage(ui, ticket, { similar, related: await relatedTo(request, ticket), hasAgent }));
}

export const showStatus = async (request: Request, name: string): Promise<void> =>
  showCard(request, await loadTicket(request, name));

export async function captureThread(request: Request, { channel, rootTs, direct }: Clicked): Promise<void> {
  const { context, slack } = request;
  if (direct) await authorised(context, "thread.read", undefined, () => fail({ code: "direct_message" }));
  const captured = await captureLive(context, slack, { channel, ts: rootTs });
  // They clicked on the thread itself. But where several messages follow our last reply, the card shows them all as new.
  const { created, ticket } = captured;
  if (created && !(hasReplied(ticket) && unanswered(ticket).length > 1)) await markSeen(request, ticket);
  const reply = await request.reply.inChannelWith(ticketLine(request.ui, ticket));
  await showCaptured({ ...request, reply }, captured);
}

export async function refreshTicket(request: Request, name: string): Promise<void> {
  const { context, slack } = request;
  await showCaptured(request, await authorised(context, "thread.read", name, () => refresh(context, slack, name)));
}

async function showCaptured(request: Request, captured: Captured): Promise<void> {
  const { card } = request.ui;
  request.modelWork.tryAgain(captured.ticket.id);
  // Once a reply has gone out, the next draft is made only when somebody asks for it.
  const wantsDraft = captured.ticket.drafts.length === 0;
  const { ticket } = wantsDraft ? await perform(draft, request.context, { ticket: captured.ticket.id }) : captured;
  await showCard(request, ticket, captured.created ? card.isNew : card.readAgain(captured.changed));
}

export async function showDraft(
  request: Request,
  name: string,
  change: { rebuild?: boolean; holding?: boolean; language?: Language; from?: string } = {},
): Promise<void> {
  const { context, ui, slack, modelWork } = request;
  const unread = await tryToReadAgain(request, name);
  const drafted = await perform(draft, context, { ticket: name, ...change });
  const warnings = [
    ...(unread === undefined ? [] : [warning(ui.news.notRead(unread))]),
    ...(drafted.untranslated ? [warning(ui.draft.untranslated)] : []),
  ];
  await showThenUpdate(request, drafted.ticket, async (stored) => {
    const ticket = stored === drafted.ticket ? stored : withDraftUpdated(context, stored);
    const current = currentDraft(ticket);
    if (current === undefined) return cardOf(request, ticket, undefined);
    const shown = { canPost: slack.identity.canPost, warnings, clock: clockOf(context) };
    const view: Drawn["view"] = (news, isWorking) =>
      draftCard(ui, ticket, current, { ...shown, news, model: modelWork.stateOf(ticket, isWorking) });
    return { ticket, view };
  });
}

/** A draft or a form is still worth showing while Slack cannot be read. Returns the reason why it could not be. */
export async function tryToReadAgain(request: Request, name: string): Promise<string | undefined> {
  const { context, slack } = request;
  if (!(await visibleTicket(context, name)).live) return undefined;
  try {
    await authorised(context, "thread.read", name, () => refresh(context, slack, name, { onlyIfChanged: true }));
    return undefined;
  } catch (error) {
    if (!(error instanceof ThreadcaseError)) throw error;
    return explain(request, error);
  }
}
