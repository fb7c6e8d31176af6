// Cuts words from a message to the form in which they can stand in a title.

import { isGrammarWord } from "../../language.ts";

const hello =
  "hi|hello|hey|halo|hallo|hai|dear|permisi|assalamu'?alaikum|(?:good )?(?:morning|afternoon|evening)|(?:selamat )?(?:pagi|siang|sore|mal[ae]m)";
const honorific = "kak|min|mas|mbak?|pak|bu|bang|bro|gan";
const audience = "team|all|everyone|guys|folks|there|support|tim|semua";

const leadIn = new RegExp(
  `^(?:${[
    // A greeting takes the name after it only up to a comma, so that it cannot cut a name or a subject in two.
    String.raw`(?:${hello}|${honorific})(?: [\w@.'-]+){0,3} ?[,!]`,
    String.raw`(?:${hello})\b(?: (?:${audience})\b)?|(?:${honorific})\b|@[\w.-]+`,
    String.raw`(?:fyi|btw|so|urgent|hmm+|ok(?:ay)?|oh|also|now|but|and|currently|unfortunately|however|eh|ini|nih|ugh|yeah?|just|basically|apparently|recently|and then|then)\b`,
    "(?:mau|izin) (?:lapor|tanya|nanya)|quick question|(?:it )?(?:seems|looks like)(?: that)?",
    "(?:the|my|our) (?:\\w+ )?(?:issue|problem) (?:is|seems to be)(?: that)?|let['’]s say",
    String.raw`(?:i|we)(?: am|'m|’m| are|'re| have been|'ve been| keep| just)* (?:get(?:ting)?|got|see(?:ing)?|noticed?|found|having|facing)(?: that)?(?: an?| this| some)?\b`,
  ].join("|")})[\\s,:!.-]*`,
  "i",
);

/** Without the greeting, the addressee and the throat-clearing with which a message begins. */
function withoutLeadIn(text: string): string {
  const rest = text.replace(leadIn, "");
  return rest === text ? text : withoutLeadIn(rest);
}

/** Drops the marks around a clause that is all quotation, and the one that is left where a longer quotation was cut. */
function unquoted(text: string): string {
  const marks = text.match(/["“”]/g)?.length ?? 0;
  return marks % 2 === 0 ? text.replace(/^["“]([^"“”]+)["”]$/, "$1") : text.replace(/^["“](?=\S)|(?<=\S)["”]$/, "");
}

/** Words as they can stand in a title: no links, emoji or markup, and of a long piece of code only its first name. */
export const tidy = (text: string): string =>
  withoutLeadIn(
    unquoted(text.slice(0, 500).trim())
      .replace(/`([^`]*)`/g, (_, code: string) =>
        code.length <= 28 && !/[,=]/.test(code) ? code : (/^\W*([\w.!]+)\(/.exec(code)?.[1] ?? ","),
      )
      .replace(/\(?https?:\S+\)?|(?<![\w:]):[a-z][\w+-]+:(?!\w)|`|(?<! )\*|\*(?! )/g, "")
      .replace(/\s+/g, " ")
      .trim(),
  )
    .replace(/^(?:i|we) (?=can['’n]|could ?n)/i, "")
    .replace(/(?: (?:nih|sih|ya|dong|kak|mas|(?<!\d )min))*[\s.,:;!-]*$/i, "");

const clauseBreak =
  / ?[,;] | ?: | - |\.\.+ ?| \([^()]*\)| (?:but|so|however|which|because|and(?= (?:i|we|it|now|then|get|am|seems)\b)|tapi|tp|padahal|pdhl) /i;

export const clausesIn = (sentence: string): string[] => tidy(sentence).split(clauseBreak).map(tidy).filter(Boolean);

const wanting = new RegExp(
  String.raw`\b(?:${[
    "(?:try(?:ing)?|tried|attempting|want(?:ed)?|like|need|way|possible|trouble|how) to|how (?:do|can|would|should) (?:i|we|you|one)",
    String.raw`(?:trouble|problems?|issues?) (?:with|when|while)|trouble(?= \w+ing)|(?:when(?:ever)?|while)(?: i'?m| i| we)?(?! try| i\b| we\b)`,
    "mau(?! lapor| tanya| nanya)|(?:gimana|bagaimana) cara(?:nya)?|bisa (?:ga|gak|nggak|tidak)(?: ya)?",
  ].join("|")}) (?=([^?]+))`,
  "gi",
);

/** What the writer was doing, as in "trying to install the SCS package", whole and up to its first preposition. */
export const goalsIn = (sentence: string): string[] =>
  clausesIn(sentence)
    .flatMap((clause) =>
      [...clause.matchAll(wanting)].filter(({ index }) => !/\b(?:ga|gak|nggak|tidak) $/i.test(clause.slice(0, index))),
    )
    .map(([, words = ""]) => words.split(/ (?:and|since|that|where|when|I|itu) /)[0] ?? "")
    .flatMap((goal) => [goal, goal.split(/(?<= \S+) (?:in|on|for|from|with|using|as|by) /)[0] ?? ""])
    .map(tidy)
    .filter((goal) => goal.includes(" "));

const vague = new Set(
  `error errors eror issue issues problem problems trouble kendala masalah work works working worked get gets getting got give gives
  giving following try trying tried use using used run running seem seems fail fails failed failing something anything thing things code
  just really very now also only like same way here need want know think sure able keep keeps still message wrong weird strange does
  doesn didn isn don won can't cannot its them then than into out one other more even ever anyone someone happens happen below above
  mwe mve about having been first new could should would make take look looks which where while because these those they see find found lot bit`.split(
    /\s+/,
  ),
);

/** The beginnings of the words that name something, less grammar and the words that every report has. */
export const topicsIn = (text: string): string[] =>
  (text.toLowerCase().match(/[a-z]\w+|\d{3}/g) ?? [])
    .filter((word) => word.length > 2 && !vague.has(word) && !isGrammarWord(word))
    .map((word) => word.replace(/(?<=...)(?:nya|ing|ed|s)$/, "").slice(0, 9));

const name = new RegExp(
  [
    String.raw`\x60(@?[A-Za-z][\w.!]{2,28})(?:\([^\x60]*)?\x60`,
    String.raw`\b([A-Z][a-z]+[A-Z][\w.]*\w|[A-Z]\w+\.[a-z]\w+)`,
    `(?<=[a-z] (?:using|with|use|in|from|of|the|to|install|pakai|pake|menu|fitur|modul) )([A-Z][A-Za-z]{2,}(?: [A-Z][a-z]+)?)`,
  ].join("|"),
  "g",
);

/** The names in a report's prose, those that the whole of it leans on most first: code, CamelCase, or a capital within a sentence. */
export function componentsIn(prose: string, whole: string): string[] {
  const names = [...prose.replace(/https?:\S+|(?<!`)@[\w.-]+/g, " ").matchAll(name)].map(
    (match) => match.slice(1).find(Boolean) ?? "",
  );
  return [...new Set(names)]
    .filter((each) => !/(?:Error|Exception|day)$/.test(each) && topicsIn(each).length > 0)
    .map((each, at) => ({ each, score: Math.min(3, whole.split(each).length - 1) - 0.7 * at }))
    .sort((a, b) => b.score - a.score)
    .slice(0, 4)
    .map(({ each }) => each);
}

/** An error without its level, its wrappers, its long paths and its type arguments. */
export const shortError = (line: string): string =>
  line
    .replace(/[`*]|[= ]?\[?\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\]?/g, "")
    .replace(/^.*?\b(?=(?:ERROR|FATAL|WARN(?:ING)?)\b)/, "")
    .replace(
      /^(?:\W*(?:ERROR|FATAL|WARN(?:ING)?|(?:[Ee]rror|[Ff]atal)(?! [a-z])|Uncaught|Caused by|Reason|message)\b\]?:? ?)+(?=\S*[A-Za-z]{2})/,
      "",
    )
    .replace(
      /^(?:[\w.]*(?:Error|Exception): )+(?=[\w.]*(?:Error|Exception)\b)|^(?:[a-z]+\.)+(?=[A-Z])|^LoadError: /,
      "",
    )
    .replace(/(?:\/[\w.@-]+){2,}\/(?=[\w.-])/g, "…/")
    .replace(/\(::.*|(?<=\w)\{.*| ?["']?\{.*/, "")
    .replace(/^\[!\] |^SQLSTATE\[\w+\]: (?:[^:]+: \d+ )?/, "")
    .replace(/(?<=.{25})\. .*|[.:]$/, "");
