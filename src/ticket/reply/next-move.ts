// What the next reply can say. All of it is on record: nothing here reads what the client wrote.

import { isApprovalRequest, newAnswer, ownersLatest } from "../claims/owner-decisions.ts";
import { lineageOf, reportable } from "../proof/current-verification.ts";
import { lastReplyInThread, unanswered } from "../turn/unanswered.ts";
import { hasUnsentQuestion, waitsOnClient } from "../turn/waiting.ts";
import type { Verification } from "../types/ledger.ts";
import type { Status } from "../types/status.ts";
import type { Claim, Closure, Revision, Ticket } from "../types/ticket.ts";
import { latestRevision, needsCorrection } from "./drafts.ts";
import { clientsWord, wroteSinceClose } from "./standing.ts";

export type Progress = "open" | "looking" | "changing" | "testing" | "blocked" | "deciding" | "unreleased";

/** The next thing to say in this conversation. `render/reply/` puts it into words. */
export type Move =
  | Readonly<{ move: "report" | "release" | "thanks"; verification: Verification }>
  | Readonly<{ move: "correct" | "follow_up" }>
  | Readonly<{ move: "close"; as: Closure["as"] | null }>
  | Readonly<{ move: "decision"; claim: Claim }>
  | Readonly<{ move: "progress"; progress: Progress }>;

export function nextMove(ticket: Ticket): Move {
  const { closure } = ticket;
  if (needsCorrection(ticket)) {
    // A new outcome is itself the correction.
    const news = newsOfProof(ticket);
    return news?.move === "report" ? news : { move: "correct" };
  }
  const progress = { move: "progress", progress: progressOf(ticket) } as const;
  // Whatever a client writes after the close, the ending on record may no longer be the answer.
  if (closure !== null && unanswered(ticket).length > 0) return progress;
  const news = newsOfProof(ticket) ?? newsOfDecision(ticket);
  if (news !== undefined) return news;
  if (closure !== null) return { move: "close", as: wroteSinceClose(ticket) ? null : closure.as };
  const waitsOnThem = ticket.waitingOn === "client" || (ticket.waitingSince !== null && waitsOnClient(ticket));
  return waitsOnThem && hasWrittenTo(ticket) && unanswered(ticket).length === 0 && !hasUnsentQuestion(ticket)
    ? { move: "follow_up" }
    : progress;
}

const hasWrittenTo = (ticket: Ticket): boolean =>
  sentRevisions(ticket).length > 0 || lastReplyInThread(ticket) !== undefined;

/** Someone waits for us, or the ticket holds something that the client has not been told. */
export const isReplyDue = (ticket: Ticket): boolean =>
  unanswered(ticket).length > 0 ||
  hasUnsentQuestion(ticket) ||
  ["report", "release", "correct", "decision"].includes(nextMove(ticket).move);

export const sentRevisions = ({ drafts }: Ticket): Revision[] =>
  drafts.filter(({ state }) => state === "sent").map(latestRevision);

function newsOfProof(ticket: Ticket): Move | undefined {
  const verification = reportable(ticket);
  if (verification === undefined) return undefined;
  const { release, clientWord } = verification;
  const ids = lineageOf(ticket, verification);
  const told = sentRevisions(ticket).filter(({ backing }) => backing.some((id) => ids.includes(id)));
  if (told.length === 0) return { move: "report", verification };
  if (clientWord === null) {
    const isNews = release !== null && !told.some(({ text }) => text.includes(release.version));
    return isNews ? { move: "release", verification } : undefined;
  }
  return clientsWord(ticket) !== undefined && !told.some(({ backing }) => backing.includes(clientWord))
    ? { move: "thanks", verification }
    : undefined;
}

/** An approval, as of a deploy, is for us and not for the client. */
function newsOfDecision(ticket: Ticket): Move | undefined {
  const answer = ticket.closure === null && reportable(ticket) === undefined ? newAnswer(ticket) : undefined;
  return answer && !isApprovalRequest(answer.question) ? { move: "decision", claim: answer.claim } : undefined;
}

const progressAt: Partial<Record<Status, Progress>> = {
  investigating: "looking",
  ready_to_change: "looking",
  implementing: "changing",
  verifying: "testing",
  blocked: "blocked",
  needs_owner_decision: "deciding",
};

export function progressOf(ticket: Ticket): Progress {
  const verification = ticket.closure === null ? reportable(ticket) : undefined;
  // Only that no release is on record is known. A client who writes may have the new version already.
  const isUnreleased = verification?.outcome === "fixed" && verification.release === null;
  if (isUnreleased && unanswered(ticket).length === 0) return "unreleased";
  // What the hold waits for may have come with that message.
  const { hold } = ticket;
  const mayBeOver = hold?.status === "needs_owner_decision" ? ownersLatest(ticket) : hold?.clientWrote;
  return (mayBeOver ? undefined : progressAt[ticket.status]) ?? "open";
}
