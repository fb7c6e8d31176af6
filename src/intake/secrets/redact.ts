import type { BannedValue } from "../../ticket/erasure.ts";
import { marks } from "../../ticket/marks.ts";
import { remembering } from "../../ticket/remembered.ts";
import { bannedFinder } from "./banned.ts";
import { credentials } from "./credentials/judge.ts";
import { type Marker, numberingMarker, taggingMarker } from "./marks.ts";
import { personal } from "./personal.ts";
import { secretlint } from "./secretlint.ts";
import { type Finder, masked, type Span } from "./span.ts";
import { tokens } from "./tokens.ts";

export type Redact = (text: string) => string;

export type RedactOptions = Readonly<{
  /** Leaves e-mail addresses and phone numbers, for a reply in which a person gives them on purpose. */
  keepContacts?: boolean;
  /** The root ts of the thread that the text comes from. Throughout a thread, equal values get equal marks. */
  thread?: string;
}>;

const builtIn = [tokens, secretlint, credentials, ...personal];

// The same names and ids come up in every thread of an import.
const longestName = 24;
const isPlainName = remembering(1000, (name) => builtIn.every((find) => [...find(name)].length === 0));

const unmasked = new RegExp(`[^${masked}]+`, "g");
// Replacing one secret changes the text around the next, so another pass can find more. Real text needs two passes.
const maxPasses = 8;

/** Replaces secrets and personal data with marks that say what was there. Its own output passes through unchanged. */
export function createRedactor(
  patterns: readonly RegExp[] = [],
  banned: readonly BannedValue[] = [],
  { keepContacts = false, thread, markKey, onlyBanned }: RedactOptions & { markKey?: Buffer; onlyBanned?: true } = {},
): Redact {
  const mustGo = ({ label }: Span): boolean => !(keepContacts && (label === "email" || label === "phone"));
  const own = patterns.map(
    (pattern): Finder =>
      (text) =>
        [...text.matchAll(pattern)].map(({ index, 0: found }) => ({
          start: index,
          end: index + found.length,
          label: "",
        })),
  );
  const finders = [bannedFinder(banned.filter((value) => value.thread === null || value.thread === thread)), ...own];
  return (input) => {
    const mark = markKey && thread !== undefined ? taggingMarker(markKey, thread) : numberingMarker();
    let text = input;
    for (let pass = 0; pass < maxPasses; pass++) {
      const hidden = text.replaceAll(masked, "\ufffd").replace(marks, (found) => masked.repeat(found.length));
      const isPlain = onlyBanned || (hidden.length <= longestName && isPlainName(hidden));
      const spans = [...finders, ...(isPlain ? [] : builtIn)].flatMap((find) => [...find(hidden)]).filter(mustGo);
      const next = replaced(text, hidden, merged([...spans, ...repeats(hidden, spans)]), mark);
      if (next === text) break;
      text = next;
    }
    return text;
  };
}

/** Finds a secret again where the text repeats it with no name. A plain word or number may mean something else there. */
function repeats(text: string, spans: readonly Span[]): Span[] {
  const secrets = spans.map(({ start, end, label }) => [text.slice(start, end), label] as const);
  const labels = new Map(
    secrets.filter(
      ([value, label]) => /password|secret|token|cookie/.test(label) && /^(?=.*\d)(?=.*[a-z]).{8}/i.test(value),
    ),
  );
  if (labels.size === 0) return [];
  return [...text.matchAll(/[^\s"'`,;:=()<>&]+/g)].flatMap(({ 0: found, index: start }) => {
    const word = found.replace(/[.?]$/, "");
    const label = labels.get(word);
    return label === undefined ? [] : { start, end: start + word.length, label };
  });
}

/** Merges overlapping matches, so that no part of either is left. The earlier rule supplies the label. */
function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last === undefined || span.start >= last.end) result.push(span);
    else result[result.length - 1] = { ...last, end: Math.max(last.end, span.end) };
  }
  return result;
}

function replaced(text: string, hidden: string, spans: readonly Span[], mark: Marker): string {
  let result = "";
  let done = 0;
  for (const { start, end, label } of spans) {
    for (const { index, 0: part } of hidden.slice(start, end).matchAll(unmasked)) {
      result += text.slice(done, start + index) + (label === "" ? "[redacted]" : mark(label, part));
      done = start + index + part.length;
    }
  }
  return result + text.slice(done);
}
