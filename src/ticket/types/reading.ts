// What a reader made of a thread. It confirms nothing and moves nothing.

/** What support usually has to ask for. */
export const details = ["version", "logs", "steps"] as const;
export type Detail = (typeof details)[number];

/** Why the thread was opened. Only a problem is something to investigate. */
export const purposes = ["problem", "question", "request", "other"] as const;

export const briefParts = ["problem", "errors", "environment", "tried", "latest"] as const;
export type BriefPart = (typeof briefParts)[number];

/** Someone's words on one line, with the ts of their message. */
export type Quote = Readonly<{
  text: string;
  ts: string;
  /** `correction` replaces what was said before it. `unanswered` was written since our last reply. */
  mark?: "correction" | "unanswered";
}>;

export type BriefQuote = Quote & Readonly<{ part: BriefPart }>;

/** The offline rules and a model both make one. It is stored when the thread changes, and every view only shows it. */
export type Reading = Readonly<{
  reader: "offline" | "model";
  /** The `threadState` that was read, and the `readingRules` that it was read by. */
  state: string;
  rules: number;
  /** Null where the reader found none that fits. */
  title: string | null;
  purpose: (typeof purposes)[number] | null;
  /** The ts of the client's message that looks like "solved". It is offered to a person, and moves nothing. */
  solvedIn: string | null;
  /** The details that the thread seems to hold. They only keep a first reply from asking for them. */
  given: readonly Detail[];
  /** The brief: at most 1,500 characters in all, and within a part the most telling first. */
  quotes: readonly BriefQuote[];
  /** Other words for the problem, in each language, by which it is found again. Only a model gives any. */
  searchWords: Readonly<{ en: readonly string[]; id: readonly string[] }>;
}>;

/** The reading of a thread that nobody has read yet. */
export const noReading: Reading = {
  reader: "offline",
  state: "",
  rules: 0,
  title: null,
  purpose: null,
  solvedIn: null,
  given: [],
  quotes: [],
  searchWords: { en: [], id: [] },
};
