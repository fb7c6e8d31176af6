// Refusals in the words of the card and its forms. The command line's own wording names commands and flags.

import type { Mistake, Problem } from "../../errors.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import type { Gap, GapCode } from "../../ticket/workflow/gaps.ts";
import { describeProblem, inSlack } from "../errors/problems.ts";

const mistakes: Record<Mistake, string> = {
  tracker_id: "A tracker id looks like ENG-123 or org/repo#45.",
  original: "That ticket cannot be the original: it is this one, or a duplicate itself. Choose the one with the work.",
  own_post: "That is Threadcase's own reply, so it shows nothing. Cite what a person said.",
  claim_words: "Pick a claim from the list, or write it out in words.",
  which_repository:
    "There are several repositories. Put the name of one after the ticket, or use its button on the card.",
};

/** `command` is what the workspace calls `/ticket`. */
export function problemInEnglish(problem: Problem, command: string): string {
  if (problem.code === "bad_usage" && problem.mistake !== undefined) return mistakes[problem.mistake];
  if (problem.code === "not_on_ticket")
    return `${problem.ticket} has no ${shorten(oneLine(problem.name), 80)}. Open the ticket again.`;
  // The other ticket is not named, since this person may not be allowed to see it.
  if (problem.code === "tracker_taken")
    return `${problem.tracker} is linked to another ticket. Open that with \`${command} ${problem.tracker}\`, and unlink it there first.`;
  return describeProblem(problem, inSlack(command));
}

/** A claim, a piece of evidence or a verification is named after the sentence. */
export const gapText = (gaps: Record<GapCode, string>, { code, about }: Gap): string =>
  /^[CEV]\d/.test(about) ? `${gaps[code]} (${about})` : gaps[code];

export const gapsInEnglish: Record<GapCode, string> = {
  next_step: "A next step: `threadcase next`.",
  leading_hypothesis: "A leading guess that still stands. Name one with `threadcase diagnose`.",
  not_a_hypothesis: "This claim labelled as a guess. Change its kind under “Confirm or rule out”.",
  rival: "A rival guess, or the reason why there is none.",
  deciding_check: "The check that tells the guesses apart.",
  worktree:
    "A worktree, which an agent or the command line makes. A fix that you checked by hand needs none: press “Finish”.",
  changed_tree: "A change in the worktree, or an outcome that needs none.",
  verification: "A verified outcome. Press “Finish”.",
  person_review: "A person's review, since the tests were not seen failing on the old code.",
  blocker: "What is missing.",
  question: "The question for the owner.",
  owner: "An owner. If policy.yml lists owners, one of them.",
  owner_access:
    "An owner who can see the ticket. Slack does not show this one in its private channel, so they would never get the question. Invite them there, or ask another.",
  change_plan: "The change, and how to see that it worked.",
  rollback_plan: "How to undo it.",
  owner_answer: "The owner's answer. Nothing else ends this wait, but you can ask another owner.",
  return_first: "To be taken up again: it is blocked. Press “Stop waiting”.",
  reopen_first: "To be open: it is closed. Press “Undo the close” or “Reopen”.",
  closure: "How it ended. Press “Finish”.",
  solving_message: "A message that says it is solved, and has not been deleted.",

  usable_evidence: "Evidence that is not withdrawn or inconclusive.",
  rejected_evidence: "Other evidence: a reviewer rejected this for the claim.",
  own_source: "Evidence other than the message that the claim came from.",
  agents_word: "More than an agent's word: a run, a log, a message, or what you saw yourself.",
  more_than_commit: "A run, a log or what you saw yourself: a commit or a page of the docs alone confirms no cause.",
  owner_confirmation: "A confirmation by the decision's owner. Choose “Wait, or ask an owner” under More…",
  owners_live_reply: "A reply that the owner wrote in this thread.",
  standing_claim: "Another claim: this one is already judged or replaced.",
  confirmed_replacement: "A confirmed decision in its place, since an owner confirmed this one.",
  reviewable: "A fact or a verification that still stands.",
  second_actor: "Someone else: nobody reviews their own work.",
  undoable: "Something to undo: a close, a replacement, or a verdict of your own.",
  moving_claim: "An open claim to move, or the new ticket would be empty.",
  remaining_claim: "A claim that stays, or this ticket would be empty. To rename it, use “Details”.",

  untested: "What was not tested.",
  confirmed_cause: "A cause that is a fact. Give the cause together with the evidence that confirms it.",
  attempt: "An attempt that did not reproduce it, and where you tried.",
  failing_before: "A failure before the change. For a check by hand, choose “Fixed, checked by hand”.",
  passing_after: "A pass after the change. For a check by hand, choose “Fixed, checked by hand”.",
  same_command: "The same test or the same device, before and after.",
  latest_run: "A newer pass: a later check did not pass.",
  steady_result: "A steady result: the same files both failed and passed. If a run was at fault, withdraw it.",
  changed_code: "A change to the code, and not only to tests.",
  current_tree: "A pass on the worktree as it is now.",
  old_code_run: "A failure of the final tests on the old code.",
  old_code_failure: "A test that fails on the old code: this one passes there too.",
  sound_control:
    "A sound test: this one failed on the old code, but also with the change, so the code was not the reason.",
  reproducing_control: "A test that shows the problem: on the old code, this one only lacks what the change brings.",
  prepared_control: "A run on the old code: the set-up or the build failed there.",
  portable_file: "A change that works elsewhere too: one of its files depends on this machine.",
  resolved_conflict: "A change without conflict markers.",
  running_tests: "Tests that run: the change switches some off.",
  new_migration: "A new migration: the change edits one that databases have run already.",
  changed_source: "A change to the source: only a generated file has changed.",
  broken_suite: "A pass of the repository's own tests and checks, which fail with this change.",
  hidden_failure: "A pass of the tests that were there before. The change breaks some, and keeps them from running.",
  failing_test:
    "A pass of another test, which last failed. If that does not matter, set it aside with `threadcase withdraw`.",
  second_pass: "A second pass, since a test that failed and then passed may be flaky.",
  same_tests: "The same tests before and after.",
  seen_change: "A visible change between the failure and the pass, or a person's review.",
  new_build: "Different builds before and after.",
  new_evidence: "New evidence, from after the rejection or the reopening.",
  clients_reply:
    "A reply by the client. A colleague's word is not theirs; if the side is wrong, correct it under “Details”.",
};
