import { loggable } from "../../log.ts";
import { refresh } from "../../operations/capture/capture-live.ts";
import { decideUnknownSend } from "../../operations/reply/unknown-sends.ts";
import { sendById } from "../../ticket/reply/sends.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { type Request, type Services, show, system } from "../request.ts";
import { sendOutcome } from "../views/reply/send-outcome.ts";

/** Looks in the thread for the id of a send in doubt. Reading the thread is what settles it. */
export async function reconcile(
  { context, slack, connection }: Services & Pick<Request, "context">,
  name: string,
): Promise<Ticket> {
  try {
    return (await refresh(context, slack, name)).ticket;
  } catch (error) {
    connection.log.warn({ case_id: name, ...loggable(error) }, "could not look for a send of unknown outcome");
    return context.store.load(name);
  }
}

export async function reconcileAll(services: Services, tickets: readonly string[]): Promise<void> {
  for (const name of tickets) await reconcile({ ...services, context: services.app.context(system, "start") }, name);
}

/** The buttons under a send of unknown outcome. `posted` is the person's verdict; undefined only looks again. */
export async function judgeSend(
  request: Request,
  name: string,
  id: string,
  posted: boolean | undefined,
): Promise<void> {
  const ticket = await decideUnknownSend(request.context, { ticket: name, id, posted }, () => reconcile(request, name));
  await show(request, sendOutcome(request.ui, ticket, sendById(ticket, id)));
}
