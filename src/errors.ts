import type { Action, Gap, Role, Unbacked, UnbackedCode } from "./refusal-codes.ts";

export type { Unbacked, UnbackedCode };

export type ThreadChoice = Readonly<{ channel: string; ts: string; replies: number; opening: string }>;

/** Names a bad usage that a Slack form can meet, so that Slack can word it in its own terms and languages. */
export type Mistake = "tracker_id" | "original" | "own_post" | "claim_words" | "which_repository";

/** Why no wall can be made on this machine. */
export type WallObstacle =
  "unsupported" | "not_installed" | "apparmor" | "container" | "namespaces" | "nested" | "other";

/** Everything that can go wrong on purpose. `render/errors/problems.ts` words each; logs and events keep only the code. */
export type Problem =
  | { code: "bad_usage"; reason: string; mistake?: Mistake }
  | { code: "bad_settings"; reason: string }
  | { code: "bad_source"; source: string; reason: string }
  | { code: "choose_thread"; choices: readonly ThreadChoice[]; total: number }
  | { code: "ticket_not_found"; name: string }
  | { code: "no_current_ticket" }
  | { code: "not_permitted"; actor: Readonly<{ role: Role; id: string }>; action: Action }
  | { code: "channel_not_allowed"; channel: string }
  | { code: "storage_busy" }
  | { code: "disk_full" }
  | { code: "storage_damaged" }
  | { code: "already_serving"; home: string }
  | { code: "storage_in_use" }
  | { code: "bad_backup"; path: string; reason: string }
  | { code: "interrupted" }
  | { code: "storage_unusable"; path: string; reason: string }
  | { code: "draft_too_long"; length: number }
  | { code: "draft_empty" }
  | { code: "no_model" }
  | { code: "model_failed"; failure: string }
  | { code: "unbacked"; ticket: string; faults: readonly Unbacked[] }
  | { code: "look_overtaken"; ticket: string }
  | { code: "unproven_fix"; ticket: string }
  | { code: "unrecorded_release"; ticket: string }
  | { code: "unconfirmed_by_client"; ticket: string }
  | { code: "undecided_promise"; ticket: string }
  | { code: "gate_unmet"; ticket: string; gaps: readonly Gap[] }
  | { code: "not_on_ticket"; ticket: string; name: string }
  | { code: "tracker_taken"; tracker: string; ticket: string }
  | { code: "not_confirmed" }
  | { code: "question_changed" }
  | { code: "ticket_erased"; ticket: string }
  | { code: "removal_unfinished"; left: "log" | "files" }
  | { code: "repo_not_allowed"; path: string }
  | { code: "bad_repository"; path: string; reason: string }
  | { code: "bad_file"; path: string; reason: string }
  | { code: "ticket_held"; ticket: string }
  | { code: "outside_shift" }
  | { code: "private_file"; path: string }
  | {
      code: "walled_in";
      evidence: string;
      setting: "readable" | "writable" | "network" | null;
      names: readonly string[];
    }
  | { code: "others_hold_value"; ticket: string; others: number }
  | { code: "no_isolation"; obstacle: WallObstacle; detail: string }
  | QueueProblem
  | TeamProblem
  | GitHubProblem
  | SlackProblem
  | SendProblem;

type QueueProblem =
  | { code: "no_agent" }
  | { code: "no_repository" }
  | { code: "over_budget"; ticket: string }
  | { code: "job_running"; ticket: string }
  | { code: "agents_question_changed"; ticket: string }
  | { code: "no_job"; ticket: string }
  | { code: "instruction_needed"; ticket: string };

export type TeamProblem =
  | { code: "worktree_elsewhere"; ticket: string; worker: string }
  | { code: "proof_not_here"; ticket: string; worker: string }
  | { code: "worker_exists"; name: string }
  | { code: "worker_not_found"; name: string }
  | { code: "already_working"; home: string }
  | { code: "bad_worker_token"; isRevoked: boolean }
  | { code: "token_in_use"; name: string }
  | { code: "other_version"; hub: string; worker: string }
  | { code: "upload_too_large"; megabytes: number }
  | { code: "lease_lost"; ticket: string }
  | { code: "outcome_unknown"; ticket: string }
  | { code: "hub_unreachable"; address: string; reason: string }
  | { code: "other_redis"; address: string }
  | { code: "hub_failed"; address: string; status: number }
  | { code: "redis_unreachable"; address: string; reason: string };

export type GitHubProblem =
  | { code: "submit_not_allowed"; kind: string }
  | { code: "no_github_repository"; repo: string | undefined }
  | { code: "github_refused"; target: string; status: number; said: string }
  | { code: "github_unreachable" }
  | { code: "github_limited"; seconds: number }
  | { code: "base_moved"; ticket: string }
  | { code: "tag_lacks_change"; tag: string }
  | { code: "secret_in_diff"; places: readonly string[] }
  | { code: "agent_at_work"; ticket: string }
  | { code: "already_submitted"; ticket: string; url: string }
  | { code: "submit_in_progress"; ticket: string }
  | { code: "submit_unknown"; ticket: string }
  | { code: "preview_expired"; ticket: string }
  | { code: "preview_outdated"; ticket: string }
  | { code: "no_failing_checks"; ticket: string };

