import { type Change, chain, type NewEvent, type Stamp } from "../change.ts";
import { relate } from "../details.ts";
import { readThread } from "../reading/follow.ts";
import type { Claim, Ticket } from "../types/ticket.ts";
import { demand, gapIf } from "../workflow/gaps.ts";
import { emptyLedger } from "./capture.ts";
import { threadKey } from "./identity.ts";

export type Part = Readonly<{ id: string; title: string; claims: readonly Claim[] }>;

/** Moves claims about a second problem to a new ticket on the same thread. The originals point to the new ticket. */
export function split(ticket: Ticket, { id, title, claims }: Part, { time }: Stamp): { rest: Change; part: Change } {
  // Only open claims can move, because the evidence for a confirmed or refuted one stays on this ticket.
  demand(ticket, [
    ...claims.flatMap((claim) => gapIf(claim.state !== "open", "standing_claim", claim.id)),
    ...gapIf(claims.length === 0, "moving_claim"),
    ...gapIf(
      claims.length > 0 && ticket.claims.every((claim) => claims.includes(claim) || claim.state === "superseded"),
      "remaining_claim",
    ),
  ]);
  const left = ticket.claims.map(
    (claim): Claim => (claims.includes(claim) ? { ...claim, state: "superseded", supersededBy: id } : claim),
  );
  const moved = claims.map((claim, at): Claim => ({ ...claim, id: `C${at + 1}`, links: [], replaces: null }));
  const logged =
    (type: NewEvent["type"], all: readonly Claim[], result: string) =>
    (next: Ticket): Change => ({
      ticket: next,
      events: all.map((claim) => ({ type, subject: claim.id, result })),
    });

  const part: Ticket = {
    ...ticket,
    ...emptyLedger,
    id,
    key: `${threadKey(ticket)}#${id}`,
    title,
    titleBy: "person",
    claims: moved,
    // The replies that went out before the split answered this thread too.
    handledVersion: ticket.handledVersion,
    createdAt: time,
  };
  return {
    rest: chain(
      { ...ticket, claims: left },
      (next) => relate(next, { type: "split_into", ticket: id }),
      logged("claim.superseded", claims, id),
    ),
    part: chain(
      part,
      (next) => relate(next, { type: "split_from", ticket: ticket.id }),
      logged("claim.added", moved, ticket.id),
      readThread,
    ),
  };
}
