import { distinctErrors } from "../brief/quoted-errors.ts";
import { entriesOf, type Quote, quote } from "../brief/report.ts";
import { isSentence } from "../thread/passages.ts";
import type { Ticket } from "../ticket.ts";
import { comparable, touchedBy } from "./quotations.ts";
import { type ChosenPart, currentReading } from "./reading.ts";

const longestSentence = 250;

/** What a model chose for this part of the brief, in its order. */
export function chosenByModel(ticket: Ticket, part: ChosenPart): Quote[] {
  const chosen = currentReading(ticket)?.quotes.filter((each) => each.part === part) ?? [];
  return chosen.flatMap(({ ts, text }) => {
    const entry = entriesOf(ticket).find((each) => each.ts === ts);
    if (entry === undefined) return [];
    if (part === "errors") return [quote(sameError(ticket, text) ?? text, ts)];
    // Whole sentences, so that "I doubt that it is fixed" cannot be quoted as "it is fixed". Of code, only the words chosen.
    const passages = touchedBy({ entry, text }, entry.passages);
    const isProse =
      passages.length > 0 && passages.every((each) => isSentence(each) && each.text.length <= longestSentence);
    return isProse ? passages.map((passage) => quote(passage.text, ts)) : [quote(text, ts)];
  });
}

/** The offline rules are better at where an error begins and ends, so their cut is used for any that they found too. */
function sameError(ticket: Ticket, text: string): string | undefined {
  return distinctErrors(ticket).find((error) => {
    const found = comparable(error.text);
    return found.includes(text) || text.includes(found.replace(/^…|…$/g, ""));
  })?.text;
}
