import { answersFromOwners, isApprovalRequest } from "../claims/owner-decisions.ts";
import { reviewStateOf } from "../github/following.ts";
import type { Evidence, Outcome, Verification } from "../ledger.ts";
import { ordinal } from "../lookup.ts";
import { failureBefore, latestPass } from "../proof/before-and-after.ts";
import { currentVerification } from "../proof/current-verification.ts";
import { isCheck, isFailure, isOutdated, isRun, lastFailures } from "../proof/runs.ts";
import { findingGaps } from "../proof/verification.ts";
import { nextMove } from "../reply/next-move.ts";
import { unknownSend } from "../reply/sends.ts";
import { numberOf } from "../thread/messages.ts";
import type { Stage, Ticket } from "../ticket.ts";
import { unanswered } from "../turn/unanswered.ts";
import type { Gap } from "./gaps.ts";
import { gapsTo, rank } from "./gates.ts";
import { stageOf } from "./status.ts";

/** What to do now. case.md and the card both read this, and each words it for its own reader. */
export type Step =
  // These come before any work.
  | Readonly<{ step: "erased" | "decide_send" | "closed" }>
  | Readonly<{ step: "correct"; draft: string }>
  | Readonly<{ step: "came_back"; message: number }>
  /** No work has begun. */
  | Readonly<{ step: "begin" }>
  // Waiting.
  | Readonly<{ step: "unblock"; from: Stage }>
  | Readonly<{ step: "await_owner"; owner: string }>
  /** An owner's answer is the last thing learnt, and no work on the code has begun. */
  | Readonly<{ step: "tell_decision" | "close_decided" }>
  // Finding the cause, and proving the change.
  | Readonly<{ step: "reproduce" | "start" | "change" }>
  | Readonly<{ step: "conclude"; latest: string | undefined }>
  | Readonly<{ step: "make_pass"; failure: string }>
  | Readonly<{ step: "verify"; pass: string }>
  | Readonly<{ step: "rerun"; run: string }>
  | Readonly<{ step: "verify_again"; lost: string }>
  | Readonly<{ step: "supply"; verification: string; gap: Gap }>
  // Finishing.
  | Readonly<{ step: "advance" | "release" | "announce" }>
  | Readonly<{ step: "report"; outcome: Outcome }>
  | Readonly<{ step: "close"; confirmed: boolean }>;

export function stepOf(ticket: Ticket): Step {
  const { status, hold } = ticket;
  const wrong = ticket.drafts.find(({ needsCorrection }) => needsCorrection);
  if (ticket.erased !== null) return { step: "erased" };
  if (unknownSend(ticket)) return { step: "decide_send" };
  if (wrong) return { step: "correct", draft: wrong.id };
  if (status === "closed") return afterClose(ticket);
  if (hold?.status === "blocked") return { step: "unblock", from: hold.from };
  if (hold) return { step: "await_owner", owner: hold.owner };

  const verification = currentVerification(ticket);
  if (verification !== undefined) return finishing(ticket, verification);
  if (rank(stageOf(ticket) ?? "captured") >= rank("implementing")) return proving(ticket);
  // A check on a device needs no worktree, so it can prove a fix at any of these stages.
  const pass = latestPass(ticket);
  if (isCheck(pass) && failureBefore(ticket, pass) !== undefined && !isSpent(ticket, pass))
    return { step: "verify", pass: pass.id };
  return status === "ready_to_change" ? { step: "start" } : investigating(ticket);
}

function afterClose(ticket: Ticket): Step {
  const last = unanswered(ticket).at(-1);
  return last === undefined ? { step: "closed" } : { step: "came_back", message: numberOf(ticket, last.ts) };
}

function investigating(ticket: Ticket): Step {
  const latest = ticket.evidence.findLast(({ state }) => state === "valid")?.id;
  if (restsOnOwner(ticket, latest)) {
    if (nextMove(ticket).move === "decision") return { step: "tell_decision" };
    if (unanswered(ticket).length === 0) return { step: "close_decided" };
  }
  if (latest !== undefined || ticket.status === "investigating") return { step: "conclude", latest };
  return { step: ticket.worktrees.length > 0 ? "reproduce" : "begin" };
}

/** Whether this evidence is an owner's answer for the client. An approval is for us, and the work goes on after it. */
function restsOnOwner(ticket: Ticket, evidence: string | undefined): boolean {
  const answer = answersFromOwners(ticket).at(-1);
  if (answer === undefined || answer.retracted || isApprovalRequest(answer.question)) return false;
  return ticket.worktrees.length === 0 && answer.claim.links.some((link) => link.evidence === evidence);
}

function proving(ticket: Ticket): Step {
  const lost = ticket.verifications.at(-1);
  const pass = latestPass(ticket);
  const failure = lastFailures(ticket).findLast(isFailure);
  const hasChange = ticket.worktrees.some(({ tree, baseTree }) => tree !== baseTree);
  // `verify` itself runs a test again where files have changed since, and that is all that a later edit needs.
  if (failure !== undefined && !isOutdated(ticket, failure)) return { step: "make_pass", failure: failure.id };
  const outdated = failure ?? (isRun(pass) && isOutdated(ticket, pass) ? pass : undefined);
  if (hasChange && outdated !== undefined) return { step: "rerun", run: outdated.id };
  if (pass === undefined) return { step: "change" };
  if (lost !== undefined && isSpent(ticket, pass)) return { step: "verify_again", lost: lost.id };
  return hasChange || isCheck(pass) ? { step: "verify", pass: pass.id } : { step: "change" };
}

/** Whether this pass went down with the last verification, so that verifying on it again would be refused. */
function isSpent(ticket: Ticket, pass: Evidence): boolean {
  const lost = ticket.verifications.at(-1);
  if (!lost?.voided) return false;
  return ["rejected", "reopened"].includes(lost.voided.reason)
    ? ordinal(pass.id) <= lost.voided.evidenceCount
    : pass.id === lost.after && findingGaps(ticket, lost).length > 0;
}

function finishing(ticket: Ticket, { id, outcome, release, clientWord }: Verification): Step {
  const [gap] = gapsTo(ticket, "draft_ready");
  if (gap !== undefined) return { step: "supply", verification: id, gap };
  if (ticket.status !== "draft_ready") return { step: "advance" };
  // After a merge the version comes first, so that the client gets one reply and not two.
  if (reviewStateOf(ticket) === "merged") return { step: "release" };
  const { move } = nextMove(ticket);
  if (move === "report") return { step: "report", outcome };
  if (move === "release") return { step: "announce" };
  return outcome === "fixed" && release === null
    ? { step: "release" }
    : { step: "close", confirmed: clientWord !== null };
}

/** The check that somebody planned, until a test or a reproduction has been run since, or the work is over. */
export function pendingCheck(ticket: Ticket): string | undefined {
  const { nextStep, nextStepAfter, evidence, closure } = ticket;
  const since = evidence.slice(nextStepAfter ?? evidence.length);
  const wasRun = since.some((each) => isRun(each) && each.kind !== "log" && each.state === "valid");
  return wasRun || closure !== null || currentVerification(ticket) !== undefined ? undefined : (nextStep ?? undefined);
}
