import { masked, matchAt } from "../span.ts";
import type { Candidate, Tie, Value } from "./candidate.ts";
import { isFact, kindOf, type Name, oneOf } from "./names.ts";
import { endsClause, groupsAt, phraseAt, valueAt } from "./settings.ts";
import { type Shape, shapeOf } from "./values.ts";

// Finds the words that a sentence may give as a name's value: "passwordnya sudah saya ganti jadi Kenanga5".

const mostWords = 12;

/** The value comes next. */
const linker = oneOf("is|was|are|be|['’]s|adalah|yaitu|ialah|jadi|menjadi|-?nya|[→—–-]|[-=]>|.*[:=]");
/** The value comes next if the sentence spoke of a change: "reset her password to x". */
const towards = oneOf("to|ke|dari|from");
const change = /(?:set|chang|updat|ganti|ubah)(?!.*(?:link|mail|kirim|sen[dt]))/i;
/** These leave a value as close to its name as it was. */
const filler = oneOf(
  "|now|still|just|my|our|the|new|old|one|saya|aku|gue|gw|ku|kami|kita|dia|yg|yang|baru|barunya|lama|default|sementara",
  "ini|itu|sih|ya|kak|mas|mbak?|pak|bu|min|masih|tetap|sekarang|pakai|pake|atm|wifi",
);
/** The next word is a place, or the value of something else: "on Pixel8", "order 771204". */
const otherOwner = oneOf(
  "on|in|at|for|of|by|via|since|after|before|than|about|see|di|pada|untuk|utk|buat|sejak|setelah|oleh|dalam|cek|lihat",
  "user(?:name)?|akun|account|e-?mail|customer|client|member|id|no|nomor|number|order|pesanan|invoice|transaction|trx",
  "ref|ticket|tiket|issue|pr|commit|sha|hash|branch|build|versi(?:on)?|release|tag|request|trace|job|status|http|port",
  "err?ors?|line|position|offset|baris|host|server|pod|device|hp|model|table|column|file|class|function|method|package",
  "tahun|year|jam|pukul|rp|idr|total|nominal|sebesar",
);
/** After one of these the sentence is about a fault, and what follows is seldom the value. */
const trouble = oneOf(
  "(?:fail|err|eror|gagal|bro[kw]|crash|bug|expir|invalid|reject|return|throw|fix).*",
  "not|.*n['’]t|t(?:i?da)?k|n?g+ak?|belum|page|screen|form|flow|halaman",
);
/** After one of these the value may come even so: "it fails, and I typed x". */
const entering = oneOf("pakai|pake|ketik|isi|masuk(?:in|kan)|coba|used?|using|typed|entered|tried");
const unit =
  / ?(?:x|kali|times|digits?|ms|s|sec\w*|detik|menit|minutes?|err?or|users?|orang|requests?|rows?|rupiah|ribu|char\w*|karakter|bytes?)\b/iy;
const commitOrUuid = /^[\da-f]{7,12}$|^[\da-f]{40}$|^[\da-f]{8}-[\da-f-]{27}$/;

const isAccount = (word = ""): boolean => /^(?:user|akun|account|e-?mail|hp|server)$/i.test(word);

/** A name, and the words of its sentence that have been read since. */
type Sentence = Readonly<{ text: string; name: Name; passed: readonly string[] }>;

/** Whether the sentence is about a fault, or about a fact such as "password strength". */
const isAboutSomethingElse = (passed: readonly string[]): boolean =>
  isFact(passed[0]?.replace(/:$/, "") ?? "") || passed.some((word) => trouble.test(word));

