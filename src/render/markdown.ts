import { oneLine, shorten } from "../ticket/text.ts";

const withoutTags = (text: string): string => text.replace(/\\(?=[\\<[\]`])|<(?=[A-Za-z/!?])|\](?=[(:[])/g, "\\$&");

/** Puts untrusted text on one line and escapes tags, links and images. Other punctuation is left readable. */
export const inert = (text: string, length: number): string => withoutTags(shorten(oneLine(text), length));

/** Matches a URL or a single-backtick code span. URLs are matched because Markdown ignores backticks inside them. */
const addressOrSpan = /((?::\/\/|www\.)[^\s<]*|(?<![`\\])`[^`]+`(?!`))/;

/**
 * Escapes a line so that it cannot start a heading, fence, table, tag, link or image. Inline code is kept as written.
 * Stray backticks are escaped, since one could pair with a backtick on another line and break a code span open.
 */
export const inertLine = (line: string): string =>
  line
    .split(addressOrSpan)
    .map((piece, at) => (at % 2 === 1 && piece.startsWith("`") ? piece : withoutTags(piece).replaceAll("`", "\\`")))
    .join("")
    .replace(/~(?=~~)/g, "\\~")
    .replace(/^[\s>*+\d.)-]*(?=#{1,6}(?:\s|$))/, "$&\\")
    .replace(/^[\s>|:]*(?=[-=][\s|:=-]*$)/, "$&\\");

/** Untrusted text as a one-line block quote. */
export const quotation = (text: string, length: number): string => `> ${inertLine(shorten(oneLine(text), length))}`;

/** A name to use within our own text. One with unusual characters is quoted, so it cannot pass for our words. */
export function speaker(name: string): string {
  const short = inert(name, 40);
  // The first pattern only spares most names the second, which takes milliseconds to compile.
  const isUsual = /^[a-z][\w .'-]*$/i.test(short) || /^[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N} ._'-]*$/u.test(short);
  return isUsual ? short : `"${short.replace(/["`]/g, "'")}"`;
}

const longestTicks = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);

/** A code span that no backtick inside it can end. */
export function code(text: string, length: number): string {
  const line = shorten(oneLine(text), length);
  const fence = "`".repeat(longestTicks(line) + 1);
  return fence.length === 1 ? `\`${line}\`` : `${fence} ${line} ${fence}`;
}

/** A code block that no line inside it can end. */
export function fenced(lines: readonly string[]): string[] {
  const fence = "`".repeat(Math.max(3, longestTicks(lines.join("\n")) + 1));
  return [fence, ...lines, fence];
}

/** A list item with people's words quoted under it. */
export const item = (line: string, words: string, length = 240): string[] =>
  words.trim() === "" ? [`- ${line}`] : [`- ${line}`, `  ${quotation(words, length)}`];

/** A heading with its lines, or nothing if there are no lines. */
export const section = (heading: string, lines: readonly string[]): string[] =>
  lines.length === 0 ? [] : ["", `## ${heading}`, ...lines];

/** Several lines as one quotation, with nothing cut. */
export const quoted = (text: string): string => text.trimEnd().replace(/^/gm, "> ");
