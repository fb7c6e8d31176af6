// Why a shift stopped, as far as the ticket and the agent's exit can tell.

import { actorName, isPerson } from "../ticket/access/permissions.ts";
import type { LoggedEvent } from "../ticket/change.ts";
import { changedWorktrees } from "../ticket/lookup.ts";
import { awaitsReview, currentVerification } from "../ticket/proof/current-verification.ts";
import { currentDraft, latestRevision } from "../ticket/reply/drafts.ts";
import { restingStatuses, type Stop } from "../ticket/types/agent-work.ts";
import type { Status } from "../ticket/types/status.ts";
import type { Draft, Ticket } from "../ticket/types/ticket.ts";
import { actorOfShift, openShift } from "../ticket/workflow/shifts.ts";
import type { Execution } from "../worktree/runs/execute.ts";

export const restingAt = (status: Status): Stop | undefined => restingStatuses.find((each) => each === status);

export function finishedAs(ticket: Ticket): Stop | undefined {
  const verification = currentVerification(ticket);
  return restingAt(ticket.status) ?? (verification && awaitsReview(ticket, verification) ? "person_review" : undefined);
}

/** One of these has happened whenever a ticket has newly come to rest. */
export const restingEvents = ["status", "hold.recorded", "verification.recorded", "answer.recorded"];

/** The reply that the shift now under way has written, if that is still the draft. */
export function draftOfShift(ticket: Ticket): Draft | undefined {
  const [shift, draft] = [openShift(ticket), currentDraft(ticket)];
  if (shift === undefined || draft?.state !== "open") return undefined;
  const { origin, author } = latestRevision(draft);
  return origin === "written" && author === actorName(actorOfShift(ticket.id, shift, "cli")) ? draft : undefined;
}

/** The ticket has the same files, outcome and reply as before. */
export function isUnchanged(before: Ticket, after: Ticket): boolean {
  const resultOf = (ticket: Ticket): string => {
    const [draft, { outcome, untested, explanation, remedy } = {}] = [
      currentDraft(ticket),
      currentVerification(ticket),
    ];
    const changed = changedWorktrees(ticket).map(({ tree }) => tree);
    return JSON.stringify([
      ticket.status,
      changed,
      outcome,
      untested,
      explanation,
      remedy,
      draft && latestRevision(draft).text,
    ]);
  };
  return resultOf(before) === resultOf(after);
}

/** The agent asked, and a person answered before it had left. Of a shift's `restingEvents`, the last is then theirs. */
export function wasAnswered(events: readonly LoggedEvent[]): boolean {
  const { actor = "", result = "" } = events.at(-1) ?? {};
  return isPerson(actor) && ["from:blocked", "from:needs_owner_decision"].includes(result);
}

/** EX_TEMPFAIL in `sysexits.h`, by which a script asks to be tried again later. */
const tryLater = 75;

/** Undefined if the agent simply exited. `isLimited` is what its own report says. */
export function stopOfExecution({ ending, exitCode }: Execution, isLimited: boolean): Stop | undefined {
  if (ending === "timeout") return "time_limit";
  if (ending === "signal") return "interrupted";
  if (exitCode === 126 || exitCode === 127) return "not_found";
  return exitCode === tryLater || isLimited ? "rate_limited" : undefined;
}
