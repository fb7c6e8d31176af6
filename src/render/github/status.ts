// What came of a submission, and where a pull request stands.

import { hasForeignHead, isOpen, type PullRequest, pullRequestsOf } from "../../ticket/github/following.ts";
import { openRemarks } from "../../ticket/github/remarks.ts";
import { trackerIdOf } from "../../ticket/github/submission.ts";
import type { Submission } from "../../ticket/types/permits.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { SubmissionJson } from "../cli/json-shapes.ts";
import { code, inert, quotation } from "../markdown.ts";
import { listed } from "../words.ts";
import { type GitHubWords, githubInEnglish } from "./en.ts";

const english = githubInEnglish("threadcase").github;

/** How one reader is shown a link, and words that came from git or GitHub. */
export type Markup = Readonly<{ link(url: string, name: string): string; text(words: string): string }>;

const asText: Markup = { link: (url, name) => `${name} (${url})`, text: (words) => inert(words, 1000) };

export function outcomeText(say: GitHubWords, submission: Submission, markup = asText): string {
  const { kind, state, target, opened, addsTo, reason, note, commit, push } = submission;
  if (opened !== null) {
    const name = markup.link(opened.url, trackerIdOf(target, opened));
    return addsTo === null ? say.opened(kind, name) : say.added(name);
  }
  if (state === "unknown") return say.unknown(kind, target);
  if (state === "sending") return say.sending(kind);
  const why =
    reason === "interrupted" || reason === "judged_not_posted"
      ? say.reasons[reason]
      : markup.text(note || String(reason));
  return listed([say.failed(kind, why), commit && push && say.pushedAnyway(push.branch)], " ");
}

export function pullRequestLine(say: GitHubWords, pull: PullRequest, markup = asText): string {
  const { target, opened, progress } = pull;
  const { state, checks, failed, unrun = [], conflict, remarks = [], head = "" } = progress;
  const names = [...failed.map(({ name }) => name), ...unrun];
  const requests = remarks.filter(({ asksForChanges }) => asksForChanges);
  const comments = openRemarks(progress).length - requests.filter(({ state }) => state !== "settled").length;
  const whileOpen = [
    requests.length > 0 &&
      (requests.every(({ state }) => state === "settled") ? say.awaitsReviewer : say.changesRequested),
    comments > 0 && say.comments(comments),
    conflict && say.conflict,
    listed([say.checks[checks], names.length > 0 && `(${markup.text(names.join(", "))})`], " "),
  ];
  const foreign = hasForeignHead(pull) && say.otherHead(markup.text(head.slice(0, 7)));
  const standing = listed([say.states[state], ...(state === "open" ? whileOpen : []), foreign]);
  return say.pullRequest(markup.link(opened.url, trackerIdOf(target, opened)), standing);
}

const remarksShown = 8;

const remarkLines = (pull: PullRequest): string[] =>
  (isOpen(pull) ? openRemarks(pull.progress) : [])
    .filter(({ text }) => text !== "")
    .slice(-remarksShown)
    .map(({ author, place, text }) => quotation(`${listed([author, place])}: ${text}`, 400));

const checkLines = (pull: PullRequest): string[] =>
  (isOpen(pull) ? pull.progress.failed : [])
    .filter(({ summary, url }) => summary !== "" || url !== undefined)
    .slice(0, 3)
    .map(({ name, summary, url }) => quotation(listed([`${name}:`, url, summary], " "), 400));

/** Threadcase never forces a push, so what others have pushed must be taken in before the next proof. */
const foreignLines = (pull: PullRequest): string[] =>
  isOpen(pull) && hasForeignHead(pull)
    ? [`A further change must take that in first: ${code(`git pull --no-rebase origin ${pull.push.branch}`, 200)}.`]
    : [];

/** The last attempt, if it did not end in an issue or a pull request. */
export function unsettledSubmission({ submissions }: Pick<Ticket, "submissions">): Submission | undefined {
  const last = submissions.findLast(({ state }) => state !== "pending" && state !== "cancelled");
  return last?.state === "sent" ? undefined : last;
}

/** For case.md and the command line. */
export function githubLines(ticket: Pick<Ticket, "submissions">): string[] {
  const unsettled = unsettledSubmission(ticket);
  return [
    ...pullRequestsOf(ticket).flatMap((pull) => [
      pullRequestLine(english, pull),
      ...foreignLines(pull),
      ...checkLines(pull),
      ...remarkLines(pull),
    ]),
    ...(unsettled ? [outcomeText(english, unsettled)] : []),
  ];
}

export const submissionJson = ({
  kind,
  state,
  target,
  title,
  actor,
  push,
  commit,
  opened,
  progress,
  reason,
}: Submission): SubmissionJson => ({
  kind,
  state,
  target,
  title,
  actor,
  branch: push?.branch ?? null,
  base: push?.base ?? null,
  commit,
  number: opened?.number ?? null,
  url: opened?.url ?? null,
  progress,
  reason,
});
