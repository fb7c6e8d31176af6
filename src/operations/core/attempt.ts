import type { Action } from "../../ticket/access/permissions.ts";
import type { Change } from "../../ticket/change.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "./context.ts";
import { traced } from "./traced.ts";

/** `save` is there when the outcome could not be written. `ticket` then shows what the write would have stored. */
export type Attempted = Readonly<{ ticket: Ticket; save?: () => Promise<Ticket> }>;

/** Makes the one attempt that `permitted` holds a permit for, and records its outcome. */
export const attemptOnce = <Outcome>(
  context: Context,
  action: Action,
  permitted: Ticket,
  attempt: () => Promise<Outcome>,
  record: (ticket: Ticket, outcome: Outcome) => Change,
): Promise<Attempted> =>
  traced(context, action, permitted.id, async () => {
    const outcome = await attempt();
    const save = (): Promise<Ticket> =>
      context.store.change(permitted.id, context.call, (ticket) => record(ticket, outcome));
    // It may be public by now, so a failed write must not look like a failed attempt.
    return save().then(
      (ticket) => ({ ticket }),
      () => ({ ticket: record(permitted, outcome).ticket, save }),
    );
  });
