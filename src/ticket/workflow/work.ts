import { answerAsOutcome } from "../answer/standing-answer.ts";
import { hasChangedCode, ordinal } from "../lookup.ts";
import { failureBefore, latestPass } from "../proof/before-and-after.ts";
import { currentVerification } from "../proof/current-verification.ts";
import { blocks, isCheck, isOutdated, isRun, lastFailures } from "../proof/runs.ts";
import { findingGaps } from "../proof/verification.ts";
import type { Evidence } from "../types/ledger.ts";
import type { Ticket } from "../types/ticket.ts";
import type { Gap } from "./gaps.ts";
import { gapsTo, rank } from "./gates.ts";
import { stageOf } from "./status.ts";

/** What the investigation needs next, until it has a verified outcome at `draft_ready`. */
export type Work =
  | Readonly<{ work: "begin" | "reproduce" | "start" | "change" | "advance" }>
  | Readonly<{ work: "conclude"; latest: string | undefined }>
  | Readonly<{ work: "make_pass"; failure: string }>
  | Readonly<{ work: "verify"; pass: string }>
  | Readonly<{ work: "rerun"; run: string }>
  | Readonly<{ work: "verify_again"; lost: string }>
  | Readonly<{ work: "supply"; verification: string; gap: Gap }>;

/** For a ticket that is neither closed nor on hold. Undefined once the work is done. */
export function workOn(ticket: Ticket): Work | undefined {
  const { status } = ticket;
  if (answerAsOutcome(ticket)) return undefined;
  const verification = currentVerification(ticket);
  if (verification !== undefined) {
    const [gap] = gapsTo(ticket, "draft_ready");
    if (gap !== undefined) return { work: "supply", verification: verification.id, gap };
    return status === "draft_ready" ? undefined : { work: "advance" };
  }
  if (rank(stageOf(ticket) ?? "captured") >= rank("implementing")) return proving(ticket);

  // A check on a device needs no worktree, so it can prove a fix at any of these stages.
  const pass = latestPass(ticket);
  if (isCheck(pass) && failureBefore(ticket, pass) !== undefined && !isSpent(ticket, pass))
    return { work: "verify", pass: pass.id };
  if (status === "ready_to_change") return { work: "start" };
  const latest = ticket.evidence.findLast(({ state, kind }) => state === "valid" && kind !== "source")?.id;
  if (latest !== undefined || status === "investigating") return { work: "conclude", latest };
  return { work: ticket.worktrees.length > 0 ? "reproduce" : "begin" };
}

function proving(ticket: Ticket): Work {
  const lost = ticket.verifications.at(-1);
  const pass = latestPass(ticket);
  const failure = lastFailures(ticket).findLast((run) => blocks(ticket, run));
  const hasChange = hasChangedCode(ticket);
  // `verify` itself runs a test again where files have changed since, and that is all that a later edit needs.
  if (failure !== undefined && !isOutdated(ticket, failure)) return { work: "make_pass", failure: failure.id };
  const outdated = failure ?? (isRun(pass) && isOutdated(ticket, pass) ? pass : undefined);
  if (hasChange && outdated !== undefined) return { work: "rerun", run: outdated.id };
  if (pass === undefined) return { work: "change" };
  if (lost !== undefined && isSpent(ticket, pass)) return { work: "verify_again", lost: lost.id };
  return hasChange || isCheck(pass) ? { work: "verify", pass: pass.id } : { work: "change" };
}

/** Whether this pass went down with the last verification, so that verifying on it again would be refused. */
function isSpent(ticket: Ticket, pass: Evidence): boolean {
  const lost = ticket.verifications.at(-1);
  if (!lost?.voided) return false;
  return ["rejected", "reopened"].includes(lost.voided.reason)
    ? ordinal(pass.id) <= lost.voided.evidenceCount
    : pass.id === lost.after && findingGaps(ticket, lost).length > 0;
}

/** The check that somebody planned, until a test or a reproduction has been run since, or the work is over. */
export function pendingCheck(ticket: Ticket): string | undefined {
  const { nextStep, nextStepAfter, evidence, closure } = ticket;
  const since = evidence.slice(nextStepAfter ?? evidence.length);
  const wasRun = since.some((each) => isRun(each) && each.kind !== "log" && each.state === "valid");
  return wasRun || closure !== null || currentVerification(ticket) !== undefined ? undefined : (nextStep ?? undefined);
}
