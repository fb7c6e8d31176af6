// What may leave Threadcase once a person confirms it: a reply to Slack, an issue or a pull request to GitHub.

/** One preview that a person was shown, and what came of it. In `sending`, it permits exactly one attempt. */
export type Permit = Readonly<{
  id: string;
  state: "pending" | "cancelled" | "sending" | "sent" | "failed" | "unknown";
  actor: string;
  expiresAt: string;
  /** Why it failed or is unknown, or what was odd about it: a code, never prose. */
  reason: string | null;
}>;

/** Something that a draft tells the client and the ticket does not back. */
export type Overclaim = "unproven_fix" | "unrecorded_release" | "unconfirmed_by_client" | "undecided_promise";

export type SendWarning = "externally_shared" | "audience_unknown" | "stale_draft" | "repeats_sent" | Overclaim;

/** What the sender says follows a reply: wait for the client, keep the ticket, or close it. */
export const sequels = ["wait", "keep", "close"] as const;

export type Sequel = (typeof sequels)[number];

/** One confirmation dialog, and what came of it. In `sending`, it is the permit for exactly one post. */
export type Send = Permit &
  Readonly<{
    draft: string;
    revision: number;
    channel: string;
    threadTs: string;
    threadVersion: number;
    warnings: readonly SendWarning[];
    postedTs: string | null;
    /** Chosen on confirming, and carried out once the reply is known to be posted. */
    sequel: Readonly<{ choice: Sequel; time: string }> | null;
  }>;

export const submissionKinds = ["issue", "pr"] as const;

export type SubmissionKind = (typeof submissionKinds)[number];

/** The one commit that a pull request pushes, and where it goes. */
export type Push = Readonly<{
  repo: string;
  /** The address of `origin`, without any credentials. */
  remote: string;
  branch: string;
  /** The branch as GitHub names it: `owner:branch`. The owner differs from the target's if `origin` is a fork. */
  head: string;
  base: string;
  /** The hash of the verified files. */
  tree: string;
  parents: readonly string[];
  /** Who certifies the commit with a `Signed-off-by`. */
  signOffs?: readonly string[];
}>;

/** An issue or a pull request that exists on GitHub. */
export type Opened = Readonly<{ number: number; url: string }>;

/** Everything that decides what reaches GitHub, except the title, which the person may edit while they confirm. */
export type Proposal = Readonly<{
  kind: SubmissionKind;
  /** As `owner/name`. */
  target: string;
  isPublic: boolean;
  body: string;
  /** Null for an issue. */
  push: Push | null;
  /** The pull request that is open on this branch already. The commit is then added to it, and none is opened. */
  addsTo: Opened | null;
}>;

/** `job` is a check run's id, and `workflowRun` that of a run of GitHub Actions. */
export type FailedCheck = Readonly<{
  name: string;
  summary: string;
  url?: string | undefined;
  job?: number | undefined;
  workflowRun?: number | undefined;
}>;

/** A review or a comment. `place` is its file and line, if it has one. */
export type Remark = Readonly<{
  id: string;
  author: string;
  isOutsider: boolean;
  place: string;
  text: string;
  asksForChanges: boolean;
  state: "new" | "handed" | "settled";
}>;

/** Where a pull request stood when GitHub was last asked. */
export type PullProgress = Readonly<{
  state: "open" | "merged" | "closed";
  /** `unfinished` checks were cancelled or await approval. `unreadable` means that the token may not read them. */
  checks: "none" | "pending" | "passing" | "failing" | "skipped" | "unfinished" | "unreadable";
  failed: readonly FailedCheck[];
  /** The names of those that are skipped or unfinished. */
  unrun?: readonly string[];
  /** The commit at the tip of its branch, or the one that was merged. */
  head?: string;
  conflict?: boolean;
  remarks?: readonly Remark[];
}>;

export type Submission = Permit &
  Proposal &
  Readonly<{
    title: string;
    /** Set once the branch has been pushed. */
    commit: string | null;
    opened: Opened | null;
    progress: PullProgress | null;
    /** What git or GitHub said, if it failed. */
    note: string;
  }>;
