import { heldSecret } from "../../ticket/marks.ts";
import { reportersClaims } from "../../ticket/thread/messages.ts";
import type { Claim, ClaimKind, Ticket } from "../../ticket/types/ticket.ts";

export type ClaimGroups = Readonly<
  Record<"problem" | "confirmed" | "unconfirmed" | "ruledOut" | "decisions", readonly Claim[]>
>;

/** The first of each kind, then the second of each, so that a short list has some of everything. */
function interleave(lists: readonly (readonly Claim[])[]): Claim[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat();
}

/** Groups the claims, with the most useful first in each group, because some views show only the first few. */
export function groupClaims(ticket: Ticket): ClaimGroups {
  const { claims, diagnosis } = ticket;
  const open = claims.filter(({ state }) => state === "open");
  const ofKind = (from: readonly Claim[], kind: ClaimKind): Claim[] => from.filter((claim) => claim.kind === kind);

  const reporters = reportersClaims(ticket).filter(
    ({ state, kind, text }) => state === "open" && (kind === "symptom" || !heldSecret(text)),
  );
  const reported = (kind: ClaimKind): Claim[] => ofKind(reporters, kind);
  // A request or a question has no symptom, so the opening words stand in for one.
  const opening =
    reported("symptom").length > 0
      ? []
      : reporters.filter(({ kind }) => kind !== "decision" && kind !== "hypothesis").slice(0, 2);
  const corrections = reported("correction").reverse();
  const problem = new Set([
    ...opening,
    ...interleave([reported("symptom"), corrections, reported("expected"), reported("repro"), reported("environment")]),
  ]);

  const rest = open.filter((claim) => !problem.has(claim) && claim.kind !== "decision").reverse();
  const chosen = [diagnosis?.leading, ...(diagnosis?.rivals ?? [])].flatMap((id) =>
    rest.filter((claim) => claim.id === id),
  );
  const worked = rest.filter(({ source, links }) => source.via !== "thread" || links.length > 0);
  const weighty = (
    ["hypothesis", "correction", "symptom", "question", "proposal", "repro", "expected", "environment"] as const
  ).map((kind) => ofKind(rest, kind));
  return {
    problem: [...problem],
    confirmed: claims.filter(({ state, kind }) => state === "confirmed" && kind !== "decision").reverse(),
    unconfirmed: [...new Set([...chosen, ...worked, ...interleave(weighty), ...rest])],
    // A claim that moved to another ticket is listed there.
    ruledOut: claims
      .filter(({ state, supersededBy }) => state === "refuted" || supersededBy?.startsWith("C"))
      .reverse(),
    decisions: [
      ...ofKind(claims, "decision")
        .filter(({ state }) => state === "confirmed")
        .reverse(),
      ...ofKind(open, "decision").reverse(),
    ],
  };
}
