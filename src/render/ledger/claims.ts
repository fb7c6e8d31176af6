import { support } from "../../ticket/claims/claims.ts";
import { isRetracted } from "../../ticket/claims/evidence.ts";
import { reviewsOfFact } from "../../ticket/claims/reviews.ts";
import type { TimeZone } from "../../ticket/clock.ts";
import { evidenceOf } from "../../ticket/lookup.ts";
import type { Review } from "../../ticket/types/ledger.ts";
import type { Claim, Ticket } from "../../ticket/types/ticket.ts";
import { inert, speaker } from "../markdown.ts";
import { day, listed } from "../words.ts";
import { basisOf } from "./evidence.ts";
import type { Source } from "./sources.ts";

export function sourceText(
  { source, addedBy, addedAt, sourceChanged, earlierText }: Claim,
  sources: ReadonlyMap<string, Source>,
  zone: TimeZone,
): string {
  if (source.via !== "thread") {
    const where = { work: "", call: "a call", dm: "a DM" }[source.via];
    return listed([source.from && inert(source.from, 40), where, `added by ${addedBy}`, day(addedAt, zone)]);
  }
  const from = sources.get(source.ts);
  return listed([
    speaker(from?.message.author ?? ""),
    from?.byReporter && "reporter",
    `message ${from?.number}`,
    (sourceChanged ?? earlierText) && `since ${sourceChanged ?? "edited"}`,
  ]);
}

/** The evidence that a fact or a refutation rests on, with its basis and who linked it. */
function supportText(ticket: Ticket, claim: Claim, zone: TimeZone): string {
  const links = support(ticket, claim);
  const shown = links
    .slice(-4)
    .map(
      ({ evidence }) =>
        `${evidence} (${basisOf(evidenceOf(ticket, evidence))}${isRetracted(ticket, evidenceOf(ticket, evidence)) ? "; ITS MESSAGE HAS CHANGED" : ""})`,
    );
  const linkers = [...new Set(links.map(({ actor }) => actor))].join(" and ");
  return `${listed([links.length > 4 && `${links.length - 4} more`, ...shown])}, linked by ${linkers}, ${day(links[0]?.time ?? claim.addedAt, zone)}`;
}

export const reviewText = (reviews: readonly Review[], zone?: TimeZone): string =>
  reviews.length === 0
    ? "Reviewed by nobody"
    : reviews
        .slice(-3)
        .map(
          ({ accepted, actor, time, note }) =>
            `${accepted ? "Accepted" : "Rejected"} by ${actor}, ${day(time, zone)}${note ? `: "${inert(note, 200)}"` : ""}`,
        )
        .join(". ");

/** A claim's label, source and state. The caller quotes the claim's text separately. */
export function claimLine(ticket: Ticket, claim: Claim, sources: ReadonlyMap<string, Source>, zone: TimeZone): string {
  const { id, kind, hedged, state, supersededBy, replaces } = claim;
  const { diagnosis } = ticket;
  const role = diagnosis?.leading === id ? "leading" : diagnosis?.rivals.includes(id) && "rival";
  const reviews =
    state === "open"
      ? ticket.reviews.filter(({ subject, accepted }) => subject === id && !accepted)
      : reviewsOfFact(ticket, claim);
  const stateText = {
    open: claim.links.length > 0 && "Its evidence was withdrawn or rejected",
    confirmed: state === "confirmed" && supportText(ticket, claim, zone),
    refuted: state === "refuted" && `Refuted by ${supportText(ticket, claim, zone)}`,
    superseded: supersededBy?.startsWith("T") ? `Moved to ${supersededBy}` : `Superseded by ${supersededBy}`,
  }[state];
  const replaced = ticket.claims.filter((other) => other.supersededBy === id).map((other) => other.id);
  const suggested = replaces !== null && ticket.claims.some((other) => other.id === replaces && other.state === "open");
  return listed(
    [
      `${id} ${listed([kind, hedged && "hedged", role])} (${sourceText(claim, sources, zone)})`,
      stateText,
      replaced.length > 0 && `Supersedes ${replaced.slice(0, 5).join(", ")}`,
      suggested && state !== "superseded" && `May replace ${replaces}`,
      reviews.length > 0 && reviewText(reviews, zone),
    ],
    ". ",
  );
}