/** How closely the words in between tie the next one to the name. Nothing if they give it to something else. */
function tieByWords({ text, name, passed }: Sentence, start: number): Tie | undefined {
  const words = passed.filter((word) => !filler.test(word));
  const last = words.at(-1);
  if (last === undefined) return "beside";
  if (towards.test(last)) return change.test(text.slice(Math.max(0, name.start - 20), start)) ? "stated" : undefined;
  // "Password for the admin account: x" gives a password. "Password wrong, account: x" gives an account.
  const isOwn = /^(?:for|of|untuk|utk|buat|akun|\(.*)$/i.test(words[0] ?? "") && last.endsWith(":");
  // "Password akun saya x" gives a password too.
  const isMine = last !== passed.at(-1) && isAccount(last);
  if (otherOwner.test(last.replace(/:$/, "")) && !isOwn && !isMine) return undefined;
  return linker.test(last) && !isAboutSomethingElse(passed) ? "stated" : "near";
}

function tieOf(sentence: Sentence, start: number, found: Value, shape: Shape): Tie | undefined {
  const { text, name, passed } = sentence;
  const { value, end, quoted } = found;
  const isGenerated = shape === "random" && !commitOrUuid.test(value);
  // "Password for user x": nobody's name is a generated string.
  const tie = tieByWords(sentence, start) ?? (isGenerated && isAccount(passed.at(-1)) ? "near" : undefined);
  if (shape === "number" && matchAt(unit, text, end)) return undefined;
  // A plain word is the value only where the sentence stops with it: not in "the password is under review".
  if (shape === "words") return tie === "stated" && name.certain && (quoted || endsClause(text, end)) ? tie : undefined;
  const isLoose = tie === "near" || (tie === "beside" && (!name.certain || name.kind === "opaque"));
  if (!isLoose) return tie;
  const isInDoubt =
    (isAboutSomethingElse(passed) && !entering.test(passed.at(-1) ?? "")) ||
    (commitOrUuid.test(value) && shape !== "number") ||
    // It is the subject of the next clause: "after the password change, Office365 keeps asking".
    (text.startsWith(", ", start - 2) && !quoted && /^[\p{L}\d]+$/u.test(value) && !endsClause(text, end)) ||
    /^20[123]\d$/.test(value);
  return isGenerated || !isInDoubt ? tie : undefined;
}

const nextWord = /[*_`"')]{0,3}(?:[ \t]{1,8}|(?=[:,]|['’]s ))(?=(\S{1,200}))/y;
const spacedCode = /\d{3}[ -]\d{3}(?![\w-]| \d)/y;

function valueInSentence({ text, name, passed }: Sentence, start: number): Value {
  const digits = name.kind === "pin" ? matchAt(spacedCode, text, start)?.[0] : undefined;
  if (digits) return { start, end: start + digits.length, value: digits, quoted: false };

  const phrase = linker.test(passed.at(-1) ?? "") ? phraseAt(text, start, name) : undefined;
  return groupsAt(text, start) ?? phrase ?? valueAt(text, text[start] === "(" ? start + 1 : start);
}

const aloneAfter = /(?<=[.?]) (?=\w{16,200}[ \t]*(?:$|\n))/y;
const aloneBelow =
  /[^\n]{0,3}\n{1,2}[ \t>]{0,8}(?!`?[\w.-]{1,100}(?:=[^=\n]|=?:|=$))(?=[^\s,;|]{1,2000}[ \t]*(?:$|\n))/y;

/** The words after a name, to the end of its sentence, each with how closely it is tied to the name. */
export function inSentence(text: string, name: Name): Candidate[] {
  const found: Candidate[] = [];
  const passed = /nya$/i.test(name.text) ? ["nya"] : [];
  const sentence = { text, name, passed };
  let at = name.end;
  let isGiven = false;
  while (passed.length < mostWords && !/[.?;]/.test(text.charAt(at - 1))) {
    const { 0: space, 1: word } = matchAt(nextWord, text, at) ?? [];
    // Another setting or a flag ends the sentence too.
    if (space === undefined || word === undefined || /^[\w.-]+(?:=[^=]|:["'])|^--?[a-z]/.test(word)) break;
    const start = at + space.length;
    const value = valueInSentence(sentence, start);
    const shape = shapeOf(value);
    const tie = word.endsWith(":") ? undefined : tieOf(sentence, start, value, shape);
    // Once the value is given, only a change brings another: "from x to y", "the new one is y".
    const isNew = /\b(?:new|baru|barunya|to|ke|jadi|menjadi)\b/i.test(passed.slice(-3).join(" "));
    if (tie !== undefined && (!isGiven || isNew)) found.push({ ...value, kind: name.kind, tie });
    isGiven ||= word.includes(masked) || (tie !== undefined && tie !== "near" && /chosen|random/.test(shape));
    passed.push(word.replace(/^[*_,]+|[*_,.)]{1,3}$/g, ""));
    at = Math.max(start + word.length, value.end);
    // The next name of this kind reads the rest, so that no word is judged more than once for each kind.
    if (kindOf(word) === name.kind) return found;
  }

  // A generated value that stands alone after the sentence: "here is our API key, why is it refused? x".
  const [gap] = (!isGiven && name.certain && matchAt(aloneAfter, text, at)) || [];
  const after = gap === undefined ? undefined : valueAt(text, at + gap.length);
  if (after && shapeOf(after) === "random" && !commitOrUuid.test(after.value))
    return [...found, { ...after, kind: name.kind, tie: "near" }];

  // A value alone on the next line, under "Password:" or "passwordnya ini ya".
  const below = isGiven || passed.length > 4 ? null : matchAt(aloneBelow, text, at);
  if (below === null) return found;
  const tie = passed.length <= 1 && name.certain ? "beside" : "near";
  return [...found, { ...valueAt(text, at + below[0].length), kind: name.kind, tie }];
}
