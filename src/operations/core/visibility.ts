// In Slack, a ticket is shown only to those who can read its channel. An agent on a shift sees its own channel, public
// ones, and those of `agent.reads`. Anyone else at the command line or over MCP could open the database, and sees all.

import { fail } from "../../errors.ts";
import { isSlackChannel, threadKey, unknownId } from "../../ticket/thread/identity.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";
import type { Context } from "./context.ts";

export const seesEverything = ({ call: { actor } }: Context): boolean =>
  actor.ticket === undefined && (actor.door !== "slack" || actor.role === "system");

type Placed = Pick<TicketHead, "channel"> & Partial<Pick<TicketHead, "id">>;

/** An import that names no channel is nobody's neighbour. `agent.reads` can list all of those as `unknown`. */
function shiftSees({ store, settings }: Context, own: TicketHead, { id, channel }: Placed): boolean {
  const reads = (name: string | null | undefined): boolean =>
    settings.policy.agentReads.includes(name?.toLowerCase() ?? "");
  if (channel === own.channel && channel !== unknownId) return true;
  if (!isSlackChannel(channel))
    return reads(unknownId) || (id !== undefined && threadKey(store.head(id)) === threadKey(own));
  const { isPublic, name } = store.channel(channel);
  return isPublic || reads(channel) || reads(name);
}

/** Up to `limit` of the items that the caller may see, in their order. */
export async function visibleAmong<Item extends Placed>(
  context: Context,
  items: readonly Item[],
  limit = items.length,
): Promise<Item[]> {
  if (seesEverything(context)) return items.slice(0, limit);
  const { ticket } = context.call.actor;
  if (ticket !== undefined) {
    const own = context.store.head(ticket);
    return items.filter((item) => shiftSees(context, own, item)).slice(0, limit);
  }
  const channels = [...new Set(items.map(({ channel }) => channel))];
  const readable = await Promise.all(channels.map((channel) => context.door.canRead(channel)));
  const visible = new Set(channels.filter((_, at) => readable[at]));
  return items.filter(({ channel }) => visible.has(channel)).slice(0, limit);
}

/** Finds one more than is shown, to learn whether the list is whole, and looks further while hidden tickets fill it. */
export async function listing<Item extends Placed>(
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
