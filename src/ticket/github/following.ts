import { type Change, chain, patch, unchanged } from "../change.ts";
import { currentVerification } from "../proof/current-verification.ts";
import { endWait } from "../turn/waiting.ts";
import type { Opened, PullProgress, Push, Submission } from "../types/permits.ts";
import type { Ticket } from "../types/ticket.ts";
import { trackerIdOf } from "./submission.ts";

export type PullRequest = Submission & Readonly<{ push: Push; opened: Opened; progress: PullProgress }>;

const isPullRequest = (submission: Submission): submission is PullRequest =>
  submission.push !== null && submission.opened !== null && submission.progress !== null;

/** The latest pull request for each repository. One that was pushed to twice is here once, as its last push. */
export function pullRequestsOf({ submissions }: Pick<Ticket, "submissions">): PullRequest[] {
  return [...new Map(submissions.filter(isPullRequest).map((each) => [each.push.repo, each])).values()];
}

export const isOpen = ({ progress }: PullRequest): boolean => progress.state === "open";

export const isFailing = (pull: PullRequest): boolean => isOpen(pull) && pull.progress.checks === "failing";

/**
 * Where the verified change stands on GitHub, until a person says that it is released. `outdated` means that a pull
 * request is open, and the files have been changed and verified since it was pushed.
 */
export function reviewStateOf(ticket: Ticket): PullProgress["state"] | "outdated" | "failing" | undefined {
  if (currentVerification(ticket)?.release !== null) return undefined;
  const states = pullRequestsOf(ticket).map((pull) => {
    const isCurrent = ticket.worktrees.some(({ repo, tree }) => repo === pull.push.repo && tree === pull.push.tree);
    if (!isCurrent) return isOpen(pull) ? "outdated" : undefined;
    return isFailing(pull) ? "failing" : pull.progress.state;
  });
  return (["outdated", "failing", "closed", "open", "merged"] as const).find((state) => states.includes(state));
}

/** Records what GitHub says of a pull request, if that is news. */
export function noteProgress(ticket: Ticket, id: string, progress: PullProgress): Change {
  const pull = pullRequestsOf(ticket).find((each) => each.id === id);
  if (pull === undefined || JSON.stringify(pull.progress) === JSON.stringify(progress)) return unchanged(ticket);
  const news =
    progress.state === pull.progress.state ? "checked" : progress.state === "open" ? "reopened" : progress.state;
  const subject = trackerIdOf(pull.target, pull.opened);
  return chain(
    { ...ticket, submissions: patch(ticket.submissions, id, { progress }) },
    (next) => ({ ticket: next, events: [{ type: `pull_request.${news}`, subject, result: progress.checks }] }),
    // Whoever began a wait did not know of this.
    (next) =>
      (news === "merged" || news === "closed") && next.waitingSince !== null ? endWait(next) : unchanged(next),
  );
}
