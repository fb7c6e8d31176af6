// A message counts as seen only after a person was shown it. Until then the inbox goes on pointing at it.

import { changedSince } from "../../ticket/thread/messages.ts";
import { sinceOurReply } from "../../ticket/turn/unanswered.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Request } from "../request.ts";
import type { News } from "../views/news.ts";

export const seenVersion = ({ context: { store, call } }: Request, { id }: Ticket): number =>
  store.userState.seenVersion(call.actor, id);

/** What changed after version `since`. To someone who has never opened the ticket, all since our last reply is new too. */
export function newsSince(ticket: Ticket, since: number): News {
  const news = new Set([...changedSince(ticket, Math.max(1, since)), ...(since === 0 ? sinceOurReply(ticket) : [])]);
  return { since, messages: ticket.messages.filter((message) => news.has(message)) };
}

/** What other people have written, edited or deleted since this person last saw the thread. */
export function newsFor(request: Request, ticket: Ticket, since = seenVersion(request, ticket)): News {
  const reader = request.context.call.actor.id;
  return { since, messages: newsSince(ticket, since).messages.filter(({ authorId }) => authorId !== reader) };
}

/** Makes this the ticket that a command means when it names none. The seen version stays, so its news stays unseen. */
export const focusOn = (request: Request, ticket: Ticket): Promise<void> =>
  markSeen(request, { ...ticket, threadVersion: seenVersion(request, ticket) });

export const markSeen = ({ context: { store, call } }: Request, ticket: Ticket): Promise<void> =>
  store.userState.markSeen(call.actor, ticket);
