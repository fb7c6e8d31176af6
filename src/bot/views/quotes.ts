// People's words as the card and the dialogs quote them: escaped, traced to their message, and marked where they changed.

import { sourcesOf } from "../../render/ledger/sources.ts";
import type { Ui } from "../../render/slack/en.ts";
import { timeOnClock } from "../../render/slack/times.ts";
import { listed } from "../../render/words.ts";
import { support } from "../../ticket/claims/claims.ts";
import { isRetracted } from "../../ticket/claims/evidence.ts";
import { type Clock, timeOfTs } from "../../ticket/clock.ts";
import { evidenceOf } from "../../ticket/lookup.ts";
import { messagePermalink } from "../../ticket/thread/identity.ts";
import { numberOf, textWithFiles } from "../../ticket/thread/messages.ts";
import { sidesOf } from "../../ticket/thread/sides.ts";
import type { Quote } from "../../ticket/types/reading.ts";
import type { Message } from "../../ticket/types/thread.ts";
import type { Claim, Ticket } from "../../ticket/types/ticket.ts";
import { linked, words } from "./blocks.ts";

/** The number by which people refer to a message, as a link to it. */
function messageNumber(ticket: Ticket, ts: string): string {
  return linked(messagePermalink(ticket, ts), String(numberOf(ticket, ts)));
}

/** A quotation from the brief, followed by the number of its message. */
export function quoted(ui: Ui, ticket: Ticket, { text, ts, mark }: Quote, length: number): string {
  const deleted = ticket.messages.some((message) => message.ts === ts && message.deleted);
  const notes = [
    messageNumber(ticket, ts),
    mark === "correction" && ui.brief.correction.toLowerCase(),
    deleted && ui.news.deleted,
  ];
  return `${words(text, length)} (${listed(notes)})`;
}

/** Who wrote a message, on which side and when. */
export function bylineOf(ui: Ui, ticket: Ticket, clock: Clock): (message: Message) => string {
  const { sideOf } = sidesOf(ticket);
  return (message) => {
    const { ts, author, pastedTime, deleted, earlier } = message;
    const time = pastedTime === null ? timeOnClock(ui, timeOfTs(ts), clock) : words(pastedTime, 30);
    const change = deleted ? ui.news.deleted : earlier.length > 0 && ui.news.edited;
    const side = sideOf(message);
    const who = `${messageNumber(ticket, ts)}. *${words(author, 40)}*${side === null ? "" : ` (${ui.side[side]})`}`;
    return listed([who, time, change && `*${change}*`]);
  };
}

export function messageQuoter(ui: Ui, ticket: Ticket, clock: Clock, length: number): (message: Message) => string {
  const byline = bylineOf(ui, ticket, clock);
  return (message) => `>${byline(message)}: ${words(textWithFiles(message), length)}`;
}

/** A claim's words, marked where their author has changed them. */
export function claimWords(ui: Ui, { text, sourceChanged, earlierText }: Claim, length: number): string {
  if (sourceChanged === null) return `${words(text, length)}${earlierText === null ? "" : ` *(${ui.news.edited})*`}`;
  return `~${words(text, length)}~ *(${sourceChanged === "edited" ? ui.news.editedAway : ui.news.deleted})*`;
}

/** A claim's words, who said them, and what shows them to be true or false. */
export function claimQuoter(ui: Ui, ticket: Ticket, length: number): (claim: Claim) => string {
  const sources = sourcesOf(ticket);
  return (claim) => {
    const { source } = claim;
    const proof = support(ticket, claim)
      .slice(-2)
      .map((link) => evidenceOf(ticket, link.evidence))
      .map((each) => {
        const notes = listed([ui.basis[each.basis], isRetracted(ticket, each) && ui.news.evidenceChanged]);
        return `\n>${ui.card.shownBy}: ${words(each.summary, 100)} (${notes})`;
      });
    const author =
      source.ts === null
        ? words(source.from ?? ui.form.vias[source.via], 30)
        : linked(messagePermalink(ticket, source.ts), words(sources.get(source.ts)?.message.author ?? "", 30));
    return `>${claimWords(ui, claim, length)} — ${author}${proof.join("")}`;
  };
}
