import type { Message } from "../types/thread.ts";
import type { Claim, Ticket } from "../types/ticket.ts";
import { sidesOf } from "./sides.ts";

export const maxMessages = 5000;

/** The event type that marks Threadcase's own posts in Slack's message metadata. The payload holds the send's id. */
export const replyEventType = "threadcase_reply";

export const rootOf = (ticket: Ticket): Message | undefined => ticket.messages.find(({ ts }) => ts === ticket.rootTs);

/** The names of the files that its author attached. A long log that was pasted and stored as a file is not one. */
export const attachedNames = ({ files }: Message): string[] =>
  files.filter(({ id, artifact }) => id !== null || artifact === null).map(({ name }) => name);

/** A message's text, and the names of the files that its author attached. */
export function textWithFiles(message: Message): string {
  const { text } = message;
  const attached = attachedNames(message);
  return attached.length === 0 ? text : `${text} [${attached.join(", ")}]`.trimStart();
}

/** The number by which people refer to a message. */
export const numberOf = ({ messages }: Ticket, ts: string): number => messages.findIndex((each) => each.ts === ts) + 1;

/** The messages that others wrote, edited or deleted after thread version `version`. */
export const changedSince = (ticket: Ticket, version: number): Message[] =>
  ticket.messages.filter((message) => !message.own && message.version > version);

export const isActive = ({ state }: Claim): boolean => state === "open" || state === "confirmed";

/** The active claims taken from the reporter's messages, except those whose words were since edited or deleted. */
export function reportersClaims(ticket: Ticket): Claim[] {
  const { reporter } = sidesOf(ticket);
  const theirs = new Set(ticket.messages.filter(({ authorId }) => authorId === reporter).map(({ ts }) => ts));
  return ticket.claims.filter(
    (claim) => isActive(claim) && claim.sourceChanged === null && theirs.has(claim.source.ts ?? ""),
  );
}
