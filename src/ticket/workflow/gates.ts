import { standingAnswer } from "../answer/standing-answer.ts";
import { claimOf, evidenceOf, hasChangedCode } from "../lookup.ts";
import { awaitsReview, currentVerification, isFinal } from "../proof/current-verification.ts";
import { isCheck } from "../proof/runs.ts";
import { isActive } from "../thread/messages.ts";
import type { Diagnosis } from "../types/ledger.ts";
import { type Stage, stages } from "../types/status.ts";
import type { Ticket } from "../types/ticket.ts";
import { type Gap, gap, gapIf } from "./gaps.ts";

export const rank = (stage: Stage): number => stages.indexOf(stage);

export function diagnosisGaps(ticket: Ticket, diagnosis: Diagnosis | null): Gap[] {
  if (diagnosis === null) return [gap("leading_hypothesis"), gap("rival"), gap("deciding_check")];
  const leading = claimOf(ticket, diagnosis.leading);
  // A refuted rival still counts: ruling it out is the work that this gate asks for.
  const rivals = diagnosis.rivals.map((id) => claimOf(ticket, id)).filter((rival) => rival !== leading);
  return [
    ...gapIf(!isActive(leading), "leading_hypothesis", leading.id),
    ...[leading, ...rivals].flatMap(({ id, kind }) => gapIf(kind !== "hypothesis", "not_a_hypothesis", id)),
    ...gapIf(rivals.length === 0 && diagnosis.unrivalled === null, "rival", leading.id),
    ...gapIf(diagnosis.check === "", "deciding_check", leading.id),
  ];
}

/** An outcome with no code change needs no worktree. Nor does a check on a device: its code may have changed anywhere. */
function needsNoWorktree(ticket: Ticket): boolean {
  if (standingAnswer(ticket)) return true;
  const { outcome = "fixed", after = null } = currentVerification(ticket) ?? {};
  return outcome !== "fixed" || (after !== null && isCheck(evidenceOf(ticket, after)));
}

const gates: Record<Stage, (ticket: Ticket) => Gap[]> = {
  captured: () => [],
  triaging: () => [],
  // A ticket that was answered at once needs no plan for answering it.
  investigating: (ticket) =>
    gapIf(ticket.nextStep === null && ticket.verifications.length === 0 && !standingAnswer(ticket), "next_step"),
  ready_to_change: (ticket) => diagnosisGaps(ticket, ticket.diagnosis),
  implementing: (ticket) => gapIf(ticket.worktrees.length === 0, "worktree"),
  verifying(ticket) {
    const verification = currentVerification(ticket);
    const hasLanded = verification !== undefined && isFinal(ticket, verification);
    return gapIf(!needsNoWorktree(ticket) && !hasChangedCode(ticket) && !hasLanded, "changed_tree");
  },
  draft_ready(ticket) {
    const verification = currentVerification(ticket);
    return verification === undefined
      ? gapIf(!standingAnswer(ticket), "verification")
      : gapIf(awaitsReview(ticket, verification), "person_review", verification.id);
  },
};

/** The stages up to and with `target`. An outcome that needs no worktree goes straight from `investigating`. */
export function wayTo(ticket: Ticket, target: Stage): Stage[] {
  const skipsCode = needsNoWorktree(ticket) && rank(target) >= rank("verifying");
  return stages
    .slice(0, rank(target) + 1)
    .filter((stage) => !skipsCode || (stage !== "ready_to_change" && stage !== "implementing"));
}

/** All that is missing at every gate up to `target`. */
export const gapsTo = (ticket: Ticket, target: Stage): Gap[] =>
  wayTo(ticket, target).flatMap((stage) => gates[stage](ticket));

/** The last stage, no later than `limit`, to which every gate holds. */
export const furthest = (ticket: Ticket, limit: Stage): Stage =>
  stages.slice(0, rank(limit) + 1).findLast((stage) => gapsTo(ticket, stage).length === 0) ?? "captured";
