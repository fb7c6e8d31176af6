import type { Outcome, QuickClosure } from "../ticket/ledger.ts";
import type { Detail } from "../ticket/missing-details.ts";

export type Progress =
  "starting" | "looking" | "changing" | "testing" | "blocked" | "deciding" | "mistaken" | QuickClosure;

/** The sentences of a reply to a client. A new one does not compile until every language has it. */
export type Phrasebook = Readonly<{
  thanksForReport: string;
  thanksForQuestion: string;
  greeting: string;
  youReported(words: string): string;
  progress: Readonly<Record<Progress, string>>;
  pleaseTell: string;
  ask: Readonly<Record<Detail | "anything", string>>;
  willUpdate: string;
  willUpdateBy(date: Date): string;

  found: Readonly<Record<Outcome, string>>;
  because(explanation: string): string;
  decided(words: string): string;
  /** `device` is where a person checked it; without one, a command did. */
  tested(device: string | undefined): string;
  notReleased: string;
  released(version: string): string;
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
