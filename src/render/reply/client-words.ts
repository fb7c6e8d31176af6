import { fitsLanguage } from "../../ticket/language.ts";
import { claimsFix } from "../../ticket/reply/wording/assertions.ts";
import { oneLine } from "../../ticket/text.ts";
import type { Language } from "../../ticket/types/ticket.ts";

const technical = new RegExp(
  [
    "\\[redacted|[`@<>{}=]|https?:|\\b[CEDVT]-?\\d+\\b|\\w\\(|\\b[a-z]{2,}[A-Z]|\\w_\\w",
    String.raw`\w\.[a-z]{1,4}\b|\s--?[a-z]|(?:^|\s)\.?\/\w|\b[0-9a-f]{7,40}\b`,
    String.raw`\b(?:npm|git|pytest|commit|localhost)\b|\d+(?:\.\d+){3}|\w-\w+-\d`,
  ].join("|"),
);

/** It holds code, an address, an id or a command. */
export const isTechnical = (text: string): boolean => technical.test(text);

/** Whether words that were written for the ledger can be said to a client as they stand. */
export const fitsClient = (text: string, language: Language): boolean =>
  text.length <= 200 && !isTechnical(text) && !claimsFix(text) && fitsLanguage(text, language);

/** Some sentence of it, or what follows a colon, does not read as this language. */
export const mixesLanguages = (text: string, language: Language): boolean =>
  text.split(/[.:?!]\s+/).some((part) => !fitsLanguage(part, language));

/** Someone's sentence as part of one of ours. */
export const clause = (text: string): string => oneLine(text).replace(/[.!\s]+$/, "");
