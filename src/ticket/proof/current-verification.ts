import { isPerson } from "../access/permissions.ts";
import type { Outcome, Verification } from "../types/ledger.ts";
import type { Ticket } from "../types/ticket.ts";

/** The one verification that still holds. `applyConsequences` voids it as soon as it does not. */
export const currentVerification = ({ verifications }: Ticket): Verification | undefined =>
  verifications.find(({ voided }) => voided === null);

export const awaitsReview = ({ reviews }: Ticket, { id, forReview }: Verification): boolean =>
  forReview && !reviews.some(({ subject, accepted, actor }) => subject === id && accepted && isPerson(actor));

/** The verification from which a report may be made: the ticket reached `draft_ready` on it. */
export function reportable(ticket: Ticket): Verification | undefined {
  const verification = currentVerification(ticket);
  const reached =
    ticket.status === "draft_ready" || (verification !== undefined && ticket.closure?.as === verification.outcome);
  return reached ? verification : undefined;
}

/** A workaround that works leaves the problem where it was, and what was never reproduced cannot be seen to end. */
export const canEndProblem = (outcome: Outcome): boolean => outcome !== "workaround" && outcome !== "not_reproduced";

/** Whether the ticket shows that the problem is gone: by a failure and then a pass, or by the client's word. */
export function isProven(ticket: Ticket): boolean {
  const verification = currentVerification(ticket);
  if (verification === undefined || verification.outcome === "workaround" || awaitsReview(ticket, verification))
    return false;
  return (verification.after !== null && canEndProblem(verification.outcome)) || verification.clientWord !== null;
}

/** The ids that a report rests on. If any of them is shaken, so is the report. */
export const backingOf = ({ id, cause, before, after, attempts, clientWord }: Verification): string[] =>
  [id, cause, before, after, ...attempts, clientWord].filter((each) => each !== null);
