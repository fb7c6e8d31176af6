import { clockOf } from "../../../operations/core/context.ts";
import { performOn } from "../../../operations/core/operation.ts";
import { set } from "../../../operations/ledger/organise.ts";
import { move as moveOperation } from "../../../operations/work/status.ts";
import { openGaps } from "../../../ticket/workflow/status.ts";
import { warning } from "../../views/blocks.ts";
import { needBlocks } from "../../views/reply/draft.ts";
import type { Field } from "../fields.ts";
import type { Form, Opened } from "../form.ts";

export const wait: Form = {
  title: (ui) => ui.form.wait.title,
  gaps: openGaps,
  intro: ({ context, ui, ticket }) => needBlocks(ui, ticket, clockOf(context)),
  fields({ context, ui, ticket: { hold, waitingOn } }) {
    const { who, hint, parties } = ui.form.wait;
    const usual = hold?.status === "needs_owner_decision" ? "owner" : undefined;
    const initial = waitingOn === null || waitingOn === "us" ? usual : waitingOn;
    return [
      { name: "waitingOn", label: who, hint: hint(context.settings.policy.followUpDays), options: parties, initial },
    ];
  },
  submit: ({ context, ticket, values }) => performOn(set, context, { ...values, ticket: ticket.id }),
};

/** Only a ticket with a proof asks first. */
export const reopen: Form = {
  title: (ui) => ui.card.reopen,
  submitLabel: (ui) => ui.card.reopen,
  intro: ({ ui }) => [warning(ui.form.reopen.losesProof)],
  fields: ({ ui }) => [{ name: "reason", label: ui.form.reopen.reason, optional: true }],
  submit: ({ context, ticket, values }) => performOn(reopenOperation, context, { ...values, ticket: ticket.id }),
};

/** The policy's owners by name. Where it lists none, anyone in the workspace may be asked. */
async function ownerField({ context, slack, ui }: Opened): Promise<Field> {
  const { owners } = context.settings.policy;
  const field = { name: "owner", label: ui.form.askOwner.owner, hint: ui.form.askOwner.hint };
  if (owners.length === 0) return { ...field, person: true };
  const names = await slack.users.names(owners);
  const options = Object.fromEntries(owners.map((id) => [id, names.get(id) ?? id]));
  return { ...field, options, initial: owners.length === 1 ? owners[0] : undefined };
}

export const askOwner: Form = {
  title: (ui) => ui.form.askOwner.title,
  gaps: openGaps,
  async fields(opened) {
    const { hold } = opened.ticket;
    const initial = hold?.status === "needs_owner_decision" ? hold.question : undefined;
    return [await ownerField(opened), { name: "reason", label: opened.ui.form.askOwner.question, long: true, initial }];
  },
  submit: ({ context, ticket, values }) =>
    performOn(moveOperation, context, { ...values, ticket: ticket.id, status: "needs_owner_decision" }),
};

import { reopen as reopenOperation } from "../../../operations/reply/finish.ts";
