import { sourcingOf, wroteSince } from "../../ticket/answer/standing-answer.ts";
import { support } from "../../ticket/claims/claims.ts";
import { isRetracted } from "../../ticket/claims/evidence.ts";
import { answersFromOwners, newAnswer } from "../../ticket/claims/owner-decisions.ts";
import { releaseDoubts } from "../../ticket/github/following.ts";
import { claimOf, evidenceOf } from "../../ticket/lookup.ts";
import { backingOf, currentVerification, hasUnprovenChange } from "../../ticket/proof/current-verification.ts";
import { brokenOldTests, failsOnBase, lastFailures } from "../../ticket/proof/runs.ts";
import { currentDraft } from "../../ticket/reply/drafts.ts";
import { nextMove } from "../../ticket/reply/next-move.ts";
import { plainWords } from "../../ticket/text.ts";
import { numberOf } from "../../ticket/thread/messages.ts";
import { isWritten } from "../../ticket/thread/sides.ts";
import { timeOf } from "../../ticket/turn/unanswered.ts";
import type { Overclaim } from "../../ticket/types/permits.ts";
import type { Revision, Ticket } from "../../ticket/types/ticket.ts";
import { writtenDuringWork } from "../../ticket/workflow/shifts.ts";

/** Something that a reader should know before relying on a ticket or sending its draft. `about` is an id, or the words that it concerns. */
export type Caution = Readonly<{
  code:
    | "stale"
    | "overtaken"
    | Overclaim
    | "failing"
    | "set_aside"
    | "fails_on_base"
    | "old_tests_fail"
    | "not_submitted"
    | "not_merged"
    | "not_pushed"
    | "other_head"
    | "later_change"
    | "wrote_meanwhile"
    | "retracted"
    | "no_cause"
    | "redacted"
    | "reused"
    | "other_language"
    | "quotes_owner"
    | "unchecked"
    | "source_changed"
    | "has_version"
    | "outdated_answer"
    | "wrong_language";
  about: string;
}>;

export const cautionWords: Record<Caution["code"], (about: string) => string> = {
  stale: () => "This draft is stale: the ticket has changed since it was written.",
  overtaken: () => "Someone has written since this was recorded. Check that the draft still holds.",
  unproven_fix: () => "It says that the problem is fixed, and the ticket holds no proof of that.",
  unrecorded_release: () => "It says that a change is released, and the ticket records no release.",
  unconfirmed_by_client: () => "It says that the client has seen it work, and the ticket holds no such word from them.",
  undecided_promise: () => "It promises something, and the owner has not decided yet.",
  failing: (id) => `${id}, another test, failed when it last ran.`,
  set_aside: (id) => `${id}, another test, failed and was set aside. case.md gives the reason.`,
  fails_on_base: (id) =>
    `${id}, the repository's own test or check, does not pass. It does not on the base either. If it stops at that failure, the rest went untested.`,
  old_tests_fail: (id) =>
    `Tests that passed before this change would now fail as they were written (${id}). Check that this is meant.`,
  not_submitted: (repo) => `The change to ${repo} has no pull request, so a release may lack it.`,
  not_merged: (pull) =>
    `Pull request ${pull} is not merged, as far as Threadcase has seen, so a release may lack the fix.`,
  not_pushed: (pull) => `The verified files were never pushed to pull request ${pull}, so a release may lack them.`,
  other_head: (pull) => `Pull request ${pull} was merged at another commit than the one that was proven.`,
  later_change: () => "The files have changed since this proof. That change is not verified, pushed or released.",
  wrote_meanwhile: (number) =>
    `The client wrote again while the agent worked (message ${number}). It may correct the report, so check that the cause still holds.`,
  retracted: (id) => `${id} cites a message that has since been edited or deleted.`,
  no_cause: () => "It does not say why this happened. Add that in words that the client can read.",
  redacted: () => "Part of it was redacted before it was stored, and would be sent that way.",
  quotes_owner: () => "It quotes the owner. Read it for internal remarks that the client should not see.",
  unchecked: (words) =>
    `An agent wrote it with no sources, and the thread does not hold: ${words}. Nothing has checked these.`,
  source_changed: (place) =>
    `A source has changed since that answer was sent: ${place} no longer backs it. Check the sentences that rested on it.`,
  has_version: (version) => `The client named ${version}, so they may have this change already.`,
  outdated_answer: (id) =>
    `The answer of ${id} points to a version that this client already has, so its advice is left out.`,
  wrong_language: () => "It does not seem to be in the client's language.",
  other_language: (id) =>
    `The words from ${id} seem to be in another language than this reply. Translate them before you send it.`,
  reused: (id) => `It reuses the answer of ${id}. Check that it fits here, and that it names nobody from there.`,
};

