import type { types } from "@slack/bolt";
import type { Ui } from "../../render/slack/en.ts";
import type { PrivateMessage } from "../../slack-api/replies/message.ts";
import { escapeSlack } from "../../ticket/slack-text.ts";
import { cutAt, oneLine, shorten } from "../../ticket/text.ts";

export type Block = types.KnownBlock;

export type Verb =
  | "inbox"
  | "answer"
  | "status"
  | "refresh"
  | "claims"
  | "case"
  | "news"
  | "answers"
  | "questions"
  | "finish"
  | "record"
  | "form"
  | "resume"
  | "undo"
  | "close"
  | "solved"
  | "reopen"
  | "dismiss"
  | "close_row"
  | "dismiss_row"
  | "work"
  | "stop"
  | "pr"
  | "follow"
  | "not_opened"
  | "fix_checks"
  | "draft"
  | "rebuild"
  | "holding"
  | "reuse"
  | "language"
  | "copy"
  | "discard"
  | "replied"
  | "look_again"
  | "was_posted"
  | "was_not_posted";

/** A label, and what pressing it does: a verb, its ticket, and whatever else the verb needs. */
export type Control = readonly [label: string, verb: Verb, ...words: (string | number)[]];

/** Escapes, then cuts to `length` as Slack counts it, never inside an entity. */
export const escaped = (text: string, length: number): string =>
  shorten(escapeSlack(text), length).replace(/&[a-z]*…$/, "…");

/** People's words on one line, unable to mention anyone or pass for a link. */
export const words = (text: string, length: number): string => escaped(oneLine(text), length);

export const linked = (url: string | null, label: string): string =>
  url === null || url.length > 400 || !/^https?:\/\/\S+$/.test(url)
    ? label
    : `<${escapeSlack(url).replaceAll("|", "%7C")}|${label}>`;

export const plain = (text: string): types.PlainTextElement => ({ type: "plain_text", text, emoji: false });

// Without `verbatim`, Slack turns a bare @here into a mention even in escaped text.
const markup = (text: string): types.MrkdwnElement => ({ type: "mrkdwn", text, verbatim: true });

export const header = (text: string): Block => ({ type: "header", text: plain(shorten(oneLine(text), 150)) });
// Without `expand`, Slack folds a long section behind "see more".
export const section = (text: string): types.SectionBlock => ({ type: "section", text: markup(text), expand: true });
export const footnote = (text: string): Block => ({ type: "context", elements: [markup(text)] });
export const warning = (text: string): Block => section(`:warning: ${escaped(text, 2900)}`);

/** Text exactly as it is, with no formatting. */
export const literal = (text: string): types.SectionBlock => ({ type: "section", text: plain(text), expand: true });

const maxSectionLength = 3000;

/** Text of any length exactly as it is, in as many blocks as it takes. */
export function literals(text: string): Block[] {
  const part = cutAt(text, maxSectionLength);
  return part === "" ? [] : [literal(part), ...literals(text.slice(part.length))];
}

/** Joins pieces of markup into as few texts as will each fit a section, with room for a label. */
export function packed(pieces: readonly string[], separator: string): string[] {
  const texts: string[] = [];
  for (const piece of pieces.filter(Boolean)) {
    const fits = texts.length > 0 && `${texts.at(-1)}${separator}${piece}`.length <= maxSectionLength - 100;
    texts.push(fits ? `${texts.pop()}${separator}${piece}` : piece);
  }
  return texts;
}

/** Lines of markup in as few sections as hold them. */
export const sections = (lines: readonly string[]): Block[] => packed(lines, "\n").map(section);

/** The characters of text in these blocks, which is what Slack limits in a message. */
export function textLength(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return Object.entries(value).reduce(
    (sum, [key, inner]) => sum + (key === "text" && typeof inner === "string" ? inner.length : textLength(inner)),
    0,
  );
}

export const option = (label: string, value: string): types.PlainTextOption => ({
  text: plain(shorten(oneLine(label), 75)),
  value,
});

export const watchedBox = "reply";
/** A text box that reports every change, so that closing its dialog loses nothing. */
export const watched = (block: types.InputBlock & { element: types.PlainTextInput }): Block => ({
  ...block,
  dispatch_action: true,
  element: {
    ...block.element,
    action_id: watchedBox,
    dispatch_action_config: { trigger_actions_on: ["on_character_entered"] },
  },
});

export const controlPrefix = "ticket:";

export const button = ([label, ...value]: Control): types.Button => ({
  type: "button",
  action_id: `${controlPrefix}${value.join(":")}`,
  text: plain(label),
  value: value.join(" "),
});

export const primary = (control: Control): types.Button => ({ ...button(control), style: "primary" });

export const menu = (id: string, placeholder: string, controls: readonly Control[]): types.StaticSelect => ({
  type: "static_select",
  action_id: `${controlPrefix}${id}`,
  placeholder: plain(placeholder),
  options: controls.map(([label, ...value]) => option(label, value.join(" "))),
});

export const actions = (...elements: (types.Button | types.StaticSelect)[]): Block => ({ type: "actions", elements });

/** One page of `items`, and the row that leads to the others. */
export function paged<Item>(
  ui: Ui,
  items: readonly Item[],
  size: number,
  asked: number,
  turn: (label: string, page: number) => Control,
  ...also: Control[]
): { shown: Item[]; foot: Block[] } {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(asked, pages);
  const controls = [
    ...(page > 1 ? [turn(ui.previous, page - 1)] : []),
    ...(page < pages ? [turn(ui.next, page + 1)] : []),
    ...also,
  ];
  return {
    shown: items.slice((page - 1) * size, page * size),
    foot: [
      ...(pages > 1 ? [footnote(ui.page(page, pages))] : []),
      ...(controls.length > 0 ? [actions(...controls.map(button))] : []),
    ],
  };
}

export const modal = (ui: Ui, title: string, blocks: Block[]): types.ModalView => ({
  type: "modal",
  title: plain(shorten(title, 24)),
  close: plain(ui.close),
  blocks,
});

/** A message of Threadcase's own words, which may name things that people typed. */
export function notice(text: string): PrivateMessage {
  const safe = escaped(text, 3000);
  return { text: safe, blocks: [section(safe)] };
}
