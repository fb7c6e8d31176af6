import { hedge } from "../../ticket/claims/hedge.ts";
import { wordsOf } from "../../ticket/thread/spoken.ts";
import { type ClaimKind, claimKinds } from "../../ticket/types/ticket.ts";
import { cues, noFault } from "./cues.ts";
import { type Cue, featuresOf } from "./features.ts";
import trained from "./weights.json" with { type: "json" };

export const labels = [...claimKinds, "smalltalk"] as const;
export type Label = (typeof labels)[number];

/** Added to a kind's score by the sentence's place in its thread. One point is worth about one weak cue. */
export type Leaning = Partial<Record<ClaimKind, number>>;

// Each feature has one weight for each label, in hundredths of a point. `npm run train` fits them to the sentences in
// training/.
const weights = new Map<string, readonly number[]>(Object.entries(trained));

const complaintCues: readonly Cue[] = ["fault", "cannot", "problem"];

/**
 * The cues that support each label. A label with none of them in the sentence is penalised, because on unfamiliar text
 * the trained weights alone are too often wrong.
 */
const supportingCues: Partial<Record<Label, readonly Cue[]>> = {
  symptom: [...complaintCues, "wrong", "theProblem"],
  expected: ["should", "must", "spec", "wish"],
  repro: ["steps", "condition", "actions"],
  environment: ["platform", "setting"],
  hypothesis: ["blames", "cause", "because", "theory", "guess"],
  proposal: ["suggest", "could", "you", "remedy"],
  correction: ["retract", "earlier", "actually"],
  decision: ["decide", "settled"],
  question: ["ask", "asking", "askingAtEnd"],
  smalltalk: ["courtesy"],
};
const unsupportedPenalty = (label: Label): number => (label === "symptom" ? -250 : -150);
const complaintBonus = 150;
const blameBonus = 300;
const deniedFaultPenalty = -600;
const weakCorrectionPenalty = -60;

const suggestion =
  /^(?:\w+ )?(?:how about|what if|why not|why do not we|bagaimana kalau|kenapa tidak (?:kita|coba)|apa (?:tidak )?sebaiknya)\b/;
const request = /\btolong (?!maaf|accept)/;
const wondering =
  /^(?:\w+ )?(?:could (?:it|this|that) be|might (?:it|this) be|maybe|perhaps|i (?:am )?guess\w*|mungkin|jangan jangan|sepertinya|apa (?:mungkin|karena))\b/;

export function classify(sentence: string, leaning: Leaning = {}): { label: Label; hedged: boolean } {
  const words = wordsOf(sentence);
  const text = words.join(" ");
  const { features, cued } = featuresOf(words);
  const has = (...names: readonly Cue[]): boolean => names.some((name) => cued.has(name));
  const learned = learnedScores(features);
  // A sentence that names a fault is probably a symptom, unless it also gives a remedy or a cause, or says that the
  // fault is gone.
  const complains =
    has(...complaintCues) &&
    !has(
      "remedy",
      "suggest",
      "working",
      "doing",
      "steps",
      "retract",
      "earlier",
      "decide",
      "cause",
      "theory",
      "should",
      "wish",
    ) &&
    !(features.has("opens:action") && has("actions"));

  // The weights often mistake a lone "not", "sorry" or "actually" for a correction, so we look for a stronger sign.
  const corrects =
    has("retract", "earlier") ||
    (has("contrast") && (has("actually", "before") || sentence.includes(","))) ||
    (has("actually", "before") && has("wrong", "should"));

  // A sentence that blames something is a hypothesis, however sure it sounds. It gets the largest bonus, because taking
  // a guess for an observation is the worst mistake here.
  const bonus: Partial<Record<Label, number>> = {
    symptom: deniesFault(text)
      ? deniedFaultPenalty
      : (complains ? complaintBonus : 0) +
        (has("problem") && !has("remedy", "working", "retract") ? complaintBonus : 0),
    hypothesis: (has("blames") || (has("cause") && has("guess", "theory"))) && !has("problem") ? blameBonus : 0,
    correction: corrects ? 0 : weakCorrectionPenalty,
  };

  const ranked = labels.map((label, at) => {
    const fromPosition = label === "smalltalk" ? 0 : 100 * (leaning[label] ?? 0);
    const penalty = has(...(supportingCues[label] ?? [])) || label === "note" ? 0 : unsupportedPenalty(label);
    return { label, score: (learned[at] ?? 0) + fromPosition + penalty + (bonus[label] ?? 0) };
  });
  const { label: best } = ranked.reduce((a, b) => (b.score > a.score ? b : a));
  const hedged = hedge.test(text);

  if (words.length === 0) return { label: "smalltalk", hedged };
  if (suggestion.test(text)) return { label: "proposal", hedged };
  if (hasQuestionMark(sentence) || asksInWords(text, best)) {
    const keepsLabel =
      ((best === "hypothesis" || best === "proposal") && wondering.test(text)) ||
      (best === "smalltalk" && /\b(?:how (?:are you|\S+ it going)|apa kabar)\b/.test(text));
    return { label: keepsLabel ? best : "question", hedged };
  }
  // Small talk makes no claim, so anything that might be more than small talk is kept as a note.
  const mayHaveContent =
    best === "smalltalk" &&
    (words.length > 14 ||
      request.test(text) ||
      has(...complaintCues, "working") ||
      words.some((word) => /^[A-Z]/.test(word)));
  return { label: mayHaveContent ? "note" : best, hedged };
}

/** For each label, the sum of these features' weights. */
function learnedScores(features: ReadonlySet<string>): number[] {
  const scores = labels.map(() => 0);
  for (const feature of features) {
    const row = weights.get(feature);
    if (row !== undefined) for (let at = 0; at < scores.length; at++) scores[at] = (scores[at] ?? 0) + (row[at] ?? 0);
  }
  return scores;
}

/** "No errors now" reports no problem. "No errors, but nothing is saved" does. */
function deniesFault(text: string): boolean {
  const rest = text.replace(noFault, "");
  return (
    rest !== text &&
    !/\b(?:but|just|tapi|hanya)\b/.test(rest) &&
    ![...complaintCues, "wrong" as const].some((name) => cues[name].test(rest))
  );
}

const questionWords = [
  "apakah|kenapa|bagaimana|berapa|kapan(?! saja)|siapa(?! saja)|(?:di|ke|sampai) mana(?! saja)|bisakah",
  String.raw`adakah|ada apa|i (?:was |am )?wonder(?:ing)? (?:wh[aoyei]\w*(?<!whether)|how)|^(?:kak )?apa`,
].join("|");
const questionWord = new RegExp(
  String.raw`(?<!(?:tahu|entah|cek|lihat|tanya|bingung|itu|sebab) )\b(?:${questionWords})\b`,
);

/** Finds a question that has no question mark. "Tidak tahu kenapa" ("I don't know why") is not one. */
const asksInWords = (text: string, best: Label): boolean =>
  best !== "correction" && (best !== "smalltalk" || text.startsWith("apakah")) && questionWord.test(text);

const hasQuestionMark = (sentence: string): boolean =>
  /\?[^\p{L}\p{N}]*$/u.test(sentence.slice(-60).replace(/:[a-z_]+:|@\S+$/g, ""));
