import { decideSend, interruptSends } from "../../ticket/reply/sends.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { authorised } from "../core/operation.ts";

/** At start-up, before any request: what was being sent when the process last stopped is now unknown. */
export async function markInterruptedSends({ store, call }: Context): Promise<string[]> {
  const tickets = store.ticketsWithSendsInDoubt();
  for (const name of tickets) await store.change(name, call, interruptSends);
  return tickets;
}

type Verdict = Readonly<{ ticket: string; id: string; posted: boolean | undefined }>;

/** Has the thread searched for the post once more, then records the person's verdict if they gave one. */
export const decideUnknownSend = (
  context: Context,
  { ticket: name, id, posted }: Verdict,
  lookAgain: () => Promise<Ticket>,
): Promise<Ticket> =>
  authorised(context, "slack.post", name, async () => {
    const looked = await lookAgain();
    if (posted === undefined) return looked;
    return context.store.change(name, context.call, (ticket) => decideSend(ticket, id, posted));
  });
