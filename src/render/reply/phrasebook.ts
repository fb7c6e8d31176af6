import type { Progress } from "../../ticket/reply/next-move.ts";
import type { Outcome, QuickClosure } from "../../ticket/types/ledger.ts";
import type { Detail } from "../../ticket/types/reading.ts";
import type { Addressee } from "./greeting.ts";

/** The sentences of a reply to a client. A new one does not compile until every language has it. */
export type Phrasebook = Readonly<{
  hello(addressee: Addressee): string;
  thanksForMessage: string;
  progress: Readonly<Record<Progress, string>>;
  mistaken: string;
  replacesEarlier: string;
  pleaseSend(questions: readonly string[]): string;
  ask: Readonly<Record<Detail | "anything", string>>;
  followUp: string;
  inTheirWords(decision: string): string;
  closed: Readonly<Record<QuickClosure | "verified", string>>;
  willUpdate: string;
  willUpdateBy(date: Date): string;

  found: Readonly<Record<Outcome, string>>;
  because(explanation: string): string;
  decided(words: string): string;
  /** `device` is where a person checked it; without one, a command did. */
  tested(device: string | undefined): string;
  notReleased: string;
  released(version: string): string;
  nowReleased(version: string): string;
  untested(scenarios: readonly string[]): string;
  untestedSome: string;
  meanwhile(remedy: string): string;
  remedy(remedy: string): string;
  remedyWorks: string;
  remedyUnproven: string;
  useLatest: string;
  triedOn(environments: readonly string[]): string;
  stillBelieved: string;
  pleaseTry: string;
  willTellOfRelease: string;
  thanksForConfirming: string;
  anyQuestions: string;
}>;
