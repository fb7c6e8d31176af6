// Who waits for us. It follows from who wrote and when, and never from what they wrote.

import { fail } from "../../errors.ts";
import { later, timeOfTs } from "../clock.ts";
import { compareTs } from "../thread/identity.ts";
import { isWritten, sidesOf } from "../thread/sides.ts";
import type { Message } from "../types/thread.ts";
import type { Ticket } from "../types/ticket.ts";

/** The messages of anyone who is not known to be ours. */
export function theirMessages(ticket: Ticket): Message[] {
  const { sideOf } = sidesOf(ticket);
  return ticket.messages.filter((message) => isWritten(message) && sideOf(message) !== "us");
}

/**
 * The last reply that an operator wrote in the thread. A colleague's message, or an app's, is no reply. Nor is one that
 * only a file has added to a live thread.
 */
export function lastReplyInThread(ticket: Ticket): Message | undefined {
  const { sideOf } = sidesOf(ticket);
  const replies = ticket.messages.filter(isWritten).slice(1);
  return replies.findLast(
    (each) =>
      ticket.operators.includes(each.authorId) &&
      sideOf(each) === "us" &&
      each.postedBy === "person" &&
      !each.deleted &&
      (each.live || !ticket.live),
  );
}

/** We have replied at least once, or a person has said that no reply was due. */
export const hasReplied = (ticket: Ticket): boolean =>
  ticket.handledVersion > 0 || ticket.messages.some(({ own }) => own) || lastReplyInThread(ticket) !== undefined;

/** The version of the thread that brought its present words. Deleting a message neither raises it nor answers it. */
export const writtenIn = ({ deleted, firstVersion, version }: Message): number => (deleted ? firstVersion : version);

const wasEdited = (message: Message): boolean =>
  !message.deleted && (message.editedTs !== null || message.version > message.firstVersion);

/** Whether the reply surely came after the message and its last edit. In doubt, the client still waits. */
function follows(reply: Message, message: Message): boolean {
  if (compareTs(reply.ts, message.ts) <= 0 || reply.firstVersion < writtenIn(message)) return false;
  if (reply.firstVersion > writtenIn(message) || !wasEdited(message)) return true;
  // One read brought both the edit and the reply. Slack gives the time of an edit in whole seconds.
  return message.editedTs !== null && Number.parseInt(reply.ts, 10) > Number.parseInt(message.editedTs, 10);
}

/** The version of the thread that the last send, dismissal or close covered. */
export const handledUpTo = ({ handledVersion, closure }: Ticket): number =>
  Math.max(handledVersion, closure?.threadVersion ?? 0);

/** What anyone wrote or edited since we last replied, or since a person said that no reply is due. */
export function sinceOurReply(ticket: Ticket): Message[] {
  const handled = handledUpTo(ticket);
  const reply = lastReplyInThread(ticket);
  return ticket.messages.filter(
    (each) => isWritten(each) && writtenIn(each) > handled && each !== reply && !(reply && follows(reply, each)),
  );
}

/** Of those, the messages of anyone who is not known to be ours. */
export function unanswered(ticket: Ticket): Message[] {
  const { sideOf } = sidesOf(ticket);
  return sinceOurReply(ticket).filter((message) => sideOf(message) !== "us");
}

/** What others wrote since our reply that `reader`, who has seen the thread up to version `seen`, has not. */
export const unseenBy = (ticket: Ticket, reader: string, seen: number): Message[] =>
  sinceOurReply(ticket).filter((message) => writtenIn(message) > seen && message.authorId !== reader);

/** Nobody may close or dismiss a ticket over a message that they have not seen. */
export function demandSeen(ticket: Ticket, reader: string, seen: number): void {
  if (unseenBy(ticket, reader, seen).length > 0) fail({ code: "unseen_messages", ticket: ticket.id });
}

/** When it was written or last edited. A pasted message has a made-up ts, so it counts from its capture. */
export function timeOf(ticket: Ticket, { ts, editedTs, pastedTime }: Message): string {
  return pastedTime === null && Number.parseInt(ts, 10) > 1e9 ? timeOfTs(editedTs ?? ts) : ticket.createdAt;
}

/** When a person last replied in any way, or took note of the ticket's news. Empty if nobody has. */
export function lastHandled(ticket: Ticket): string {
  const reply = lastReplyInThread(ticket);
  const inThread = reply === undefined ? "" : timeOf(ticket, { ...reply, editedTs: null });
  return later(inThread, ticket.handledAt ?? "");
}
