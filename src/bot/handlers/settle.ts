// Close and Nothing to answer. Each reads the thread first, and does nothing over a message that the person has not seen.

import { problemIn } from "../../errors.ts";
import type { Context } from "../../operations/core/context.ts";
import { perform } from "../../operations/core/operation.ts";
import type { Done } from "../../operations/core/update-ticket.ts";
import { close, dismiss } from "../../operations/reply/finish.ts";
import { quotedWhole } from "../../ticket/turn/inbox.ts";
import { demandSeen, unseenBy } from "../../ticket/turn/unanswered.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { plainEnding } from "../../ticket/workflow/closing.ts";
import { openDialog, type Request } from "../request.ts";
import { publishHome, showInbox } from "./inbox.ts";
import { markSeen, seenVersion } from "./seen.ts";
import { loadTicket, showCard, showChanged, tryToReadAgain } from "./tickets.ts";

type Act = (context: Context, ticket: Ticket) => Promise<Done>;

export const dismissing: Act = (context, { id }) => perform(dismiss, context, { ticket: id });
export const closing: Act = (context, ticket) =>
  perform(close, context, { ticket: ticket.id, as: plainEnding(ticket) });

/**
 * `drawnAt` is the version of the thread when the button was drawn. It covers no later message, even one that has been
 * shown since: otherwise the second half of a double click would act on what the first half had only just shown.
 * Returns undefined if it did not act. If Slack cannot be read, a message that it holds brings the ticket back later.
 */
async function attempt(request: Request, name: string, drawnAt: number, act: Act): Promise<Ticket | undefined> {
  const seen = Math.min(drawnAt, seenVersion(request, await loadTicket(request, name)));
  await tryToReadAgain(request, name);
  const ticket = await loadTicket(request, name);
  try {
    demandSeen(ticket, request.context.call.actor.id, seen);
    return (await act(request.context, ticket)).ticket;
  } catch (error) {
    if (problemIn(error)?.code !== "unseen_messages") throw error;
    return undefined;
  }
}

const showUnseen = async (request: Request, name: string): Promise<void> =>
  showCard(request, await loadTicket(request, name), `:warning: *${request.ui.news.unseen}*`);

export async function settleOnCard(request: Request, name: string, drawnAt: number, act: Act): Promise<void> {
  const settled = await attempt(request, name, drawnAt, act);
  await (settled === undefined ? showUnseen(request, name) : showChanged(request, settled));
}

/** `version` is that of the thread when the row was drawn. */
type Row = Readonly<{ name: string; version: number; page: number; onHome: boolean }>;

/** The person stays in the inbox, unless there is something to read first. */
export async function settleOnRow(request: Request, { name, version, page, onHome }: Row, act: Act): Promise<void> {
  const ticket = await loadTicket(request, name);
  const quoted = ticket.threadVersion === version ? quotedWhole(ticket) : [];
  const unseen = unseenBy(ticket, request.context.call.actor.id, seenVersion(request, ticket));
  if (unseen.length > 0 && unseen.every((message) => quoted.includes(message))) await markSeen(request, ticket);

  const settled = await attempt(request, name, version, act);
  if (settled === undefined && (!onHome || (await openDialog(request)))) await showUnseen(request, name);
  if (onHome) await publishHome(request, { inbox: page });
  else if (settled !== undefined) await showInbox(request, { inbox: page });
}
