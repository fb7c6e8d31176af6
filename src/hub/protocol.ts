// How a worker talks to its hub. It posts JSON to `/NAME` with its token, and the hub never calls a worker.

import type { Problem } from "../errors.ts";
import type { Tasks } from "../operations/core/workspace.ts";
import type { LoggedEvent } from "../ticket/change.ts";
import type { Budget } from "../ticket/queue/budget.ts";
import type { Worktree } from "../ticket/types/ledger.ts";
import type { Ticket } from "../ticket/types/ticket.ts";
import type { Pack } from "../worktree/branch/packs.ts";

export const headers = {
  version: "threadcase-version",
  /** The same on every try of one request, so that it is done once. */
  request: "threadcase-request",
  /** The JSON of a request or an answer whose body is a git pack. */
  json: "threadcase-json",
} as const;

export const mostMegabytes = { json: 32, pack: 100 };

/** How often a worker shows that it is alive, to Redis and to the hub. */
export const beatMs = (leaseMs: number): number => Math.min(Math.ceil(leaseMs / 6), 5000);

export const queuePrefix = "threadcase";

/** The hub keeps this key in Redis, so that a worker can tell that it is on the right one. */
export const hubsMark = (queue: string): string => `${queuePrefix}:${queue}:hub`;

/** All that Redis holds of a ticket. */
export type Offer = Readonly<{ ticket: string; attempt: number }>;

/** `queue` is this worker's own in BullMQ, and `slash` is what the workspace calls `/ticket`. */
export type Welcome = Readonly<{ name: string; queue: string; leaseMs: number; slash: string }>;

/** It comes with every answer about a held ticket. `ticket` is left out if the worker has it as it is at `seq`. */
export type News = Readonly<{
  seq: number;
  ticket?: Ticket;
  events: readonly LoggedEvent[];
  budget: Budget | undefined;
}>;

export type Task = Readonly<{ task: keyof Tasks; input: unknown }>;

/** Names a task among the results that a worker sends. */
export const keyOf = ({ task, input }: Task): string => JSON.stringify([task, input]);

/** An agent's request is answered, or else it needs these tasks done first and is then sent again. */
export type Progress = Readonly<{ answer: unknown } | { tasks: readonly Task[] }>;

/** A ticket whose notes on a worker must go, since it is closed or was redacted. */
export type Leftover = Readonly<{
  ticket: string;
  isClosed: boolean;
  /** Those on that worker, each with the trees whose pull requests were merged. */
  worktrees: readonly Readonly<{ worktree: Worktree; merged: readonly string[] }>[];
  /** The trees that the hub was sent, by any worker. */
  sent: readonly string[];
}>;

export type Reply = Readonly<{ result?: unknown; problem?: Problem; news?: News }>;

/** A result that travels as a body of bytes, with the rest of it in a header. */
export const isPack = (result: unknown): result is Pack => (result as Pack | undefined)?.content instanceof Uint8Array;
