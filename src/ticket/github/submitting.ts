import { fail } from "../../errors.ts";
import { hasExpired, type Move, newPermit, permitRules } from "../access/permits.ts";
import { type Change, patch, type Stamp, unchanged } from "../change.ts";
import { currentVerification, provesCurrentTree } from "../proof/current-verification.ts";
import { isRunning } from "../queue/job.ts";
import type { Worktree } from "../types/ledger.ts";
import type { Opened, Proposal, Submission } from "../types/permits.ts";
import type { Ticket } from "../types/ticket.ts";
import { type Gap, gap, gapIf } from "../workflow/gaps.ts";
import { gapsTo } from "../workflow/gates.ts";
import { isOpen, pullRequestsOf } from "./following.ts";
import { afterPush } from "./remarks.ts";
import { trackerIdOf } from "./submission.ts";

function moveSubmission(ticket: Ticket, submission: Submission, fields: Move<Submission>): Change {
  const { id, kind, target, body, title } = { ...submission, ...fields };
  const earlier = pullRequestsOf(ticket).find(({ opened }) => opened.url === submission.addsTo?.url);
  const remarks = earlier === undefined ? [] : afterPush(earlier.progress);
  const progress =
    fields.state === "sent" && kind === "pr" ? ({ state: "open", checks: "none", failed: [], remarks } as const) : null;
  return {
    ticket: { ...ticket, submissions: patch(ticket.submissions, id, { ...fields, progress }) },
    events: [
      {
        type: `submit.${fields.state}`,
        subject: fields.opened ? trackerIdOf(target, fields.opened) : target,
        result: fields.reason ?? kind,
        detail: fields.state === "sending" ? `${title}\n\n${body}` : undefined,
      },
    ],
  };
}

export const submissions = permitRules<Submission>({ permitsOf: (ticket) => ticket.submissions, move: moveSubmission });

/** Only a change that was seen to pass can become a pull request. */
export function pullRequestGaps(ticket: Ticket, worktree: Worktree | undefined): Gap[] {
  if (worktree === undefined) return [gap("worktree")];
  if (worktree.tree === worktree.baseTree) return [gap("changed_tree")];
  const verification = currentVerification(ticket);
  if (verification === undefined) return [gap("verification")];
  const { after } = verification;
  const onTree = after === null ? [gap("passing_after")] : gapIf(!provesCurrentTree(ticket), "current_tree", after);
  return [...gapsTo(ticket, "draft_ready"), ...onTree];
}

/** Whether these files are in a pull request that is open or merged. */
export const pullRequestWith = (ticket: Ticket, { repo, tree }: Pick<Worktree, "repo" | "tree">): Opened | undefined =>
  pullRequestsOf(ticket).find(
    ({ push, progress }) => push.repo === repo && push.tree === tree && progress.state !== "closed",
  )?.opened;

/** The pull request of ours that is open for this repository's branch. */
export const openPullRequest = (ticket: Ticket, repo: string, target: string): Opened | undefined =>
  pullRequestsOf(ticket).find((each) => isOpen(each) && each.push.repo === repo && each.target === target)?.opened;

type Subject = Readonly<{ target: string; push: Pick<Worktree, "repo" | "tree"> | null }>;

/** Throws if anything is under way or in doubt, or if this has gone out before. */
export function checkNew(ticket: Ticket, { target, push }: Subject): void {
  if (submissions.inState(ticket, "sending")) fail({ code: "submit_in_progress", ticket: ticket.id });
  if (submissions.inState(ticket, "unknown")) fail({ code: "submit_unknown", ticket: ticket.id });
  if (push !== null && isRunning(ticket.job)) fail({ code: "agent_at_work", ticket: ticket.id });
  const isSameIssue = (each: Submission): boolean =>
    each.kind === "issue" && each.state === "sent" && each.target.toLowerCase() === target.toLowerCase();
  const earlier = push === null ? ticket.submissions.find(isSameIssue)?.opened : pullRequestWith(ticket, push);
  if (earlier) fail({ code: "already_submitted", ticket: ticket.id, url: earlier.url });
}

/** The parts of a proposal in a fixed order, so that two can be compared. */
const contentOf = ({ kind, target, isPublic, body, push, addsTo }: Proposal): string =>
  JSON.stringify([kind, target, isPublic, body, push, addsTo?.number]);

/** The title from an earlier preview of the same content that did not go out, since a person may have typed it. */
export const keptTitle = (ticket: Ticket, proposal: Proposal): string | undefined =>
  ticket.submissions.findLast(
    (each) => each.state !== "sent" && each.body === proposal.body && each.push?.tree === proposal.push?.tree,
  )?.title;

/** Records exactly what the person is about to be shown. */
export function openPreview(ticket: Ticket, id: string, proposal: Proposal, title: string, stamp: Stamp): Change {
  checkNew(ticket, proposal);
  const submission = {
    ...newPermit(id, stamp),
    ...proposal,
    title,
    commit: null,
    opened: null,
    progress: null,
    note: "",
  };
  return {
    ticket: { ...ticket, submissions: [...ticket.submissions, submission] },
    events: [{ type: "submit.requested", subject: proposal.target, result: proposal.kind }],
  };
}

/** The checks that need neither git nor GitHub. */
export function checkPreview(ticket: Ticket, id: string, stamp: Stamp): Submission {
  const submission = submissions.own(ticket, id, stamp);
  if (submission?.state !== "pending" || hasExpired(submission, stamp))
    fail({ code: "preview_expired", ticket: ticket.id });
  checkNew(ticket, submission);
  const { push } = submission;
  if (push !== null && !ticket.worktrees.some(({ repo, tree }) => repo === push.repo && tree === push.tree))
    fail({ code: "preview_outdated", ticket: ticket.id });
  return submission;
}

/** Moves the preview to `sending`, which permits the attempt. `current` is what a new preview would show. */
export function beginSubmit(ticket: Ticket, id: string, current: Proposal, title: string, stamp: Stamp): Change {
  const submission = checkPreview(ticket, id, stamp);
  if (contentOf(submission) !== contentOf(current)) fail({ code: "preview_outdated", ticket: ticket.id });
  return moveSubmission(ticket, submission, { state: "sending", title });
}

/** The title is kept for the next preview. */
export function cancelPreview(ticket: Ticket, id: string, title: string, stamp: Stamp): Change {
  const submission = submissions.own(ticket, id, stamp);
  if (submission?.state !== "pending") return unchanged(ticket);
  return moveSubmission(ticket, submission, { state: "cancelled", title: title || submission.title });
}

export const notePushed = (ticket: Ticket, id: string, commit: string): Change => ({
  ticket: { ...ticket, submissions: patch(ticket.submissions, id, { commit }) },
  events: [{ type: "submit.pushed", subject: commit }],
});

/**
 * For an attempt whose process has gone. GitHub is asked for a pull request only after the push is on record, so one
 * that stopped earlier has opened none, and can simply be tried again.
 */
export function interruptSubmit(ticket: Ticket): Change {
  const submission = submissions.inState(ticket, "sending");
  const mayHaveOpened = submission?.kind === "issue" || (submission?.commit !== null && submission?.addsTo === null);
  if (submission === undefined || mayHaveOpened) return submissions.interrupt(ticket);
  return moveSubmission(ticket, submission, { state: "failed", reason: "interrupted" });
}

/** The worktrees whose verified change is in no pull request yet. */
export const awaitingPullRequest = (ticket: Ticket): Worktree[] =>
  ticket.worktrees.filter(
    (each) => pullRequestGaps(ticket, each).length === 0 && pullRequestWith(ticket, each) === undefined,
  );
