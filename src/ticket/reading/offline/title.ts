import { hedge } from "../../claims/hedge.ts";
import { oneLine, shorten } from "../../text.ts";
import { entriesOf } from "../../thread/exchange.ts";
import { attachedNames } from "../../thread/messages.ts";
import { isWritten } from "../../thread/sides.ts";
import { spoken } from "../../thread/spoken.ts";
import type { Claim, Ticket } from "../../types/ticket.ts";
import { isGuess, laterClaims, reportOf } from "../report.ts";
import { distinctErrors } from "./quoted-errors.ts";
import { clausesIn, componentsIn, goalsIn, shortError, tidy, topicsIn } from "./title-words.ts";

const longest = 80;

/** A possible title, with what speaks for it apart from the things that it names. */
type Option = Readonly<{ text: string; merit: number }>;

/**
 * Of the titles that can be cut from the report and its error, the one that best names what the thread keeps talking
 * about. It is never a statement that is labelled as a guess, nor a notice from Slack.
 */
export function titleOf(ticket: Ticket): string {
  const report = reportOf(ticket).slice(0, 12);
  const error = errorOf(ticket);
  const texts = entriesOf(ticket)
    .slice(0, 12)
    .map(({ text }) => text.slice(0, 5000));
  const told = report.filter((claim) => !isGuess(claim)).map(({ text }) => text.slice(0, 500));
  const components = componentsIn(told.join(" "), texts.join("\n")).slice(0, 3);
  const weights = weightsOf([
    ...[...told, error].map((text) => [tidy(text), 0.8] as const),
    ...texts.slice(1).map((text) => [text.slice(0, 500), 0.35] as const),
    [components.join(" "), 1],
  ]);
  const score = ({ text, merit }: Option): number => {
    const named = [...new Set(topicsIn(shorten(text, longest)))].map((topic) => weights.get(topic) ?? 0);
    const naming = named.sort((a, b) => b - a).reduce((sum, weight, at) => sum + weight * 0.8 ** at, 0);
    return naming + merit - text.length / 60 - (text.length > longest ? 1.2 : 0);
  };
  const [best] = optionsOf(report.flatMap(phrasesIn), components, error)
    .map((option) => ({ text: option.text, score: score(option) }))
    .sort((a, b) => b.score - a.score);
  return shorten(best ? corrected(ticket, best.text) : withoutReport(ticket), longest).replace(
    /^[a-z](?=[a-z']*(?:[ ,]|$))/,
    (letter) => letter.toUpperCase(),
  );
}

/** "Sorry, Food Safety not Fire Safety" puts the one in place of the other. */
function corrected(ticket: Ticket, title: string): string {
  const corrections = [...reportOf(ticket), ...laterClaims(ticket, "correction")].filter(
    ({ kind }) => kind === "correction",
  );
  return corrections.reduce((text, correction) => {
    const [, right = "", wrong = ""] = /([^,.]{2,40}),? (?:not|bukan) ([^,.]{2,40})\.?$/.exec(correction.text) ?? [];
    const replacement = right.trim().split(" ").slice(-wrong.split(" ").length).join(" ");
    return wrong === "" || text.includes(right.trim()) ? text : text.replace(wrong, () => replacement);
  }, title);
}

/** The surest error of the first message in which someone who is not ours shows one, early in the thread. */
function errorOf(ticket: Ticket): string {
  const early = entriesOf(ticket)
    .filter(({ side }, at) => side === "client" || at === 0)
    .slice(0, 8);
  const errors = distinctErrors(ticket).filter(({ entry }) => early.includes(entry));
  const [surest] = errors
    .filter(({ entry }) => entry === errors[0]?.entry)
    .sort((a, b) => Math.min(b.strength, 2) - Math.min(a.strength, 2));
  return surest === undefined ? "" : shortError(surest.text);
}

/** A word counts for more each time that it comes up, to a limit. */
function weightsOf(texts: readonly (readonly [text: string, weight: number])[]): Map<string, number> {
  const weights = new Map<string, number>();
  for (const [text, weight] of texts)
    for (const topic of new Set(topicsIn(text))) weights.set(topic, Math.min((weights.get(topic) ?? 0) + weight, 3));
  return weights;
}

/** Each phrase alone and after a component's name, and the error alone and after either. */
function optionsOf(phrases: readonly Option[], components: readonly string[], error: string): Option[] {
  const lacks = (text: string, part: string): boolean => !text.toLowerCase().includes(part.toLowerCase());
  const named = phrases.flatMap(({ text, merit }) =>
    components.filter((name) => lacks(text, name)).map((name) => ({ text: `${name}: ${text}`, merit: merit - 1.8 })),
  );
  if (error === "") return [...phrases, ...named];
  const [errorName = error] = error.split(":");
  const withError = [...phrases, ...components.map((text) => ({ text, merit: -0.5 }))]
    .filter(
      ({ text }) =>
        text.length <= 48 && lacks(text, errorName.slice(0, 12)) && lacks(error, text) && !text.endsWith("?"),
    )
    .map(({ text, merit }) => ({ text: `${text}: ${error}`, merit: Math.min(merit, 0.9) + 3.8 }));
  const holdingError = phrases
    .filter(({ text }) => !lacks(text, error))
    .map(({ text, merit }) => ({ text, merit: merit + 3 }));
  return [...phrases, ...named, ...withError, ...holdingError, { text: error, merit: 3 }];
}

/** A statement's clauses, alone and in pairs, and what its writer was trying to do. A symptom and an early place count for it. */
function phrasesIn(claim: Claim, at: number): Option[] {
  const clauses = reportingClauses(claim);
  const pairs = clauses.slice(1).map((clause, before) => `${clauses[before]}, ${clause}`);
  const isAllReport = clauses.length > 1 && clauses.length === clausesIn(claim.text).length;
  const whole = isAllReport && claim.text.length <= longest ? [tidy(claim.text)] : [];
  const rated = (text: string, merit: number): Option => ({ text, merit: merit - 0.7 * at - awkwardnessOf(text) });
  // "The app crashes on the iPad" is often labelled by its last word.
  const reports = claim.kind === "symptom" ? 3 : claim.kind === "environment" ? 2 : 0;
  return [
    ...whole.map((text) => rated(text, reports - 0.3)),
    ...clauses.map((clause, place) => rated(clause, reports - 0.5 * place)),
    ...pairs.filter(({ length }) => length <= longest).map((pair, place) => rated(pair, reports - 0.4 - 0.5 * place)),
    ...clauses.flatMap(goalsIn).map((goal) => rated(goal, 0.5)),
  ].filter(({ text }) => topicsIn(text).length > 0);
}

/** Of "Newsletters bounce, maybe it is the DNS", the first. A guess gives only what comes before its doubtful part. */
function reportingClauses({ kind, text }: Claim): string[] {
  const clauses = clausesIn(text);
  const isDoubtful = (clause: string): boolean => hedge.test(spoken(clause));
  const sure = clauses.filter((clause) => !isDoubtful(clause));
  if (kind !== "hypothesis") return sure.length === 0 && kind === "symptom" ? clauses : sure;
  const doubtAt = clauses.findIndex(isDoubtful);
  return doubtAt > 0 && (clauses[doubtAt]?.split(" ").length ?? 0) > 2 ? clauses.slice(0, 1) : [];
}

const awkward: readonly (readonly [sign: RegExp, cost: number])[] = [
  // It is about the writer, and not about the problem.
  [/\b(?:I|me|[Ww]e)\b/, 1.3],
  [/\b(?:know|understand|appreciate|thanks?|sorry|new to|confus\w+|maaf|anyone|anybody|someone|question)\b/i, 3],
  // It leans on words that are not in the title.
  [
    /^(?:it|this|that|which|there|they|then|if|since|because|as|or|like|to|am|here|the former|the latter|for|e\.g|i\.e|itu|yg|yang|dari|dr)\b/i,
    2,
  ],
  [/\b(?:following|follows|below|above|this|like|is|with|the|to|for|get|ini|berikut)$/i, 2],
  // It says what does not go wrong.
  [/^(?:not|bukan)\b/i, 5],
  [/^[^(]*\)|\([^)]*$|[{}=]/, 3],
];

const awkwardnessOf = (phrase: string): number =>
  awkward.reduce((sum, [sign, cost]) => sum + (sign.test(phrase) ? cost : 0), 0);

/** A file's name, or else who wrote and where. */
function withoutReport({ messages, channelInfo }: Ticket): string {
  const written = messages.filter((message) => isWritten(message) && !message.deleted);
  const [file] = written.flatMap(attachedNames);
  const from = written[0] === undefined ? "" : ` from ${written[0].author}`;
  return oneLine(file ?? `Thread${from}${channelInfo.name ? ` in #${channelInfo.name}` : ""}`);
}
