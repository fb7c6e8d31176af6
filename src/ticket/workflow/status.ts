import { answerAsOutcome } from "../answer/standing-answer.ts";
import { type Change, chain, type NewEvent, type Stamp, signed, unchanged } from "../change.ts";
import { awaitedIn } from "../lookup.ts";
import { backingOf, currentVerification } from "../proof/current-verification.ts";
import type { Diagnosis, HoldReason } from "../types/ledger.ts";
import type { Stage, Status } from "../types/status.ts";
import type { Ticket } from "../types/ticket.ts";
import { demand, type Gap, gap, gapIf } from "./gaps.ts";
import { diagnosisGaps, furthest, gapsTo, rank, wayTo } from "./gates.ts";

/** Every status change goes through here, so that each is logged with its evidence. */
export function enter(ticket: Ticket, status: Status, note: Pick<NewEvent, "evidence" | "detail"> = {}): Change {
  if (status === ticket.status) return unchanged(ticket);
  const verification = ["verifying", "draft_ready", "closed"].includes(status)
    ? currentVerification(ticket)
    : undefined;
  const evidence = note.evidence ?? (verification ? backingOf(verification).filter((id) => id.startsWith("E")) : []);
  const event: NewEvent = {
    ...note,
    type: "status.changed",
    subject: status,
    result: `from:${ticket.status}`,
    stage: status,
    evidence,
  };
  return { ticket: { ...ticket, status }, events: [event] };
}

/** The stage that the ticket is at, unless it is held or closed. */
export const stageOf = ({ status }: Ticket): Stage | undefined =>
  status === "closed" || status === "blocked" || status === "needs_owner_decision" ? undefined : status;

export const openGaps = ({ status }: Ticket): Gap[] => gapIf(status === "closed", "reopen_first");

/** What must happen before work can continue on a held or closed ticket. */
export function workGaps(ticket: Ticket): Gap[] {
  const { hold } = ticket;
  if (hold === null) return openGaps(ticket);
  return [hold.status === "blocked" ? gap("return_first", hold.from) : gap("owner_answer", hold.owner)];
}

function enterStages(ticket: Ticket, from: Stage, target: Stage, detail?: string): Change {
  const ahead = wayTo(ticket, target).filter((stage) => rank(stage) > rank(from));
  return chain(
    ticket,
    ...(ahead.length > 0 ? ahead : [target]).map((stage) => (next: Ticket) => enter(next, stage, { detail })),
  );
}

/** Goes forward as far towards `limit` as the gates allow, and never refuses. */
export function advance(ticket: Ticket, limit: Stage): Change {
  const from = stageOf(ticket);
  const to = furthest(ticket, limit);
  return from === undefined || rank(to) <= rank(from) ? unchanged(ticket) : enterStages(ticket, from, to);
}

/** Advances after a diagnosis or a new worktree. A verified ticket can go on to `draft_ready`, and an answered one leaves it. */
export const advanceWork = (ticket: Ticket): Change =>
  currentVerification(ticket)
    ? advance(ticket, "draft_ready")
    : chain(
        ticket,
        (next) => (answerAsOutcome(next) ? fallBack(next, "implementing", []) : unchanged(next)),
        (next) => advance(next, "implementing"),
      );

/** Moves to `target` if every gate on the way is met, and throws otherwise. A gate cannot be overridden. */
export function move(ticket: Ticket, target: Stage, reason?: string): Change {
  const { hold } = ticket;
  const returning = hold?.status === "blocked" && hold.from === target;
  demand(ticket, [...(returning ? [] : workGaps(ticket)), ...gapsTo(ticket, target)]);
  return returning
    ? enter({ ...ticket, hold: null }, target, { detail: reason })
    : enterStages(ticket, stageOf(ticket) ?? target, target, reason);
}

/** Moves back to the latest stage, up to `limit`, whose gate is still met. A held ticket will resume there instead. */
export function fallBack(ticket: Ticket, limit: Stage, evidence: readonly string[]): Change {
  const { hold } = ticket;
  const from = hold?.from ?? stageOf(ticket);
  if (from === undefined) return unchanged(ticket);
  const to = furthest(ticket, rank(limit) < rank(from) ? limit : from);
  if (to === from) return unchanged(ticket);
  if (hold === null) return enter(ticket, to, { evidence });
  return {
    ticket: { ...ticket, hold: { ...hold, from: to } },
    events: [{ type: "hold.lowered", subject: to, evidence }],
  };
}

export function putOnHold(ticket: Ticket, reason: HoldReason, stamp: Stamp): Change {
  const { actor, time } = stamp;
  // An operator may redirect a pending question to another owner, but nobody may drop it by blocking the ticket.
  const askingAnew = ticket.hold?.status === reason.status && actor.role === "operator";
  demand(ticket, [
    ...(ticket.hold?.status === "blocked" || askingAnew ? [] : workGaps(ticket)),
    ...(reason.status === "blocked"
      ? gapIf(reason.missing === "", "blocker")
      : [...gapIf(reason.question === "", "question"), ...gapIf(reason.owner === "", "owner")]),
  ]);
  const from = ticket.hold?.from ?? stageOf(ticket) ?? "captured";
  const detail = awaitedIn(reason);
  const hold = { ...reason, from, asked: signed(stamp), threadVersion: ticket.threadVersion };
  return chain(
    // Only a person makes a ticket wait. An agent's hold is a question for a person.
    { ...ticket, hold, waitingOn: null, waitingSince: actor.role === "operator" ? time : null },
    (held) => ({ ticket: held, events: [{ type: "hold.recorded", subject: reason.status, detail }] }),
    (held) => enter(held, reason.status),
  );
}

export const unblock = (ticket: Ticket): Change =>
  ticket.hold?.status === "blocked" ? enter({ ...ticket, hold: null }, ticket.hold.from) : unchanged(ticket);

export function planNext(ticket: Ticket, nextStep: string): Change {
  demand(ticket, openGaps(ticket));
  return chain(
    { ...ticket, nextStep, nextStepAfter: ticket.evidence.length },
    (planned) => ({ ticket: planned, events: [{ type: "next.recorded", subject: ticket.id, detail: nextStep }] }),
    (planned) => advance(planned, "investigating"),
  );
}

/** Records the diagnosis, and makes its deciding check the ticket's next step. */
export function diagnose(ticket: Ticket, diagnosis: Diagnosis): Change {
  demand(ticket, [...openGaps(ticket), ...diagnosisGaps(ticket, diagnosis)]);
  return chain(
    {
      ...ticket,
      diagnosis: { ...diagnosis, threadVersion: ticket.threadVersion },
      nextStep: diagnosis.check,
      nextStepAfter: ticket.evidence.length,
    },
    (next) => ({
      ticket: next,
      events: [{ type: "diagnosis.recorded", subject: diagnosis.leading, detail: diagnosis.check }],
    }),
    advanceWork,
  );
}
