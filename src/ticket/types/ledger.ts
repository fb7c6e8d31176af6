// What is known about a ticket beyond its thread: evidence, and the judgements that rest on it.
import type { Source } from "./sources.ts";

/** Who did something, as `role:id`, and when. */
export type Signature = Readonly<{ actor: string; time: string }>;

export const evidenceKinds = ["log", "reproduction", "commit", "test", "source", "owner_confirmation"] as const;
export type EvidenceKind = (typeof evidenceKinds)[number];

/** Hashes of a repository's files as one command sees them. */
export type TreeParts = Readonly<{ code: string; tests: string }>;
export type Tree = TreeParts & Readonly<{ base: TreeParts }>;

/** By the repository's path. */
export type ByRepo<Value> = Readonly<Record<string, Value>>;

export type Control = Readonly<{
  /** The first of the files that were put back as they were, and how many there are in all. */
  files: readonly string[];
  fileCount: number;
  /** After failing, the command passed in the same copy once that was turned into the new tree. */
  passesWithChange: boolean;
  /** What only the change brings, where it failed for want of that. */
  wanted?: readonly string[];
  /** A digest of the bases and the recipes. A control says nothing once they have changed. */
  setting?: string;
  /** The change itself is unfit, so the control went no further. */
  flaw?: Flaw;
}>;

/** A changed file that cannot go into a pull request as it is. `code` names what is lacking. */
export type Flaw = Readonly<{
  code: "portable_file" | "resolved_conflict" | "running_tests" | "new_migration" | "changed_source";
  path: string;
}>;

/** The paths or hosts that the wall kept from a command, and the setting under `run` that would allow them, if any does. */
export type Blocked = Readonly<{ setting: "readable" | "writable" | "network" | null; names: readonly string[] }>;

export type RunRecord = Readonly<{
  type: "run";
  argv: readonly string[];
  /** Where some of `argv` was redacted: a short digest of the whole. */
  redacted?: string;
  repo: string;
  /** Inside the repository or its worktree. */
  folder: string;
  /**
   * The last four are copies of the worktrees. `old_code` is the control: the base with the new tests. The recipe's
   * `test` and `check` run on the new tree in a `copy` and, where they fail, on the `base` with its own tests.
   * `old_tests` is the new code with the base's tests.
   */
  place: "worktree" | "repository" | "old_code" | "copy" | "base" | "old_tests";
  commit: string;
  uncommitted: boolean;
  /** The files as the run left them. For a copy: those that it was made from. */
  trees: ByRepo<Tree>;
  /** Each worktree's `tree` when the run ended. */
  left: ByRepo<string>;
  wrote: boolean;
  /** The first of the files that it created, and that git does not ignore. */
  made?: readonly string[];
  /** It failed without testing anything, as a search with no match or a mistyped path does. */
  onlyExplored?: true;
  /** For `copy`: it did not pass, and all that failed fails on the base too. */
  failsOnBase?: true;
  /** For `old_tests`: the new code fails some, and the change either rewrites tests or only keeps that from being seen. */
  breaks?: "rewritten" | "hidden";
  /** A hash of the ignored files that it started with: dependencies, builds, caches. */
  ignored: string;
  /** `files` is the wall, and `files_and_network` the wall with no host allowed. */
  isolation?: "none" | "files" | "files_and_network";
  ending: "exit" | "signal" | "timeout" | "spawn_error" | "walled_in" | "service_not_ready" | "not_prepared";
  blocked?: Blocked;
  exitCode: number | null;
  durationMs: number;
  /** For `old_code`. Release 0.1.0 recorded none. */
  control?: Control;
}>;

export type DeviceCheck = Readonly<{
  type: "device";
  passed: boolean;
  device: string;
  build: string;
  left: ByRepo<string>;
}>;

/** On an owner's confirmation: the question that it answers, if one was waiting. */
type Asked = Readonly<{ question?: string }>;

export type Origin =
  | RunRecord
  | DeviceCheck
  | Source
  | Readonly<{ type: "commit"; repo: string; sha: string }>
  | Readonly<{ type: "file"; name: string }>
  | (Asked & Readonly<{ type: "message"; ts: string; fingerprint: string }>)
  | (Asked & Readonly<{ type: "word" }>);

