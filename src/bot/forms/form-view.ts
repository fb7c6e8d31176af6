import * as z from "zod";
import { oneLine, printable } from "../../ticket/text.ts";
import { subjectIn } from "../memory/dialogs.ts";
import type { Submitted } from "../payloads.ts";
import { explain, type Request, show } from "../request.ts";
import { type Block, footnote, literals, modal, notice, plain, warning } from "../views/blocks.ts";
import type { Marks } from "./conflicts.ts";
import { canHold, type Field, inputBlock, type Values } from "./fields.ts";

export const formId = "ticket_form";

const addressSchema = z.object({
  form: z.string(),
  ticket: z.string(),
  about: z.string(),
  inChannel: z.string().optional(),
  marks: z.record(z.string(), z.string()).optional(),
});

/** Which form is open, on which ticket, and on what. */
export type Address = z.infer<typeof addressSchema>;

/** The same each time that this form is opened on this thing, so that what was left unsaved in it is found again. */
const subjectOf = ({ form, ticket, about }: Address): string => [form, ticket, ...about.split(" ")].join("/");

/** The metadata of a form is the bot's own, signed by Slack along with the rest of the request. */
export const addressIn = ({ metadata }: Submitted): Address =>
  addressSchema.parse(JSON.parse(metadata.slice(subjectIn(metadata).length)));

/** A field that holds only spaces counts as blank, and is left out. */
export const valuesIn = ({ values }: Submitted): Values =>
  Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) => (oneLine(value) === "" ? [] : [[name, printable(value).trim()]])),
  );

const shortForm = 3;

export type Layout = Readonly<{
  title: string;
  intro: readonly Block[];
  fields: readonly Field[];
  marks?: Marks;
  submitLabel?: string | undefined;
}>;
export type Refusal = Readonly<{ reasons: readonly string[]; typed: Values }>;

/** What was typed that no field can hold, because the ticket or Threadcase changed while the form was open. */
export const leftOver = (fields: readonly Field[], typed: Values): string[] =>
  Object.entries(typed).flatMap(([name, value = ""]) =>
    fields.some((field) => field.name === name && canHold(field, value)) ? [] : value,
  );

/** After a refusal, the reasons stand above the form, and everything that was typed is still there. */
export async function drawForm(request: Request, address: Address, layout: Layout, refusal?: Refusal): Promise<void> {
  const { ui, reply, inChannel } = request;
  const { title, intro, fields, marks, submitLabel = ui.save } = layout;
  const spare = leftOver(fields, refusal?.typed ?? {});
  const reasons = refusal ? [warning(refusal.reasons.join("\n"))] : [];
  const blocks = [
    ...reasons,
    ...(spare.length > 0 ? [footnote(ui.fault.leftOver), ...spare.flatMap(literals)] : []),
    ...intro,
    ...fields.map((field) => inputBlock(ui, field, refusal?.typed)),
    // Whoever saves a long form has scrolled its top out of sight.
    ...(fields.length > shortForm ? reasons : []),
  ];
  const isShown = await reply.update({
    ...modal(ui, title, blocks),
    callback_id: formId,
    private_metadata: `${subjectOf(address)} ${JSON.stringify({ ...address, inChannel, marks })}`,
    notify_on_close: fields.some(({ keptOnClose }) => keptOnClose),
    submit: plain(submitLabel),
    close: plain(ui.cancel),
  });
  if (!isShown && refusal === undefined) await reply.tell(notice(ui.noDialog));
}

/** Draws a form as it opens, with what this person left unsaved in it. `given` comes from a command, and wins. */
export function drawOpenedForm(request: Request, address: Address, layout: Layout, given: Values = {}): Promise<void> {
  const { context, ui, dialogs, reply } = request;
  const left = dialogs.open(context.call.actor.id, reply, subjectOf(address)).typed;
  const fields = layout.fields.map((field) => ({
    ...field,
    initial: given[field.name] ?? (left[field.name] || field.initial),
  }));
  const isRestored = layout.fields.some(({ name, initial }) => !given[name] && left[name] && left[name] !== initial);
  const intro = [...(isRestored ? [footnote(ui.form.restored)] : []), ...layout.intro];
  return drawForm(request, address, { ...layout, fields, intro });
}

/** Where the form cannot be shown again, what was typed into it is, so that it can be copied. */
export async function handBack(request: Request, error: unknown, typed: Values): Promise<void> {
  const { text, blocks } = notice(explain(request, error));
  await show(request, { text, blocks: [...blocks, ...leftOver([], typed).flatMap(literals)] });
}
