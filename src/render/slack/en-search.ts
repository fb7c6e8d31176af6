import { reasonWords } from "../ledger/endings.ts";

/** The words for search results and similar tickets. */
export const searchInEnglish = {
  search: {
    similar: "Similar tickets",
    near: "Near matches, best first",
    noneSimilar: (ticket: string) => `No ticket that you can see is much like ${ticket}.`,
    reason: reasonWords,
    seenBefore: (ticket: string) => `Like ${ticket}`,
    version: (version: string) => `version ${version}`,
    answer: "Answer sent",
    cause: "Cause",
    remedy: "Remedy",
    note: "Closed because",
    proven: "proven",
    reported: { recorded: "only reported", us: "only reported by us", client: "only reported by the client" },
    reuse: (ticket: string) => `Use ${ticket}'s answer`,
    indexing: "Indexing older tickets for search. That is needed once, after an upgrade.",
    incomplete: "Older tickets are still being indexed, so some may be missing here.",
  },
};

export type SearchWords = typeof searchInEnglish;
