/** What can happen, by what it happens to. Scripts filter on these names, so none may change or go. */
type Happenings = {
  action: "refused";
  answer: "recorded";
  approval: "requested";
  artifacts: "pruned";
  base: "moved";
  claim:
    | "added"
    | "extracted"
    | "flagged"
    | "paired"
    | "rejudged"
    | "relabelled"
    | "respelled"
    | "restored"
    | "superseded";
  client: "confirmed" | "unconfirmed";
  close: "undone";
  code: "changed_early";
  data: "restored";
  diagnosis: "recorded";
  draft: "created" | "discarded" | "needs_correction" | "replaced" | "restored" | "revised" | "sent_by_hand" | "stale";
  evidence: "added" | "confirmed" | "refuted" | "withdrawn";
  export: "prepared";
  fix: "released";
  fixture: "written";
  hold: "lowered" | "recorded";
  instructions: "given" | "done";
  job: "queued" | "working" | "stopping" | "waiting" | "ended" | "announced";
  judgement: "undone";
  message: "added" | "edited" | "deleted" | "restored" | "files_read";
  model: "asked";
  next: "recorded";
  pull_request: "checked" | "handed_back" | "dismissed" | "merged" | "closed" | "reopened";
  replies: "dismissed";
  repo: "changed_outside";
  review: "accepted" | "rejected";
  send: "requested" | "pending" | "cancelled" | "sending" | "sent" | "failed" | "unknown";
  shift: "started" | "stopped";
  status: "changed";
  submit: "requested" | "pending" | "cancelled" | "sending" | "pushed" | "sent" | "failed" | "unknown";
  test: "passed" | "failed" | "inconclusive";
  text: "redacted";
  thread: "captured";
  ticket: "adopted" | "closed" | "erased" | "related" | "reopened" | "retitled" | "unrelated" | "updated";
  tracker: "linked" | "unlinked";
  tree: "changed";
  verification: "failed" | "recorded" | "restored" | "voided";
  wait: "began" | "ended";
  warning: "overridden";
  worker: "added" | "revoked" | "assigned";
  worktree: "created" | "packed" | "set_up" | "removed";
};

/** Such as `claim.added`. */
export type EventType = { [Subject in keyof Happenings]: `${Subject}.${Happenings[Subject]}` }[keyof Happenings];
