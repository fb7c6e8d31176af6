// The names that a refusal is made of: who asked, for what, and what is missing. Both `errors.ts` and the rules in
// `ticket/` use them, so this file imports nothing.

export type Role = "operator" | "owner" | "agent" | "verifier" | "reader" | "system" | "stranger";

/** What can be permitted. Each has a row in the table of `ticket/access/permissions.ts`. */
export type Action =
  | "ticket.read"
  | "ticket.write"
  | "reply.write"
  | "ticket.review"
  | "thread.import"
  | "thread.read"
  | "repo.work"
  | "repo.run"
  | "repo.push"
  | "code.reproduce"
  | "code.edit"
  | "agent.start"
  | "agent.queue"
  | "tracker.prepare"
  | "tracker.read"
  | "tracker.submit"
  | "tracker.write"
  | "approval.request"
  | "production.change"
  | "decision.answer"
  | "evidence.vouch"
  | "ticket.close"
  | "text.redact"
  | "ticket.erase"
  | "data.keep"
  | "data.replace"
  | "policy.change"
  | "slack.post";

export type GapCode =
  // The gates between statuses.
  | "next_step"
  | "leading_hypothesis"
  | "not_a_hypothesis"
  | "rival"
  | "deciding_check"
  | "worktree"
  | "changed_tree"
  | "verification"
  | "person_review"
  | "blocker"
  | "question"
  | "owner"
  | "owner_access"
  | "change_plan"
  | "rollback_plan"
  | "owner_answer"
  | "return_first"
  | "reopen_first"
  | "closure"
  | "solving_message"
  // Claims and reviews.
  | "usable_evidence"
  | "rejected_evidence"
  | "own_source"
  | "agents_word"
  | "more_than_commit"
  | "owner_confirmation"
  | "owners_live_reply"
  | "standing_claim"
  | "confirmed_replacement"
  | "reviewable"
  | "second_actor"
  | "undoable"
  | "moving_claim"
  | "remaining_claim"
  // Verification.
  | "untested"
  | "confirmed_cause"
  | "attempt"
  | "failing_before"
  | "passing_after"
  | "same_command"
  | "latest_run"
  | "steady_result"
  | "changed_code"
  | "current_tree"
  | "old_code_run"
  | "old_code_failure"
  | "sound_control"
  | "reproducing_control"
  | "prepared_control"
  | "portable_file"
  | "resolved_conflict"
  | "running_tests"
  | "new_migration"
  | "broken_suite"
  | "hidden_failure"
  | "failing_test"
  | "second_pass"
  | "same_tests"
  | "seen_change"
  | "new_build"
  | "new_evidence"
  | "clients_reply";

/** Something that is missing. `about` is the id or status that it concerns. `render/errors/gaps.ts` words it. */
export type Gap = Readonly<{ code: GapCode; about: string }>;

/** What a reply may not hold, or a source that is not as it was cited. `render/errors/unbacked.ts` words each. */
export type UnbackedCode =
  // Sources.
  | "no_source"
  | "unknown_source"
  | "unreadable_source"
  | "quote_not_found"
  | "commit_not_merged"
  | "commit_reverted"
  | "private_reply"
  | "outdated_reply"
  | "mark"
  // The reply's own words.
  | "link"
  | "number"
  | "date"
  | "name"
  | "command"
  | "fix_claim"
  | "older_version"
  | "clients_word"
  | "promise"
  | "private_path"
  | "private_code"
  | "other_client";

/** `about` is the source or the words at fault, and `nearest` the line that a quotation came closest to. */
export type Unbacked = Readonly<{ code: UnbackedCode; about: string; nearest?: string | undefined }>;
