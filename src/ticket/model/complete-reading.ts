import { fitted } from "../reading/fit.ts";
import { distinctErrors } from "../reading/offline/quoted-errors.ts";
import { quote, wasSetAside } from "../reading/report.ts";
import { entriesOf, passagesIn } from "../thread/exchange.ts";
import { isSentence } from "../thread/passages.ts";
import { type BriefPart, type BriefQuote, details, type Quote, type Reading } from "../types/reading.ts";
import type { Ticket } from "../types/ticket.ts";
import { comparable, touchedBy } from "./quotations.ts";

const longestSentence = 250;

/** A model's reading as far as the thread and the ledger bear it out, with the offline reading wherever it has nothing. */
export function completeReading(ticket: Ticket, chosen: Reading, offline: Reading): Reading {
  const inPart = ({ quotes }: Reading, part: BriefPart): BriefQuote[] => quotes.filter((each) => each.part === part);
  const models = (part: BriefPart): Quote[] => inPart(chosen, part).flatMap((each) => inFull(ticket, each));
  const both = (part: BriefPart): Quote[] => [...models(part), ...inPart(offline, part)];
  return {
    ...chosen,
    rules: offline.rules,
    purpose: chosen.purpose ?? offline.purpose,
    given: details.filter((detail) => chosen.given.includes(detail) || offline.given.includes(detail)),
    quotes: fitted({
      // The offline rules seldom miss the main error, so it comes before a model's choice.
      errors: [...inPart(offline, "errors").slice(0, 1), ...both("errors")],
      problem: both("problem"),
      environment: both("environment"),
      tried: both("tried"),
      latest: inPart(offline, "latest"),
    }),
  };
}

/** The chosen words as the brief may quote them. Nothing, if their message or the ledger has taken them back. */
function inFull(ticket: Ticket, { part, ts, text, mark }: BriefQuote): Quote[] {
  const entry = entriesOf(ticket).find((each) => each.ts === ts);
  const words = comparable(text).replace(/…$/, "");
  if (entry === undefined || !comparable(entry.text).includes(words)) return [];
  if (part === "errors") return wasSetAside(ticket, entry, words) ? [] : [quote(sameError(ticket, words) ?? text, ts)];

  // Whole sentences, so that "I doubt that it is fixed" cannot be quoted as "it is fixed". Of code, only the words chosen.
  const passages = touchedBy({ entry, text: words }, passagesIn(entry));
  const isProse =
    passages.length > 0 && passages.every((each) => isSentence(each) && each.text.length <= longestSentence);
  const texts = isProse ? passages.map((passage) => passage.text) : [text];
  return texts
    .filter((each) => !wasSetAside(ticket, entry, each))
    .map((each) => ({ ...quote(each, ts), ...(mark && { mark }) }));
}

/** The offline rules are better at where an error begins and ends, so their cut is used for any that they found too. */
function sameError(ticket: Ticket, text: string): string | undefined {
  return distinctErrors(ticket).find((error) => {
    const found = comparable(error.text);
    return found.includes(text) || text.includes(found.replace(/^…|…$/g, ""));
  })?.text;
}
