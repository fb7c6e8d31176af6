// Finds the names that announce a credential: `DB_PASSWORD_PROD`, `stripeKey`, "kata sandi", "kode OTP".

/** An `opaque` name, such as `key` or `session`, is a credential only in some of its uses. */
export type Kind = "password" | "secret" | "token" | "pin" | "app id" | "opaque";

export type Name = Readonly<{
  start: number;
  end: number;
  text: string;
  kind: Kind;
  /** False if the name may be about a credential without holding one, as in `password_rule` or "forgot password". */
  certain: boolean;
}>;

/** The lower-case words of an identifier in any style, without its digits. */
export const wordsIn = (identifier: string): string[] =>
  (identifier.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());

export const alternatives = (...lists: string[]): string => `(?:${lists.join("|")})`;
export const oneOf = (...lists: string[]): RegExp => new RegExp(`^${alternatives(...lists)}$`, "i");

const keyOf =
  "api|access|secret|private|server|client|app|auth|signing|encryption|licen[sc]e|master|account|subscription|setup|recovery";

// Matched against a name's words, with a space between them. The first kind that matches counts.
const kinds = Object.entries({
  password: alternatives(
    "[a-z]*pas+(?:wo?r?d|wrod|phrase|code)s?|[a-z]*pwd|pswd?|pw|(?:db|user|admin|root|store|key|ssh|require)?pass",
    "(?:kata ?)?sandi|kata ?kunci|identified by|masterauth|(?:seed|recovery) phrase|mnemonic",
  ),
  pin: alternatives(
    "m?pin(?: ?code)?|t?otp(?: code)?|cv[vc]|kode (?:verif(?:ikasi)?|akses|aktivasi|keamanan|sms|rahasia)",
    "(?:verification|security|access|activation|recovery|backup|login|sms|time|m?fa|auth(?:enticator)?|scratch) codes?|kode (?:cadangan|pemulihan)",
  ),
  secret: `[a-z]*secrets?(?: key(?: base)?| id)?|(?:${keyOf}) ?key(?: id)?|kunci (?:api|rahasia)`,
  token: "[a-z]*token|authorization|bearer|jwt|credentials?|creds|kredensial|(?:php|j)?sess(?:ion)? ?id|sid",
  "app id": "(?:app|application|aplikasi|client|merchant) ?id|id (?:app|aplikasi|klien|client)",
  opaque: "keys?|kunci|auth|session|cookies?|signature|sig|salt|pepper|dsn|hmac|pat|tokens",
} satisfies Record<Kind, string>).map(([kind, words]) => ({
  kind: kind as Kind,
  pattern: new RegExp(`(?<![a-z])(?:${words})(?: ?nya|ku|mu)?(?![a-z])`),
}));

/** A quick test that spares nearly every word the work of being classified. */
const cue =
  /pa[st]|pw|psw|sandi|kunci|pin|otp|cv[vc]|secret|key|token|auth|bearer|jwt|[ck]red|sess|si[dg]|cookie|salt|pepper|dsn|hmac|mnem|code|id$/i;
/** These mean something only with the word before them: "API key", "kode verifikasi". */
const secondWord =
  /^(?:key|kunci|codes?|phrase|id|by|api|app|aplikasi|klien|client|verif\w*|akses|aktivasi|keamanan|sms|rahasia|cadangan|pemulihan)(?:-?nya)?$/i;

/** After the credential's word, these say only which one it is. */
const which = oneOf(
  "prod|production|live|stag(?:e|ing)|stg|dev|test|uat|qa|local|sandbox|db|admin|root|user|old|new|baru|lama|v",
  "confirm|confirmation|again|repeat|value|plain|raw|default",
);
/** After the credential's word, these name a fact about it, or the code that handles it. */
const fact = oneOf(
  "len|length|min|minimal|max|size|strength|count|limit|attempts?|usage",
  "ttl|age|lifetime|timeout|expir[a-z]+|at|time|date|version",
  "url|uri|endpoint|host|domain|path|file|dir|name|alias|ref|arn|id|type|format|prefix|header|field|column|table",
  "sha|algo|algorithm|method|mode|driver|provider|policy|regex|pattern|label|hint|title|message|placeholder|error|exception",
  "manager|generator|checker|autofill",
  "[cm]?[jt]sx?|java|kt|swift|dart|go|py|rb|php|cs|rs|jl|json|ya?ml|html|vue|spec",
);
export const isFact = (word: string): boolean => fact.test(word);

