// What `--json`, `dump` and MCP give to programs. A field may be added here, and none may be changed or removed.

import type { JobProgress } from "../../ticket/queue/progress.ts";
import type { Ending } from "../../ticket/search/ending.ts";
import type { Reason } from "../../ticket/search/similar.ts";
import type { Turn } from "../../ticket/turn/tray.ts";
import type { Job, Shift, Stop } from "../../ticket/types/agent-work.ts";
import type {
  Diagnosis,
  Evidence,
  EvidenceKind,
  Link,
  Origin,
  Outcome,
  Review,
  RunRecord,
  Signature,
  Verification,
} from "../../ticket/types/ledger.ts";
import type { Send, Submission } from "../../ticket/types/permits.ts";
import type { BriefPart, Detail, Quote } from "../../ticket/types/reading.ts";
import type { Stage, Status } from "../../ticket/types/status.ts";
import type { Attachment, Side } from "../../ticket/types/thread.ts";
import type {
  Claim,
  ClaimKind,
  Closure,
  Draft,
  DraftKind,
  Extractor,
  Language,
  Relation,
  Ticket,
} from "../../ticket/types/ticket.ts";

export type MessageJson = {
  ts: string;
  author: string;
  author_id: string;
  side: Side | null;
  text: string;
  permalink: string | null;
  pasted_time: string | null;
  earlier: readonly string[];
  deleted: boolean;
  cut: boolean;
  files: readonly Attachment[];
  skipped: readonly string[];
};

export type BriefJson = Record<BriefPart, readonly Quote[]> & {
  turn: Turn;
  since: string;
  solved: boolean;
  solved_in: string | null;
  given: readonly Detail[];
};

export type ClaimJson = {
  id: string;
  kind: ClaimKind;
  hedged: boolean;
  state: Claim["state"];
  text: string;
  source: Claim["source"];
  source_changed: Claim["sourceChanged"];
  earlier_text: string | null;
  evidence: readonly string[];
  links: readonly Link[];
  superseded_by: string | null;
  may_replace: string | null;
  added_by: string;
  added_at: string;
};

type RunJson = {
  argv: readonly string[];
  repo: string;
  folder: string;
  place: RunRecord["place"];
  commit: string;
  tree: string;
  ending: RunRecord["ending"];
  exit_code: number | null;
  duration_ms: number;
  result: "passed" | "failed" | "inconclusive";
  isolation: NonNullable<RunRecord["isolation"]>;
  /** What the wall kept from it, with the line of policy.yml that would allow that. */
  blocked: (NonNullable<RunRecord["blocked"]> & { policy: string | null }) | undefined;
  /** On a control: the first of the files that it put back as they were. */
  reverted: readonly string[] | undefined;
};

/** A file has all but `tag` and `ticket`, a commit no `path` or `lines`, and an earlier reply only its `ticket`. */
export type SourceJson = {
  repo: string | null;
  commit: string | null;
  path: string | null;
  lines: readonly [first: number, last: number] | null;
  quote: string;
  url: string | null;
  tag?: string | null;
  ticket?: string;
};

/** The fields that evidence has because of where it came from. */
export type OriginJson =
  | RunJson
  | SourceJson
  | { passed: boolean; device: string; build: string }
  | { ts: string }
  | { file: string }
  | { repo: string; commit: string }
  | Record<never, never>;

export type EvidenceJson = Signature &
  OriginJson & {
    id: string;
    kind: EvidenceKind;
    basis: Evidence["basis"];
    state: Evidence["state"];
    summary: string;
    environment: string | null;
    artifact: string | null;
    withdrawal: Evidence["withdrawal"];
    from: Origin["type"];
    isolated: boolean;
    worker: string | null;
  };

export type VerificationJson = Signature & {
  id: string;
  outcome: Outcome | "answered";
  state: "standing" | "void";
  void_reason: string | null;
  cause: string | null;
  before: string | null;
  after: string | null;
  attempts: readonly string[];
  untested: readonly string[];
  explanation: string | null;
  remedy: string | null;
  release: Verification["release"];
  for_review: boolean;
  client_word: string | null;
};

export type DraftJson = {
  id: string;
  kind: DraftKind;
  state: Draft["state"];
  language: Language;
  text: string;
  origin: Draft["revisions"][0]["origin"];
  asks: readonly Detail[];
  backing: readonly string[];
  revision: number;
  needs_correction: boolean;
  reused_from: string | null;
};

