import type { Detail } from "../ticket/missing-details.ts";

/** The sentences of a reply to a client. A new one does not compile until every language has it. */
export type Phrasebook = Readonly<{
  thanksForReport: string;
  greeting: string;
  youReported(words: string): string;
  looking: string;
  stillLooking: string;
  pleaseTell: string;
  ask: Readonly<Record<Detail | "anything", string>>;
  willUpdate: string;
}>;
