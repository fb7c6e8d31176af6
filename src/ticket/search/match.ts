import type { TicketSummary } from "../types/ticket.ts";
import type { Ending } from "./ending.ts";
import { answerIn } from "./reuse.ts";
import type { Reason } from "./similar.ts";

/** A ticket that was found, and how it ended. That is null until the ticket is indexed, after an upgrade. */
export type Match = TicketSummary & Readonly<{ ending: Ending | null }>;

/** With the words that the search found in it. */
export type Hit = Match & Readonly<{ snippet: string }>;

export type Similar = Match & Readonly<{ reason: Reason }>;

/** `complete` is false while tickets from before an upgrade have yet to be indexed. */
export type SimilarTickets = Readonly<{ tickets: readonly Similar[]; complete: boolean }>;

/** Whether a draft could reuse anything from it. */
export const hasAnswer = ({ ending }: Match): boolean =>
  ending !== null && (ending.answer ?? answerIn(ending)) !== undefined;
