import { perform } from "../../../operations/core/operation.ts";
import { queueWork } from "../../../operations/queue/hand-over.ts";
import { asksOperator } from "../../../ticket/queue/job.ts";
import { openGaps } from "../../../ticket/workflow/status.ts";
import { footnote, literals } from "../../views/blocks.ts";
import type { Form } from "../form.ts";

/** Hands the ticket to the agent with an instruction. If the agent has asked the operator something, that is the answer. */
export const handOver: Form = {
  title: (ui) => ui.queue.handOver,
  gaps: openGaps,
  intro: ({ ui, ticket }) =>
    asksOperator(ticket) && ticket.hold?.status === "blocked"
      ? [footnote(ui.queue.asks), ...literals(ticket.hold.missing)]
      : [],
  fields({ ui, ticket }) {
    const isAnswer = asksOperator(ticket);
    const label = isAnswer ? ui.queue.answer : ui.queue.instruction;
    const optional = !isAnswer && ticket.status !== "draft_ready";
    return [{ name: "instruction", label, optional, long: true, max: 3000 }];
  },
  async submit({ context, ui, ticket, values }) {
    const queued = await perform(queueWork, context, { ticket: ticket.id, instruction: values.instruction });
    return { ticket: queued.ticket, note: ui.queue.handedOver };
  },
};
