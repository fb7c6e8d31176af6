import { claimOf, evidenceOf, verificationOf } from "../lookup.ts";
import { latestRevision } from "../reply/drafts.ts";
import { isActive } from "../thread/messages.ts";
import type { Draft, Ticket } from "../types/ticket.ts";
import type { Ending, Statement } from "./ending.ts";

/** What a draft may take from another ticket. */
export type Answer = Readonly<{
  cause: Statement | undefined;
  remedy: Statement | undefined;
  version: string | null;
}>;

/** A client's words never pass to another thread, and neither does the note that was left on closing. */
export function answerIn({ cause, remedy, version }: Ending): Answer | undefined {
  const [why, how] = [cause, remedy].map((said) => (said === null || said.source === "client" ? undefined : said));
  return (why ?? how ?? version) === null ? undefined : { cause: why, remedy: how, version };
}

export const isFromPrivate = (from: Ticket, to: Ticket): boolean =>
  from.channelInfo.private === true && from.channel !== to.channel;

/** An agent may reuse what was recorded. Only a person carries words out of another thread, or out of a private channel. */
export const needsPerson = ({ cause, remedy }: Answer, from: Ticket, to: Ticket): boolean =>
  [cause, remedy].some((said) => said?.source === "us") || isFromPrivate(from, to);

/** What we told that ticket's client and still stand by: the drafts that went out, and what operators wrote in the thread. */
export function repliesOn(ticket: Ticket): string[] {
  const { drafts, messages, operators } = ticket;
  const isSound = (draft: Draft): boolean =>
    latestRevision(draft).backing.every((id) => {
      if (id.startsWith("V")) return verificationOf(ticket, id).voided === null;
      return id.startsWith("E") ? evidenceOf(ticket, id).state === "valid" : isActive(claimOf(ticket, id));
    });
  return [
    ...drafts.filter((draft) => draft.state === "sent" && isSound(draft)).map((draft) => latestRevision(draft).text),
    ...messages
      .slice(1)
      .flatMap(({ authorId, deleted, text }) => (operators.includes(authorId) && !deleted ? text : [])),
  ];
}
