// In Slack, a ticket is shown only to those who can read its channel. The command line and MCP run on the machine that
// holds the database, so they see every ticket.

import { fail } from "../../errors.ts";
import { unknownId } from "../../ticket/thread/identity.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";
import type { Context } from "./context.ts";

export const seesEverything = ({ call: { actor } }: Context): boolean =>
  actor.door !== "slack" || actor.role === "system";

/** Up to `limit` of the items that the caller may see, in their order. */
export async function visibleAmong<Item extends Pick<TicketHead, "channel">>(
  context: Context,
  items: readonly Item[],
  limit = items.length,
): Promise<Item[]> {
  if (seesEverything(context)) return items.slice(0, limit);
  const channels = [...new Set(items.map(({ channel }) => channel))];
  const readable = await Promise.all(channels.map((channel) => context.door.canRead(channel)));
  const visible = new Set(channels.filter((_, at) => readable[at]));
  return items.filter(({ channel }) => visible.has(channel)).slice(0, limit);
}

/** Finds one more than is shown, to learn whether the list is whole, and looks further while hidden tickets fill it. */
export async function listing<Item extends Pick<TicketHead, "channel">>(
  context: Context,
  shown: number,
  find: (limit: number) => Item[] | Promise<Item[]>,
): Promise<Readonly<{ tickets: Item[]; more: boolean }>> {
  for (let limit = shown + 1; ; limit *= 10) {
    const found = await find(limit);
    const visible = await visibleAmong(context, found, shown + 1);
    if (visible.length > shown || found.length < limit)
      return { tickets: visible.slice(0, shown), more: visible.length > shown };
  }
}

/**
 * A ticket that the caller may not see gets the same answer as one that does not exist. Slack is asked in both cases, so
 * that neither the wait nor a failure of Slack tells them apart.
 */
export async function visibleTicket(context: Context, name: string): Promise<TicketHead> {
  const head = context.store.find(name);
  const [visible] = await visibleAmong(context, [head ?? { channel: unknownId }]);
  return (visible && head) ?? fail(context.door.whyUnchecked() ?? { code: "ticket_not_found", name });
}
