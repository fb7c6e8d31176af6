import { authorise } from "../access/permissions.ts";
import { type Change, type NewEvent, patch, type Stamp, signed, unchanged } from "../change.ts";
import { evidenceOf } from "../lookup.ts";
import type { ByRepo, DeviceCheck, Evidence, Origin, RunRecord, Worktree } from "../types/ledger.ts";
import type { Message } from "../types/thread.ts";
import type { Ticket } from "../types/ticket.ts";

export type NewEvidence = Pick<Evidence, "kind" | "summary" | "origin"> &
  Partial<Pick<Evidence, "environment" | "artifact">>;

export type Result = "passed" | "failed" | "inconclusive";

// A shell's codes for "cannot run" and "not found", and for a child that was interrupted, killed or terminated.
const inconclusiveExits = [126, 127, 130, 137, 143];

export const wasIsolated = ({ isolation = "none" }: RunRecord): boolean => isolation !== "none";

export function resultOf({ ending, exitCode }: RunRecord): Result {
  if (ending !== "exit" || exitCode === null || inconclusiveExits.includes(exitCode)) return "inconclusive";
  return exitCode === 0 ? "passed" : "failed";
}

export const citing = ({ ts, fingerprint }: Message): Origin => ({ type: "message", ts, fingerprint });

/** Whether the cited message has since been edited or deleted. Someone must then judge if the evidence still holds. */
export const isRetracted = ({ messages }: Ticket, { origin }: Evidence): boolean =>
  origin.type === "message" &&
  !messages.some(({ ts, deleted, fingerprint }) => ts === origin.ts && !deleted && fingerprint === origin.fingerprint);

/** Adds evidence. Its basis is derived from its origin, so a caller cannot simply declare it observed. */
export function addEvidence(ticket: Ticket, fields: NewEvidence, stamp: Stamp): Change {
  const { kind, origin } = fields;
  if (origin.type === "device" || kind === "owner_confirmation")
    authorise(stamp.actor, stamp.actor.role === "owner" ? "decision.answer" : "evidence.vouch");
  const result = origin.type === "run" ? resultOf(origin) : undefined;
  const evidence: Evidence = {
    id: `E${ticket.evidence.length + 1}`,
    basis: ["run", "commit", "source"].includes(origin.type) ? "observed" : "attested",
    state: result === "inconclusive" ? "inconclusive" : "valid",
    environment: null,
    artifact: null,
    withdrawal: null,
    worker: stamp.worker ?? null,
    ...fields,
    ...signed(stamp),
  };
  const refs = { subject: evidence.id, evidence: [evidence.id] };
  const events: NewEvent[] = [{ type: "evidence.added", result: evidence.basis, ...refs }];
  if (origin.type === "run")
    events.push({ type: `test.${resultOf(origin)}`, result: `${origin.ending}:${origin.exitCode ?? "none"}`, ...refs });
  return { ticket: { ...ticket, evidence: [...ticket.evidence, evidence] }, events };
}

export type NewCheck = Pick<DeviceCheck, "passed" | "device" | "build"> & Pick<Evidence, "summary">;

/** Adds what a person saw on a device. */
export function addCheck(ticket: Ticket, { summary, passed, device, build }: NewCheck, stamp: Stamp): Change {
  const origin = { type: "device", passed, device, build, left: treesOf(ticket) } as const;
  return addEvidence(
    ticket,
    { kind: "reproduction", summary, origin, environment: `${device}, build ${build}` },
    stamp,
  );
}

/**
 * Withdraws evidence. `applyConsequences` then updates the facts, verification, status and drafts that relied on it.
 */
export function withdraw(ticket: Ticket, id: string, reason: string, stamp: Stamp): Change {
  const evidence = evidenceOf(ticket, id);
  if (evidence.kind === "owner_confirmation") authorise(stamp.actor, "evidence.vouch");
  // An operator may repeat an agent's withdrawal, because a failed run counts against a pass until a person withdraws
  // it.
  if (evidence.withdrawal !== null && stamp.actor.role !== "operator") return unchanged(ticket);
  const withdrawal = { reason, ...signed(stamp) };
  return {
    ticket: { ...ticket, evidence: patch(ticket.evidence, evidence.id, { state: "withdrawn", withdrawal }) },
    events: [{ type: "evidence.withdrawn", subject: evidence.id, evidence: [evidence.id], detail: reason }],
  };
}

export const treesOf = ({ worktrees }: Ticket): ByRepo<string> =>
  Object.fromEntries(worktrees.map(({ repo, tree }) => [repo, tree]));

/** What Threadcase saw in a worktree. */
export type Sighting = Pick<Worktree, "tree"> & Partial<Pick<Worktree, "changed" | "written" | "base" | "baseTree">>;

export function noteTrees(ticket: Ticket, sightings: ByRepo<Sighting>): Change {
  const events: NewEvent[] = [];
  const worktrees = ticket.worktrees.map((worktree) => {
    const sighting = sightings[worktree.repo];
    const seen = { ...worktree, ...sighting, written: { ...worktree.written, ...sighting?.written } };
    if (seen.tree !== worktree.tree) events.push({ type: "tree.changed", subject: seen.branch, result: seen.tree });
    if (seen.base !== worktree.base) events.push({ type: "base.moved", subject: seen.branch, result: seen.base });
    return seen;
  });
  return { ticket: { ...ticket, worktrees }, events };
}

/** Records a worktree. One that was checked out anew takes the place of the one that the ticket had for that repository. */
export function addWorktree(ticket: Ticket, worktree: Worktree, isFresh = false): Change {
  const known = ticket.worktrees.find(({ repo }) => repo === worktree.repo);
  if (known !== undefined && !isFresh) return unchanged(ticket);
  const worktrees = known
    ? ticket.worktrees.map((each) => (each === known ? worktree : each))
    : [...ticket.worktrees, worktree];
  return {
    ticket: { ...ticket, worktrees },
    events: [{ type: "worktree.created", subject: worktree.branch, result: worktree.base }],
  };
}

export const noteSetUp = (ticket: Ticket, { repo, branch }: Worktree, setUp: boolean): Change => ({
  ticket: { ...ticket, worktrees: ticket.worktrees.map((each) => (each.repo === repo ? { ...each, setUp } : each)) },
  events: [{ type: "worktree.set_up", subject: branch, result: setUp ? "ok" : "failed" }],
});

export const dropWorktree = (ticket: Ticket, { repo, branch }: Worktree): Change => ({
  ticket: { ...ticket, worktrees: ticket.worktrees.filter((each) => each.repo !== repo) },
  events: [{ type: "worktree.removed", subject: branch, result: "unchanged" }],
});
