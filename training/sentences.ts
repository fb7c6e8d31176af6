import { readFileSync } from "node:fs";

/** A file of labelled sentences: language, kind, hedged (0 or 1) and the sentence, between tabs. */
export const readSentences = (path: string) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"))
    .map(([language, label, hedged, text]) => ({ language, label, hedged: hedged === "1", text }));
