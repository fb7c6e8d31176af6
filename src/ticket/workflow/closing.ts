import { authorise } from "../access/permissions.ts";
import { type Change, chain, type Stamp, signed, unchanged } from "../change.ts";
import { messageOf } from "../lookup.ts";
import { currentVerification, reportable } from "../proof/current-verification.ts";
import { latestClientsReply, voidVerification } from "../proof/verification.ts";
import { type QuickClosure, quickClosures, type Solution } from "../types/ledger.ts";
import type { Closure, Ticket } from "../types/ticket.ts";
import { demand, gap, gapIf, refuse } from "./gaps.ts";
import { furthest, gapsTo } from "./gates.ts";
import { enter, openGaps, workGaps } from "./status.ts";

export const isQuick = (as: Closure["as"]): as is QuickClosure => quickClosures.some((each) => each === as);

/** How a ticket ended. `as` defaults to the verified outcome, and `message` to the client's latest. */
export type Ending = Partial<Pick<Closure, "as" | "reason" | keyof Solution>>;

/** A quick closure works from any status. Any other needs a matching verification, so "fixed" always has proof. */
export function close(ticket: Ticket, ending: Ending, stamp: Stamp): Change {
  authorise(stamp.actor, "ticket.close");
  demand(ticket, openGaps(ticket));
  const outcome = currentVerification(ticket)?.outcome;
  const { as = outcome ?? refuse(ticket, [gap("closure")]), reason = null } = ending;
  if (!isQuick(as)) {
    const gaps = gapsTo(ticket, "draft_ready");
    // An answer opens that gate too, and proves nothing.
    const isOther = outcome !== as && !gaps.some(({ code }) => code === "verification");
    demand(ticket, [...workGaps(ticket), ...gaps, ...gapIf(isOther, "verification")]);
  }
  const solution = as === "solved_in_thread" ? solutionOf(ticket, ending) : undefined;
  return closed(ticket, { as, reason, ...solution, ...signed(stamp) });
}

/** Closes it for a person who has been authorised, on an ending that has been checked. */
export function closed(ticket: Ticket, closure: Omit<Closure, "threadVersion" | "before">): Change {
  const { status, hold, waitingOn, waitingSince, threadVersion } = ticket;
  const detail = [closure.reason, closure.version, closure.cause].filter(Boolean).join("; ") || undefined;
  const draft = ticket.drafts.find(({ state }) => state === "open")?.id ?? null;
  const before = { status, hold, waitingOn, waitingSince, draft };
  return chain(
    { ...ticket, hold: null, waitingOn: null, waitingSince: null, closure: { ...closure, threadVersion, before } },
    (next) => enter(next, "closed"),
    (next) => ({ ticket: next, events: [{ type: "ticket.closed", subject: ticket.id, result: closure.as, detail }] }),
  );
}

/** How a ticket closes when a person only says "close": on its proof if it has one. */
export const plainEnding = (ticket: Ticket): Closure["as"] => reportable(ticket)?.outcome ?? "answered";

function solutionOf(ticket: Ticket, { message, version = null, cause = null }: Ending): Solution {
  const latest = latestClientsReply(ticket);
  const name = message ?? latest?.ts ?? refuse(ticket, [gap("solving_message")]);
  const { ts, deleted } = messageOf(ticket, name);
  demand(ticket, gapIf(deleted, "solving_message", name));
  return { message: ts, version, cause };
}

/** Reopens a ticket and voids its verification, since the problem either came back or was never fixed. */
export function reopen(ticket: Ticket, reason: string | undefined): Change {
  if (ticket.status !== "closed") return unchanged(ticket);
  return chain(
    { ...ticket, closure: null },
    (open) => ({ ticket: open, events: [{ type: "ticket.reopened", subject: ticket.id, detail: reason }] }),
    (open) => voidVerification(open, "reopened"),
    (open) => enter(open, furthest(open, "investigating")),
  );
}
