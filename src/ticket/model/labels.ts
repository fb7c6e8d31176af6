import { type Change, chain, patch, type Rule, type Stamp, unchanged } from "../change.ts";
import { openClaim, relabel } from "../claims/claims.ts";
import { isSplitOff, ordinal } from "../lookup.ts";
import { type Entry, passagesIn } from "../thread/exchange.ts";
import { compareTs } from "../thread/identity.ts";
import { isSentence } from "../thread/passages.ts";
import type { Claim, Ticket } from "../types/ticket.ts";
import { type Cited, type Quotation, quotationIn, touchedBy } from "./quotations.ts";

export type ProposedLabels = Readonly<{
  claims: readonly (Cited & Pick<Claim, "kind" | "hedged">)[];
  replacements: readonly Readonly<{ earlier: Cited; later: Cited }>[];
}>;

/** `edited` are the ids of the claims that a person or an agent added, relabelled or restored. */
export type Labelling = Readonly<{ entries: readonly Entry[]; edited: ReadonlySet<string>; stamp: Stamp }>;

const mostProposals = 60;
const longestClaim = 500;

/** Relabels claims and suggests replacements. No claim changes its state or its words, and none is lost. */
export function applyLabels(ticket: Ticket, { claims, replacements }: ProposedLabels, labelling: Labelling): Change {
  const labels = claims.slice(0, mostProposals).flatMap(({ kind, hedged, ...cited }): Rule[] => {
    const quotation = quotationIn(labelling.entries, cited);
    return quotation && !quotation.entry.message?.own
      ? [(next) => label(next, quotation, { kind, hedged }, labelling)]
      : [];
  });
  return chain(ticket, ...labels, (next) => suggest(next, replacements.slice(0, mostProposals), labelling));
}

const claimsUnder = ({ claims }: Ticket, quotation: Quotation): Claim[] =>
  touchedBy(
    quotation,
    claims.filter(({ source }) => source.ts === quotation.entry.ts),
  );

/** Nobody has edited it, judged it, or built on it. */
function isUntouched({ diagnosis, claims }: Ticket, claim: Claim, { edited }: Labelling): boolean {
  const { id, state, links } = claim;
  const isBuiltOn =
    diagnosis?.leading === id || diagnosis?.rivals.includes(id) || claims.some((each) => each.supersededBy === id);
  return state === "open" && links.length === 0 && !edited.has(id) && !isBuiltOn;
}

function label(
  ticket: Ticket,
  quotation: Quotation,
  fields: Pick<Claim, "kind" | "hedged">,
  labelling: Labelling,
): Change {
  const claims = claimsUnder(ticket, quotation);
  if (claims.length === 0) return addMissed(ticket, quotation, fields, labelling.stamp);
  const free = claims.filter((claim) => isUntouched(ticket, claim, labelling));
  return chain(
    ticket,
    ...free.map(
      ({ id }): Rule =>
        (next) =>
          relabel(next, id, fields),
    ),
  );
}

/** A sentence that the offline rules took for small talk. On a ticket that was split off, it may be another ticket's. */
function addMissed(ticket: Ticket, quotation: Quotation, fields: Pick<Claim, "kind" | "hedged">, stamp: Stamp): Change {
  const sentence = touchedBy(quotation, passagesIn(quotation.entry)).find(isSentence);
  const source = { via: "thread", ts: quotation.entry.ts } as const;
  const isPart = isSplitOff(ticket);
  if (sentence === undefined || isPart || sentence.text.length > longestClaim) return unchanged(ticket);
  const claim = openClaim(ticket.claims.length + 1, { ...fields, text: sentence.text, source }, stamp);
  return {
    ticket: { ...ticket, claims: [...ticket.claims, claim] },
    events: [{ type: "claim.extracted", subject: claim.id, result: claim.kind }],
  };
}

/** The model's suggestions are added to the offline ones, which are few and seldom wrong. */
function suggest(ticket: Ticket, pairs: ProposedLabels["replacements"], labelling: Labelling): Change {
  const claimFor = (cited: Cited): Claim | undefined => {
    const quotation = quotationIn(labelling.entries, cited);
    return quotation && claimsUnder(ticket, quotation)[0];
  };
  const rules = pairs.flatMap((pair): Rule[] => {
    const [earlier, later] = [claimFor(pair.earlier), claimFor(pair.later)];
    if (earlier === undefined || later === undefined || later.replaces === earlier.id) return [];
    const order = compareTs(earlier.source.ts ?? "", later.source.ts ?? "") || ordinal(earlier.id) - ordinal(later.id);
    if (order >= 0 || ![earlier, later].every((claim) => isUntouched(ticket, claim, labelling))) return [];
    return [
      (next) => ({
        ticket: { ...next, claims: patch(next.claims, later.id, { replaces: earlier.id }) },
        events: [{ type: "claim.paired", subject: later.id, result: earlier.id }],
      }),
    ];
  });
  return chain(ticket, ...rules);
}
