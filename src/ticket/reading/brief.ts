import { oneLine } from "../text.ts";
import { compareTs } from "../thread/identity.ts";
import { unanswered } from "../turn/unanswered.ts";
import type { BriefPart, Quote } from "../types/reading.ts";
import type { Ticket } from "../types/ticket.ts";

/** A reading's quotations as views show them. */
export type Brief = Readonly<Record<BriefPart, readonly Quote[]>>;

/** Part by part and in the order of the thread, with a mark on each of the latest messages that waits for our reply. */
export function briefOf(ticket: Ticket): Brief {
  const waiting = new Set(unanswered(ticket).map(({ ts }) => ts));
  const texts = new Map(ticket.messages.map(({ ts, text }) => [ts, text]));
  const inOrder = ticket.reading.quotes
    .map((quote) => ({ quote, offset: oneLine(texts.get(quote.ts) ?? "").indexOf(quote.text.slice(0, 20)) }))
    .sort((a, b) => compareTs(a.quote.ts, b.quote.ts) || a.offset - b.offset);
  const quotesIn = (wanted: BriefPart): Quote[] =>
    inOrder.flatMap(({ quote: { part, ...quote } }) => (part === wanted ? quote : []));
  return {
    problem: quotesIn("problem"),
    errors: quotesIn("errors"),
    environment: quotesIn("environment"),
    tried: quotesIn("tried"),
    latest: quotesIn("latest").map((quote) => (waiting.has(quote.ts) ? { ...quote, mark: "unanswered" } : quote)),
  };
}
