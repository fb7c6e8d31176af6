// An agent's work on a ticket: the operator's request, and each turn that an agent takes at it.

import type { Status } from "./status.ts";

/** An operator's request that the agent work a ticket. A ticket keeps its latest one, and its events tell of the others. */
export type Job = Readonly<{
  /** `waiting` is for the answer to the agent's question. `stopping` lasts until the agent's process has gone. */
  state: "queued" | "working" | "stopping" | "waiting" | "ended";
  /** When it entered that state, and the ticket's status then. */
  since: string;
  status: Status;
  /** The operator who handed the ticket over, and who is told how it went. */
  by: string;
  /** When the ticket was handed over, or the agent's question was last answered. */
  askedAt: string;
  /** The version of the thread that the operator had seen when they handed it over. */
  threadVersion: number;
  /** The repository to start in, where somebody chose one. */
  repo: string | null;
  /** Nobody handed it over: the policy asked for a first look, which is read-only and leaves the ticket with a person. */
  look?: true;
  instructions: readonly string[];
  /** Counts every start on this ticket, so that a process from an earlier start can tell that it is not wanted. */
  attempt: number;
  /** How many starts since `askedAt` were lost to a rate limit or a crash. */
  retries: number;
  notBefore: string | null;
  /** Why the last attempt ended, and the last thing that it printed if that may help. */
  stop: Stop | null;
  note: string;
  /** The operator has yet to be told that it is waiting or has ended. */
  untold: boolean;
}>;

/** The statuses at which an agent has nothing more to do. */
export const restingStatuses = ["draft_ready", "blocked", "needs_owner_decision", "closed"] as const;

export type Stop =
  | (typeof restingStatuses)[number]
  | "drafted"
  | "person_review"
  | "time_limit"
  | "failed_verifications"
  | "agent_exited"
  | "unchanged"
  | "interrupted"
  | "crashed"
  | "not_found"
  | "no_verdict"
  | "verifier_edited"
  | "accepted"
  | "rejected"
  | "answered"
  | "stalled"
  | "rate_limited"
  | "ticket_budget"
  | "day_budget"
  | "stopped"
  | "overtaken"
  | "restarted"
  | "worker_lost"
  | "not_started";

/** How far a ticket had come: its status, and how many messages, claims and pieces of evidence it held. */
export type Milestone = Readonly<{
  time: string;
  status: Status;
  messages: number;
  threadVersion?: number;
  claims: number;
  evidence: number;
}>;

export type Handover = Readonly<{
  stop: Stop;
  /** What changed during the shift in the allowed repositories, outside the ticket's worktrees. */
  outside: readonly string[];
  /** Code that the agent changed while the status allowed edits only to reproduce the problem. */
  early: readonly string[];
  lastWords: string;
  /** When the rate limit that stopped it is lifted, if the agent said. */
  resetsAt?: string | undefined;
  /** Absent if the agent reported none. */
  usage?: Usage | undefined;
}>;

/** One agent's turn at a ticket, as started by `work`. */
export type Shift = Readonly<{
  id: string;
  role: "agent" | "verifier" | "reader";
  command: string;
  /** False if it ran without the wall. */
  isolated: boolean;
  /** Where it ran. Null is the machine that has the database. */
  worker: string | null;
  began: Milestone;
  ended: (Milestone & Handover) | null;
}>;

/** What an agent said that a shift used. `inputTokens` includes those read from a cache. Some agents name no price. */
export type Usage = Readonly<{ usd: number | null; inputTokens: number; outputTokens: number }>;
