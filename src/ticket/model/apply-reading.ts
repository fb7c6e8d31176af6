import { type Change, chain, type Stamp } from "../change.ts";
import { keywordsOf } from "../language.ts";
import { takeReading } from "../reading/follow.ts";
import { offlineReading, readingRules } from "../reading/offline/reader.ts";
import { isGuess } from "../reading/report.ts";
import { oneLine, shorten } from "../text.ts";
import { type Entry, entriesOf, threadState } from "../thread/exchange.ts";
import type { BriefQuote, Reading } from "../types/reading.ts";
import type { Claim, Ticket } from "../types/ticket.ts";
import { completeReading } from "./complete-reading.ts";
import type { ModelFailure } from "./failure.ts";
import { applyLabels, type ProposedLabels } from "./labels.ts";
import { type Cited, quotationIn } from "./quotations.ts";
import { unsourcedIn } from "./unsourced.ts";

/** The parts of the brief that a model may choose words for. `latest` is always the last messages. */
const chosenParts = ["problem", "errors", "environment", "tried"] as const;

/** A model's answer about a thread, in the right shape and not yet checked. */
export type ProposedReading = ProposedLabels &
  Pick<Reading, "title" | "purpose" | "given" | "searchWords"> &
  Readonly<Record<(typeof chosenParts)[number], readonly Cited[]>> &
  Readonly<{ solved: Cited | null }>;

const longestTitle = 80;
const mostInPart = 8;
const mostSearchWords = 8;

/** Keeps what the thread bears out. It makes no fact, and touches no status, evidence or draft. */
export function applyReading(
  ticket: Ticket,
  proposed: ProposedReading,
  edited: ReadonlySet<string>,
  stamp: Stamp,
): Change {
  const entries = entriesOf(ticket);
  return chain(
    { ...ticket, extractor: "model" },
    (next) => ({ ticket: next, events: [{ type: "model.asked", subject: ticket.id, result: "model" }] }),
    (next) => applyLabels(next, proposed, { entries, edited, stamp }),
    (next) => takeReading(next, completeReading(next, checked(ticket, entries, proposed), offlineReading(next))),
  );
}

export function noteFailure(ticket: Ticket, failure: ModelFailure): Change {
  const extractor = `model_failed:${failure}` as const;
  return { ticket: { ...ticket, extractor }, events: [{ type: "model.asked", subject: ticket.id, result: extractor }] };
}

function checked(ticket: Ticket, entries: readonly Entry[], proposed: ProposedReading): Reading {
  const quotes = chosenParts.flatMap((part) =>
    proposed[part].slice(0, mostInPart).flatMap((cited): BriefQuote[] => {
      const found = quotationIn(entries, cited);
      if (found === undefined) return [];
      return [{ part, ts: found.entry.ts, text: found.text.slice(0, 1000) }];
    }),
  );
  const solved = proposed.solved === null ? undefined : quotationIn(entries, proposed.solved)?.entry;
  return {
    reader: "model",
    state: threadState(ticket),
    rules: readingRules,
    title: fittingTitle(proposed.title ?? "", ticket, entries),
    purpose: proposed.purpose,
    solvedIn: solved !== undefined && solved.side !== "us" ? solved.ts : null,
    given: [...new Set(proposed.given)],
    quotes,
    searchWords: { en: fewWords(proposed.searchWords.en), id: fewWords(proposed.searchWords.id) },
  };
}

const fewWords = (words: readonly string[]): string[] =>
  words.slice(0, mostSearchWords).map((each) => shorten(oneLine(each), 40));

/** A title is no quotation, but at least half of its words come from the thread, and so does every link, number and date. */
function fittingTitle(proposed: string, { claims }: Ticket, entries: readonly Entry[]): string | null {
  const title = shorten(oneLine(proposed), longestTitle);
  const thread = entries.map(({ text }) => text).join("\n");
  const [words, said] = [keywordsOf(title), new Set(keywordsOf(thread))];
  const isFromThread = words.length > 0 && 2 * words.filter((word) => said.has(word)).length >= words.length;
  const wordsOf = (some: readonly Claim[]): string[] => some.flatMap(({ text }) => keywordsOf(text));
  const [guessed, reported] = [wordsOf(claims.filter(isGuess)), wordsOf(claims.filter((claim) => !isGuess(claim)))];
  const namesGuess = words.some((word) => guessed.includes(word)) && !words.some((word) => reported.includes(word));
  return isFromThread && !namesGuess && unsourcedIn(title, thread) === undefined ? title : null;
}
