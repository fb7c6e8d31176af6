// After `threadcase redact`, later captures must remove the same value, but we may not store it. So we store two
// hashes: a rolling 16-bit one finds the few places where it could be, in linear time, and a salted one confirms a
// match. Only a whole value matches, and no ordinary part of a longer word or number.

import { createHmac, randomBytes } from "node:crypto";
import type { BannedValue } from "../../ticket/erasure.ts";
import { type Finder, matchAt, type Span } from "./span.ts";

const step = (hint: number, code: number): number => (hint * 31 + code) & 0xffff;
const digestOf = (salt: string, value: string): string => createHmac("sha256", salt).update(value).digest("hex");

/** Where the text holds what was hashed. */
function* placesOf({ length, hint, salt, digest }: BannedValue, text: string): Iterable<number> {
  let oldest = 1;
  for (let at = 0; at < length && text.length >= length; at++) oldest = step(oldest, 0);
  let rolling = 0;
  for (let end = 1; end <= text.length; end++) {
    rolling = step(rolling, text.charCodeAt(end - 1));
    const start = end - length;
    if (start > 0) rolling = (rolling - Math.imul(oldest, text.charCodeAt(start - 1))) & 0xffff;
    if (start >= 0 && rolling === hint && digestOf(salt, text.slice(start, end)) === digest) yield start;
  }
}

/** An escape, such as `%3D` or `\n`, counts as punctuation. */
const escaped = String.raw`%[\dA-F]{2}|\\[nrt]`;
/** A word falls apart where digits meet letters, before a capital, and before the suffix -nya. */
const pieces = new RegExp(
  String.raw`${escaped}|(\p{N}+|\p{sc=Latin}(?:(?!\p{Lu}|nya\b)\p{sc=Latin})*|[^\P{L}\p{sc=Latin}]+)`,
  "gu",
);
const inWord = String.raw`[\p{sc=Latin}\p{N}]`;
const withinWord = new RegExp(`(?<=${inWord})(?<!${escaped})${inWord}`, "uy");

/** The text's letters and digits in lower case. `starts` and `ends` lead from each piece's edges there to the text. */
function lettersOf(text: string): { letters: string; starts: Map<number, number>; ends: Map<number, number> } {
  const found = { letters: "", starts: new Map<number, number>(), ends: new Map<number, number>() };
  for (const { index, 1: word } of text.matchAll(pieces)) {
    if (word === undefined) continue;
    found.starts.set(found.letters.length, index);
    found.letters += word.toLowerCase();
    found.ends.set(found.letters.length, index + word.length);
  }
  return found;
}

const fewestLetters = 4;
/** From this length on, the same letters with other punctuation are no coincidence. */
const tellingLength = 8;

export function ban(value: string, thread: string | null = null): BannedValue[] {
  const hashed = (text: string, gaps: number | null): BannedValue => {
    const salt = randomBytes(16).toString("hex");
    let hint = 0;
    for (let at = 0; at < text.length; at++) hint = step(hint, text.charCodeAt(at));
    return { length: text.length, hint, salt, digest: digestOf(salt, text), gaps, thread };
  };
  const { letters } = lettersOf(value);
  const gaps = Math.max(0, value.length - letters.length) + (letters.length >= tellingLength ? letters.length >> 1 : 0);
  return [
    ...(letters.length >= fewestLetters ? [hashed(letters, gaps)] : []),
    ...(letters === value.toLowerCase() && letters.length >= fewestLetters ? [] : [hashed(value, null)]),
  ];
}

/** The source of a quick pattern that every text with this value matches, as do some without it. */
export function roughPatternFor(value: string): string {
  const { letters } = lettersOf(value);
  const characters = [...(letters.length >= fewestLetters ? letters : value)].slice(0, tellingLength);
  const between = letters.length >= fewestLetters ? String.raw`(?:${escaped}|[^\p{L}\p{N}]){0,20}` : String.raw`\\?`;
  return characters.map((each) => `\\u{${each.codePointAt(0)?.toString(16)}}`).join(between);
}

/** Such a value is itself even with a flag or a suffix stuck to it: `-pKudaHitam77`, `KudaHitam77nya`. */
const isUnmistakable = (value: string): boolean =>
  value.length >= 10 && /\d/.test(value) && /\p{Lu}/u.test(value) && /\p{Ll}/u.test(value);

export const bannedFinder = (values: readonly BannedValue[]): Finder =>
  function* (text): Iterable<Span> {
    let spelled: ReturnType<typeof lettersOf> | undefined;
    const splitsWord = (at: number): boolean => matchAt(withinWord, text, at) !== null;
    const isWhole = (start: number, end: number): boolean => !splitsWord(start) && !splitsWord(end);
    for (const value of values) {
      const { length, gaps } = value;
      if (gaps === null) {
        for (const start of placesOf(value, text))
          if (isWhole(start, start + length)) yield { start, end: start + length, label: "" };
        continue;
      }
      spelled ??= lettersOf(text);
      for (const at of placesOf(value, spelled.letters)) {
        const [start, end] = [spelled.starts.get(at), spelled.ends.get(at + length)];
        if (start === undefined || end === undefined || end - start > length + gaps) continue;
        if (isWhole(start, end) || isUnmistakable(text.slice(start, end))) yield { start, end, label: "" };
      }
    }
  };
