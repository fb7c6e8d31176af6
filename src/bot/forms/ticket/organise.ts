import * as z from "zod";
import { performOn } from "../../../operations/core/operation.ts";
import { set, split as splitOperation } from "../../../operations/ledger/organise.ts";
import { close } from "../../../operations/reply/finish.ts";
import { sidesOf } from "../../../ticket/thread/sides.ts";
import { footnote } from "../../views/blocks.ts";
import { claimOptions, messageOptions, otherTickets, pickedOrWritten, pickOrWrite } from "../choices.ts";
import { type Field, picks } from "../fields.ts";
import type { Form, Opened } from "../form.ts";

/** An author is named by the ts of their first message, since two people can have the same name. */
function sideFields({ ui, ticket }: Opened): Field[] {
  const say = ui.form.details;
  const { sideOf } = sidesOf(ticket);
  const written = ticket.messages.filter(({ own }) => !own).reverse();
  const authors = [...new Map(written.map((message) => [message.authorId, message])).values()];
  const options = authors.map((each) => [each.ts, `${each.author} (${ui.side[sideOf(each) ?? "none"]})`]);
  const withOther =
    (other: string): Field["fault"] =>
    (value, values) =>
      value === undefined && other in values && ui.fault.blank;
  return [
    {
      name: "author",
      label: say.author,
      options: Object.fromEntries(options),
      optional: true,
      fault: withOther("side"),
    },
    { name: "side", label: say.side, options: say.sides, optional: true, fault: withOther("author") },
  ];
}

export const details: Form = {
  title: (ui) => ui.form.details.title,
  fields(opened) {
    const {
      ui: { form, fault, priority },
      ticket,
    } = opened;
    const say = form.details;
    return [
      { name: "priority", label: say.priority, options: priority, initial: ticket.priority },
      {
        name: "promised",
        label: say.promised,
        hint: say.promisedHint,
        optional: true,
        initial: ticket.promised,
        fault: (day) => day !== undefined && !z.iso.date().safeParse(day).success && fault.notDay,
      },
      {
        name: "tracker",
        label: say.trackers,
        hint: say.trackersHint,
        optional: true,
        initial: ticket.trackers.join(", "),
      },
      { name: "title", label: say.name, initial: ticket.title, max: 120 },
      ...sideFields(opened),
    ];
  },
  submit: ({ context, ticket, values: { title, tracker = "", promised = "none", author, side, ...values } }) =>
    performOn(set, context, {
      ...values,
      ticket: ticket.id,
      promised,
      // A title that nobody typed goes on following the thread.
      title: title === ticket.title ? undefined : title,
      tracker: tracker.match(/[^\s,;]+/g) ?? ["none"],
      side: author === undefined ? [] : [`${author}=${side}`],
    }),
};

export const split: Form = {
  title: (ui) => ui.form.split.title,
  readsThread: true,
  intro: ({ ui }) => [footnote(ui.form.split.intro)],
  fields({ ui, ticket }) {
    const say = ui.form.split;
    const open = ticket.claims.filter(({ state }) => state === "open");
    const counts = new Map<string | null, number>();
    for (const { source } of open) counts.set(source.ts, (counts.get(source.ts) ?? 0) + 1);
    const sharing = open.filter(({ source }) => source.ts === null || counts.get(source.ts) !== 1).reverse();
    return [
      { name: "title", label: say.name, max: 120 },
      {
        name: "messages",
        label: say.messages,
        options: messageOptions(ticket, ({ ts }) => counts.has(ts)),
        many: true,
        whenEmpty: say.none,
        optional: sharing.length > 0,
        fault: (messages, { claims }) => (messages ?? claims) === undefined && ui.fault.either(say.claims),
      },
      { name: "claims", label: say.claims, options: claimOptions(ui, sharing), many: true, optional: true },
    ];
  },
  async submit({ context, ui, ticket: { id: ticket }, values: { title, messages, claims } }) {
    const moving = { message: picks(messages), claim: picks(claims) };
    const { ticket: part } = await performOn(splitOperation, context, { ticket, title, ...moving });
    // Whatever is news in the thread shows on the original's card, which comes next.
    await context.store.userState.markSeen(context.call.actor, part);
    return { ticket: context.store.load(ticket), note: ui.form.split.done(part.id) };
  },
};

export const duplicate: Form = {
  title: (ui) => ui.form.duplicate.title,
  closes: true,
  async fields(opened) {
    const { form } = opened.ui;
    const original = { name: "of", label: form.duplicate.original, options: await otherTickets(opened) };
    return pickOrWrite(opened.ui, original, { label: form.otherTicket });
  },
  submit: ({ context, ticket, values }) =>
    performOn(close, context, { ticket: ticket.id, of: pickedOrWritten(values, "of") }),
};
