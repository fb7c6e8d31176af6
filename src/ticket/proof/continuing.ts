// A fix is often proven more than once, as after a review. To the client it is still one fix.

import type { Change } from "../change.ts";
import type { Finding, Verification } from "../types/ledger.ts";
import type { Draft, Ticket } from "../types/ticket.ts";
import { hasUnprovenChange, lineageOf } from "./current-verification.ts";

/** These reasons for voiding say that the files or their base have moved on, and nothing against what was proven. */
export const isOnlyOutdated = ({ voided }: Verification): boolean =>
  voided?.reason === "current_tree" || voided?.reason === "base_moved";

/** The last verification, where the work went on from it: nobody overruled it, and its own test never turned against it. */
export function outgrown(ticket: Ticket): Verification | undefined {
  const last = ticket.verifications.at(-1);
  if (last === undefined) return undefined;
  const wentOn = last.voided
    ? isOnlyOutdated(last) || last.voided.reason === "failing_test"
    : hasUnprovenChange(ticket);
  return wentOn ? last : undefined;
}

function sentOn(ticket: Ticket, verification: Verification): Draft[] {
  const ids = lineageOf(ticket, verification);
  return ticket.drafts.filter(
    ({ state, revisions }) => state === "sent" && revisions.at(-1)?.backing.some((id) => ids.includes(id)),
  );
}

/** The verification that this finding proves again. One that was taken back in front of the client is over. */
export function continued(ticket: Ticket, finding: Finding): Verification | undefined {
  const last = ticket.verifications.at(-1);
  if (last?.outcome !== finding.outcome || (last.cause !== null && last.cause !== finding.cause)) return undefined;
  if (outgrown(ticket) === undefined) {
    // To word a standing verification anew is to have something else to say.
    const saysSame = [finding.explanation ?? last.explanation, finding.remedy ?? last.remedy];
    return last.voided === null && saysSame[0] === last.explanation && saysSame[1] === last.remedy ? last : undefined;
  }
  const wasRetracted =
    last.voided?.reason === "failing_test" && sentOn(ticket, last).some(({ needsCorrection }) => !needsCorrection);
  return wasRetracted ? undefined : last;
}

/** What was sent on the earlier verification is true again, so it needs no correction. */
export function liftCorrections(ticket: Ticket, earlier: Verification | undefined): Change {
  const lifted = earlier?.voided ? sentOn(ticket, earlier).filter(({ needsCorrection }) => needsCorrection) : [];
  const stands = ({ revisions }: Draft): boolean =>
    ticket.evidence.every(({ id, withdrawal }) => withdrawal === null || !revisions.at(-1)?.backing.includes(id));
  const drafts = ticket.drafts.map((each) =>
    lifted.includes(each) && stands(each) ? { ...each, needsCorrection: false } : each,
  );
  const changed = drafts.filter((each, at) => each !== ticket.drafts[at]);
  return { ticket: { ...ticket, drafts }, events: changed.map(({ id }) => ({ type: "draft.restored", subject: id })) };
}