export const cautionText = ({ code, about }: Caution): string => cautionWords[code](about);

/** What should give a reader pause about a verification that still stands. */
export function doubtsAbout(ticket: Ticket): Caution[] {
  const verification = currentVerification(ticket);
  if (verification === undefined) return [];
  const { cause, after } = verification;
  const underCause = cause === null ? [] : support(ticket, claimOf(ticket, cause)).map(({ evidence }) => evidence);
  const cited = new Set([...backingOf(verification).filter((id) => id.startsWith("E")), ...underCause]);
  const failing = after === null ? [] : lastFailures(ticket);
  const meanwhile = nextMove(ticket).move === "report" ? writtenDuringWork(ticket, verification).at(-1) : undefined;
  return [
    ...(meanwhile ? [{ code: "wrote_meanwhile", about: String(numberOf(ticket, meanwhile.ts)) } as const] : []),
    ...releaseDoubts(ticket).filter(({ code }) => code === "other_head" || verification.release !== null),
    ...(hasUnprovenChange(ticket) ? [{ code: "later_change", about: "" } as const] : []),
    ...failing.map(
      (run): Caution => ({
        code: failsOnBase(ticket, run) ? "fails_on_base" : run.withdrawal ? "set_aside" : "failing",
        about: run.id,
      }),
    ),
    ...brokenOldTests(ticket, verification).map(({ id }): Caution => ({ code: "old_tests_fail", about: id })),
    ...[...cited]
      .filter((id) => isRetracted(ticket, evidenceOf(ticket, id)))
      .map((id): Caution => ({ code: "retracted", about: id })),
  ].slice(0, 6);
}

/** When the outcome, the release or the decision was recorded of which the next reply would tell. */
function newsRecordedAt(ticket: Ticket): string | undefined {
  const move = nextMove(ticket);
  if (move.move === "decision") return newAnswer(ticket)?.time;
  if (move.move === "release") return move.verification.release?.time;
  return move.move === "report" ? move.verification.time : undefined;
}

/** The thread has gone on since then. Only a reader can say whether the news still holds. */
export function isOvertaken(ticket: Ticket): boolean {
  const draft = currentDraft(ticket);
  const sourcing = draft && sourcingOf(draft);
  if (sourcing !== undefined) return wroteSince(ticket, sourcing);
  const recorded = newsRecordedAt(ticket);
  return recorded !== undefined && ticket.messages.some((each) => isWritten(each) && timeOf(ticket, each) > recorded);
}

const wordsInQuotation = 4;

/** An owner may have written for colleagues. A few of their words in a row count, so the caution outlasts a light edit. */
export function ownersQuoted(ticket: Ticket, { text, backing }: Revision): Caution[] {
  const draft = ` ${plainWords(text).join(" ")} `;
  const quoted = answersFromOwners(ticket).findLast(({ claim, text: answer }) => {
    const said = plainWords(answer);
    // A bare "yes" is in many a reply, so a short answer counts only where the draft rests on it.
    const length = backing.includes(claim.id) ? Math.min(said.length, wordsInQuotation) : wordsInQuotation;
    return said.some(
      (_, at) => at + length <= said.length && draft.includes(` ${said.slice(at, at + length).join(" ")} `),
    );
  });
  return quoted === undefined ? [] : [{ code: "quotes_owner", about: quoted.claim.id }];
}
