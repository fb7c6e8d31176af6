import { perform } from "../../../operations/core/operation.ts";
import { queueWork } from "../../../operations/queue/hand-over.ts";
import { asksOperator, questionAsked } from "../../../ticket/queue/job.ts";
import { openGaps } from "../../../ticket/workflow/status.ts";
import { footnote, literals, words } from "../../views/blocks.ts";
import type { Form } from "../form.ts";

/** Hands the ticket to the agent with an instruction. If the agent has asked the operator something, that is the answer. */
export const handOver: Form = {
  title: (ui) => ui.queue.handOver,
  gaps: openGaps,
  replaces: ({ ticket }) => questionAsked(ticket),
  intro: ({ ui, ticket }) =>
    questionAsked(ticket) && ticket.hold?.status === "blocked"
      ? [footnote(ui.queue.asks), ...literals(ticket.hold.missing)]
      : ticket.instructions.slice(-3).map((each) => footnote(`${ui.queue.stands} ${words(each, 400)}`)),
  fields({ ui, ticket }) {
    const isAnswer = questionAsked(ticket) !== "";
    const label = isAnswer ? ui.queue.answer : ui.queue.instruction;
    const optional = !asksOperator(ticket) && (ticket.status !== "draft_ready" || ticket.instructions.length > 0);
    return [{ name: "instruction", label, optional, long: true, max: 3000 }];
  },
  async submit({ context, ui, ticket, values }) {
    const input = { ticket: ticket.id, instruction: values.instruction, question: questionAsked(ticket) };
    const queued = await perform(queueWork, context, input);
    return { ticket: queued.ticket, note: ui.queue.handedOver };
  },
};
