import type { types } from "@slack/bolt";
import type { PrivateMessage } from "../../slack-api/replier.ts";
import { escapeSlack } from "../../ticket/slack-text.ts";
import { oneLine, shorten } from "../../ticket/text.ts";

export type Block = types.KnownBlock;

export type ButtonId =
  "show_status" | "refresh_ticket" | "show_draft" | "rebuild_draft" | "look_again" | "was_posted" | "was_not_posted";

/** Escapes, then cuts to `length` as Slack counts it, never inside an entity. */
export const escaped = (text: string, length: number): string =>
  shorten(escapeSlack(text), length).replace(/&[a-z]*…$/, "…");

/** People's words on one line, unable to mention anyone or pass for a link. */
export const words = (text: string, length: number): string => escaped(oneLine(text), length);

export const linked = (url: string | null, label: string): string =>
  url === null ? label : `<${escapeSlack(url).replaceAll("|", "%7C")}|${label}>`;

export const plain = (text: string): types.PlainTextElement => ({ type: "plain_text", text, emoji: false });

// Without `verbatim`, Slack turns a bare @here into a mention even in escaped text.
const markup = (text: string): types.MrkdwnElement => ({ type: "mrkdwn", text, verbatim: true });

export const header = (text: string): Block => ({ type: "header", text: plain(shorten(oneLine(text), 150)) });
export const section = (text: string): types.SectionBlock => ({ type: "section", text: markup(text) });
export const footnote = (text: string): Block => ({ type: "context", elements: [markup(text)] });
export const divider: Block = { type: "divider" };
export const warning = (text: string): Block => section(`:warning: ${escaped(text, 2900)}`);

export const button = (id: ButtonId, label: string, value: string): types.Button => ({
  type: "button",
  action_id: id,
  text: plain(label),
  value,
});
export const actions = (...elements: types.Button[]): Block => ({ type: "actions", elements });

/** A message of Threadcase's own words, which may name things that people typed. */
export function notice(text: string): PrivateMessage {
  const safe = escaped(text, 3000);
  return { text: safe, blocks: [section(safe)] };
}
