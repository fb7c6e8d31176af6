import { problemIn } from "../../errors.ts";
import { perform } from "../../operations/core/operation.ts";
import { queueWork, stop } from "../../operations/queue/hand-over.ts";
import { openForm } from "../forms/open-and-save.ts";
import { openDialog, type Request } from "../request.ts";
import { showChanged } from "./tickets.ts";

/** Queues the ticket at once if it can. If an instruction is needed first, the form asks for it. */
export async function handToAgent(request: Request, name: string, instruction?: string): Promise<void> {
  const { context, ui } = request;
  const queued = await perform(queueWork, context, { ticket: name, instruction }).catch((error: unknown) => {
    if (problemIn(error)?.code !== "instruction_needed") throw error;
  });
  if (queued) return showChanged(request, queued.ticket, ui.queue.handedOver);
  if (await openDialog(request))
    await openForm(request, { form: "handOver", ticket: name, about: "" }, { instruction });
}

export const stopAgent = async (request: Request, ticket: string): Promise<void> =>
  showChanged(request, (await perform(stop, request.context, { ticket })).ticket);
