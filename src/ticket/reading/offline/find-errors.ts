import { errorStrength, fitLine, undecorated } from "../../thread/error-lines.ts";
import { type Entry, passagesIn } from "../../thread/exchange.ts";
import type { Block, Passage, Sentence } from "../../thread/passages.ts";

/** An error as someone quoted it. `strength` is that of `errorStrength`, and `passage` is where it stands. */
export type QuotedError = Readonly<{ text: string; strength: number; passage: Passage }>;

export const longestError = 260;

/** Words that introduce what a program said. */
const introduces =
  /\b(?:errors?|eror\w*|exception|warning|message|says?|saying|told|shows?|fails?|failed|throws?|get(?:ting)?|got|gives?|pesan\w*|tulisan\w*|muncul|keluar|notif\w*|katanya|gagal)\b/i;
const namesError = /\b(?:err?or\w*|exception|pesan\w*|tulisan\w*|(?:muncul|keluar) (?:ini|gini|begini))\b/i;

const known = new WeakMap<Entry, readonly QuotedError[]>();

/** The errors in a message, wherever they stand: in a block, in inline code, in quotation marks or in the sentence itself. */
export function errorsIn(entry: Entry): readonly QuotedError[] {
  const errors = known.get(entry) ?? findErrors(passagesIn(entry));
  known.set(entry, errors);
  return errors;
}

function findErrors(passages: readonly Passage[]): QuotedError[] {
  const found = passages.flatMap((passage) => (passage.type === "block" ? inBlock(passage) : inSentence(passage)));
  if (found.length > 0) return found;
  // Not every error sounds like one. A few lines of words count where the sentence before them calls them an error.
  const announced = passages.find((passage, at) => {
    const before = passages[at - 1];
    const isWords =
      passage.type === "block" && passage.lines.length <= 3 && /^(?!\w+> ).*(?:[A-Za-z']+ ){3}/.test(passage.text);
    return isWords && before?.type === "sentence" && namesError.test(before.text);
  });
  return announced === undefined
    ? []
    : [{ text: fitLine(announced.text, longestError), strength: 1, passage: announced }];
}

function inBlock(block: Block): QuotedError[] {
  const { lines } = block;
  const rated = lines.map((line, at) => ({ at, strength: errorStrength(line) })).filter(({ strength }) => strength > 0);
  const [first] = rated;
  if (first === undefined) return [];
  // The first sure line is where it began, and the last one often names the cause.
  const sure = rated.filter(({ strength }) => strength > 1);
  const telling =
    sure.length > 0 ? sure : rated.sort((a, b) => wordsIn(lines[b.at]) - wordsIn(lines[a.at])).slice(0, 1);
  const strongest = telling.find(({ strength }) => strength === 3) ?? telling[0] ?? first;
  return [...new Set([strongest, telling[0] ?? first, telling.at(-1) ?? first])].map(({ at, strength }) => ({
    text: fitLine(withItsMessage(lines, at), longestError),
    strength,
    passage: block,
  }));
}

const wordsIn = (line = ""): number => Math.min(8, line.match(/[A-Za-z]{2,} /g)?.length ?? 0);

/** A line such as "Build failed:" leaves its message to the next one. */
function withItsMessage(lines: readonly string[], at: number): string {
  const [line = "", next = ""] = lines.slice(at, at + 2);
  return /(?:Error|ERROR|Exception|failed|error)\W{0,2}:\W{0,2}$/.test(line) ? `${line} ${undecorated(next)}` : line;
}

/** An error that was typed into the sentence, with no marks around it. */
const bare = new RegExp(
  [
    String.raw`(?:\b[\w.]*[a-z](?:Error|Exception): |\b(?:ERROR|FATAL|[Ff]atal|[Pp]anic|[Ee]rr?or(?: message)?(?: is)?) ?: |\bSQLSTATE)\W{0,2}\w.*`,
    String.raw`\b[45]\d\d:? (?:[A-Z][\w-]+ ?){1,4}`,
    String.raw`\b(?:[Ee]rr?or(?:nya)?|HTTP|[Ss]tatus|[Kk]ode|[Cc]ode) (?:[45]\d\d\b|[A-Z]{1,6}[-_]?\d{2,}\b).*`,
    String.raw`\b(?:[45]\d\d error|[A-Z]\w+[a-z](?:Error|Exception)|ERR_[A-Z_]+|E(?:NOENT|ACCES|CONN[A-Z]+|TIMEDOUT))\b.*`,
  ].join("|"),
);

function inSentence(sentence: Sentence): QuotedError[] {
  // "If it says …" quotes an error that nobody has seen.
  if (/^(?:if|kal(?:au|o)) (?:it|you|muncul|keluar) /i.test(sentence.text)) return [];
  const text = sentence.text.slice(0, 4000);
  const marked = [...text.matchAll(/`([^`]*)`|"([^"]*)"|“([^”]{0,600})”|(?<!\w)'([^']{12,})'(?!\w)/g)].flatMap(
    (match) => {
      const inner = match.slice(1).find(Boolean) ?? "";
      const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
      const strength = /^[45]\d\d [a-z]/i.test(inner) ? 2 : errorStrength(inner);
      const isCalledError =
        /\b(?:err?or\w*|message|pesan\w*|tulisan\w*)(?: \w+)?\W{0,4}$/i.test(before.slice(-40)) ||
        /^\W{0,3}error/i.test(after);
      const isError =
        strength > 1 || (strength === 1 && introduces.test(text)) || (isCalledError && / \S+ /.test(inner));
      return isError
        ? [{ text: fitLine(inner, longestError), strength: Math.max(strength, 1.5), passage: sentence }]
        : [];
    },
  );
  const [, told = ""] =
    /\b(?:fails?|failed|errors?|gagal)(?: with| saying| dengan| ?[(:])\W{0,2}([^()]{8,160})/i.exec(text) ?? [];
  const typed = marked.length > 0 ? undefined : (bare.exec(text)?.[0] ?? (errorStrength(told) > 0 ? told : undefined));
  return typed === undefined ? marked : [{ text: fitLine(typed, longestError), strength: 2, passage: sentence }];
}
