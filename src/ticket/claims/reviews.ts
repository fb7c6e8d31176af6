import { actorName, isSameActor } from "../access/permissions.ts";
import { type Change, chain, patch, type Stamp, signed, unchanged } from "../change.ts";
import { claimOf, verificationOf } from "../lookup.ts";
import { backingOf } from "../proof/current-verification.ts";
import { voidVerification } from "../proof/verification.ts";
import type { Review } from "../types/ledger.ts";
import type { Claim, Ticket } from "../types/ticket.ts";
import { demand, type Gap, gapIf } from "../workflow/gaps.ts";
import { advance } from "../workflow/status.ts";
import { isClaimId, support } from "./claims.ts";

type Verdict = Pick<Review, "accepted" | "note">;

const reviewedIn = (ticket: Ticket, name: string): Reviewed =>
  isClaimId(name) ? fact(ticket, claimOf(ticket, name)) : verification(ticket, name);

/** Only what stands can be reviewed, and nobody may review their own work. */
export function reviewGaps(ticket: Ticket, name: string, actor: Stamp["actor"], localOperator?: string): Gap[] {
  const { id, stands, authors } = reviewedIn(ticket, name);
  const isOwn = authors.some((author) => isSameActor(author, actorName(actor), localOperator));
  return [...gapIf(!stands, "reviewable", id), ...gapIf(isOwn, "second_actor", id)];
}

/** Accepts or rejects a fact or a verification. */
export function review(ticket: Ticket, name: string, verdict: Verdict, stamp: Stamp, localOperator?: string): Change {
  demand(ticket, reviewGaps(ticket, name, stamp.actor, localOperator));
  const claim = isClaimId(name) ? claimOf(ticket, name) : undefined;
  const { id: subject, evidence } = reviewedIn(ticket, name);
  const record: Review = { id: `R${ticket.reviews.length + 1}`, subject, ...verdict, ...signed(stamp) };
  const type = verdict.accepted ? "review.accepted" : "review.rejected";
  return chain(
    { ...ticket, reviews: [...ticket.reviews, record] },
    (next) => ({ ticket: next, events: [{ type, subject, evidence, detail: verdict.note ?? undefined }] }),
    (next) => {
      if (claim !== undefined) return verdict.accepted ? unchanged(next) : rejectLinks(next, claim);
      return verdict.accepted ? advance(next, "draft_ready") : voidVerification(next, "rejected");
    },
  );
}

type Reviewed = Readonly<{ id: string; stands: boolean; authors: readonly string[]; evidence: readonly string[] }>;

function fact(ticket: Ticket, claim: Claim): Reviewed {
  const links = support(ticket, claim);
  return {
    id: claim.id,
    stands: claim.state === "confirmed",
    authors: links.map(({ actor }) => actor),
    evidence: links.map(({ evidence }) => evidence),
  };
}

function verification(ticket: Ticket, name: string): Reviewed {
  const found = verificationOf(ticket, name);
  return {
    id: found.id,
    stands: found.voided === null,
    authors: [found.actor],
    evidence: backingOf(found).filter((id) => id.startsWith("E")),
  };
}

/**
 * Rejects the confirming evidence, so it cannot confirm this claim again. `applyConsequences` then reopens the claim.
 */
function rejectLinks(ticket: Ticket, claim: Claim): Change {
  const links = claim.links.map((link) => (link.stance === "confirms" ? { ...link, rejected: true } : link));
  return unchanged({ ...ticket, claims: patch(ticket.claims, claim.id, { links }) });
}

/** The reviews made since the claim was last confirmed. Reviews of an earlier confirmation no longer apply. */
export function reviewsOfFact(ticket: Ticket, claim: Claim): Review[] {
  const since = support(ticket, claim)[0]?.time ?? "";
  return ticket.reviews.filter(({ subject, time }) => subject === claim.id && time >= since);
}
