// The steps by which anything leaves Threadcase at most once, whether a reply to Slack or a pull request to GitHub:
// a preview is recorded, its confirmation becomes the permit for one attempt, and an unclear outcome is reconciled.

import { fail } from "../../errors.ts";
import { type Change, chain, type Stamp, unchanged } from "../change.ts";
import type { Permit } from "../types/permits.ts";
import type { Ticket } from "../types/ticket.ts";
import { actorName } from "./permissions.ts";

const lifetimeMs = 15 * 60_000;

export const judgedNotPosted = "judged_not_posted";

export const newPermit = (id: string, { actor, time }: Stamp): Permit => ({
  id,
  state: "pending",
  actor: actorName(actor),
  expiresAt: new Date(Date.parse(time) + lifetimeMs).toISOString(),
  reason: null,
});

export const hasExpired = ({ expiresAt }: Permit, { time }: Stamp): boolean => time >= expiresAt;

/** The fields that change when a permit moves to another state. */
export type Move<Kind extends Permit> = Partial<Kind> & Pick<Permit, "state">;

/** Where a ticket keeps one kind of permit, and how a change of state is written and logged. */
type Keeping<Kind extends Permit> = Readonly<{
  permitsOf(ticket: Ticket): readonly Kind[];
  move(ticket: Ticket, permit: Kind, fields: Move<Kind> | Pick<Permit, "state" | "reason">): Change;
}>;

/** The rules that every kind of permit shares. */
export function permitRules<Kind extends Permit>({ permitsOf, move }: Keeping<Kind>) {
  const inState = (ticket: Ticket, state: Permit["state"]): Kind | undefined =>
    permitsOf(ticket).find((permit) => permit.state === state);

  /** The permits that were confirmed, whatever their outcome. */
  const attempts = (ticket: Ticket): Kind[] =>
    permitsOf(ticket).filter(({ state }) => state !== "pending" && state !== "cancelled");

  /** What a person judged lost can still appear. It is looked for too, so that it does not go out twice. */
  const inDoubt = (ticket: Ticket): Kind[] =>
    permitsOf(ticket).filter(({ state, reason }) => state === "unknown" || reason === judgedNotPosted);

  return {
    inState,
    attempts,
    inDoubt,

    byId: (ticket: Ticket, id: string): Kind =>
      permitsOf(ticket).find((permit) => permit.id === id) ?? fail({ code: "confirmation_invalid" }),

    /** Only the person who saw a preview can confirm or cancel it. */
    own: (ticket: Ticket, id: string, { actor }: Stamp): Kind | undefined =>
      permitsOf(ticket).find((permit) => permit.id === id && permit.actor === actorName(actor)),

    recordOutcome(ticket: Ticket, id: string, outcome: Move<Kind>): Change {
      const permit = permitsOf(ticket).find((each) => each.id === id);
      const isOpen = permit?.state === "sending" || permit?.state === "unknown";
      return isOpen ? move(ticket, permit, outcome) : unchanged(ticket);
    },

    /** An attempt that was under way when its process stopped may or may not have arrived. */
    interrupt(ticket: Ticket): Change {
      const permit = inState(ticket, "sending");
      return permit ? move(ticket, permit, { state: "unknown", reason: "interrupted" }) : unchanged(ticket);
    },

    /** Settles each attempt in doubt that `find` can find. Not finding one proves nothing, so it changes nothing. */
    reconcile: (ticket: Ticket, find: (permit: Kind, current: Ticket) => Move<Kind> | undefined): Change =>
      chain(
        ticket,
        ...inDoubt(ticket).map((permit) => (current: Ticket) => {
          const found = find(permit, current);
          return found === undefined ? unchanged(current) : move(current, permit, found);
        }),
      ),

    /** Records a person's verdict on an attempt of unknown outcome. It repeats nothing: that takes a new preview. */
    decide(ticket: Ticket, id: string, arrived: boolean): Change {
      const permit = inState(ticket, "unknown");
      // If it was settled meanwhile, for example because it was found, ignore the verdict.
      if (permit?.id !== id) return unchanged(ticket);
      return move(
        ticket,
        permit,
        arrived ? { state: "sent", reason: "judged_posted" } : { state: "failed", reason: judgedNotPosted },
      );
    },
  };
}
