// Readers stop believing a claim that is marked as replaced. So a replacement is suggested only when the wording
// clearly points to it, and never in case of doubt.

import { isActive } from "../thread/messages.ts";
import { spoken } from "../thread/spoken.ts";
import type { Claim, Ticket } from "../types/ticket.ts";
import { any } from "./phrases.ts";
import { allClear, changeOfPlan, replacing, reservation, sameAgain, slip, withdrawal } from "./taking-back.ts";
import { deniedIn, differInValue, topicsOf } from "./topics.ts";

const lookBack = 200;

/** The claims made before this one, oldest first. */
type Before = Readonly<{
  all: readonly Claim[];
  /** Those by the same author. People mostly take back their own words. */
  own: readonly Claim[];
}>;

/**
 * Suggests which earlier claim each new correction, decision or "still broken" report replaces, without superseding it.
 */
export function suggestReplacements(ticket: Ticket, added: readonly Claim[]): Claim[] {
  const authors = new Map(ticket.messages.map(({ ts, authorId }) => [ts, authorId]));
  const authorOf = ({ source }: Claim): string | undefined => authors.get(source.ts ?? "");
  const claims = [...ticket.claims, ...added];
  return added.map((claim, at) => {
    const find = finderFor(claim);
    if (find === undefined) return claim;
    const end = ticket.claims.length + at;
    const all = claims
      .slice(Math.max(0, end - lookBack), end)
      .filter((each) => isActive(each) && each.source.ts !== claim.source.ts);
    // "Sorry, typo. It is port 8443." gives the new value in a sentence of its own.
    const next = claims[end + 1];
    const goesOn = topicsOf(claim.text).length === 0 && next?.source.ts === claim.source.ts;
    const text = goesOn ? `${claim.text} ${next.text}` : claim.text;
    const replaced = find(text, { all, own: all.filter((each) => authorOf(each) === authorOf(claim)) });
    return replaced === undefined ? claim : { ...claim, replaces: replaced.id };
  });
}

const says = (text: string, ...patterns: readonly RegExp[]): boolean => {
  const words = spoken(text);
  return patterns.some((pattern) => pattern.test(words));
};

const still = any("still; again; masih; tetap");

function finderFor({ kind, text }: Claim): ((text: string, before: Before) => Claim | undefined) | undefined {
  if (kind === "decision" || (kind === "correction" && says(text, changeOfPlan))) return findReversed;
  if (kind === "correction") return (said, before) => findDisproved(said, before) ?? findCorrected(said, before);
  return kind === "symptom" && says(text, sameAgain, still) ? findDisproved : undefined;
}

function countSharedTopics(text: string, claim: Claim): number {
  const topics = topicsOf(text);
  return topicsOf(claim.text).filter((topic) => topics.includes(topic)).length;
}

/** The claim with the highest score above zero. The latest one wins a tie. */
function best(claims: readonly Claim[], score: (claim: Claim) => number): Claim | undefined {
  const scores = claims.map(score);
  return claims[scores.lastIndexOf(Math.max(1, ...scores))];
}

const only = (claims: readonly Claim[]): Claim | undefined => (claims.length === 1 ? claims[0] : undefined);

/** The claims that assert what the text denies. A claim that denies the same thing is left out, since it agrees. */
function contradicted(text: string, claims: readonly Claim[]): Claim[] {
  const denied = deniedIn(text);
  if (denied.length === 0) return [];
  return claims.filter((claim) => {
    const [topics, alsoDenied] = [topicsOf(claim.text), deniedIn(claim.text)];
    return denied.every((topic) => topics.includes(topic) && !alsoDenied.includes(topic));
  });
}

const aboutGuess = any("theory; guess; hunch; dugaan; tebakan; teori");

function findCorrected(text: string, { all, own }: Before): Claim | undefined {
  const isGuess = ({ kind }: Claim): boolean => kind === "hypothesis";
  const closest = (claims: readonly Claim[]) => best(claims, (claim) => countSharedTopics(text, claim));
  const deniedGuess = closest(contradicted(text, all.filter(isGuess)));
  if (says(text, aboutGuess)) return deniedGuess ?? closest(own.filter(isGuess)) ?? only(own.filter(isGuess));
  if (says(text, withdrawal) && deniedIn(text).length > 0) {
    // Skip the original report: ruling out a cause does not take it back, even if both mention the same thing.
    const reportTs = all.find(({ kind }) => kind === "symptom")?.source.ts;
    return (
      deniedGuess ??
      closest(
        contradicted(
          text,
          own.filter(({ source }) => source.ts !== reportTs),
        ),
      )
    );
  }
  const denied = closest(contradicted(text, own)) ?? deniedGuess;
  return denied ?? (says(text, slip, withdrawal) ? findMistaken(text, { all, own }) : undefined);
}

/** Finds the claim meant by a correction that does not repeat the mistake, as in "sorry, typo, it is port 8443". */
function findMistaken(text: string, { all, own }: Before): Claim | undefined {
  const last = own.filter(({ source }) => source.ts === own.at(-1)?.source.ts);
  if (topicsOf(text).length === 0) return last.at(-1) === all.at(-1) ? only(last) : undefined;
  // One shared word is enough to match the author's last message. Older messages need two, as one may be chance.
  const likeness = (claim: Claim): number => countSharedTopics(text, claim) + Number(differInValue(text, claim.text));
  return best(own, (claim) => (likeness(claim) > (last.includes(claim) ? 0 : 1) ? likeness(claim) : 0));
}

const pointsBack = any("yang tadi; keputusan (?:tadi|sebelumnya); scrap that");
const choosing = any("saja; pilih; go with; let us; prefer");

function findReversed(text: string, { all, own }: Before): Claim | undefined {
  const decisions = all.filter(({ kind }) => kind === "decision");
  const calledOff = says(text, changeOfPlan);
  if (!calledOff && !says(text, replacing))
    return decisions.findLast((claim) => countSharedTopics(text, claim) > 1 && differInValue(text, claim.text));

  // In chat, a choice is often made in passing ("email aja"), and is not labelled as a decision.
  const isPlan = ({ kind, text }: Claim): boolean =>
    kind === "decision" || kind === "proposal" || (kind !== "symptom" && says(text, choosing));
  const named = contradicted(text, own.filter(isPlan)).at(-1) ?? contradicted(text, all.filter(isPlan)).at(-1);
  if (named !== undefined) return named;
  const alike = best(decisions, (claim) => countSharedTopics(text, claim) + Number(differInValue(text, claim.text)));
  if (alike !== undefined || !calledOff) return alike;
  const justChosen = own.slice(-1).find(isPlan);
  return justChosen ?? (says(text, pointsBack) ? decisions.at(-1) : only(decisions));
}

const failing = topicsOf("broken fails failing failed error errors getting seeing gagal eror belum blm muncul");

/**
 * Finds the "it works now" claim that a "still broken" report disproves. "Masih sama" (still the same) disproves the
 * latest one, but "the export still fails" does not disprove "login is fixed".
 */
function findDisproved(text: string, { all }: Before): Claim | undefined {
  if (!says(text, sameAgain, still)) return undefined;
  const cleared = all.findLast(
    ({ kind, text }) => kind !== "question" && says(text, allClear) && !says(text, reservation),
  );
  if (cleared === undefined) return undefined;
  const unnamed = says(text, sameAgain) || topicsOf(text).every((topic) => failing.includes(topic));
  return unnamed || countSharedTopics(text, cleared) > 0 || topicsOf(cleared.text).length === 0 ? cleared : undefined;
}
