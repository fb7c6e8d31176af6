import { errorStrength } from "../../thread/error-lines.ts";
import { entriesOf, threadState } from "../../thread/exchange.ts";
import { reportersClaims, textWithFiles } from "../../thread/messages.ts";
import type { Quote, Reading } from "../../types/reading.ts";
import type { Ticket } from "../../types/ticket.ts";
import { fitted, mostInPart } from "../fit.ts";
import { quote, reportOf } from "../report.ts";
import { environmentOf } from "./environment.ts";
import { givenIn } from "./given.ts";
import { problemQuotes } from "./problem.ts";
import { errorQuotes } from "./quoted-errors.ts";
import { titleOf } from "./title.ts";

/** Raise this whenever a rule in this folder would answer differently. Stored readings are then made anew. */
export const readingRules = 1;

/** Reads the thread by rules alone, leaving out what the ledger has ruled out or moved away. */
export function offlineReading(ticket: Ticket): Reading {
  const errors = errorQuotes(ticket);
  const environment = environmentOf(ticket);
  const hasSymptom = reportersClaims(ticket).some(({ kind, text }) => kind === "symptom" || errorStrength(text) > 0);
  return {
    reader: "offline",
    state: threadState(ticket),
    rules: readingRules,
    title: titleOf(ticket),
    purpose: hasSymptom || errors.length > 0 ? "problem" : null,
    solvedIn: null,
    // A later message seldom changes what the problem is, so these last until a model gives others.
    searchWords: ticket.reading.searchWords,
    given: givenIn(ticket, environment),
    quotes: fitted({
      errors,
      problem: problemQuotes(ticket),
      latest: lastMessages(ticket),
      environment: environment.map(({ text, ts }) => ({ text, ts })),
      tried: [],
    }),
  };
}

/** The last messages, the newest first. Those that open the thread are the problem, and are left to that part. */
function lastMessages(ticket: Ticket): Quote[] {
  const entries = entriesOf(ticket);
  const reported = new Set(reportOf(ticket).map(({ source }) => source.ts));
  const firstOther = entries.findIndex(({ ts, message }) => message === undefined || !reported.has(ts));
  return (firstOther < 0 ? [] : entries.slice(firstOther))
    .flatMap(({ message }) => message ?? [])
    .reverse()
    .slice(0, mostInPart.latest)
    .map((message) => quote(textWithFiles(message), message.ts));
}