export type Evidence = Signature &
  Readonly<{
    id: string;
    kind: EvidenceKind;
    /** `observed` only where Threadcase itself ran the command, resolved the commit or found the quotation. */
    basis: "observed" | "attested";
    state: "valid" | "inconclusive" | "withdrawn";
    /** One line. Raw output is in the artifact. */
    summary: string;
    origin: Origin;
    environment: string | null;
    artifact: string | null;
    /** The worker from which it came. Null is the machine that has the database. */
    worker: string | null;
    withdrawal: (Signature & Readonly<{ reason: string }>) | null;
  }>;

/** Someone's judgement that a piece of evidence bears on a claim. A review can reject it. */
export type Link = Signature & Readonly<{ evidence: string; stance: "confirms" | "refutes"; rejected: boolean }>;

export type Diagnosis = Readonly<{
  leading: string;
  rivals: readonly string[];
  unrivalled: string | null;
  check: string;
  /** How far the thread had come. */
  threadVersion?: number;
}>;

/** A commit that holds a worktree's files, and their hash. */
export type Packed = Readonly<{ commit: string; tree: string }>;

export type Worktree = Readonly<{
  /** The worker on which `repo` and `path` lie. Null is this machine. */
  worker: string | null;
  repo: string;
  path: string;
  branch: string;
  /** The ref of the branch that it started from, if that is known. */
  trunk: string | null;
  /** The old code: the commit at which it meets the trunk. */
  base: string;
  baseTree: string;
  /** A hash of its files when Threadcase last looked. */
  tree: string;
  /** The first of the files that differed from `base` then, and how many there were. Null until a change is seen. */
  changed: Readonly<{ files: readonly string[]; count: number }> | null;
  /** The last of its files that its worker sent to the hub. */
  packed: Packed | null;
  /** The recipe's `copy` and `setup` have succeeded in it. */
  setUp: boolean;
  /** What is left out of the tree: the files that the set-up created, and tests' output. Each has its content id, and null for the one before. */
  written: Readonly<Record<string, readonly [left: string | null, original: string | null]>>;
}>;

/** The outcomes that need no code change, and rest on a cause that is a fact. */
export const remedyOutcomes = ["dependency", "configuration", "workaround", "already_fixed"] as const;

export const outcomes = ["fixed", ...remedyOutcomes, "not_reproduced", "owner_decision"] as const;
export type Outcome = (typeof outcomes)[number];

/** What someone says the work came to, and what they rest it on. */
export type Finding = Readonly<{
  outcome: Outcome;
  /** The claim that names the cause, or the owner's decision. */
  cause: string | null;
  before: string | null;
  after: string | null;
  /** The tries at reproducing. */
  attempts: readonly string[];
  untested: readonly string[];
  /** For the client, in their language. */
  explanation: string | null;
  remedy: string | null;
  /** A person's review stands in for the failure of the final tests on the old code. */
  forReview: boolean;
}>;

export type Verification = Finding &
  Signature &
  Readonly<{
    id: string;
    /** The verification whose fix this one proves again. What the client was told of that still holds. */
    continues: string | null;
    /** `evidenceCount` tells the evidence that came later from what was already there. */
    voided: Readonly<{ reason: string; evidenceCount: number }> | null;
    release: (Signature & Readonly<{ version: string }>) | null;
    /** The evidence in which the client says that it works. */
    clientWord: string | null;
  }>;

export type Review = Signature & Readonly<{ id: string; subject: string; accepted: boolean; note: string | null }>;

export type HoldReason =
  | Readonly<{ status: "blocked"; missing: string; waitsOn: string; until: string }>
  | Readonly<{ status: "needs_owner_decision"; question: string; owner: string }>;

/** The endings that need no verification. */
export const quickClosures = [
  "answered",
  "solved_in_thread",
  "duplicate",
  "wont_fix",
  "self_resolved",
  "no_response",
  "archived",
] as const;
export type QuickClosure = (typeof quickClosures)[number];

/** What the thread reports of an ending that happened elsewhere. It proves nothing, and makes no fact. */
export type Solution = Readonly<{
  /** The ts of the message that says so. */
  message: string;
  version: string | null;
  cause: string | null;
}>;
