import { fail } from "../../errors.ts";
import { actorName, isPerson } from "../access/permissions.ts";
import { type Change, type NewEvent, patch, type Stamp, signed, unchanged } from "../change.ts";
import { claimOf, evidenceOf } from "../lookup.ts";
import { isActive } from "../thread/messages.ts";
import type { Evidence, Link } from "../types/ledger.ts";
import type { Claim, Ticket } from "../types/ticket.ts";
import { demand, type Gap, gapIf } from "../workflow/gaps.ts";

export type NewClaim = Pick<Claim, "kind" | "hedged" | "text" | "source">;

/** Every claim starts open, no matter who proposed it. */
export const openClaim = (number: number, { kind, hedged, text, source }: NewClaim, stamp: Stamp): Claim => ({
  id: `C${number}`,
  kind,
  hedged,
  state: "open",
  text,
  source,
  sourceChanged: null,
  earlierText: null,
  links: [],
  supersededBy: null,
  replaces: null,
  addedBy: actorName(stamp.actor),
  addedAt: stamp.time,
});

export function addClaim(ticket: Ticket, fields: NewClaim, stamp: Stamp): Change {
  const claim = openClaim(ticket.claims.length + 1, fields, stamp);
  return {
    ticket: { ...ticket, claims: [...ticket.claims, claim] },
    events: [{ type: "claim.added", subject: claim.id, result: claim.kind }],
  };
}

export const isClaimId = (text: string): boolean => /^C\d+$/i.test(text);

/** Whether the text says anything. "3" and "C 3" are attempts at an id, and must not become claims of their own. */
export const isStatement = (text: string): boolean =>
  /\p{L}/u.test(text.replace(/\b(?:[CEV]|claim|klaim)\W*\d+/gi, ""));

/** Finds a claim by its id or by its exact text. */
export const claimNamed = (ticket: Ticket, name: string): Claim =>
  (isClaimId(name) ? undefined : ticket.claims.findLast((claim) => claim.text === name && isActive(claim))) ??
  claimOf(ticket, name);

/** The labels that the extractor gives to a guess when it misreads one. */
const nearHypothesis: readonly Claim["kind"][] = ["proposal", "environment", "note"];

/**
 * Adds `name` as a hypothesis unless it is an id or an active claim's text, so that commands can accept either. Whoever
 * names a statement of the thread as a cause knows better than the extractor did, so its label gives way.
 */
export function ensureHypothesis(ticket: Ticket, name: string, stamp: Stamp): Change {
  if (isClaimId(name) || ticket.claims.some((claim) => claim.text === name && isActive(claim))) {
    const { id, kind, state, source } = claimNamed(ticket, name);
    const isMisread = state === "open" && source.via === "thread" && nearHypothesis.includes(kind);
    return isMisread ? relabel(ticket, id, { kind: "hypothesis" }) : unchanged(ticket);
  }
  if (!isStatement(name))
    fail({
      code: "bad_usage",
      reason: "Name a claim by its id, such as C3, or say it in words.",
      mistake: "claim_words",
    });
  return addClaim(
    ticket,
    { kind: "hypothesis", hedged: false, text: name, source: { via: "work", ts: null, from: null } },
    stamp,
  );
}

export function relabel(ticket: Ticket, id: string, label: Partial<Pick<Claim, "kind" | "hedged">>): Change {
  const claim = claimOf(ticket, id);
  const { kind = claim.kind, hedged = claim.hedged } = label;
  if (kind === claim.kind && hedged === claim.hedged) return unchanged(ticket);
  const result = `${claim.kind}>${kind}${hedged ? ",hedged" : ""}`;
  return {
    ticket: { ...ticket, claims: patch(ticket.claims, claim.id, { kind, hedged }) },
    events: [{ type: "claim.relabelled", subject: claim.id, result }],
  };
}

/** Whether an owner confirmed this claim. Checks the evidence and not the claim's kind, which anyone can change. */
const isConfirmedByOwner = (ticket: Ticket, claim: Claim): boolean =>
  claim.state === "confirmed" &&
  support(ticket, claim).some((link) => evidenceOf(ticket, link.evidence).kind === "owner_confirmation");

/** Marks a claim as replaced by another. The earlier claim is kept, so the history stays visible. */
export function supersede(ticket: Ticket, id: string, byId: string, { actor }: Stamp): Change {
  const [claim, by] = [claimOf(ticket, id), claimOf(ticket, byId)];
  if (claim.supersededBy === by.id) return unchanged(ticket);
  const overrulesOwner = isConfirmedByOwner(ticket, claim) && by.state !== "confirmed";
  demand(ticket, [
    ...gapIf(claim.state === "superseded", "standing_claim", claim.id),
    ...gapIf(!isActive(by) || by === claim, "standing_claim", by.id),
    ...gapIf(overrulesOwner && actor.role !== "operator", "confirmed_replacement", claim.id),
  ]);
  return {
    ticket: { ...ticket, claims: patch(ticket.claims, claim.id, { state: "superseded", supersededBy: by.id }) },
    events: [{ type: "claim.superseded", subject: claim.id, result: by.id }],
  };
}

