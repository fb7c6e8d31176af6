import { problemIn } from "../../errors.ts";
import { perform } from "../../operations/core/operation.ts";
import { queueWork, stop } from "../../operations/queue/hand-over.ts";
import { actorName } from "../../ticket/access/permissions.ts";
import { questionAsked } from "../../ticket/queue/job.ts";
import { openForm } from "../forms/open-and-save.ts";
import { openDialog, type Request } from "../request.ts";
import { loadTicket, showChanged } from "./tickets.ts";

/**
 * Queues the ticket at once if it can. The form opens if an instruction is needed, or if the words would answer a
 * question that this person has not been told of.
 */
export async function handToAgent(request: Request, name: string, instruction?: string): Promise<void> {
  const { context, ui } = request;
  const ticket = await loadTicket(request, name);
  const wasTold = ticket.job?.by === actorName(context.call.actor) && !ticket.job.untold;
  const question = wasTold ? questionAsked(ticket) : "";
  const queued = await perform(queueWork, context, { ticket: name, instruction, question }).catch((error: unknown) => {
    const { code } = problemIn(error) ?? {};
    if (code !== "instruction_needed" && code !== "agents_question_changed") throw error;
  });
  if (queued) return showChanged(request, queued.ticket, ui.queue.handedOver);
  if (await openDialog(request))
    await openForm(request, { form: "handOver", ticket: name, about: "" }, { instruction });
}

export const stopAgent = async (request: Request, ticket: string): Promise<void> =>
  showChanged(request, (await perform(stop, request.context, { ticket })).ticket);
