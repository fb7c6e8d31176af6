import { masked, matchAt } from "../span.ts";
import type { Value } from "./candidate.ts";
import { alternatives, oneOf } from "./names.ts";
import { isCommonWord, isRemark } from "./remarks.ts";

// Says what a value looks like, apart from any name.

export type Shape =
  /** A placeholder, a variable, code, a path, or a remark such as "required". It is never a secret. */
  | "reference"
  /** A date, a version, an amount, an error code or the name of a standard. */
  | "technical"
  /** One word or several, with no digit: `bandung`, `kucingGarong`. */
  | "words"
  | "number"
  /** What people invent: `Rahasia123`, `P@ssw0rd`. */
  | "chosen"
  /** What machines generate. */
  | "random";

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

const template = anyOf(
  /^(?:\$[{(]|[#%]?\{|%\(|<[\w%])|\$\{\w|%[sd]\W*%[sd]/,
  /^(?:![A-Za-z]+|[$:@]\d{1,2}|%[sdv@]|%\w+%)$/,
);
/** What a person or a logger wrote in place of the value: `[FILTERED]`, `sk-***`, `your_key_here`. */
const standIn =
  /^[[(][\\"'a-z _-]*(?:[\])]|$)|^[*x•#._?-]+$|\*{3}|x{5}|\.{3}|…|^(?:your|insert|enter|replace)[_ -]|[_ -]here$|^change[_-]?me$/i;
const variable = /^\$(?:[A-Z_][A-Z\d_]*|[A-Za-z_]+\d?)(?:$|->|[.[:])|^[@:][a-z_][A-Za-z_]*$/;
/** A call, an index or a generic type. `p4ss(w0rd` is none: a name has its digits at the end. */
const call = /^[\\!]?[A-Za-z_]+\d{0,3}(?:(?:\??\.|::|->)[#\w]+)*(?:[([{]|<[\w{])/;
/** A list, a regular expression, or the tail of a call or a link. */
const codeFragment = /^(?:[[({]|!?\/[\^[(\\<])|^[^([{]*[)\]}]/;
const location = anyOf(
  /:\/\/|^(?:vault|arn|env|file):|^[A-Za-z]:\\/,
  /^(?:~|\.{1,2})?\/[a-z._-]+\d{0,4}(?:\/|$)|^\/(?:[A-Z][a-z]+\/|$)|^[a-z_.-]+\/[a-z_.-]+(?:\/|$)/,
  /\.(?:[cm]?[jt]sx?|java|kt|swift|go|py|rb|php|cs|jl|json|ya?ml|html|txt|log|pem|p12|jks|png|jpe?g|pdf|csv)$/,
  /\.[a-z]{1,10}(?::\d+)+$/,
);
const address =
  /^[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$|^[\w-]+(?:\.[\w-]+)*\.(?:com|id|net|org|io|local|internal)\b/;

const unit = alternatives(
  "x|[mnµ]?s|[mhdk]|[kmg]i?b|st|nd|rd|th|px|rb|jt|am|pm|fa|bits?|digits?|char[a-z]*|karakter|kali|detik|menit|jam|hari",
  "min|sec|(?:second|minute|hour|day)s?",
);
/** Products and standards whose names end in a number. */
const numbered = alternatives(
  "i?os|ipados|macos|android|iphone|ipad|pixel|galaxy|redmi|win(?:dows)?|chrome|safari|firefox|node|php|python|java",
  "mysql|api|sdk|build|https?|err(?:or)?|e|sha|md|aes|rsa|[hre]s|ed|utf|base|oauth|argon|pbkdf|pkcs|tls|ssl|ipv|socks",
  "bcrypt|x|u?int|log|auth|ec|s|(?:scram|hmac)-?sha",
);
const technical = oneOf(
  // Versions, addresses and amounts; dates and times; quantities.
  String.raw`[v^~]?\d+(?:[.,]\d+)+(?:[-+:][\w.]+)?|v\d+|[\w@/.-]+@[v^~]?\d+\.\d[\w.-]*|(?:rp|\$)\.?[\d.,]+`,
  String.raw`\d{1,4}[-/]\d\d?[-/]\d{1,4}(?:[T_][\d:.+Z-]*)?|\d+:\d[\d:.]*(?:am|pm)?`,
  String.raw`\d{1,4}(?:-\d{1,3})?[+%]?-?${unit}(?:-[a-z]+)?|\d-\d\d?|\d+[+%]|\d+[/[][a-z].*`,
  String.raw`${numbered}[-_v]?\d[\d.]{0,4}(?:[a-z]{0,2}|pro|max)(?:-[a-z]+)?|i18n|k8s|e2e`,
  String.raw`#\d+|0x[\da-f]{1,16}|(?:sha-?\d+|md5):\S+`,
);
/** `ENG-4412`, `INV/2026/0091`. */
const recordId = /^[A-Z]{1,8}(?:(?:-[A-Z\d]+)?-|(?:\/[A-Z\d]+)*\/)\d+$/;

/** This much of a value shows how it was made. */
const sampleLength = 48;

const isPronounceable = (run: string): boolean =>
  /^(?:https?|html|xml|jwt|sql|sdk|ssl|tls|cfg|src|msg|csrf|smtp)$/i.test(run) ||
  (/[aeiouy]/i.test(run) && !/[^aeiouy]{5}|q[^u]/i.test(run));

/** Words and numbers come in long runs of one sort of character. Generated text keeps switching. */
function isRandom(value: string): boolean {
  const runs = value.slice(0, sampleLength).match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
  const letters = runs.filter((run) => !/^\d/.test(run));
  const inWords = letters.filter(
    (run) => (run.length >= 3 && isPronounceable(run)) || (isCommonWord(run) && run.length > 1),
  );
  const length = (parts: readonly string[]): number => parts.join("").length;
  if (length(runs) < 8 || letters.length === 0) return false;
  const isHex = /^[\da-f-]{16,}$/i.test(value);
  return isHex || length(inWords) < 0.6 * length(letters) || (runs.length >= 6 && length(runs) < 2.8 * runs.length);
}

/** What a password manager makes. Its symbols would otherwise pass for code or a placeholder. */
function isScrambled(whole: string): boolean {
  const value = whole.slice(0, sampleLength);
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+|[^\w\s]/g) ?? [];
  const switches = value.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d|[A-Z][a-z])|\d(?=[A-Za-z])/g) ?? [];
  return (
    value.length >= 10 &&
    value.length < 2.2 * runs.length &&
    switches.length >= 2 &&
    !/\s|\$[{(][A-Za-z_]{3}|^\{\{|:\/\/|[a-z]{4}\d{0,2}[.(][a-z]{3}|\\u/.test(value)
  );
}

/** A property, a long type or a constant: `config.stripe.apiKey`, `headers["x-api-key"]`, `ERR_TOKEN_EXPIRED_401`. */
function isIdentifier(value: string): boolean {
  if (/^[a-z_]\w*(?:\??\.#?[A-Za-z_]+\d?)+$/i.test(value) && isRemark(value, false)) return true;
  if (/^[a-z_.]+\[(["'])[a-z_-]+\1\]$/i.test(value)) return true;
  if (/^[a-z_]+(?:\.[a-z_]+){2,}$|^(?:[A-Z]{1,4}[a-z]*\d{0,2}){1,2}(?:[A-Z][a-z]{2,}){3,}$/.test(value))
    return !isRandom(value);
  return /^[A-Z]{2,}(?:_[A-Z]+)+(?:_V?\d{1,3})?$/.test(value);
}

/** How keys are printed for people to type: `abcd efgh ijkl mnop`. */
export const groups =
  /(?:[a-z\d]{4}([ -])[a-z\d]{4}(?:\1[a-z\d]{4}){2,15}|[A-Z\d]{4,5}(?:[ -][A-Z\d]{4,5}){3,15})(?![\w-])/y;

const isGrouped = (value: string): boolean =>
  matchAt(groups, value, 0)?.[0] === value && /[a-z]/i.test(value) && !value.split(/[ -]/).some(isCommonWord);

/** The path of an address, such as `/oauth2/v2.0/token`, however many digits it has. */
const isRoute = (value: string): boolean => /^(?:\/(?:[a-z][a-z._-]{0,30}[\d.]{0,4}|\d{1,6})){2,}\/?$/.test(value);

export function shapeOf({ value: text, quoted }: Value): Shape {
  const value = text.replace(/^(\p{L}+)[!?]+$/u, "$1");
  if (value.includes(masked) || !/[\p{L}\p{N}]/u.test(value)) return "reference";
  // Another setting, as in `Cookie: theme=dark`, is judged by its own name.
  if (!quoted && /^(?:[a-z_.-]{2,}|[A-Z_]{4,}|__[A-Za-z._-]+)=[^=]/.test(value)) return "reference";
  if (/^\d+(?:[ -]\d{3,4})?$/.test(value)) return "number";
  if (technical.test(value) || recordId.test(value)) return "technical";
  if (isGrouped(value)) return "random";
  if (isRoute(value)) return "reference";
  if (isScrambled(value) && !address.test(value)) return "random";
  if ([template, standIn, variable, location, address].some((pattern) => pattern.test(value))) return "reference";
  if (!quoted && (call.test(value) || codeFragment.test(value))) return "reference";
  if (isIdentifier(value)) return "reference";
  if (!value.includes(" ") && isRandom(value)) return "random";
  if (/^[\p{L}\s_.,'’/|:-]+$/u.test(value) || (/\s/.test(value) && (!quoted || isRemark(value, true)))) return "words";
  // A digit alone does not make a name a password: `accessToken2`, `required|min:8`.
  const isName = /^[a-z]+(?:[_-]?\d?[A-Z_-][a-z]+)+(?:[_-]?[vV]?\d)?$/.test(value) && isRemark(value, false);
  return isName || /^[a-z_]+(?:[|:,][a-z_]+)+:\d/.test(value) ? "words" : "chosen";
}
