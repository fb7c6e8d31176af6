// A duplicate and its original name each other. Both links are written together, and taken away together.

import { fail } from "../../errors.ts";
import type { Transaction } from "../../store/store.ts";
import type { StampedRule } from "../../ticket/change.ts";
import { relate, unrelate } from "../../ticket/details.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { syncWorktrees } from "../core/update-ticket.ts";

export function linkToOriginal({ load, save }: Transaction, duplicate: Ticket, name: string): Ticket {
  const original = load(name);
  if (original.id === duplicate.id || original.closure?.as === "duplicate") {
    fail({
      code: "bad_usage",
      reason: `${original.id} cannot be the original. Name the ticket on which the work is done.`,
      mistake: "original",
    });
  }
  save(original, relate(original, { type: "duplicated_by", ticket: duplicate.id }));
  return save(duplicate, relate(duplicate, { type: "duplicate_of", ticket: original.id }));
}

/** A ticket that is open again is no longer a duplicate. */
export function unlinkIfOpen({ find, load, save }: Transaction, ticket: Ticket): Ticket {
  const links = ticket.closure === null ? ticket.related.filter(({ type }) => type === "duplicate_of") : [];
  return links.reduce((open, link) => {
    if (find(link.ticket)?.erased === null) {
      const original = load(link.ticket);
      save(original, unrelate(original, { type: "duplicated_by", ticket: open.id }));
    }
    return save(open, unrelate(open, link));
  }, ticket);
}

/** Like `syncAndUpdate`, for a rule that may open a closed ticket again. */
export async function syncAndReopen(context: Context, name: string, step: StampedRule): Promise<Ticket> {
  await syncWorktrees(context, name);
  return context.store.transact(context.call, (transaction) => {
    const before = transaction.load(name);
    return unlinkIfOpen(transaction, transaction.save(before, step(before, transaction.stamp)));
  });
}
