// An owner need not be an operator, and sees only the title and the question that was put to them.

import { fail } from "../../errors.ts";
import { answerAsOwner, ownersQuestions, questionMark } from "../../operations/ledger/owner-answer.ts";
import { inboxMessage, publishHome } from "../handlers/inbox.ts";
import type { Submitted } from "../payloads.ts";
import { dialogOf, type Request, show } from "../request.ts";
import { literals, notice, section, words } from "../views/blocks.ts";
import { faultsIn } from "./fields.ts";
import { addressIn, drawForm, drawOpenedForm, handBack, type Layout, valuesIn } from "./form-view.ts";

export const answerForm = "answer";

async function questionOn({ context, ui }: Request, name: string): Promise<{ layout: Layout; mark: string }> {
  const ticket = (await ownersQuestions(context)).find(({ id }) => id === name);
  if (ticket?.hold?.status !== "needs_owner_decision") return fail({ code: "question_changed" });
  const { title, decision, hint } = ui.form.answer;
  return {
    mark: questionMark(ticket.hold.question),
    layout: {
      title,
      intro: [section(`*${ticket.id}* ${words(ticket.title, 200)}`), ...literals(ticket.hold.question)],
      fields: [{ name: "decision", label: decision, hint, long: true, max: 3000 }],
    },
  };
}

export async function openAnswer(request: Request, ticket: string): Promise<void> {
  const { layout, mark } = await questionOn(request, ticket);
  await drawOpenedForm(request, { form: answerForm, ticket, about: mark }, layout);
}

export async function takeAnswer(request: Request, submitted: Submitted): Promise<void> {
  const { context, ui, dialogs, reply } = request;
  const [address, values] = [addressIn(submitted), valuesIn(submitted)];
  try {
    const { layout, mark } = await questionOn(request, address.ticket);
    const faults = faultsIn(ui, layout.fields, values);
    if (faults.length > 0) {
      const refusal = { reasons: [ui.fault.heading, ...faults], typed: values };
      return await drawForm(request, { ...address, about: mark }, layout, refusal);
    }
    await answerAsOwner(context, { ticket: address.ticket, asked: address.about, decision: values.decision ?? "" });
  } catch (error) {
    return handBack(request, error, values);
  }
  dialogOf(request, submitted).finish();
  await show(request, notice(ui.form.answer.thanks));
  await dialogs.originOf(reply)?.message?.redraw(await inboxMessage(request));
  await publishHome(request);
}
