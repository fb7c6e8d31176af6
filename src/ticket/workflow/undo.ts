// Takes back a mistaken action. Each undo is an event of its own, so the history shows both the mistake and its repair.

import { actorName, authorise, isSameActor } from "../access/permissions.ts";
import { type Change, chain, type NewEvent, patch, type Stamp, unchanged } from "../change.ts";
import { rejudgeClaims, support } from "../claims/claims.ts";
import { claimOf, evidenceOf, verificationOf } from "../lookup.ts";
import { isFinal } from "../proof/current-verification.ts";
import { findingGaps } from "../proof/verification.ts";
import { latestRevision } from "../reply/drafts.ts";
import { isActive } from "../thread/messages.ts";
import type { Link } from "../types/ledger.ts";
import type { Claim, Draft, Ticket } from "../types/ticket.ts";
import { demand, gap, gapIf, refuse } from "./gaps.ts";
import { furthest } from "./gates.ts";
import { advance, enter } from "./status.ts";

/** Puts a closed ticket back as it was. Unlike a reopening, this says nothing against its verification. */
export function undoClose(ticket: Ticket, { actor }: Stamp): Change {
  authorise(actor, "ticket.close");
  const { as, before } = ticket.closure ?? refuse(ticket, [gap("undoable")]);
  const { status = furthest(ticket, "draft_ready"), hold = null, draft = null } = before ?? {};
  const { waitingOn = null, waitingSince = null } = before ?? {};
  return chain(
    { ...ticket, closure: null, hold, waitingOn, waitingSince },
    (open) => ({ ticket: open, events: [{ type: "close.undone", subject: ticket.id, result: as }] }),
    (open) => enter(open, status),
    (open) => restoreDrafts(open, ({ id }) => id === draft),
  );
}

/** The links behind a claim's state that this actor made. */
export const ownLinks = (ticket: Ticket, claim: Claim, actor: Stamp["actor"], localOperator?: string): Link[] =>
  support(ticket, claim).filter((link) => isSameActor(link.actor, actorName(actor), localOperator));

/** Brings back a claim that was replaced, or else takes back the caller's own judgement of it. Its evidence stays. */
export function undoOnClaim(ticket: Ticket, id: string, { actor }: Stamp, localOperator?: string): Change {
  const claim = claimOf(ticket, id);
  return chain(
    ticket,
    (next) =>
      claim.state === "superseded"
        ? restore(next, claim)
        : unlink(next, claim, ownLinks(next, claim, actor, localOperator)),
    rejudgeClaims,
    (next) => restoreVerification(next, claim),
    (next) =>
      restoreDrafts(next, (draft) => isActive(claimOf(next, id)) && !isActive(claim) && restsOn(draft, claim.id)),
  );
}

const restore = (ticket: Ticket, { id, supersededBy }: Claim): Change => ({
  ticket: { ...ticket, claims: patch(ticket.claims, id, { state: "open", supersededBy: null }) },
  events: [{ type: "claim.restored", subject: id, result: supersededBy ?? "ok" }],
});

function unlink(ticket: Ticket, claim: Claim, own: readonly Link[]): Change {
  demand(ticket, gapIf(own.length === 0, "undoable", claim.id));
  const links = claim.links.filter((link) => !own.includes(link));
  const evidence = own.map((link) => link.evidence);
  return {
    ticket: { ...ticket, claims: patch(ticket.claims, claim.id, { state: "open", links }) },
    events: [{ type: "judgement.undone", subject: claim.id, result: claim.state, evidence }],
  };
}

const restsOn = (draft: Draft, id: string): boolean => latestRevision(draft).backing.includes(id);

/** A verification that fell only with its cause stands again, unless the work or the conversation has moved on since. */
function restoreVerification(ticket: Ticket, cause: Claim): Change {
  const last = ticket.verifications.at(-1);
  if (last?.cause !== cause.id || last.voided === null) return unchanged(ticket);
  const fellWithCause = ["confirmed_cause", "owner_confirmation"].includes(last.voided.reason);
  const added = ticket.evidence.slice(last.voided.evidenceCount);
  const wasTestedSince = added.some(({ origin }) => origin.type === "run" || origin.type === "device");
  const wasCorrected = ticket.drafts.some(
    (draft) => draft.state === "sent" && restsOn(draft, last.id) && !draft.needsCorrection,
  );
  if (!fellWithCause || wasTestedSince || wasCorrected || findingGaps(ticket, last, isFinal(ticket, last)).length > 0)
    return unchanged(ticket);
  return chain(
    { ...ticket, verifications: patch(ticket.verifications, last.id, { voided: null }) },
    (next) => ({ ticket: next, events: [{ type: "verification.restored", subject: last.id }] }),
    (next) => advance(next, "draft_ready"),
  );
}

/** Lifts the marks that the mistake left on these drafts, where all that they rest on stands. */
function restoreDrafts(ticket: Ticket, isAffected: (draft: Draft) => boolean): Change {
  const events: NewEvent[] = [];
  const drafts = ticket.drafts.map((draft): Draft => {
    const isMarked = draft.state === "stale" || draft.needsCorrection;
    if (!isMarked || !isAffected(draft) || !latestRevision(draft).backing.every((id) => stands(ticket, id)))
      return draft;
    events.push({ type: "draft.restored", subject: draft.id });
    return { ...draft, state: draft.state === "stale" ? "open" : draft.state, needsCorrection: false };
  });
  return { ticket: { ...ticket, drafts }, events };
}

function stands(ticket: Ticket, id: string): boolean {
  if (id.startsWith("V")) return verificationOf(ticket, id).voided === null;
  if (id.startsWith("E")) return evidenceOf(ticket, id).state === "valid";
  const claim = claimOf(ticket, id);
  return isActive(claim) && claim.sourceChanged === null;
}
