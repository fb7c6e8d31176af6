import { fail } from "../../errors.ts";
import type { Transaction } from "../../store/store.ts";
import { relate, unrelate } from "../../ticket/details.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import type { Done } from "../core/update-ticket.ts";
import { visibleTicket } from "../core/visibility.ts";

/** Makes two tickets name each other as related, or takes that back. The caller may see both. */
export function relateIn({ find, load, save }: Transaction, ticket: Ticket, other: string, related: boolean): Ticket {
  const { id, erased } = find(other) ?? fail({ code: "ticket_not_found", name: other });
  if (ticket.id === id) fail({ code: "bad_usage", reason: "A ticket cannot be related to itself." });
  const change = (one: Ticket, to: string): Ticket =>
    save(one, (related ? relate : unrelate)(one, { type: "related_to", ticket: to }));
  // An erased ticket has no link left to take away.
  if (related || erased === null) change(load(id), ticket.id);
  return change(ticket, id);
}

export async function relateTickets(context: Context, name: string, other: string, related: boolean): Promise<Done> {
  const { id } = await visibleTicket(context, other);
  const ticket = await context.store.transact(context.call, (transaction) =>
    relateIn(transaction, transaction.load(name), id, related),
  );
  return { ticket, said: `${ticket.id} and ${id} are ${related ? "related" : "not related"}.` };
}
