import { fail } from "../../errors.ts";
import { relate, unrelate } from "../../ticket/details.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import type { Done } from "../core/update-ticket.ts";
import { visibleTicket } from "../core/visibility.ts";

/** Makes two tickets name each other as related, or takes that back. */
export async function relateTickets(context: Context, name: string, other: string, related: boolean): Promise<Done> {
  const { id, erased } = await visibleTicket(context, other);
  const ticket = await context.store.transact(context.call, ({ load, save }) => {
    const change = (one: Ticket, to: string): Ticket =>
      save(one, (related ? relate : unrelate)(one, { type: "related_to", ticket: to }));
    const before = load(name);
    if (before.id === id) fail({ code: "bad_usage", reason: "A ticket cannot be related to itself." });
    // An erased ticket has no link left to take away.
    if (related || erased === null) change(load(id), before.id);
    return change(before, id);
  });
  return { ticket, said: `${ticket.id} and ${id} are ${related ? "related" : "not related"}.` };
}
