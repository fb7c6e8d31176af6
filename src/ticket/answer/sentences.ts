// A reply sentence by sentence, and the marks such as `[1]` that tie a sentence to its sources.
import { withoutGreeting } from "../search/names.ts";
import { oneLine } from "../text.ts";
import type { Marked } from "../types/sources.ts";

export const codeBlockOrSpan = /```[\s\S]*?```|`[^`\n]+`/g;

/** The same text with its code blanked out, so that a position in one is a position in the other. */
const outsideCode = (text: string): string => text.replace(codeBlockOrSpan, (code) => "`".repeat(code.length));

// A sentence ends with its line, unless a block of code follows. A list's number and an "e.g." end none.
const sentenceEnd = /(?<=[.!?]["”')*_]*)(?<!^\s*\d+\.|\b(?:e\.g|i\.e|vs|mis)\.) +(?![\p{Ll} ])|(?<!\s) *\n\s*(?!\s)/gmu;

/** `end` is its position in the text. */
type Sentence = Readonly<{ text: string; end: number }>;

export function sentencesIn(text: string): Sentence[] {
  const breaks = [...outsideCode(text).matchAll(sentenceEnd)].filter(
    ({ index, 0: space }) => !text.startsWith("```", index + space.length),
  );
  return [...breaks.map(({ index }) => index), text.length].flatMap((end, at) => {
    const sentence = text.slice(breaks[at - 1]?.index ?? 0, end).trim();
    return sentence === "" ? [] : { text: sentence, end };
  });
}

const mark = /(?:(?<=\S) *|(?<=\S)\s+(?=(?:\[[\d, ]+\] *)+$))\[\^?(\d{1,2}(?: ?, ?\d{1,2})*)\](?!\()/gm;

/** The reply as the client gets it, and the sentences that had a mark. */
export type MarkedText = Readonly<{ text: string; sentences: readonly Marked[] }>;

/** In code, `[1]` is an index and stays. */
export function withoutMarks(marked: string): MarkedText {
  let [text, done] = ["", 0];
  const found: { at: number; numbers: number[] }[] = [];
  for (const { index, 0: whole, 1: numbers = "" } of outsideCode(marked).matchAll(mark)) {
    text += marked.slice(done, index);
    done = index + whole.length;
    found.push({ at: text.length, numbers: numbers.split(",").map(Number) });
  }
  text += marked.slice(done);
  const sentences = sentencesIn(text).map((sentence, at, all): Marked => {
    const own = found.filter((each) => each.at > (all[at - 1]?.end ?? 0) && each.at <= sentence.end);
    return { text: sentence.text, marks: [...new Set(own.flatMap(({ numbers }) => numbers))] };
  });
  return { text, sentences: sentences.filter(({ marks }) => marks.length > 0) };
}

export const marksOf = (sentence: string, marked: readonly Marked[]): readonly number[] =>
  marked.find(({ text }) => oneLine(text) === oneLine(sentence))?.marks ?? [];

/** A greeting, a few words that lead into a list, a question or a bare link asserts nothing. */
const needsNoSource = (sentence: string): boolean =>
  /^(?:(?:\S+ ){0,3}\S+[,:]|https?:\S+)$|\?$/.test(sentence) || withoutGreeting(sentence) === "";

/** The reply for the operator: each sentence with its marks, or else with `unsourced`. */
export function withMarks(text: string, marked: readonly Marked[], unsourced?: string): string {
  const pieces = sentencesIn(text).map(({ text: sentence, end }, at, all) => {
    const marks = marksOf(sentence, marked);
    const piece = text.slice(all[at - 1]?.end ?? 0, end);
    const labels = marks.length > 0 ? marks : unsourced === undefined || needsNoSource(sentence) ? [] : [unsourced];
    if (labels.length === 0) return piece;
    // Before the full stop, a mark cannot be taken for the next sentence's.
    const mark = (sentence.endsWith("```") ? "\n" : " ") + labels.map((label) => `[${label}]`).join("");
    return piece.replace(/[.!?:]*\s*$/, (ending) => mark + ending);
  });
  return pieces.join("");
}
