import { type Change, chain, type Stamp, signed, unchanged } from "./change.ts";
import { demand, gap, gapIf, refuse } from "./gaps.ts";
import { furthest, gapsTo } from "./gates.ts";
import { type Closure, type QuickClosure, quickClosures } from "./ledger.ts";
import { authorise } from "./permissions.ts";
import { standingVerification } from "./standing.ts";
import { enter, openGaps, workGaps } from "./status.ts";
import type { Ticket } from "./ticket.ts";
import { voidVerification } from "./verification.ts";

export const isQuick = (as: Closure["as"]): as is QuickClosure => quickClosures.some((each) => each === as);

/** A quick closure works from any status. An outcome needs its verification, so nothing closes as fixed without proof. */
export function close(ticket: Ticket, asked: Closure["as"] | undefined, reason: string | null, stamp: Stamp): Change {
  authorise(stamp.actor, "ticket.close");
  demand(ticket, openGaps(ticket));
  const outcome = standingVerification(ticket)?.outcome;
  const as = asked ?? outcome ?? refuse(ticket, [gap("closure")]);
  if (!isQuick(as)) {
    demand(ticket, [
      ...workGaps(ticket),
      ...gapsTo(ticket, "draft_ready"),
      ...gapIf(outcome !== undefined && outcome !== as, "verification"),
    ]);
  }
  return chain(
    { ...ticket, hold: null, waitingOn: null, closure: { as, reason, ...signed(stamp) } },
    (closed) => enter(closed, "closed"),
    (closed) => ({
      ticket: closed,
      events: [{ type: "ticket.closed", subject: ticket.id, result: as, detail: reason ?? undefined }],
    }),
  );
}

/** The problem came back or never left, so what was verified no longer counts. */
export function reopen(ticket: Ticket, reason: string | undefined): Change {
  if (ticket.status !== "closed") return unchanged(ticket);
  return chain(
    { ...ticket, closure: null },
    (open) => ({ ticket: open, events: [{ type: "ticket.reopened", subject: ticket.id, detail: reason }] }),
    (open) => voidVerification(open, "reopened"),
    (open) => enter(open, furthest(open, "investigating")),
  );
}
