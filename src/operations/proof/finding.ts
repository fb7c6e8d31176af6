import { type Change, chain, type Stamp, unchanged } from "../../ticket/change.ts";
import { claimNamed, ensureHypothesis, judge } from "../../ticket/claims/claims.ts";
import { completed, verifyGaps } from "../../ticket/proof/verification.ts";
import type { Finding } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Gap } from "../../ticket/workflow/gaps.ts";
import type { Input } from "../core/workspace.ts";

/** Adds and confirms the cause where the command gave it, so that a configuration answer takes one command. */
export function prepare(ticket: Ticket, asked: Input<"verify">, stamp: Stamp): { change: Change; finding: Finding } {
  const { outcome, before = null, after = null, explain = null, remedy = null, evidence, forReview } = asked;
  const named =
    outcome === "not_reproduced"
      ? undefined
      : (asked.cause ?? (evidence.length > 0 ? ticket.diagnosis?.leading : undefined));
  const change =
    named === undefined
      ? unchanged(ticket)
      : chain(
          ticket,
          (next) => ensureHypothesis(next, named, stamp),
          (next) =>
            evidence.length === 0
              ? unchanged(next)
              : judge(next, claimNamed(next, named).id, "confirms", evidence, stamp),
        );
  const cause = named === undefined ? null : claimNamed(change.ticket, named).id;
  const untested = asked.untested.filter(Boolean);
  return {
    change,
    finding: completed(change.ticket, {
      outcome,
      cause,
      before,
      after,
      attempts: evidence,
      untested,
      explanation: explain,
      remedy,
      forReview,
    }),
  };
}

export type Judged = Readonly<{ finding: Finding; gaps: readonly Gap[] }>;

/** What the verification would be, and what it would lack, on the ticket as it is. */
export function judged(ticket: Ticket, asked: Input<"verify">, stamp: Stamp): Judged {
  const { change, finding } = prepare(ticket, asked, stamp);
  return { finding, gaps: verifyGaps(change.ticket, finding) };
}
