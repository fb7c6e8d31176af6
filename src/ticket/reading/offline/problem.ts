import { entriesOf, passagesIn } from "../../thread/exchange.ts";
import { isSentence } from "../../thread/passages.ts";
import type { Quote } from "../../types/reading.ts";
import type { Claim, Ticket } from "../../types/ticket.ts";
import { isGuess, laterClaims, quote, reportOf } from "../report.ts";
import { errorsIn } from "./find-errors.ts";

const asQuote = ({ text, source, kind }: Claim): Quote => ({
  ...quote(text, source.ts ?? ""),
  ...(kind === "correction" && { mark: "correction" as const }),
});

/** The most telling first: the report's symptom, the client's corrections, the rest of the report, and later symptoms. */
export function problemQuotes(ticket: Ticket): Quote[] {
  const all = reportOf(ticket);
  const told = all.filter((claim) => !isGuess(claim));
  const report = told.length > 0 ? told : all;
  const main = report.find(({ kind }) => kind === "symptom") ?? report[0];
  const claims = [main ?? [], laterClaims(ticket, "correction").slice(-2), report.slice(0, 6)].flat();
  return [
    ...claims.map(asQuote),
    ...shortCode(ticket, new Set(all.map(({ source }) => source.ts))),
    ...laterClaims(ticket, "symptom", "repro", "expected").slice(0, 3).map(asQuote),
  ];
}

/** A few lines of code in the report are the example itself. */
function shortCode(ticket: Ticket, report: ReadonlySet<string | null>): Quote[] {
  return entriesOf(ticket)
    .filter(({ ts }) => report.has(ts))
    .flatMap((entry) =>
      passagesIn(entry)
        .filter((each) => !isSentence(each) && each.text.length <= 140)
        .filter((block) => errorsIn(entry).every(({ passage }) => passage !== block))
        .map(({ text }) => quote(text, entry.ts)),
    );
}
