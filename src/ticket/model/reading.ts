import type { Detail } from "../brief/given.ts";
import { exchangeOf } from "../thread/exchange.ts";
import type { Ticket } from "../ticket.ts";

/** Why the thread was opened. Only a problem is something to investigate. */
export const purposes = ["problem", "question", "request", "other"] as const;

/** The parts of the brief that a model may choose words for. `latest` is always the last messages. */
export const chosenParts = ["problem", "errors", "environment", "tried"] as const;
export type ChosenPart = (typeof chosenParts)[number];

/** Words that were found in the message `ts`, and the part of the brief that the model chose them for. */
export type ChosenWords = Readonly<{ part: ChosenPart; ts: string; text: string }>;

/** What is left of a model's answer about a thread once it has been checked. Null is where it gave nothing usable. */
export type ModelReading = Readonly<{
  /** The `threadState` that was read. */
  state: string;
  title: string | null;
  purpose: (typeof purposes)[number] | null;
  /** The ts of the client's message that looks to it like "solved". It is offered to a person, and moves nothing. */
  solvedIn: string | null;
  given: readonly Detail[];
  /** Within a part, the most telling first. */
  quotes: readonly ChosenWords[];
}>;

/** Changes when anyone writes, edits or deletes a message, when a reply goes out, and when a side is corrected. */
export function threadState(ticket: Ticket): string {
  const sent = ticket.drafts.filter(({ state }) => state === "sent").length;
  const sides = exchangeOf(ticket).map(({ side }) => side?.charAt(0) ?? "-");
  return `${ticket.threadVersion} ${sent} ${sides.join("")}`;
}

/** A reading counts only for the thread that was read. After any change, the offline rules decide again. */
export const currentReading = (ticket: Ticket): ModelReading | undefined =>
  ticket.modelReading !== null && ticket.modelReading.state === threadState(ticket) ? ticket.modelReading : undefined;
