// The things in a reply that a client acts on, and that are easily made up: links, commands, settings and numbers.
// They are told by their shape, never by their meaning.

import type { Unbacked } from "../../refusal-codes.ts";
import { hasUnsourcedDate, unsourcedNumbers } from "../model/unsourced.ts";
import { literally } from "../text.ts";
import { codeBlockOrSpan, sentencesIn } from "./sentences.ts";

const address = /(?:\b[a-z][a-z\d+.-]{0,20}:\/\/|\bwww\.)[^\s<>|`"]+|(?<=\]\()[^\s)]+/gi;

/** A word of code. A leading dash, dot or slash belongs to it. */
const token = /[-.~/]*[\p{L}\p{N}_]+(?:[-./@:]+[\p{L}\p{N}_]+)*/gu;

/** A flag, a path, a file, an e-mail address, `snake_case`, `camelCase`, `S3` or `key=value`. */
const codeLike = /^(?:--?[a-z]|[.~]*\/\w|\.[a-z]{2})|[a-z\d]_[a-z\d]|@|\w\w\.[a-z]{2}|\w\.[a-z]{3}|^[a-z]+\d/i;
const camelCase = /^[a-z]{2,}[A-Z][a-z]/;

/** The name of a button or a menu: in quotation marks, in bold within a sentence, or beside an arrow. */
const label =
  /(?<=(?<![\p{L}\p{N}])["“'‘])\p{Lu}[^"”'’\n]{1,50}(?=["”'’])|(?<=\p{L} \*\*?)\p{Lu}[^*\n]{1,50}(?=\*)|\p{Lu}[\p{L}-]+(?= [>→] )|(?<=\S [>→] )\p{Lu}[\p{L}-]+/gu;

/** Such as `<your host>`. Any one stands for any other. */
const placeholder = /<[\w-]+(?: [\w ./'-]*)?>/g;

/** What shells and languages put around a setting. None of it is the product's. */
const syntax = /^(?:export|unset|sudo|await|[Tt]rue|[Ff]alse|null|None)$/;

const isNumber = (word: string): boolean => /^(?:-|v)?\d/i.test(word) && !/[a-z].*\d/i.test(word.slice(1));

/** Whether the words stand in `known`, and not merely inside longer ones: `--force` is not in `--force-all`. */
function occurs(words: string, known: string, flags = ""): boolean {
  const before = words.startsWith("-") ? "(?<![\\w-])" : /^\w/.test(words) ? "(?<!\\w)" : "";
  const after = /\w$/.test(words) ? "(?!\\w|-\\w)" : "";
  return new RegExp(before + literally(words).replace(/\s+/g, "\\s+") + after, flags).test(known);
}

/** A site may be named without its page, but no page or anchor may be added to a link. Placeholders alone name none. */
function knowsLink(link: string, known: string): boolean {
  const bare = link.replace(/^https?:\/\/|\/$/gi, "");
  if (/^[§:@]+$/.test(bare)) return true;
  const end = bare.includes("/") ? "\\/?(?![\\w/%=&-]|\\.\\w)" : "(?![\\w-]|\\.\\w)";
  return (
    /^[\w§-]+(?:[.:/]|$)/.test(bare) && new RegExp(`(?<![\\w./-])(?:\\w+://)?${literally(bare)}${end}`, "i").test(known)
  );
}

function knowsWord(word: string, known: string): boolean {
  // Code declares the flag `--dry-run` as "dry-run".
  if (word.startsWith("--") && new RegExp(`["']${literally(word.slice(2))}["']`).test(known)) return true;
  // Settings nest `pool.min` as `pool: { min: … }`.
  const keys = /^\w+(?:\.\w+)+$/.test(word) ? word.split(".").map((key) => `\\b${key}["']?\\s*[:=]`) : [];
  if (keys.length > 0 && new RegExp(keys.join("[^}]{0,300}?")).test(known)) return true;
  // `KEEP_JOBS` is another setting than `keep_jobs`, but an ordinary word may open a sentence, and a header has no case.
  return occurs(word, known, /^\p{L}[\p{Ll}\d]*(?:-\p{L}[\p{L}\d]+)*$/u.test(word) ? "i" : "");
}

/**
 * Options may stand between its words in `known`, so `backup -r repo prune` backs `backup prune`. After the subcommand,
 * a known word may fill a placeholder, as in `backup prune NAME`.
 */
