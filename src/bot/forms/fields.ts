import type { types } from "@slack/bolt";
import type { Ui } from "../../render/slack/en.ts";
import { listed } from "../../render/words.ts";
import { shorten } from "../../ticket/text.ts";
import { type Block, option, plain, watched } from "../views/blocks.ts";

export type Values = Readonly<Record<string, string | undefined>>;

/** Labels by value. A value holds no space. */
export type Options = Readonly<Record<string, string>>;

/** Holds while that field has one of these values. */
export type Condition = readonly [field: string, ...values: string[]];

/** A text box. With `options` it is a menu, and with `person` Slack's own list of people. */
export type Field = Readonly<{
  name: string;
  label: string;
  hint?: string;
  initial?: string | null | undefined;
  optional?: boolean;
  long?: boolean;
  /** Closing the dialog saves what was typed. Any other box only has it back when the form is opened again. */
  keptOnClose?: true;
  /** The most characters that its operation takes. */
  max?: number;
  options?: Options;
  /** Several options may be picked. Its value has spaces between them. */
  many?: boolean;
  person?: true;
  /** Shown in place of the form when there is nothing to pick. Without this, the menu is left out. */
  whenEmpty?: string;
  /** Otherwise the operation would ignore it, so filling it in is refused. */
  usedIf?: Condition;
  neededIf?: Condition;
  /** Anything else that is wrong with it, in the person's language. */
  fault?(value: string | undefined, values: Values): string | false | undefined;
}>;

const maxOptions = 100;
const usualMax = 2000;

export const isEmptyMenu = ({ options }: Field): boolean => options !== undefined && Object.keys(options).length === 0;

/** What was picked in a menu that takes several. */
export const picks = (value: string | null | undefined): string[] => (value ? value.split(" ") : []);

export const linesOf = (value = ""): string[] => value.split("\n").filter((line) => line.trim() !== "");

/** Whether this field could have given the value. */
export const canHold = ({ options }: Field, value: string): boolean =>
  options === undefined || picks(value).every((each) => Object.hasOwn(options, each));

/** `typed` is what the person had entered before a refusal. */
export function inputBlock(ui: Ui, field: Field, typed: Values | undefined): Block {
  const { name, label, optional = false, options = {} } = field;
  const value = (typed === undefined ? field.initial : typed[name]) || undefined;
  const all = Object.keys(options).length;
  const hint = listed([field.hint, all > maxOptions && ui.form.partOfList(maxOptions, all)], " ");
  const element = elementOf(field, value);
  const block = {
    type: "input",
    block_id: name,
    label: plain(label),
    hint: hint === "" ? undefined : plain(hint),
    optional,
  } as const;
  return element.type === "plain_text_input" ? watched({ ...block, element }) : { ...block, element };
}

function elementOf(field: Field, value: string | undefined): types.InputBlock["element"] {
  const { name: action_id, options, long = false, max = usualMax } = field;
  if (field.person) return { type: "users_select", action_id, initial_user: value };
  if (options === undefined) {
    const initial_value = value && shorten(value, 3000);
    return {
      type: "plain_text_input",
      action_id,
      multiline: long,
      max_length: Math.max(max, initial_value?.length ?? 0),
      initial_value,
    };
  }
  const all = Object.entries(options).map(([each, text]) => option(text, each));
  const picked = all.filter((each) => picks(value).includes(each.value ?? ""));
  // What is already picked must stay in a list that is too long for Slack.
  const kept = new Set([...new Set([...picked, ...all])].slice(0, maxOptions));
  const shown = { action_id, options: all.filter((each) => kept.has(each)) };
  return field.many
    ? { type: "multi_static_select", ...shown, initial_options: picked.length > 0 ? picked : undefined }
    : { type: "static_select", ...shown, initial_option: picked[0] };
}

/** All that is wrong with the values, a line for each field, in the form's own words. */
export function faultsIn(ui: Ui, fields: readonly Field[], values: Values): string[] {
  return fields.flatMap((field) => {
    const fault = faultOf(ui, field, fields, values) || field.fault?.(values[field.name], values);
    return fault ? `• ${field.label}: ${fault}` : [];
  });
}

function faultOf({ fault: say }: Ui, field: Field, fields: readonly Field[], values: Values): string | false {
  const { name, options, optional, max = usualMax, usedIf, neededIf } = field;
  const holds = ([other, ...wanted]: Condition): boolean => wanted.includes(values[other] ?? "");
  const value = values[name];
  if (value === undefined) return (!optional || (neededIf !== undefined && holds(neededIf))) && say.blank;
  if (!canHold(field, value)) return say.gone;
  if (options === undefined && value.length > max) return say.tooLong(max);
  if (usedIf === undefined || holds(usedIf) || value === field.initial) return false;

  const [deciding, ...wanted] = usedIf;
  const { label = "", options: labels = {} } = fields.find((each) => each.name === deciding) ?? {};
  return say.unused(
    label,
    wanted.flatMap((each) => labels[each] ?? []),
  );
}
