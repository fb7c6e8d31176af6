import { type Change, chain, patch, type Stamp, unchanged } from "../change.ts";
import { changedWorktrees } from "../lookup.ts";
import { outgrown } from "../proof/continuing.ts";
import { currentVerification, provenTrees } from "../proof/current-verification.ts";
import { stopJob } from "../queue/job.ts";
import { endWait } from "../turn/waiting.ts";
import type { Opened, PullProgress, Push, Submission } from "../types/permits.ts";
import type { Ticket } from "../types/ticket.ts";
import { markRemarks, openRemarks, withStatesOf } from "./remarks.ts";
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

const hasConflict = (pull: PullRequest): boolean => isOpen(pull) && pull.progress.conflict === true;

/** There is something on it to hand to the agent. */
export const needsWork = (pull: PullRequest): boolean =>
  isFailing(pull) || hasConflict(pull) || (isOpen(pull) && openRemarks(pull.progress).length > 0);

/** Its tip, or what was merged, is not the commit that was proven. */
export const hasForeignHead = ({ progress, commit }: PullRequest): boolean =>
  progress.state !== "closed" && progress.head !== undefined && commit !== null && progress.head !== commit;

/** What reviewers have written, and neither a push nor a dismissal has answered. */
export function remarksNews(ticket: Ticket): "changes_requested" | "review_comments" | undefined {
  const remarks = pullRequestsOf(ticket)
    .filter(isOpen)
    .flatMap(({ progress }) => openRemarks(progress));
  if (remarks.length === 0) return undefined;
  return remarks.some(({ asksForChanges }) => asksForChanges) ? "changes_requested" : "review_comments";
}

export function dismissRemarks(ticket: Ticket): Change {
  const pulls = pullRequestsOf(ticket).filter((pull) => isOpen(pull) && openRemarks(pull.progress).length > 0);
  return chain(
    ticket,
    ...pulls.map(({ id, target, opened, progress }) => (next: Ticket) => {
      const event = { type: "pull_request.dismissed", subject: trackerIdOf(target, opened) } as const;
      return markRemarks(next, id, openRemarks(progress), "settled", event);
    }),
  );
}

/** What an open pull request needs, whatever has become of the proof. */
export function troubleWith(
  ticket: Ticket,
): ReturnType<typeof remarksNews> | "checks_failing" | "pull_request_conflict" {
  const pulls = pullRequestsOf(ticket);
  const trouble = pulls.some(isFailing)
    ? "checks_failing"
    : pulls.some(hasConflict)
      ? "pull_request_conflict"
      : undefined;
  return remarksNews(ticket) ?? trouble;
}

/** Whether the pull request holds the tree that is verified now. */
function holdsProof(ticket: Ticket, { push }: PullRequest): boolean {
  const verification = currentVerification(ticket);
  return verification !== undefined && provenTrees(ticket, verification)?.[push.repo] === push.tree;
}

/**
 * Where the verified change stands on GitHub, until a person says that it is released. `outdated` means that the files
 * have been changed and verified since the last push.
 */
export function reviewStateOf(ticket: Ticket): PullProgress["state"] | "outdated" | undefined {
  const verification = currentVerification(ticket);
  const pulls = pullRequestsOf(ticket);
  // A merge is news even where an edit has voided the proof meanwhile.
  if (verification === undefined) return pulls.some((pull) => wasMergedOver(ticket, pull)) ? "merged" : undefined;
  if (verification.release !== null || verification.after === null) return undefined;
  const states = pulls.map((pull) =>
    holdsProof(ticket, pull) ? pull.progress.state : pull.progress.state === "closed" ? undefined : "outdated",
  );
  return (["outdated", "closed", "open", "merged"] as const).find((state) => states.includes(state));
}

function wasMergedOver(ticket: Ticket, { push, progress }: PullRequest): boolean {
  const last = outgrown(ticket);
  return progress.state === "merged" && last !== undefined && provenTrees(ticket, last)?.[push.repo] === push.tree;
}

type ReleaseDoubt = Readonly<{ code: "not_merged" | "not_pushed" | "other_head" | "not_submitted"; about: string }>;

/** Why what is, or is about to be, called released may not be what was proven. Each names a pull request or a repository. */
export function releaseDoubts(ticket: Ticket): ReleaseDoubt[] {
  const pulls = pullRequestsOf(ticket);
  // Where nothing went through Threadcase, the person ships it some other way.
  if (!currentVerification(ticket)?.after || pulls.length === 0) return [];
  const leftBehind = changedWorktrees(ticket)
    .filter(({ repo }) => !pulls.some(({ push }) => push.repo === repo))
    .map(({ repo }): ReleaseDoubt => ({ code: "not_submitted", about: repo.replace(/.*\//, "") }));
  const ofPulls = pulls.flatMap((pull): ReleaseDoubt[] => {
    const isMerged = pull.progress.state === "merged";
    const code = !holdsProof(ticket, pull)
      ? "not_pushed"
      : !isMerged
        ? "not_merged"
        : hasForeignHead(pull) && "other_head";
    return code ? [{ code, about: trackerIdOf(pull.target, pull.opened) }] : [];
  });
  return [...ofPulls, ...leftBehind];
}

/** Records what GitHub says of a pull request, if that is news. */
export function noteProgress(ticket: Ticket, id: string, read: PullProgress, stamp: Stamp): Change {
  const pull = pullRequestsOf(ticket).find((each) => each.id === id);
  // Just after a push, GitHub may still tell of the commit before it.
  const isBehind = read.state === "open" && read.head !== pull?.commit && pull?.push.parents[0] === read.head;
  if (pull === undefined || isBehind) return unchanged(ticket);
  const progress = {
    ...read,
    // GitHub works this out only once it is asked, and says nothing meanwhile.
    conflict: read.conflict ?? pull.progress.conflict ?? false,
    remarks: withStatesOf(pull.progress, read.remarks ?? pull.progress.remarks ?? []),
  };
  if (JSON.stringify(pull.progress) === JSON.stringify(progress)) return unchanged(ticket);
  const news =
    progress.state === pull.progress.state ? "checked" : progress.state === "open" ? "reopened" : progress.state;
  const subject = trackerIdOf(pull.target, pull.opened);
  const isOver = news === "merged" || news === "closed";
  return chain(
    { ...ticket, submissions: patch(ticket.submissions, id, { progress }) },
    (next) => ({ ticket: next, events: [{ type: `pull_request.${news}`, subject, result: progress.checks }] }),
    // Whoever began a wait did not know of this.
    (next) => (isOver && next.waitingSince !== null ? endWait(next) : unchanged(next)),
    // What was handed back need no longer be done, and the job would hide the news.
    (next) =>
      isOver && needsWork(pull) && next.job?.state === "queued" ? stopJob(next, "overtaken", stamp) : unchanged(next),
  );
}

const mergedIn = ({ submissions }: Ticket, repo: string): PullRequest[] =>
  submissions.filter(isPullRequest).filter(({ push, progress }) => push.repo === repo && progress.state === "merged");

export const mergedTrees = (ticket: Ticket, repo: string): string[] =>
  mergedIn(ticket, repo).map(({ push }) => push.tree);

/** Our merged commits, if the ticket has been reopened. They did not end the problem, so a new fix is measured from them. */
export const landedBeforeReopening = (ticket: Ticket, repo: string): string[] =>
  ticket.verifications.some(({ voided }) => voided?.reason === "reopened")
    ? mergedIn(ticket, repo).flatMap(({ commit }) => commit ?? [])
    : [];
