import { oneLine, shorten } from "../ticket/text.ts";

/** People's words on one line, unable to open a tag, a link or an image. Other punctuation stays readable. */
export const inert = (text: string, length: number): string =>
  shorten(oneLine(text), length).replace(/\\(?=[\\<[\]])|<(?=[A-Za-z/!?])|\](?=[(:[])/g, "\\$&");

/** A quotation that cannot pass for a heading, a list or a code fence. */
export const quotation = (text: string, length: number): string =>
  `> ${inert(text, length).replace(/^(?:[#>]|[-+*](?= )|[-=_*]{3}|`{3}|~{3})/, "\\$&")}`;

/** A code span that no backtick inside it can end. */
export function code(text: string, length: number): string {
  const line = shorten(oneLine(text), length);
  const fence = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length === 1 ? `\`${line}\`` : `${fence} ${line} ${fence}`;
}

/** A list item with people's words quoted under it. */
export const item = (line: string, words: string, length = 240): string[] =>
  words.trim() === "" ? [`- ${line}`] : [`- ${line}`, `  ${quotation(words, length)}`];

/** Nothing at all where there are no lines. */
export const section = (heading: string, lines: readonly string[]): string[] =>
  lines.length === 0 ? [] : ["", `## ${heading}`, ...lines];

/** Several lines as one quotation, with nothing cut. */
export const quoted = (text: string): string => text.trimEnd().replace(/^/gm, "> ");
