import { type Clause, clausesOf } from "./clauses.ts";
import { saysConfirmed, saysSuccess } from "./confirmed.ts";
import { saysFixed } from "./fixed.ts";
import { saysPromised } from "./promised.ts";
import { saysReleased } from "./released.ts";
import { type Stance, stanceOf } from "./stance.ts";
import { has, type Predicate, wholeWords } from "./vocabulary.ts";
import { saysWorks } from "./works.ts";

/** What a reply can tell a client that only the ledger can back. `confirmed` is by the client. */
export const assertions = ["fixed", "released", "confirmed", "promised"] as const;
export type Assertion = (typeof assertions)[number];

function stancesTo(predicates: readonly Predicate[], clause: Clause): Stance[] {
  const { text } = clause;
  return predicates.flatMap(({ stems, says, about, unless, finished }) => {
    const matches = stems.test(text) ? [...text.matchAll(wholeWords(says))] : [];
    if (matches.length === 0 || (about && !has(text, about)) || (unless && has(text, unless))) return [];
    return matches.map(({ index, 0: found }) => stanceOf(clause, index, index + found.length, finished));
  });
}

const isAssertedIn: Record<Assertion, (clause: Clause) => boolean> = {
  fixed: (clause) => stancesTo([...saysFixed, ...saysWorks], clause).includes("stated"),
  released: (clause) => stancesTo(saysReleased, clause).includes("stated"),
  confirmed: (clause) =>
    stancesTo([...saysFixed, ...saysWorks, ...saysSuccess], clause).includes("clients") ||
    stancesTo(saysConfirmed, clause).some((stance) => stance === "stated" || stance === "clients"),
  promised: (clause) => stancesTo(saysPromised, clause).some((stance) => stance === "stated" || stance === "future"),
};

/** Which of these a text asserts. "Not fixed yet", "is it fixed?" and "a fixed fee" assert nothing. */
export function assertionsIn(text: string, among: readonly Assertion[] = assertions): Assertion[] {
  const clauses = clausesOf(text);
  return among.filter((assertion) => clauses.some(isAssertedIn[assertion]));
}

/** It says that we mended something. That something works is not enough. */
export const claimsMending = (text: string): boolean =>
  clausesOf(text).some((clause) => stancesTo(saysFixed, clause).includes("stated"));

export const claimsFix = (text: string): boolean => assertionsIn(text, ["fixed"]).length > 0;
