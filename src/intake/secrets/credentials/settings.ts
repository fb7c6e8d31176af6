import { matchAt } from "../span.ts";
import type { Candidate, Tie, Value } from "./candidate.ts";
import type { Name } from "./names.ts";
import { isRemark } from "./remarks.ts";
import { groups, shapeOf } from "./values.ts";

// Finds the value that syntax gives to a name: in env files, YAML, JSON, XML, code, headers and flags.

/** A value is judged by its beginning, so that a long word is not read again for each name inside it. */
const judgedLength = 200;
const scheme = /(?:bearer|basic|token|apikey|key|bot|oauth) +(?=\S)|base64:/iy;
const opening =
  /(?!['’]s )(?:[@$bfru](?=["']))?(?:(?:\\{0,7}["']){1,3}|`{1,3}\n?|[“‘])|[*_](?=[^\s*_]{1,200}[*_](?!\w))/y;
const closers: Readonly<Record<string, string>> = { "“": "”", "‘": "’" };
// An unquoted value ends at a space, or where the syntax around it goes on: a closing quote or tag, or the next field.
const valueEnd = /\s|$|\\*["'`”’](?![\p{L}\p{N}])|<\/|\\[nr](?=[A-Z"\\]|$)|[&;,][\w.-]+(?: \w+)?[=:]|,["']/u;
const restOfWord = /[^\s"'`&;,<]*/y;

const skip = (pattern: RegExp, text: string, at: number): number => at + (matchAt(pattern, text, at)?.[0].length ?? 0);

/** Reads the value that starts here, without its quotes or the punctuation after it. */
export function valueAt(text: string, at: number): Value {
  const opened = matchAt(opening, text, at)?.[0] ?? "";
  const quote = /\\*[^\\\n]\n?$/.exec(opened)?.[0].trimEnd() ?? "";
  const start = skip(scheme, text, at + opened.length);
  const ahead = text.slice(start, start + judgedLength);
  if (/^[@$bfru]?(\\*["'])\1$/.test(opened)) return { start, end: start, value: "", quoted: true };

  const line = ahead.split("\n", 1)[0] ?? "";
  const closer = closers[quote] ?? quote;
  let length = closer === "" ? -1 : line.indexOf(closer);
  while (length > 0 && line[length - 1] === "\\") length = line.indexOf(closer, length + 1);
  if (length >= 0) return { start, end: start + length, value: line.slice(0, length), quoted: true };

  const word = ahead.slice(0, ahead.search(valueEnd));
  if (word.length === judgedLength) return { start, end: start + judgedLength, value: word, quoted: false };
  let end = word.length;
  while (end > 0 && ".,;:?)]}\\".includes(word.charAt(end - 1))) end--;
  return { start, end: start + end, value: word.slice(0, end), quoted: false };
}

/** Where a value really ends, if only its beginning was read. */
export const endOf = (text: string, { value, end }: Value): number =>
  value.length === judgedLength ? skip(restOfWord, text, end) : end;

const clauseEnd =
  /["'`*]?(?:[ \t]*(?:$|\n|[#|(]|\/\/|\w+ ?[:=])|[.,;)}&]| (?:ya|yah|kak|pak|bu|mas|mbak?|min|and|dan|but|tapi)\b)/iy;
/** Whether nothing more is said after a value, as opposed to "password: must be longer". */
export const endsClause = (text: string, end: number): boolean => matchAt(clauseEnd, text, end) !== null;

// What may close a name: `passwordnya`, `*Password*`, `["password"]`, `Password (staging)`.
const closed = String.raw`(?: nya)?[*_\x60]{0,2}\\{0,7}["']?\]?(?: \([\w -]{1,30}\)[*_]?)?`;
const gap = String.raw`[ \t]{0,40}`;
const quoteNext = String.raw`(?=[@$]?\\{0,7}["'\x60])`;
const sticky = (source: string): RegExp => new RegExp(source, "iy");

/** What can stand between a name and its value. The first that matches counts. */
const joints: readonly (readonly [RegExp, Tie])[] = [
  // A default: `${DB_PASSWORD:-x}`, `env.PASSWORD || "x"`.
  [sticky(String.raw`:-(?=\S)|["']?[\])]? ?(?:\|\||\?[?:]|or) ?${quoteNext}`), "literal"],
  // A second field that holds the value: `name="password" value="x"`, `<key>password</key><string>x`.
  [
    sticky(
      String.raw`["']?,?\s{1,40}["']?(?:\w+:)?(?:value|default)["']? ?[:=] ?|",\s?"value": ?|</key>\s{0,40}<string>`,
    ),
    "literal",
  ],
  [sticky(String.raw`["']?(?: \w+="[^"\n]{0,200}"){0,3}>(?:<!\[CDATA\[)?(?=[^<\n]{1,2000}<)`), "literal"],
  // A typed declaration: `password: String = "x"`, `password string = "x"`.
  [sticky(String.raw`(?:: ?&?[\w.<>[\]?]{1,30}| string|\[\]) ?= ?${quoteNext}`), "assigned"],
  [sticky(String.raw`${closed}${gap}(?:=>|:=|=(?!=)|:(?!:))(?:[*_](?=\s))?${gap}(?:string\(\d+\) )?`), "assigned"],
  // SQL and Gradle: `PASSWORD 'x'`, `storePassword "x"`. In a sentence, the quotation could be an error's text.
  [/(?<=PASSWORD|[a-z]Password| by| BY) (?=["'])/y, "literal"],
  // An argument or a comparison: `define("PASSWORD", "x")`, `setPassword("x")`, `password == "x"`.
  [sticky(String.raw`(?:\\?["'], ?|\(|["']\)\.\w{1,12}\(|, | ?(?:[!=]==?|\.equals\() ?)${quoteNext}`), "beside"],
];
const block = /[|>][+-]?\n( {1,40})(?=\S)/y;
const phrase = /[\p{L}\p{N}!@#]{1,20}(?: [\p{L}\p{N}!@]{1,20}){1,23}(?=\.? *(?:$|\n|,))/uy;

/** The indented lines after YAML's `|` or `>`. */
function blockAt(text: string, at: number): Value | undefined {
  const match = matchAt(block, text, at);
  if (match === null) return undefined;
  const start = at + match[0].length;
  const end = skip(new RegExp(String.raw`.*(?:\n${match[1]}.*){0,200}`, "y"), text, start);
  return { start, end, value: valueAt(text, start).value, quoted: true };
}

/**
 * An unquoted password of several words that runs to the end of its line. Most such lines are remarks, so it has to be
 * called a passphrase or look made up: `Kopi Susu`, `bunga desa 12`, or the four groups of an app password.
 */
export function phraseAt(text: string, start: number, name: Name): Value | undefined {
  const value = name.kind === "password" && name.certain ? matchAt(phrase, text, start)?.[0] : undefined;
  if (value === undefined) return undefined;
  const isMadeUp = /^(?:\p{Lu}\p{Ll}+ )+\p{Lu}\S+$|^(?:\p{L}+ )+\S*\d[!@]?$|^[a-z]{4}(?: [a-z]{4}){3}$/u.test(value);
  const isPassword = /phrase|mnemonic/i.test(name.text) ? !isRemark(value, true) : isMadeUp && !isRemark(value, false);
  return isPassword ? { start, end: start + value.length, value, quoted: true } : undefined;
}

export function groupsAt(text: string, start: number): Value | undefined {
  const value = matchAt(groups, text, start)?.[0] ?? "";
  const found = { start, end: start + value.length, value, quoted: true };
  return shapeOf(found) === "random" ? found : undefined;
}

function tieOf(text: string, name: Name, joint: string, usual: Tie, found: Value): Tie {
  const isConstant = /^[A-Z][A-Z\d_]+$/.test(name.text);
  const isField =
    joint === "=" && (isConstant || name.text.includes(".") || /[?&;-]/.test(text.charAt(name.start - 1)));
  if (usual === "beside") return name.certain && (isConstant || joint === "(") ? "assigned" : "beside";
  if (!name.certain) return found.quoted || joint === "=" ? "beside" : "near";
  if (usual === "literal" || found.quoted || isField) return "literal";
  const isInCode =
    joint !== "=" &&
    !/\d/.test(found.value) &&
    matchAt(/;|,[ \t]*(?:\n|$)| ?[)}]|, \w+: [A-Z]\w+[,)]/y, text, found.end);
  if (isInCode) return "beside";
  return joint === "=" || /\d/.test(found.value) || endsClause(text, found.end) ? "assigned" : "beside";
}

/** The value of this name, if it is written as a setting. */
export function inSetting(text: string, name: Name): Candidate | undefined {
  const { kind } = name;
  const isFlag = /(?:^|\s)--?$/.test(text.slice(Math.max(0, name.start - 3), name.start));
  if (isFlag && matchAt(/ [^\s-]/y, text, name.end))
    return { ...valueAt(text, name.end + 1), kind, tie: name.certain ? "literal" : "beside" };

  for (const [pattern, usual] of joints) {
    const joint = matchAt(pattern, text, name.end)?.[0];
    if (joint === undefined) continue;
    const at = name.end + joint.length;
    const found = blockAt(text, at) ?? groupsAt(text, at) ?? phraseAt(text, at, name) ?? valueAt(text, at);
    // After a colon a sentence may go on, as in "password: pakai Melati77", or the value may be on the next line.
    const goesOn =
      joint.includes(":") && !found.quoted && /^\p{L}*$/u.test(found.value) && !endsClause(text, found.end);
    const isBelow = joint.includes(":") && text[at] === "\n";
    return isBelow || (goesOn && shapeOf(found) !== "random")
      ? undefined
      : { ...found, kind, tie: tieOf(text, name, joint, usual, found) };
  }
  return undefined;
}
