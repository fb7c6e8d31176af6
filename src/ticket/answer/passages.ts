// Finds a quotation in the text that it is said to come from.
import { literally, oneLine, plainWords, printable, shorten } from "../text.ts";
import type { FileSource } from "../types/sources.ts";

export type Passage = Pick<FileSource, "lines" | "quote" | "passage">;

/** Line breaks and the kind of quotation mark may differ. Every word, and its case, must be the same. */
const patternFor = (words: string): string =>
  literally(oneLine(words)).replaceAll(" ", "\\s+").replace(/['‘’]/g, "['‘’]").replace(/["“”]/g, '["“”]');

type Search = Readonly<{
  /** Where the words stand more than once, the line that was meant. */
  near?: number | undefined;
  /** The quotation is one that was stored, so a secret in it may have been redacted. */
  isStored?: boolean;
}>;

const mostMatches = 200;
const around = 120;

export function findPassage(source: string, quote: string, { near, isStored }: Search = {}): Passage | undefined {
  const pieces = isStored ? quote.split(/\[redacted[^\]\n]*\]/) : [quote];
  if (!/[\p{L}\p{N}]/u.test(pieces.join(""))) return undefined;
  const text = source.normalize("NFC").replaceAll("\r\n", "\n");
  const found: { start: number; end: number; line: number; isCut: boolean }[] = [];
  let [line, counted] = [1, 0];
  for (const { index, 0: words } of text.matchAll(new RegExp(pieces.map(patternFor).join("[^\\n]{1,500}?"), "g"))) {
    line += linesIn(text.slice(counted, index));
    counted = index;
    const [start, end] = wholeWords(text, index, index + words.length);
    if (found.push({ start, end, line, isCut: end - start > words.length }) === mostMatches) break;
  }
  const distance = (line: number): number => (near === undefined ? 0 : Math.abs(line - near));
  const [best] = found.sort((a, b) => Number(a.isCut) - Number(b.isCut) || distance(a.line) - distance(b.line));
  if (best === undefined) return undefined;
  const words = printable(text.slice(best.start, best.end));
  return {
    lines: [best.line, best.line + linesIn(text.slice(best.start, best.end))],
    quote: words,
    passage: oneLine(leadingUpTo(text, best.start) + words + followingOn(text, best.end)),
  };
}

const linesIn = (text: string): number => text.split("\n").length - 1;

/** A quotation that starts or ends inside a word takes in the rest of it, so that "300" cannot be cited as "30". */
function wholeWords(text: string, start: number, end: number): [number, number] {
  const before = /\w/.test(text.charAt(start)) ? /\w*$/.exec(text.slice(Math.max(0, start - 40), start)) : null;
  const after = /^\w+(?:(?<=\d)[.,]\d+)*/.exec(text.slice(end - 1, end + 40));
  return [start - (before?.[0].length ?? 0), end + (after === null ? 0 : after[0].length - 1)];
}

// In wrapped prose, a line that starts with a small letter goes on from the one before it.
const sentenceBreak = /(?<=[.!?;{}])\s|\n(?! *\p{Ll})|(?<![\p{L},])\n|(?<=```\w*)\n/u;

function leadingUpTo(text: string, start: number): string {
  const parts = text.slice(Math.max(0, start - around), start + 1).split(sentenceBreak);
  const lead = (parts.at(-1) ?? "").slice(0, -1);
  return parts.length === 1 && start > around ? lead.replace(/^\S*/, "…") : lead;
}

function followingOn(text: string, end: number): string {
  const [first = "", ...others] = text.slice(end - 1, end + around).split(sentenceBreak);
  return others.length === 0 && end + around < text.length ? first.slice(1).replace(/\S*$/, "…") : first.slice(1);
}

/** The line that shares most words with a quotation which was not found, for whoever must correct it. */
export function nearestLine(source: string, quote: string): string | undefined {
  const wanted = new Set(plainWords(quote));
  let best = { text: "", number: 0, shared: Math.min(2, wanted.size - 1) };
  for (const [at, text] of source.split("\n").entries()) {
    const shared = new Set(plainWords(text.slice(0, 2000)).filter((word) => wanted.has(word))).size;
    if (shared > best.shared) best = { text, number: at + 1, shared };
  }
  return best.number === 0 ? undefined : `${best.number}: ${shorten(oneLine(best.text), 400)}`;
}
