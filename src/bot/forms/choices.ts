// What the forms offer to pick from. Nobody types the id of a claim, a message or a piece of evidence.

import { perform } from "../../operations/core/operation.ts";
import { list } from "../../operations/read/list.ts";
import { similarTickets } from "../../operations/read/search.ts";
import type { Ui } from "../../render/slack/en.ts";
import { isStatement } from "../../ticket/claims/claims.ts";
import { latestClientsReply } from "../../ticket/proof/verification.ts";
import { isActive, textWithFiles } from "../../ticket/thread/messages.ts";
import type { Message } from "../../ticket/types/thread.ts";
import type { Claim, Ticket } from "../../ticket/types/ticket.ts";
import type { Field, Options, Values } from "./fields.ts";
import type { Opened } from "./form.ts";

/** The latest first. */
export const evidenceOptions = ({ evidence }: Ticket): Options =>
  Object.fromEntries(
    evidence
      .filter(({ state }) => state === "valid")
      .reverse()
      .map(({ id, summary }) => [id, summary]),
  );

export const claimOptions = (ui: Ui, claims: readonly Claim[]): Options =>
  Object.fromEntries(
    claims.map(({ id, kind, state, text }) => [
      id,
      `(${state === "open" ? ui.kind[kind].toLowerCase() : ui.claimState[state]}) ${text}`,
    ]),
  );

/** The claims that evidence could confirm. Guesses and symptoms come first, since a menu holds only a hundred. */
export function confirmable({ claims }: Ticket): Claim[] {
  const open = claims.filter((claim) => isActive(claim) && claim.kind !== "question");
  const telling = open.filter(({ kind }) => kind === "hypothesis" || kind === "symptom" || kind === "decision");
  return [...new Set([...telling, ...open])];
}

/** The latest first, each by its ts. */
export const messageOptions = ({ messages }: Ticket, fits: (message: Message) => boolean): Options =>
  Object.fromEntries(
    messages
      .flatMap((each, at) =>
        !each.deleted && fits(each) ? [[each.ts, `${at + 1}. ${each.author}: ${textWithFiles(each)}`]] : [],
      )
      .reverse(),
  );

const ticketsOffered = 20;

/** The tickets most like this one, then the latest, of those that the person may see. */
export async function otherTickets({ context, ticket }: Opened): Promise<Options> {
  const { tickets: similar } = await similarTickets(context, ticket.id, 5);
  const { tickets: latest } = await perform(list, context, { limit: ticketsOffered });
  const others = [...similar, ...latest].filter(({ id }) => id !== ticket.id);
  return Object.fromEntries(others.map(({ id, title }) => [id, `${id} ${title}`]));
}

const other = "other";
const boxOf = (name: string): string => `${name}Words`;

/**
 * A menu, and under it a box for what the menu lacks. With nothing to pick, the box stands alone. `optional` means that
 * both may go without an answer. Read them with `pickedOrWritten`.
 */
export function pickOrWrite(ui: Ui, menu: Field & { options: Options }, box: Omit<Field, "name">): Field[] {
  const { name, label, options, initial, optional = false } = menu;
  const fault: Field["fault"] = (value, values) =>
    box.fault?.(value, values) || (Object.keys(options).length === 0 && menu.fault?.(undefined, values));
  if (Object.keys(options).length === 0) return [{ ...box, name: boxOf(name), label, optional, fault }];
  const isWritten = [name, other] as const;
  return [
    {
      ...menu,
      optional: false,
      options: { [other]: ui.form.noneOfThese, ...options },
      initial: initial && Object.hasOwn(options, initial) ? initial : other,
    },
    {
      ...box,
      name: boxOf(name),
      optional: true,
      usedIf: isWritten,
      fault: (value, values) =>
        !optional && pickedOrWritten(values, name) === undefined ? ui.fault.either(label) : fault(value, values),
    },
  ];
}

export const pickedOrWritten = (values: Values, name: string): string | undefined =>
  (values[name] ?? other) === other ? values[boxOf(name)] : values[name];

/** For a box whose text becomes a claim, where "3" or "C3" is an attempt to name one. */
export const inWords =
  (ui: Ui): Field["fault"] =>
  (value) =>
    value !== undefined && !isStatement(value) && ui.fault.notWords;

/** As a form's `about`, it is fixed when the form opens, so that a later complaint cannot take its place. */
export const offeredReply = (ticket: Ticket): string => latestClientsReply(ticket)?.ts ?? "";
