import { oneLine } from "../text.ts";
import { errorStrength } from "./error-lines.ts";
import { isLogLine } from "./pasted-logs.ts";

/** A sentence in the author's own words. */
export type Sentence = Readonly<{ type: "sentence"; text: string; line: number }>;

/** Lines that a program printed or that a program reads, whether or not they were fenced. */
export type Block = Readonly<{ type: "block"; text: string; lines: readonly string[] }>;

export type Passage = Sentence | Block;

export const isSentence = (passage: Passage): passage is Sentence => passage.type === "sentence";

const mostSentences = 80;

/** A form prints each of its own questions in bold, on a line above the answer. */
const formLabel = /^\*[^*]{2,60}(?:[?:]\*|\*:)\s*$/;

/** Cuts a message into sentences and blocks. A quotation is someone else's words, and counts only if it is an error. */
export function passagesOf(text: string): Passage[] {
  const passages: Passage[] = [];
  let [line, sentences] = [0, 0];
  let output: string[] = [];
  const endOutput = (): void => {
    if (output.length > 0) passages.push({ type: "block", text: output.join("\n"), lines: output });
    output = [];
  };
  // Where nothing else is said, the quotation is the message.
  const own = /^(?!>).*\S/m.test(text) ? text : text.replace(/^>+ ?/gm, "");
  for (const [at, piece] of own.split("```").entries()) {
    for (const each of piece.split("\n").filter((candidate) => candidate.trim() !== "")) {
      line++;
      if (at % 2 === 1) output.push(each);
      else if (isOutput(each, output.length > 0)) output.push(each.replace(/^(\s*)`(.*)`\s*$/, "$1$2"));
      else if (!each.startsWith(">") && !formLabel.test(each)) {
        endOutput();
        for (const sentence of sentencesIn(each)) {
          if (sentences++ < mostSentences) passages.push({ type: "sentence", text: sentence, line });
        }
      }
    }
    endOutput();
  }
  return passages;
}

function isOutput(line: string, afterOutput: boolean): boolean {
  if (line.startsWith(">")) return errorStrength(line) > 1;
  const startsLikeOutput = /^\s*(?:`[^`]+`\s*$|[│┌└├]|\[\d+\] |\$ |\w{2,12}> |\*?ERROR\b|Stacktrace:|[{}\]]\W*$)/.test(
    line,
  );
  return (
    startsLikeOutput || isCode(line) || isLogLine(line) || (afterOutput && (/^\s/.test(line) || !readsAsProse(line)))
  );
}

/** An assignment, a call, a definition or a stack frame that somebody pasted without a fence. */
const isCode = (line: string): boolean =>
  / at \S+\.\w+:\d+\s*$/.test(line.slice(-200)) ||
  (/^\s*(?:(?:function |def )?[\w.!]+\(|[\w.[\]]+ ?[.+*-]?= ?\S)/.test(line) && !readsAsProse(line));

/** Most of what it holds is plain words. */
function readsAsProse(line: string): boolean {
  const words = line
    .slice(0, 400)
    .replace(/`[^`]*`/g, "code")
    .trim()
    .split(/\s+/);
  return words.filter((word) => /^[("]?[A-Za-z0-9'’-]+[.,!?:)"]*$|^[:@]\S+$/.test(word)).length > words.length * 0.6;
}

const abbreviation =
  /(?:^|[\s(])(?:e\.?g|i\.?e|vs|cf|approx|no|mr|mrs|ms|dr|bpk|pt|jl|rp|tgl|ver|v|a\.n)\.$|^\s*\d{1,2}\.$/i;

/** A full stop inside code or quotation marks ends no sentence. */
function sentencesIn(line: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const { 0: mark, index } of line.matchAll(
    /`[^`]{0,600}`|"[^"]{0,300}"|“[^”]{0,300}”|(?<![.!?])[.!?]+[)*_]*(?=\s)/g,
  )) {
    const end = index + mark.length;
    if (/^[`"“]/.test(mark) || abbreviation.test(line.slice(Math.max(start, end - 9), end))) continue;
    sentences.push(line.slice(start, end));
    start = end;
  }
  return [...sentences, line.slice(start)].map(oneLine).filter((sentence) => sentence !== "");
}
