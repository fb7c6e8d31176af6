import type { UnbackedCode } from "../../errors.ts";
import type { Gap, GapCode } from "../../ticket/workflow/gaps.ts";

export type Missing = Readonly<{ code: GapCode | UnbackedCode; message: string; command: string }>;

/** What is missing, and the command that supplies it, less the leading `threadcase`. */
type Wording = (ticket: string, about: string) => readonly [message: string, command: string];

const diagnose = (ticket: string, leading: string): string =>
  `diagnose ${ticket} ${leading || "HYPOTHESIS"} --rival HYPOTHESIS --check TEXT`;
const run = (ticket: string): string => `run ${ticket} -- COMMAND`;
const verify = (ticket: string, flags = ""): string => `verify ${ticket} --outcome OUTCOME --untested TEXT${flags}`;
const request = (ticket: string, what: string): string =>
  `request ${ticket} ${what} --change TEXT --check TEXT --rollback TEXT`;
const forReview = (ticket: string): string => `verify ${ticket} --outcome fixed --untested TEXT --for-review`;

const wordings: Record<GapCode, Wording> = {
  next_step: (t) => ["A next step.", `next ${t} TEXT`],
  leading_hypothesis: (t, c) => [
    c ? `A leading hypothesis that still stands: ${c} does not.` : "A leading hypothesis.",
    diagnose(t, ""),
  ],
  not_a_hypothesis: (t, c) => [`${c} is not labelled as a hypothesis.`, `claim label ${t} ${c} --kind hypothesis`],
  rival: (t, c) => ["A rival explanation, or the reason why it is unrivalled.", diagnose(t, c)],
  deciding_check: (t, c) => ["The check that tells the hypotheses apart.", diagnose(t, c)],
  worktree: (t) => ["The ticket's worktree in an allowed repository.", `start ${t} --repo PATH`],
  changed_tree: (t) => ["A change in the worktree, or an outcome that needs none.", verify(t)],
  verification: (t) => ["A verification of the outcome. An edit or a failing test voids an earlier one.", verify(t)],
  person_review: (t, v) => [
    `A person's review of ${v}, since its tests were not seen failing on the old code.`,
    `review ${t} ${v} --accept`,
  ],
  blocker: (t) => [
    "What is missing, who it waits on, and the condition for going on.",
    `move ${t} blocked --reason TEXT --waits-on WHO --until TEXT`,
  ],
  question: (t) => ["The question for the owner.", `move ${t} needs_owner_decision --reason QUESTION --owner USER_ID`],
  owner: (t, what) => [
    "The owner's Slack member id, or their name in the thread. If policy.yml lists owners, one of them.",
    `${what ? request(t, what) : `move ${t} needs_owner_decision --reason QUESTION`} --owner USER_ID`,
  ],
  owner_access: (t, u) => [
    `An owner who can see the ticket: ${u} is not in its private channel. Invite them there, or ask another owner.`,
    `move ${t} needs_owner_decision --reason QUESTION --owner USER_ID`,
  ],
  change_plan: (t, what) => ["The change, and how to see that it worked.", request(t, what)],
  rollback_plan: (t, what) => ["How to undo it.", request(t, what)],
  owner_answer: (t, u) => [
    `The answer of ${u}. Nothing else ends this wait. An operator cites their reply, or asks another owner.`,
    `owner-said ${t} --message NUMBER`,
  ],
  return_first: (t, s) => [`The ticket is blocked, and returns only to ${s}.`, `move ${t} ${s}`],
  reopen_first: (t) => ["The ticket is closed. A person can open it again.", `reopen ${t}`],
  closure: (t) => [
    "How it ended: answered, solved_in_thread, duplicate, wont_fix, self_resolved or no_response. Other outcomes need a verification.",
    `close ${t} answered`,
  ],
  solving_message: (t, deleted) => [
    `The message that says it is solved: ${deleted ? "the one named was deleted" : "none by the client was found"}. Name one by its number.`,
    `close ${t} solved_in_thread --message NUMBER`,
  ],

  usable_evidence: (t, e) => [
    e ? `${e} is withdrawn or inconclusive, so it shows nothing.` : "The evidence that shows it.",
    run(t),
  ],
  rejected_evidence: (t, e) => [`A review rejected ${e} for this claim. It needs other evidence.`, run(t)],
  own_source: (t, e) => [`${e} is the message that the claim came from, and nothing confirms itself.`, run(t)],
  agents_word: (t, e) => [`${e} is only an agent's word. It needs a run, a file, a commit or a message.`, run(t)],
  more_than_commit: (t, c) => [
    `A commit or a source alone confirms no cause. ${c} also needs a run or a log. To reply from sources, use \`answer\`.`,
    run(t),
  ],
  owner_confirmation: (t, c) => [
    "A decision needs its owner's own confirmation, which an operator cites.",
    `owner-said ${t} --message NUMBER${c && ` --decision ${c}`}`,
  ],
  owners_live_reply: (t, u) => [
    `A reply that ${u || "an owner listed in policy.yml"} wrote, read from Slack itself. Use "Capture as ticket" on the thread after they answer.`,
    `owner-said ${t} --message NUMBER`,
  ],
  standing_claim: (t, c) => [
    `${c} cannot be used here: it is already judged or replaced, or it is the same claim.`,
    `why ${t} ${c}`,
  ],
  confirmed_replacement: (t, c) => [
    `An owner confirmed ${c}. Only a person, or another confirmed decision, replaces it.`,
    `move ${t} needs_owner_decision --reason QUESTION`,
  ],
  reviewable: (t, id) => [`${id} is neither a fact nor a standing verification.`, `show ${t}`],
  second_actor: (t, id) => [`Someone else: nobody reviews their own ${id}.`, `review ${t} ${id} --accept`],
  undoable: (t, c) =>
    c
      ? [
          `Something to undo: ${c} is not replaced, and you did not judge it. Someone else's fact takes a review.`,
          `why ${t} ${c}`,
        ]
      : [
          "Something to undo: the ticket is not closed. To undo a replacement or a judgement, name its claim.",
          `undo ${t} CLAIM`,
        ],
  moving_claim: (t) => [
    "An open claim to move: those messages have none, so the new ticket would be empty.",
    `claim list ${t}`,
  ],
  remaining_claim: (t) => [
    "A claim that stays: moving them all would leave this ticket empty. Give it a new title instead.",
    `set ${t} --title TEXT`,
  ],

  untested: (t) => ["The scenarios that were not tested.", verify(t)],
  confirmed_cause: (t, c) => [
    `A cause that is a fact${c && `: ${c} is not one`}.`,
    verify(t, ` --cause ${c || "CLAIM"} --evidence E1`),
  ],
  attempt: (t, e) => [
    `At least one attempt that did not reproduce it, with its environment${e && `. ${e} failed, so it is none`}.`,
    `evidence add ${t} TEXT --kind reproduction --environment TEXT`,
  ],
  failing_before: (t, e) => [
    e
      ? `A real failure before the pass: ${e} passed, is inconclusive or withdrawn, or came later. ` +
        `An outcome with no code change needs no --before and --after.`
      : "A failure before the change.",
    `run ${t} --old-code -- COMMAND`,
  ],
  passing_after: (t, e) => [
    e
      ? `A pass after the change: ${e} is not one.`
      : "A pass after the change. For a check on a device, a person uses `attest`.",
    run(t),
  ],
  same_command: (t) => ["The same command in the same folder, or the same device, before and after.", run(t)],
  latest_run: (t, e) => [`The test no longer passes: see its latest run, ${e}. Make it pass again.`, run(t)],
  steady_result: (t, e) => [
    `The same files both failed and passed (see ${e}): the test is flaky, or it mended itself. ` +
      `If ${e} ran in a broken set-up, a person can withdraw it.`,
    run(t),
  ],
  changed_code: (t) => [
    "A change to the code. These do not count: what git ignores, files that are named as tests or lie in their folders, " +
      "their configuration, and the scripts that the command runs. If the fix really is in one, a person must review it.",
    forReview(t),
  ],
  current_tree: (t, e) => [
    `A pass on the worktree as it is now: ${e} ran on other files. Without --after, \`verify\` runs it again itself.`,
    run(t),
  ],
  old_code_run: (t) => [
    "A failure of the final tests on the old code. A crash or a timeout there is inconclusive: if that is the bug, make it " +
      "an exit status, as with `timeout 10 COMMAND || exit 1`. A command that was stored redacted must be typed again.",
    `run ${t} --old-code -- COMMAND`,
  ],
  old_code_failure: (t, e) => [
    `The final tests also pass on the old code (${e}), so they do not show the fix. ` +
      `See that they assert what the client expects, and that no mock, filter or later command hides a failure. ` +
      `If they read build output, the recipe needs \`build\`, or run one command that builds and then tests. If they use a ` +
      `database that is already migrated, it needs \`reset\`. A server that they call must be one of its \`services\`. ` +
      `If the base has the fix, the outcome is \`already_fixed\`. Or have a person review it.`,
    forReview(t),
  ],
  sound_control: (t, e) => [
    `${e} failed on the old code, but did not pass on a clean copy of the new tree either, so the pull request would not. ` +
      `The test may need something that neither the change nor the recipe's set-up brings, such as an ignored file or a ` +
      `package installed by hand. Or a server is down, or it is flaky. Mend that and verify again, or have a person review it.`,
    `evidence show ${t} ${e}`,
  ],
  reproducing_control: (t, e) => [
    `${e} failed on the old code only for want of something that the change brings, so it has reproduced nothing. ` +
      `Test what the client does, through code that was there before, and prove the fix with that test alone. ` +
      `If the fix is to add what was missing, have a person review it.`,
    forReview(t),
  ],
  prepared_control: (t, e) => [
    `The recipe's set-up, build or reset failed on the old code (${e}), so no test ran there. The copy is clean, so ` +
      `\`setup\` must install all that the build needs. If the new tests cannot be built without the change, test ` +
      `through code that was there before. Or have a person review it.`,
    `evidence show ${t} ${e}`,
  ],
  portable_file: (t, file) => [
    `${file} would not work on another machine: it holds the worktree's path, is a link to an absolute path, or is a ` +
      `git repository that is no submodule. Mend that, or put it in .gitignore if a tool made it, and verify again. ` +
      `Or have a person review it.`,
    forReview(t),
  ],
  resolved_conflict: (t, file) => [
    `${file} holds a merge's conflict markers. Resolve it and verify again, or have a person review it.`,
    forReview(t),
  ],
  running_tests: (t, file) => [
    `${file} switches tests off, with \`skip\`, \`only\` or a comment mark, so a pass hides what they would say. ` +
      `Switch them on and verify again, or have a person review it.`,
    forReview(t),
  ],
  new_migration: (t, file) => [
    `${file} is a migration that the base has already, so a database that has run it would never get this edit. ` +
      `Put the change in a new migration, or have a person review it.`,
    forReview(t),
  ],
  changed_source: (t, file) => [
    `${file} is marked as generated, and no source has changed, so generating it again may undo the fix. ` +
      `Change what it is made from. If it was only out of date, have a person review it.`,
    forReview(t),
  ],
  broken_suite: (t, e) => [
    `The recipe's test or check does not pass with the change (${e}), in a way that the base does not show. ` +
      `\`threadcase evidence show ${t} ${e}\` has its output. Mend that, or say why it does not matter, which the operator will see.`,
    verify(t, ` --set-aside "${e} REASON"`),
  ],
  hidden_failure: (t, e) => [
    `The base's own tests did not pass on the new code (${e}). The change may hide that, if it narrows the suite, or deletes, moves or shadows a test. ` +
      `\`threadcase evidence show ${t} ${e}\` has the output. Mend the code, or say why it does not matter, which the operator will see.`,
    verify(t, ` --set-aside "${e} REASON"`),
  ],
  failing_test: (t, e) => [
    `${e} failed when it last ran. Make it pass, or say why it does not matter, which the operator will see.`,
    verify(t, ` --set-aside "${e} REASON"`),
  ],
  second_pass: (t, e) => [`A second pass like ${e}, since a test that failed and then passed may be flaky.`, run(t)],
  same_tests: (t, e) => [
    `The same tests before and after: they changed before ${e}. Without --before and --after, the remedy is not called working.`,
    verify(t),
  ],
  seen_change: (t, e) => [
    `Nothing that Threadcase can see changed before ${e}, so the test may be flaky. Leave out --before and --after, ` +
      `and the remedy is not called working; or have a person review it.`,
    verify(t, " --for-review"),
  ],
  new_build: (t) => [
    "Different builds before and after. If only the build numbers differ, give both.",
    `attest ${t} pass TEXT --device DEVICE --build BUILD`,
  ],
  new_evidence: (t, v) => [
    `New evidence: ${v} was rejected, or the ticket was reopened, after everything cited here.`,
    run(t),
  ],
  clients_reply: (t) => [
    "A reply by the client, and not their first report, a colleague's message or Threadcase's own post. `set --side` corrects an author's side.",
    `client-said ${t} --message NUMBER`,
  ],
};

export function describeGaps(ticket: string, gaps: readonly Gap[]): Missing[] {
  return gaps.map(({ code, about }) => {
    const [message, command] = wordings[code](ticket, about);
    return { code, message, command: `threadcase ${command}` };
  });
}

/** Things that one command supplies stand together above it. */
export const missingLines = (missing: readonly Missing[]): string[] =>
  missing.flatMap(({ message, command }, at) => [
    `- ${message}`,
    ...(missing[at + 1]?.command === command ? [] : [`    ${command}`]),
  ]);
