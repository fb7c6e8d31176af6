import type { Sighting } from "../claims/evidence.ts";
import type { Ending } from "../queue/attempts.ts";
import type { Handover, Shift, Stop } from "../types/agent-work.ts";
import type { ByRepo, EvidenceKind, RunRecord, Worktree } from "../types/ledger.ts";

/** A run as it was observed. Nothing in it is redacted yet. `summary` is the part of the output to take a line from. */
export type ObservedRun = Readonly<{
  kind: EvidenceKind;
  record: RunRecord;
  output: string;
  summary?: string | undefined;
}>;

/** What a supervisor saw or did in a workspace. A worker can write these to its ticket, and an agent none of them. */
export type Entry = Readonly<
  | { type: "trees"; seen: ByRepo<Sighting> }
  | { type: "worktree"; worktree: Worktree; isFresh: boolean }
  | { type: "set_up"; repo: string; seen: ByRepo<Sighting>; succeeded: boolean }
  | { type: "work_started" }
  | { type: "worktree_unused"; repo: string }
  | { type: "run"; run: ObservedRun; system: string; seen: ByRepo<Sighting> }
  | { type: "shift_began"; shift: Pick<Shift, "role" | "command" | "isolated"> }
  | { type: "shift_ended"; id: string; handover: Handover }
  | { type: "instructions_done"; given: readonly string[]; stop: Stop; began: string }
  | { type: "attempt_ended"; ending: Ending }
>;