export type ShiftJson = {
  id: string;
  role: Shift["role"];
  command: string;
  isolated: boolean;
  worker: string | null;
  started_at: string;
  stopped_at: string | null;
  from: Status;
  to: Status | null;
  stop: Stop | null;
  outside: readonly string[];
  early: readonly string[];
  last_words: string | null;
  /** Each is null if the agent did not report it. */
  cost_usd: number | null;
  input_tokens: number | null;
  output_tokens: number | null;
};

export type JobJson = Pick<
  Job,
  "state" | "since" | "by" | "repo" | "instructions" | "attempt" | "retries" | "stop" | "note"
> & {
  not_before: string | null;
  /** It is a first look, which nobody asked for. */
  look: boolean;
  /** Only in the inbox, and in the answers of the queue's own commands. */
  last_step: JobProgress["step"] | undefined;
  held_by: JobProgress["heldBy"] | undefined;
  worker: string | null | undefined;
  waits_for: readonly string[] | null | undefined;
};

export type HoldJson =
  | { status: "blocked"; from: Stage; missing: string; waits_on: string; until: string }
  | { status: "needs_owner_decision"; from: Stage; question: string; owner: string };

type SendJson = {
  state: Send["state"];
  draft: string;
  revision: number;
  actor: string;
  posted_ts: string | null;
  reason: string | null;
};

export type SubmissionJson = Pick<
  Submission,
  "kind" | "state" | "target" | "title" | "actor" | "commit" | "progress" | "reason"
> & {
  branch: string | null;
  base: string | null;
  number: number | null;
  url: string | null;
};

export type TicketJson = {
  id: string;
  key: string;
  title: string;
  status: Status;
  outcome: Outcome | "answered" | null;
  next: string;
  brief: BriefJson;
  next_check: string | null;
  diagnosis: Diagnosis | null;
  hold: HoldJson | null;
  closure: Closure | null;
  priority: Ticket["priority"];
  promised: string | null;
  waiting_on: Ticket["waitingOn"];
  trackers: readonly string[];
  related: readonly Relation[];
  language: Language;
  permalink: string | null;
  live: boolean;
  extractor: Extractor;
  erased: Signature | null;
  complete: boolean;
  created_at: string;
  updated_at: string;
  messages: readonly MessageJson[];
  claims: readonly ClaimJson[];
  evidence: readonly EvidenceJson[];
  verifications: readonly VerificationJson[];
  reviews: readonly Review[];
  worktrees: readonly { repo: string; path: string; branch: string; base: string; worker: string | null }[];
  shifts: readonly ShiftJson[];
  job: JobJson | null;
  drafts: readonly DraftJson[];
  sends: readonly SendJson[];
  submissions: readonly SubmissionJson[];
};

/** What a command that changed a ticket adds to its `ticket`, `status` and `next`. */
export type ChangeJson = Partial<{
  submission: SubmissionJson;
  submissions: readonly SubmissionJson[];
  claim: ClaimJson;
  claims: readonly ClaimJson[];
  evidence: EvidenceJson | readonly EvidenceJson[];
  diagnosis: Diagnosis | null;
  verification: VerificationJson;
  review: Review;
  closure: Closure | null;
  trackers: readonly string[];
  tickets: readonly { id: string; key: string }[];
  worktree: string;
  branch: string;
  job: JobJson | null;
}>;

/** What `work` adds. */
export type WorkJson = {
  stop: Stop;
  outcome: Outcome | "answered" | null;
  refreshed: boolean;
  outside: readonly string[];
  accepted: boolean | null;
  shifts: readonly ShiftJson[];
};

/** A match of `search` has a snippet, and one of `similar` a reason. */
export type MatchJson = Pick<Ticket, "id" | "key" | "title" | "status"> & {
  ending: Ending | null;
  snippet?: string;
  reason?: Reason;
};

/** `complete` is false while tickets from before an upgrade are missing from `near`. */
export type SearchJson = { tickets: MatchJson[]; more: boolean; near: MatchJson[]; complete: boolean };

export type SimilarJson = { tickets: MatchJson[] };

export type ListingJson = {
  tickets: readonly { id: string; key: string; title: string; status: Status }[];
  more: boolean;
};
