import type { LoggedEvent } from "../../ticket/change.ts";
import { support } from "../../ticket/claims/claims.ts";
import { reviewsOfFact } from "../../ticket/claims/reviews.ts";
import { type TimeZone, timeOfTs } from "../../ticket/clock.ts";
import { evidenceOf } from "../../ticket/lookup.ts";
import { messagePermalink } from "../../ticket/thread/identity.ts";
import type { Claim, Ticket } from "../../ticket/types/ticket.ts";
import { item, quotation } from "../markdown.ts";
import { listed, moment } from "../words.ts";
import { reviewText, sourceText } from "./claims.ts";
import { evidenceLine } from "./evidence.ts";
import { sourcesOf } from "./sources.ts";

export function whyText(ticket: Ticket, claim: Claim, events: readonly LoggedEvent[], zone: TimeZone): string {
  const { id, kind, state, source, links } = claim;
  const [first] = support(ticket, claim);
  const since = first && `since ${moment(first.time, zone)}, by ${first.actor}`;
  const stateText = {
    open: "a claim, not a fact",
    confirmed: `a fact ${since}`,
    refuted: `refuted ${since}`,
    superseded: `superseded by ${claim.supersededBy}`,
  }[state];
  const where =
    source.ts === null
      ? []
      : [
          `ts ${source.ts}`,
          sourcesOf(ticket).get(source.ts)?.message.pastedTime ?? moment(timeOfTs(source.ts), zone),
          messagePermalink(ticket, source.ts),
        ];
  const evidence = links.flatMap((link) => {
    const cited = evidenceOf(ticket, link.evidence);
    const judged = listed([`${link.stance} it, linked by ${link.actor}`, link.rejected && "rejected by a review"]);
    return item(`${evidenceLine(ticket, cited, zone)}. It ${judged}`, cited.summary);
  });
  const history = events.map(({ seq, time, type, subject, result, evidence_refs, actor, trigger }) => {
    const what = listed([type, subject !== id && subject, result !== "ok" && result, evidence_refs.join("+")], " ");
    return `- #${seq} ${moment(time, zone)} ${what} by ${actor} (${trigger})`;
  });
  return [
    `${ticket.id} ${id} (${kind}) is ${stateText}.`,
    quotation(claim.text, 2000),
    "",
    `Source: ${listed([sourceText(claim, sourcesOf(ticket), zone), ...where])}`,
    ...(evidence.length === 0 ? ["Evidence: none"] : ["Evidence:", ...evidence]),
    `${reviewText(state === "confirmed" ? reviewsOfFact(ticket, claim) : ticket.reviews.filter(({ subject }) => subject === id), zone)}.`,
    "History:",
    ...history,
  ].join("\n");
}
