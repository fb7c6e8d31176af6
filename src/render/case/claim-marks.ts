import { ordinal } from "../../ticket/lookup.ts";
import type { Claim, Ticket } from "../../ticket/types/ticket.ts";
import { sourcesOf } from "../ledger/sources.ts";

/** What has become of a claim since it was said. */
export type Mark = Readonly<{ claim: Claim; text: string }>;

/** Past this many, a message's claims are given by their ids alone. */
const mostKinds = 6;

/** "C1 symptom, C2-C4, C5 guess". A note is the default kind, so it goes unnamed. */
export function claimIds(claims: readonly Claim[]): string {
  const named = runsOf(claims, ({ kind }) => ({ note: "", hypothesis: " guess" })[kind as string] ?? ` ${kind}`);
  const runs = named.length <= mostKinds ? named : runsOf(claims, () => "");
  return runs.length <= mostKinds ? runs.join(", ") : `${runs.slice(0, mostKinds).join(", ")} and more`;
}

function runsOf(claims: readonly Claim[], labelOf: (claim: Claim) => string): string[] {
  const runs: { from: string; to: string; label: string }[] = [];
  for (const claim of claims) {
    const [run, label] = [runs.at(-1), labelOf(claim)];
    if (run?.label === label && ordinal(run.to) + 1 === ordinal(claim.id)) run.to = claim.id;
    else runs.push({ from: claim.id, to: claim.id, label });
  }
  return runs.map(({ from, to, label }) => `${from === to ? from : `${from}-${to}`}${label}`);
}

/** Gives the marks for some of a ticket's claims: what was judged, and what a later message seems to take back. */
export function marksOn(ticket: Ticket): (claims: readonly Claim[]) => Mark[] {
  const sources = sourcesOf(ticket);
  const byId = new Map(ticket.claims.map((claim) => [claim.id, claim]));
  const suggested = new Map(
    ticket.claims
      .filter(({ replaces, state, sourceChanged }) => replaces && !sourceChanged && state !== "refuted")
      .map((claim) => [claim.replaces, claim]),
  );
  const by = ({ id, source }: Claim): string =>
    source.ts === null ? `by ${id}` : `by ${id} in message ${sources.get(source.ts)?.number}`;
  const changed = ({ kind }: Claim): string => (kind === "decision" ? "replaced" : "corrected");

  const fateOf = (claim: Claim): string | undefined => {
    const { state, supersededBy } = claim;
    if (state === "confirmed") return "is confirmed";
    if (state === "refuted") return "is RULED OUT";
    const successor = byId.get(supersededBy ?? "");
    if (state === "superseded")
      return successor ? `was ${changed(claim).toUpperCase()} ${by(successor)}` : `moved to ${supersededBy}`;
    const later = suggested.get(claim.id);
    return later && `may be ${changed(claim)} ${by(later)} (a suggestion, not checked)`;
  };
  return (claims) =>
    claims.flatMap((claim) => {
      const fate = fateOf(claim);
      return fate === undefined ? [] : { claim, text: `${claim.id} ${fate}` };
    });
}
