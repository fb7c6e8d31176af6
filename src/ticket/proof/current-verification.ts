import { isPerson } from "../access/permissions.ts";
import { changedWorktrees, evidenceOf, verificationOf } from "../lookup.ts";
import type { ByRepo, Outcome, Verification } from "../types/ledger.ts";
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

/** The hash of each worktree's files when the verification's pass ended. Undefined if it has no pass. */
export function provenTrees(ticket: Ticket, { after }: Pick<Verification, "after">): ByRepo<string> | undefined {
  const origin = after === null ? undefined : evidenceOf(ticket, after).origin;
  return origin && "left" in origin ? origin.left : undefined;
}

/** A verification stands, and its pass was on the files as they are now. */
export function provesCurrentTree(ticket: Ticket): boolean {
  const verification = currentVerification(ticket);
  const trees = verification && provenTrees(ticket, verification);
  return (
    trees !== undefined && ticket.worktrees.every(({ repo, tree, baseTree }) => tree === (trees[repo] ?? baseTree))
  );
}

/** Once its tree is merged or released, or the ticket closed, a verification outlasts any edit. It does not cover the edit. */
export function isFinal(ticket: Ticket, verification: Verification): boolean {
  const trees = provenTrees(ticket, verification) ?? {};
  const isMerged = ticket.submissions.some(
    ({ push, progress }) => progress?.state === "merged" && push !== null && trees[push.repo] === push.tree,
  );
  return isMerged || verification.release !== null || ticket.status === "closed";
}

/** A final verification stands, and a worktree holds a further change that it does not cover. */
export function hasUnprovenChange(ticket: Ticket): boolean {
  const verification = currentVerification(ticket);
  const trees = verification && isFinal(ticket, verification) ? provenTrees(ticket, verification) : undefined;
  return trees !== undefined && changedWorktrees(ticket).some(({ repo, tree }) => tree !== trees[repo]);
}

/** Its id, and those of the earlier verifications of the same fix. */
export const lineageOf = (ticket: Ticket, { id, continues }: Verification): string[] =>
  continues === null ? [id] : [id, ...lineageOf(ticket, verificationOf(ticket, continues))];