type SlackProblem =
  | { code: "direct_message" }
  | { code: "not_in_channel" }
  | { code: "channel_archived" }
  | { code: "root_deleted" }
  | { code: "rate_limited"; seconds: number }
  | { code: "missing_scope"; scope: string }
  | { code: "slack_refused"; error: string }
  | { code: "socket_blocked"; host: string }
  | { code: "slack_unreachable" };

type SendProblem =
  | { code: "draft_only" }
  | { code: "not_live"; ticket: string }
  | { code: "no_draft"; ticket: string }
  | { code: "unseen_messages"; ticket: string }
  | { code: "no_answer"; ticket: string }
  | { code: "reuse_needs_person"; ticket: string }
  | { code: "already_sent"; ticket: string }
  | { code: "send_in_progress"; ticket: string }
  | { code: "send_unknown"; ticket: string }
  | { code: "answer_missing" }
  | { code: "confirmation_invalid" }
  | { code: "confirmation_expired"; ticket: string }
  | { code: "draft_changed"; ticket: string }
  | { code: "thread_changed"; ticket: string };

export class ThreadcaseError extends Error {
  override readonly name = "ThreadcaseError";
  readonly problem: Problem;

  constructor(problem: Problem, options?: ErrorOptions) {
    super(problem.code, options);
    this.problem = problem;
  }
}

export function fail(problem: Problem): never {
  throw new ThreadcaseError(problem);
}

/** 1: unexpected. 2: bad usage, input or id. 3: refused by a gate or the policy, which is also logged as an event. */
export const exitStatus: Record<Problem["code"], 1 | 2 | 3> = {
  bad_usage: 2,
  bad_settings: 2,
  bad_source: 2,
  choose_thread: 2,
  ticket_not_found: 2,
  no_current_ticket: 2,
  not_permitted: 3,
  channel_not_allowed: 3,
  storage_busy: 1,
  disk_full: 1,
  storage_damaged: 1,
  already_serving: 3,
  storage_in_use: 3,
  bad_backup: 2,
  interrupted: 1,
  storage_unusable: 1,
  draft_too_long: 2,
  draft_empty: 2,
  no_model: 2,
  model_failed: 1,
  unbacked: 3,
  look_overtaken: 3,
  unproven_fix: 3,
  unrecorded_release: 3,
  unconfirmed_by_client: 3,
  undecided_promise: 3,
  gate_unmet: 3,
  not_on_ticket: 2,
  tracker_taken: 2,
  not_confirmed: 3,
  ticket_erased: 3,
  removal_unfinished: 1,
  repo_not_allowed: 3,
  bad_repository: 2,
  bad_file: 2,
  ticket_held: 3,
  outside_shift: 3,
  private_file: 3,
  no_isolation: 3,
  walled_in: 3,
  others_hold_value: 3,
  no_agent: 3,
  no_repository: 2,
  over_budget: 3,
  job_running: 3,
  no_job: 2,
  instruction_needed: 2,
  worktree_elsewhere: 3,
  proof_not_here: 3,
  worker_exists: 2,
  worker_not_found: 2,
  already_working: 3,
  bad_worker_token: 3,
  token_in_use: 3,
  other_version: 3,
  upload_too_large: 2,
  lease_lost: 3,
  outcome_unknown: 1,
  hub_unreachable: 1,
  hub_failed: 1,
  other_redis: 2,
  redis_unreachable: 1,
  submit_not_allowed: 3,
  no_github_repository: 2,
  github_refused: 1,
  github_unreachable: 1,
  github_limited: 1,
  base_moved: 3,
  tag_lacks_change: 3,
  agents_question_changed: 3,
  question_changed: 3,
  secret_in_diff: 3,
  agent_at_work: 3,
  already_submitted: 3,
  submit_in_progress: 3,
  submit_unknown: 3,
  preview_expired: 3,
  preview_outdated: 3,
  no_failing_checks: 2,
  direct_message: 2,
  not_in_channel: 2,
  channel_archived: 3,
  root_deleted: 3,
  rate_limited: 1,
  missing_scope: 2,
  slack_refused: 1,
  slack_unreachable: 1,
  socket_blocked: 1,
  draft_only: 3,
  not_live: 3,
  no_draft: 3,
  unseen_messages: 3,
  no_answer: 3,
  reuse_needs_person: 3,
  already_sent: 3,
  send_in_progress: 3,
  send_unknown: 3,
  answer_missing: 3,
  confirmation_invalid: 3,
  confirmation_expired: 3,
  draft_changed: 3,
  thread_changed: 3,
};

/** The code of a system error, such as ENOENT or SQLITE_BUSY. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** The problem behind an error, if it is one that a person can act on. These two can surface at any read or write. */
export function problemIn(error: unknown): Problem | undefined {
  if (error instanceof ThreadcaseError) return error.problem;
  const code = systemCode(error) ?? "";
  if (/^SQLITE_(?:CORRUPT|NOTADB)/.test(code)) return { code: "storage_damaged" };
  return /^(?:SQLITE_FULL|SQLITE_IOERR_(?:WRITE|SHMSIZE)|ENOSPC|EDQUOT|EFBIG)$/.test(code)
    ? { code: "disk_full" }
    : undefined;
}