function knowsCommand(command: string, known: string): boolean {
  const words = command
    .split(/ +/)
    .map((word, at) => (at > 1 && occurs(word, known) ? `(?:${literally(word)}|§|[A-Z_]{2,})` : literally(word)));
  return new RegExp(`(?<!\\w)${words.join("(?: +-\\S+(?: +[^\\s-]\\S*)?){0,6}\\s+")}(?!\\w|-\\w)`).test(known);
}

/** A line's program and subcommands must stand together in `known`. Its other words may come from anywhere in it. */
function unbackedInCode(line: string, known: string): Unbacked[] {
  const own = line.replace(token, (word) => (syntax.test(word) ? "" : word)).trimStart();
  const [command] = /^(?:\.\/)?[a-z][\w-]*(?: +[a-z][\w-]*(?=\s|$))+/.exec(own) ?? [];
  const others = own.slice(command?.length);
  const words = (others.match(token) ?? []).filter((word) => !isNumber(word));
  return [
    ...(command === undefined || knowsCommand(command, known) ? [] : [{ code: "command", about: command } as const]),
    ...words.filter((word) => !knowsWord(word, known)).map((about) => ({ code: "name", about }) as const),
  ];
}

function unbackedInProse(prose: string, known: string): Unbacked[] {
  const keys = prose.match(/\b[A-Za-z][\w.-]*(?==\S)/g) ?? [];
  const names = (prose.match(token) ?? [])
    // Indonesian hangs "-nya" on any word, and "Node.js" is no file.
    .map((word) => word.replace(/-nya$/, "").replace(/(?<=^[A-Z][a-z]+)\.js$/, ""))
    .filter((word) => !isNumber(word) && (codeLike.test(word) || camelCase.test(word)));
  const labels = (prose.match(label) ?? []).map((each) => each.replace(/[.,:!?]$/, ""));
  return [
    ...[...keys, ...names].filter((word) => !knowsWord(word, known)),
    ...labels.flatMap((each) => each.split(/ [>→] /)).filter((each) => !occurs(each, known, "i")),
  ].map((about) => ({ code: "name", about }));
}

/** The lines of a reply that are set as code, without their fences and prompts. */
export const codeLinesIn = (text: string): string[] =>
  (text.match(codeBlockOrSpan) ?? [])
    .flatMap((code) => code.replace(/^```(?:[\w+-]*\n)?|^`|`+$/g, "").split("\n"))
    .map((line) => line.replace(/^\s*(?:\$ )?/, "").trimEnd())
    .filter(Boolean);

const secondsIn = { minute: 60, menit: 60, hour: 3600, jam: 3600, day: 86_400, hari: 86_400 };
const duration = new RegExp(`(?<![\\d.,])(\\d{1,4}) ?(${Object.keys(secondsIn).join("|")})s?\\b`, "g");

/** Each length of time in the text, in seconds and in milliseconds, as a setting would take it. */
export const durationsIn = (text: string): number[] =>
  [...text.matchAll(duration)].flatMap(([, amount, unit]) => {
    const seconds = Number(amount) * secondsIn[unit as keyof typeof secondsIn];
    return [seconds, seconds * 1000];
  });

/** Each specific of the reply that `sources` do not hold, once. */
export function unbackedIn(reply: string, sources: string): Unbacked[] {
  const known = sources
    .normalize("NFKC")
    .replace(/\\(?=[_*<>[\]|-])/g, "")
    .replace(placeholder, "§");
  const whole = reply
    .normalize("NFKC")
    .replace(placeholder, "§")
    .replace(/\[redacted[^\]\n]*\]/g, " ");
  const links = (whole.match(address) ?? []).map((each) => each.replace(/[.,;:!?)\]'*_]+$/, ""));
  const text = whole.replace(address, " ");
  const prose = text.replace(codeBlockOrSpan, " ");
  const withoutNames = text.replace(token, (word) => (isNumber(word) || !/\d/.test(word) ? word : " "));
  return distinct([
    ...links.filter((link) => !knowsLink(link, known)).map((about) => ({ code: "link", about }) as const),
    ...codeLinesIn(text).flatMap((line) => unbackedInCode(line, known)),
    ...unbackedInProse(prose, known),
    ...unsourcedNumbers(withoutNames, known).map((about) => ({ code: "number", about }) as const),
    ...sentencesIn(prose)
      .filter((sentence) => hasUnsourcedDate(sentence.text, known))
      .map((sentence) => ({ code: "date", about: sentence.text }) as const),
  ]);
}

const distinct = (faults: readonly Unbacked[]): Unbacked[] => [
  ...new Map(faults.map(({ code, about }) => [about, { code, about: about.replaceAll("§", "<…>") }])).values(),
];
