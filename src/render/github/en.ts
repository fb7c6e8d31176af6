import type { Proposal, PullProgress, SubmissionKind } from "../../ticket/types/permits.ts";
import { count } from "../words.ts";

const things: Record<SubmissionKind, string> = { pr: "pull request", issue: "issue" };

/** The words of pull requests and issues, for Slack and the command line. */
export const githubInEnglish = (command: string) => ({
  github: {
    dialog: "Pull request",
    confirm: { open: "Open pull request", add: "Push the commit" },
    plan: ({ target, push, addsTo }: Proposal): string => {
      if (push === null) return `This opens an issue in ${target}.`;
      const then = addsTo ? `which adds to pull request #${addsTo.number}` : "and opens a draft pull request";
      return `This commits the verified files, pushes ${push.branch} alone, ${then} in ${target}.`;
    },
    labels: {
      repository: "Repository",
      base: "Base",
      branch: "Branch",
      remote: "Pushed to",
      signOff: "Signed-off-by",
      title: "Title",
      subject: "Commit subject",
      body: "Body",
      proof: "Proof (the pull request's title and body stay as they are)",
      diff: "Diff",
    },
    titleHint: "It is also the commit's subject. Say what the change does.",
    warnings: {
      public: (target: string) =>
        `${target} is PUBLIC: anyone can read this. Quotations from the thread are left out. Check the rest for the client's details.`,
      no_base: (base: string) =>
        `origin has no branch ${base}, so the push may also carry earlier commits that are not shown here.`,
      inherited: (number: string) =>
        `The branch began on commits (${number}) that the base does not have. Their changes are in this diff too. Check the base.`,
      folded: (number: string) => `The branch's local commits (${number}) become one. They stay in its reflog.`,
      left_out: (files: string) => `Left out, because the set-up made them or a test writes them each time: ${files}`,
      made: (files: string) =>
        `Made by a command, and pushed with the rest: ${files}. To keep one out, put it in .gitignore and verify again.`,
      remarks: (number: string) => `The pull request has comments (${number}) that the agent was not given.`,
      behind: (number: string) => `The base has commits (${number}) with which this change was not tested.`,
      merged_before: (pull: string) =>
        `Pull request ${pull} is merged, and this branch lacks that merge, so its changes are in this diff again. Merge the base, and verify again.`,
      binary: (files: string) => `Binary, so neither shown nor checked for secrets: ${files}`,
    },
    diffCut: (lines: number, ticket: string) =>
      `${lines} more lines of the diff do not fit here, and are pushed too. \`threadcase submit ${ticket} pr\` shows them all.`,

    opened: (kind: SubmissionKind, name: string) => `Opened ${kind === "pr" ? "draft pull request" : "issue"} ${name}.`,
    added: (name: string) => `Pushed to pull request ${name}.`,
    sending: (kind: SubmissionKind) => `The ${things[kind]} is being submitted.`,
    failed: (kind: SubmissionKind, why: string) => `The ${things[kind]} was not submitted (${why}).`,
    pushedAnyway: (branch: string) => `The branch ${branch} was pushed.`,
    unknown: (kind: SubmissionKind, target: string) =>
      `It is unknown whether the ${things[kind]} was opened: GitHub gave no clear answer, and Threadcase has not found it in ${target}. ` +
      "Please look there. This ticket submits nothing more until that is settled.",
    reasons: { interrupted: "Threadcase was stopped", judged_not_posted: "a person did not find it on GitHub" },

    pullRequest: (name: string, state: string) => `Pull request ${name}: ${state}`,
    states: { open: "open", merged: "merged", closed: "closed without merging" } satisfies Record<
      PullProgress["state"],
      string
    >,
    checks: {
      none: "no checks reported",
      pending: "checks are running",
      passing: "checks pass",
      failing: "checks fail",
      skipped: "checks were skipped, as they often are on a draft",
      unfinished: "checks were cancelled, or await approval",
      unreadable: "the token may not read its checks",
    } satisfies Record<PullProgress["checks"], string>,
    changesRequested: "changes requested",
    awaitsReviewer: "the reviewer who asked for changes has yet to look again",
    comments: (number: number) => count(number, "comment"),
    conflict: "conflicts with its base",
    otherHead: (commit: string) => `at ${commit}, which is NOT the commit that was proven`,
    merged: "Merged is not released. Once it ships, record the version, and the draft to the client follows.",

    preview: "Preview pull request",
    follow: "Check GitHub",
    notThere: "It is not on GitHub",
    handBack: "Have the agent fix it",
    help: `\`${command} pr T-1\` shows its pull request, and opens it on GitHub once you confirm`,
  },
});

export type GitHubWords = ReturnType<typeof githubInEnglish>["github"];
