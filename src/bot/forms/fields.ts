import type { types } from "@slack/bolt";
import { shorten } from "../../ticket/text.ts";
import { type Block, option, plain } from "../views/blocks.ts";

export type Values = Readonly<Record<string, string | undefined>>;

/** A text box, or with `options` a menu, by value and label. */
export type Field = Readonly<{
  name: string;
  label: string;
  options?: Readonly<Record<string, string>>;
  initial?: string | null | undefined;
  optional?: boolean;
  long?: boolean;
}>;

const maxOptions = 100;
const maxLength = 3000;

/** A menu with nothing to choose from is left out. `typed` is what the person had entered before a refusal. */
export function inputBlock(
  { name, label, options, initial, optional = false, long = false }: Field,
  typed: Values | undefined,
): Block[] {
  const value = (typed === undefined ? initial : typed[name]) || undefined;
  const input = (element: types.InputBlock["element"]): Block[] => [
    { type: "input", block_id: name, label: plain(label), optional, element },
  ];
  if (options === undefined) {
    return input({
      type: "plain_text_input",
      action_id: name,
      multiline: long,
      max_length: maxLength,
      initial_value: value && shorten(value, maxLength),
    });
  }
  const all = Object.entries(options)
    .slice(0, maxOptions)
    .map(([each, text]) => option(text, each));
  return all.length === 0
    ? []
    : input({
        type: "static_select",
        action_id: name,
        options: all,
        initial_option: all.find((each) => each.value === value),
      });
}