/** Confirms or refutes a claim. This is the only way in which a claim becomes a fact. */
export function judge(
  ticket: Ticket,
  id: string,
  stance: Link["stance"],
  evidenceIds: readonly string[],
  stamp: Stamp,
): Change {
  const claim = claimOf(ticket, id);
  const cited = [...new Set(evidenceIds.map((each) => evidenceOf(ticket, each)))];
  const wanted = stance === "confirms" ? "confirmed" : "refuted";
  const known = claim.state === wanted ? support(ticket, claim) : [];
  const fresh = cited.filter((evidence) => !known.some((link) => link.evidence === evidence.id));
  demand(ticket, [
    ...gapIf(claim.state === "superseded", "standing_claim", claim.id),
    ...gapIf(cited.length === 0, "usable_evidence"),
    ...gapIf(
      stance === "refutes" && claim.kind !== "decision" && isConfirmedByOwner(ticket, claim),
      "confirmed_replacement",
      claim.id,
    ),
    ...cited.flatMap((evidence) => gapsInEvidence(claim, evidence)),
    ...gapsForKind(claim, stance, [...cited, ...known.map((link) => evidenceOf(ticket, link.evidence))]),
  ]);
  if (fresh.length === 0) return unchanged(ticket);

  const links = [
    ...claim.links,
    ...fresh.map((evidence): Link => ({ evidence: evidence.id, stance, rejected: false, ...signed(stamp) })),
  ];
  const event: NewEvent = {
    type: `evidence.${wanted}`,
    subject: claim.id,
    evidence: fresh.map((evidence) => evidence.id),
  };
  return { ticket: { ...ticket, claims: patch(ticket.claims, claim.id, { links, state: wanted }) }, events: [event] };
}

function gapsInEvidence(claim: Claim, evidence: Evidence): Gap[] {
  const { id, origin, state, kind, actor } = evidence;
  const ownSource = origin.type === "message" && origin.ts === claim.source.ts && kind !== "owner_confirmation";
  return [
    ...gapIf(state !== "valid", "usable_evidence", id),
    ...gapIf(
      claim.links.some((link) => link.evidence === id && link.rejected),
      "rejected_evidence",
      id,
    ),
    ...gapIf(ownSource, "own_source", id),
    ...gapIf(origin.type === "word" && !isPerson(actor), "agents_word", id),
  ];
}

/** A commit or a page of the docs says what the product does, and not what happened to this client. */
export const canShowCause = ({ kind }: Evidence): boolean => kind !== "commit" && kind !== "source";

/** Extra rules by kind: a decision needs an owner's confirmation, and what was only read confirms no hypothesis. */
function gapsForKind({ id, kind }: Claim, stance: Link["stance"], evidence: readonly Evidence[]): Gap[] {
  const isOnlyRead = evidence.length > 0 && !evidence.some(canShowCause);
  return [
    ...gapIf(
      kind === "decision" && !evidence.some((each) => each.kind === "owner_confirmation"),
      "owner_confirmation",
      id,
    ),
    ...gapIf(kind === "hypothesis" && stance === "confirms" && isOnlyRead, "more_than_commit", id),
  ];
}

/** The evidence links behind a claim's state: those of the most recent stance that has enough valid evidence. */
export function support(ticket: Ticket, claim: Claim): Link[] {
  const usable = claim.links.filter((link) => !link.rejected && evidenceOf(ticket, link.evidence).state === "valid");
  for (const stance of new Set(usable.map((link) => link.stance).reverse())) {
    const links = usable.filter((link) => link.stance === stance);
    const evidence = links.map((link) => evidenceOf(ticket, link.evidence));
    if (gapsForKind(claim, stance, evidence).length === 0) return links;
  }
  return [];
}

/** Gives each claim the state that its evidence now supports, after a withdrawal, a review or a new label. */
export function rejudgeClaims(ticket: Ticket): Change {
  const events: NewEvent[] = [];
  const claims = ticket.claims.map((claim): Claim => {
    if (claim.links.length === 0 || claim.state === "superseded") return claim;
    const links = support(ticket, claim);
    const state = links[0] === undefined ? "open" : links[0].stance === "confirms" ? "confirmed" : "refuted";
    if (state === claim.state) return claim;
    events.push({
      type: "claim.rejudged",
      subject: claim.id,
      result: state,
      evidence: claim.links.map((link) => link.evidence),
    });
    return { ...claim, state };
  });
  return { ticket: { ...ticket, claims }, events };
}
