import type { Context } from "../../../operations/core/context.ts";
import { performOn } from "../../../operations/core/operation.ts";
import { evidenceAdd } from "../../../operations/ledger/evidence.ts";
import { claimOptions, confirmable } from "../choices.ts";
import type { Form } from "../form.ts";

export const evidence: Form = {
  title: (ui) => ui.form.evidence.title,
  fields: ({ ui, ticket }) => [
    { name: "text", label: ui.form.seen },
    { name: "kind", label: ui.form.kind, options: ui.form.evidence.kinds, initial: "log" },
    { name: "log", label: ui.form.evidence.log, optional: true, long: true, max: 3000 },
    { name: "environment", label: ui.form.environment, optional: true },
    { name: "claim", label: ui.form.confirms, options: claimOptions(ui, confirmable(ticket)), optional: true },
  ],
  submit: ({ context, ticket, values: { log, claim, ...values } }) =>
    performOn(evidenceAdd, withInput(context, log), {
      ...values,
      ticket: ticket.id,
      file: log && "-",
      confirms: claim,
    }),
};

/** Text from Slack reaches an operation as its standard input would. */
export function withInput(context: Context, text = ""): Context {
  const input = async function* () {
    yield new TextEncoder().encode(text);
  };
  return { ...context, door: { ...context.door, input } };
}
