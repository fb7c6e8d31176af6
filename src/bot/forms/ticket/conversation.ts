import { clockOf } from "../../../operations/core/context.ts";
import { performOn } from "../../../operations/core/operation.ts";
import { draft, mostToSay } from "../../../operations/reply/draft.ts";
import { close } from "../../../operations/reply/finish.ts";
import { currentDraft, latestRevision, maxDraftLength } from "../../../ticket/reply/drafts.ts";
import { needBlocks } from "../../views/reply/draft.ts";
import { messageOptions, offeredReply } from "../choices.ts";
import type { Form } from "../form.ts";

/** The reply in a person's own words. It becomes the draft. */
export const reply: Form = {
  title: (ui) => ui.form.reply.title,
  intro: ({ context, ui, ticket }) => needBlocks(ui, ticket, clockOf(context)),
  fields({ ui, ticket }) {
    const current = currentDraft(ticket);
    const initial = current && latestRevision(current).text;
    return [{ name: "text", label: ui.form.reply.text, initial, long: true, max: maxDraftLength, keptOnClose: true }];
  },
  submit: ({ context, ticket, values: { text } }) => performOn(draft, context, { ticket: ticket.id, text }),
};

/** A few words from which the model writes the reply. If it fails, the form comes back with those words in it. */
export const say: Form = {
  title: (ui) => ui.model.say,
  readsThread: true,
  intro: ({ context, ui, ticket }) => needBlocks(ui, ticket, clockOf(context)),
  fields: ({ ui }) => [{ name: "say", label: ui.model.field, hint: ui.model.hint, long: true, max: mostToSay }],
  submit: ({ context, ticket, values }) => performOn(draft, context, { ...values, ticket: ticket.id }),
};

export const solved: Form = {
  title: (ui) => ui.form.solved.title,
  closes: true,
  about: offeredReply,
  fields: ({ ui: { form, gap }, ticket, about }) => [
    {
      name: "message",
      label: form.solved.message,
      options: messageOptions(ticket, ({ own }) => !own),
      initial: about || undefined,
      whenEmpty: gap({ code: "solving_message", about: "" }),
    },
    { name: "version", label: form.solved.version, optional: true, max: 100 },
    { name: "cause", label: form.solved.cause, optional: true },
  ],
  submit: ({ context, ticket, values }) =>
    performOn(close, context, { ...values, ticket: ticket.id, as: "solved_in_thread" }),
};
