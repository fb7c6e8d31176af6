// Opens a ticket's forms, and takes what is submitted in them.

import { fail, problemIn } from "../../errors.ts";
import { clockOf } from "../../operations/core/context.ts";
import { authorised } from "../../operations/core/operation.ts";
import { markSeen, newsFor } from "../handlers/seen.ts";
import { loadTicket, showChanged, showStatus, tryToReadAgain } from "../handlers/tickets.ts";
import type { Submitted } from "../payloads.ts";
import { asClosed, dialogOf, explain, type Request, show, stillNeeds } from "../request.ts";
import { actions, button, notice, warning } from "../views/blocks.ts";
import { fitsIn, latestMessages, roomInDialog } from "../views/news.ts";
import { formNamed } from "./catalogue.ts";
import { conflictIn, type Marks, marksOf } from "./conflicts.ts";
import { faultsIn, isEmptyMenu, type Values } from "./fields.ts";
import type { Form, Opened, Saved } from "./form.ts";
import {
  type Address,
  addressIn,
  drawForm,
  drawOpenedForm,
  handBack,
  type Layout,
  leftOver,
  valuesIn,
} from "./form-view.ts";
import { answerForm, takeAnswer } from "./owner-answer.ts";

async function openedOn(request: Request, form: Form, address: Address): Promise<Opened> {
  const { context, slack, ui } = request;
  const ticket = await loadTicket(request, address.ticket);
  if (ticket.erased !== null) fail({ code: "ticket_erased", ticket: ticket.id });
  return { context, slack, ui, ticket, about: address.about || (form.about?.(ticket) ?? "") };
}

/** `obstacle` says why the form cannot be filled in as the ticket stands. */
async function layoutOf(
  request: Request,
  form: Form,
  opened: Opened,
): Promise<Layout & { marks: Marks; obstacle: string | undefined }> {
  const { context, ui, ticket } = opened;
  const news = form.closes ? newsFor(request, ticket).messages : [];
  const fields = await form.fields(opened);
  const gaps = form.gaps?.(ticket, opened) ?? [];
  return {
    title: form.title(ui),
    submitLabel: form.submitLabel?.(ui),
    intro: [
      ...latestMessages({ ui, ticket, clock: clockOf(context) }, `*${ui.news.beforeClosing}*`, news, roomInDialog),
      ...(form.intro?.(opened) ?? []),
    ],
    marks: marksOf(fields, form.replaces?.(opened)),
    fields: fields.filter((field) => !isEmptyMenu(field)),
    obstacle:
      gaps.length > 0
        ? stillNeeds(ui, ticket.id, gaps)
        : fields.find((field) => isEmptyMenu(field) && field.whenEmpty)?.whenEmpty,
  };
}

/** A form that closes the ticket has just shown its news. */
async function noteShown(request: Request, form: Form, { ticket }: Opened): Promise<void> {
  if (form.closes && fitsIn(roomInDialog, newsFor(request, ticket))) await markSeen(request, ticket);
}

/** `typed` is what the person has already given in a command. */
export async function openForm(request: Request, address: Address, typed?: Values): Promise<void> {
  const { ui } = request;
  const form = formNamed(address.form);
  // A card from another release may name a form that this one lacks.
  if (form === undefined) return showStatus(request, address.ticket);
  const unread = (form.readsThread || form.closes) && (await tryToReadAgain(request, address.ticket));
  const opened = await openedOn(request, form, address);
  const { obstacle, intro, ...layout } = await layoutOf(request, form, opened);
  const warnings = unread ? [warning(ui.form.notRead(unread))] : [];
  if (obstacle === undefined) {
    await drawOpenedForm(
      request,
      { ...address, about: opened.about },
      { ...layout, intro: [...warnings, ...intro] },
      typed,
    );
    return noteShown(request, form, opened);
  }
  const { text, blocks } = notice(obstacle);
  return show(request, {
    text,
    blocks: [...warnings, ...blocks, actions(button([ui.back, "status", opened.ticket.id]))],
  });
}

export async function submitForm(request: Request, submitted: Submitted): Promise<void> {
  const [address, values] = [addressIn(submitted), valuesIn(submitted)];
  if (address.form === answerForm) return takeAnswer(request, submitted);

  await authorised(request.context, "ticket.read", undefined, () => undefined);
  const saved = await save(request, address, values).catch((error: unknown) => handBack(request, error, values));
  if (!saved) return;
  dialogOf(request, submitted).finish();
  await showChanged(request, saved.ticket, saved.note ?? request.ui.saved);
}

/** Closing a form that holds a reply saves it as the draft, which posts nothing. */
export async function keepClosedForm(closed: Request, dialog: Submitted): Promise<void> {
  const submitted = asClosed(closed, dialog);
  const [address, values] = [addressIn(submitted), valuesIn(submitted)];
  const form = formNamed(address.form);
  if (form === undefined || Object.keys(values).length === 0) return;
  const { context, ui } = closed;
  await authorised(context, "ticket.read", undefined, () => undefined);
  const channel = address.inChannel ?? context.store.head(address.ticket).channel;
  const request = { ...closed, reply: closed.reply.withoutDialog({ channel }) };
  try {
    const opened = await openedOn(request, form, address);
    const { fields, marks } = await layoutOf(request, form, opened);
    const conflict = conflictIn(ui, fields, { opened: address.marks ?? {}, now: marks }, values);
    if (conflict !== undefined) fail({ code: "draft_changed", ticket: opened.ticket.id });
    await form.submit({ ...opened, values });
  } catch (error) {
    return handBack(request, error, values);
  }
  await request.reply.tell(notice(ui.send.editKept(address.ticket)));
}

/** Saves all of the values, or else shows the form again with the reasons, and returns nothing. */
async function save(request: Request, address: Address, values: Values): Promise<Saved | undefined> {
  const { ui } = request;
  const form = formNamed(address.form) ?? fail({ code: "bad_usage", reason: ui.fault.leftOver });
  if (form.closes) await tryToReadAgain(request, address.ticket);
  const opened = await openedOn(request, form, address);
  const layout = await layoutOf(request, form, opened);
  const conflict = conflictIn(ui, layout.fields, { opened: address.marks ?? {}, now: layout.marks }, values);
  async function refuse(...reasons: string[]): Promise<undefined> {
    await drawForm(request, address, layout, { reasons, typed: conflict?.typed ?? values });
    await noteShown(request, form, opened);
  }
  if (conflict !== undefined) return refuse(...conflict.reasons);

  const faults = layout.obstacle === undefined ? faultsIn(ui, layout.fields, values) : [layout.obstacle];
  if (faults.length > 0 || leftOver(layout.fields, values).length > 0) return refuse(ui.fault.heading, ...faults);
  try {
    return await form.submit({ ...opened, values });
  } catch (error) {
    if (problemIn(error) === undefined) throw error;
    return refuse(explain(request, error));
  }
}
