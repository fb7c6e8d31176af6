import { stemmer as englishStem } from "@orama/stemmers/english";
import { stemmer as snowballStem } from "@orama/stemmers/indonesian";
import { remembering } from "../remembered.ts";
import { standardSpelling } from "../thread/spoken.ts";
import type { Language } from "../types/ticket.ts";
import { commonStems, emptyWords, synonyms } from "./vocabulary.ts";

// A term is a word as the index holds it: in lower case, in its standard spelling, stemmed, and the same as its synonyms.

/**
 * Snowball has no dictionary, so it cannot tell that "mengirim" swallowed a k and "mengisi" did not. Every form of a
 * word need only come to the same letters, so the consonant is always put back, and a leading k is always dropped.
 */
function indonesianStem(word: string): string {
  const restored = word.replace(/^[mp]eng(?=[aeiou]...)/, "k").replace(/^[mp]en(?=[aeiou]...)/, "t");
  const stem = snowballStem(restored.replace(/(?<=...)nya$/, ""));
  return stem === word ? stem.replace(/^k(?=[aeiou]..)/, "") : indonesianStem(stem);
}

/** Indonesians inflect English words too, as in "diupdate". */
const stemOf = (word: string, language: Language): string =>
  englishStem(language === "id" ? indonesianStem(word) : word);

const wordsIn = (list: string): string[] => list.trim().split(/\s+/);

const empty = new Set(wordsIn(emptyWords));

// The same synonyms are tried for many words.
const stemOfSynonymIn = {
  en: remembering(20_000, (word) => stemOf(word, "en")),
  id: remembering(20_000, (word) => stemOf(word, "id")),
};

let synonymPairs: (readonly [word: string, first: string])[] | undefined;

/** Stemming every synonym would be a tenth of a search's time, so only those with the stem's inner letters are tried. */
function firstSynonymOf(stem: string, language: Language): string {
  synonymPairs ??= synonyms
    .split(";")
    .map(wordsIn)
    .flatMap((words) => words.map((word) => [word, words[0] ?? word] as const));
  const inner = stem.slice(1, stem.length > 3 ? -1 : 2).slice(0, 3);
  const [, first] =
    synonymPairs.findLast(([word]) => word.includes(inner) && stemOfSynonymIn[language](word) === stem) ?? [];
  return first === undefined ? stem : englishStem(first);
}

function readWord(word: string, language: Language): string[] {
  if (/\d/.test(word)) return word.length > 2 || /\D/.test(word) ? [word] : [];
  if (empty.has(word)) return [];
  const spelled = standardSpelling(word);
  if (empty.has(spelled.join("_"))) return [];
  // In English, "make" and "check" are not slang for "pakai" and "cek".
  return (language === "id" ? spelled : [word])
    .filter((each) => !empty.has(each) && (each.length > 1 || each > "\x7f"))
    .map((each) => firstSynonymOf(stemOf(each, language), language));
}

// Stemming is most of what indexing costs, and words repeat.
const termsOfWordIn = {
  en: remembering(20_000, (word) => readWord(word, "en")),
  id: remembering(20_000, (word) => readWord(word, "id")),
};

export const termsOfWord = (word: string, language: Language): string[] => termsOfWordIn[language](word);

const longestWord = 40;

/** The words of a text, without accents, redaction marks and emoji. "masuk2" is "masuk". */
const wordsAsWritten = (text: string): string[] =>
  (
    text
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]|\[redacted[^\]\n]{0,60}\]|(?<![\w:]):[a-z][\w+-]+:(?![\w:])/g, "")
      .replace(/2(?<=\b[a-z]{4,20}2)(?=(?:nya)?\b)/g, "")
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  ).filter(({ length }) => length <= longestWord);

export const searchWords = (text: string): string[] => [
  ...new Set(wordsAsWritten(text).map((word) => word.toLowerCase())),
];

/** The terms of a text, each once, in order. */
export const termsOf = (text: string, language: Language): string[] => [
  ...new Set(searchWords(text).flatMap((word) => termsOfWord(word, language))),
];

/** The text, followed by the parts of each name such as `SharedArray`, which people recall as separate words. */
export function withPartsOfNames(text: string): string {
  const names = new Set(text.match(/\b[A-Za-z]{1,30}[A-Z][a-z][A-Za-z]{1,30}\b/g));
  return `${text}\n${[...names].join(" ").replace(/(?<=[A-Za-z])(?=[A-Z][a-z])/g, " ")}`;
}

let common: ReadonlySet<string> | undefined;

/** The name of an exception says little too: the message after it tells one fault from another. */
export function isCommon(term: string): boolean {
  common ??= new Set(wordsIn(commonStems));
  return common.has(term) || term.endsWith("error") || term.endsWith("except");
}
