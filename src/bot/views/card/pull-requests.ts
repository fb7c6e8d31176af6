// A ticket's pull requests, on its card and in the inbox.

import type { Policy } from "../../../config/policy.ts";
import { type Markup, outcomeText, pullRequestLine, unsettledSubmission } from "../../../render/github/status.ts";
import type { Ui } from "../../../render/slack/en.ts";
import { lastPart, listed } from "../../../render/words.ts";
import { isFailing, isOpen, needsWork, type PullRequest, pullRequestsOf } from "../../../ticket/github/following.ts";
import { openRemarks } from "../../../ticket/github/remarks.ts";
import { awaitingPullRequest } from "../../../ticket/github/submitting.ts";
import { isWithAgent } from "../../../ticket/queue/job.ts";
import { shorten } from "../../../ticket/text.ts";
import type { Submission } from "../../../ticket/types/permits.ts";
import type { Ticket } from "../../../ticket/types/ticket.ts";
import { type Control, linked, words } from "../blocks.ts";

const markup = (length: number): Markup => ({ link: linked, text: (text) => words(text, length) });

export const pullLine = (ui: Ui, pull: PullRequest, length = 200): string =>
  `${isFailing(pull) ? ":x:" : ":twisted_rightwards_arrows:"} ${pullRequestLine(ui.github, pull, markup(length))}`;

const remarksShown = 3;

/** The latest of what reviewers have written, and no push has answered. */
export const remarkLines = (pull: PullRequest): string[] =>
  (isOpen(pull) ? openRemarks(pull.progress) : [])
    .filter(({ text }) => text !== "")
    .slice(-remarksShown)
    .map(({ author, place, text }) => `>*${words(listed([author, place]), 120)}:* ${words(text, 240)}`);

/** What came of an attempt. */
export const submissionLine = (ui: Ui, submission: Submission): string =>
  `${submission.state === "sent" ? ":white_check_mark:" : ":warning:"} ${outcomeText(ui.github, submission, markup(1000))}`;

/** If its outcome is unknown, the person can have it looked for again, or say that it is not there. */
export const submissionControls = (ui: Ui, ticket: string, submission: Submission | undefined): Control[] =>
  submission?.state === "unknown"
    ? [
        [ui.send.lookAgain, "follow", ticket, submission.id],
        [ui.github.notThere, "not_opened", ticket, submission.id],
      ]
    : [];

/** One for each repository whose verified change is in no pull request yet. */
function previewControls(ui: Ui, ticket: Ticket): Control[] {
  const ready = awaitingPullRequest(ticket);
  return ready.slice(0, 5).map((each) => {
    const label = ready.length === 1 ? ui.github.preview : `${ui.github.preview}: ${shorten(lastPart(each.repo), 40)}`;
    return [label, "pr", ticket.id, ticket.worktrees.indexOf(each)];
  });
}

/** What a person can do about the pull requests now, the likeliest first. */
export function pullRequestControls(
  ui: Ui,
  ticket: Ticket,
  { submit, agent }: Pick<Policy, "submit" | "agent">,
): Control[] {
  const { id } = ticket;
  const pulls = pullRequestsOf(ticket);
  const unsettled = unsettledSubmission(ticket);
  const isOurs = ticket.status !== "closed" && !isWithAgent(ticket.job);
  const previews = isOurs && submit.includes("pr") && unsettled?.state !== "unknown" ? previewControls(ui, ticket) : [];
  const mayHandBack = isOurs && agent !== undefined && previews.length === 0 && pulls.some(needsWork);
  return [
    ...previews,
    ...(mayHandBack ? [[ui.github.handBack, "fix_checks", id] as const] : []),
    ...(pulls.some(({ progress }) => progress.state !== "merged") ? [[ui.github.follow, "follow", id] as const] : []),
  ];
}