/** A key that finds something, and opens nothing. */
const lookupKey =
  /(?:primary|foreign|unique|sort|partition|cache|idempotency|dedupe?|routing|row|object|issue|project|public|pub|site|host|gpg|pgp|for) ?key|(?:page|continuation|unexpected) token/;
/** Before a password, these make it the name of a feature or a message. */
const feature =
  /(?:^| )(?:forgot(?:ten)?|reset|change|update|invalid|wrong|incorrect|using|show|hide|has|is|require|lupa|ganti|ubah|salah) [a-z]+$|tests? pass$|^kata kunci/;
const accountWord =
  /(?:\b(?:user(?:name)?|login|e-?mail|akun|account|admin|id|wifi)(?:nya)?\b ?[:=]?|@)(?: ?\S{1,40})?(?: \S{1,3})?\s{1,3}$/i;

/** Alone, "pass" is more often a verb or a test's result. */
function passIsPassword(text: string, start: number, end: number): boolean {
  const rest = text.slice(end, end + 80);
  if (text.startsWith("--", start - 2) || /^ (?:wifi|akun|admin|db|email)\b/i.test(rest)) return true;
  if (accountWord.test(text.slice(Math.max(0, start - 60), start))) return true;
  // After an account's id, a word with a digit in it: "id 1 234 567 890 pass k7x2mq".
  if (/\b(?:id|user\w*)\b:? [\d ,/-]{6,20}$/i.test(text.slice(Math.max(0, start - 30), start)) && /^ \S*\d/.test(rest))
    return true;
  if (/^["']? ?[:=] ?\d{1,5}\b/.test(rest)) return false;
  if (text.startsWith("PASS", start)) return /^ ?=/.test(rest);
  return /^(?:[\\"'*\]]* ?[:=>]| ?-?nya| is | \S+ *(?:$|\n|ya\b))/i.test(rest);
}

function classify(phrase: string, previous: string): Pick<Name, "kind" | "certain"> | undefined {
  if (lookupKey.test(`${previous} ${phrase}`)) return undefined;
  for (const { kind, pattern } of kinds) {
    const match = pattern.exec(phrase);
    if (match === null) continue;
    const following = wordsIn(phrase.slice(match.index + match[0].length));
    if (isFact(following.at(-1) ?? "")) return undefined;
    const isFeature = feature.test(phrase.includes(" ") ? phrase : `${previous} ${phrase}`);
    return { kind, certain: !isFeature && following.every((word) => which.test(word)) };
  }
  return undefined;
}

/** What a column's heading or a cookie's name announces, if anything. */
export const kindOf = (name: string): Kind | undefined =>
  cue.test(name) ? classify(wordsIn(name).join(" "), "")?.kind : undefined;

export function* namesIn(text: string): Generator<Name> {
  let previous = { word: "", end: 0 };
  for (const { 0: word, index: start } of text.matchAll(/[A-Za-z][A-Za-z\d]*(?:[_.-]{1,2}[A-Za-z\d]+){0,12}/g)) {
    const end = start + word.length;
    const wordBefore = previous.end === start - 1 && text[start - 1] === " " ? previous.word : "";
    previous = { word, end };
    if (word.length > 100 || !(cue.test(word) || secondWord.test(word))) continue;

    const [own, earlier] = [wordsIn(word).join(" "), wordsIn(wordBefore.slice(-30)).at(-1) ?? ""];
    const isSecond = secondWord.test(word) && kindOf(earlier) !== "password" && kindOf(earlier) !== "token";
    const found = classify(isSecond ? `${earlier} ${own}` : own, earlier);
    if (own === "by" && !/^ ["']/.test(text.slice(end, end + 2))) continue;
    if (found && (own !== "pass" || passIsPassword(text, start, end))) yield { start, end, text: word, ...found };
  }
}
