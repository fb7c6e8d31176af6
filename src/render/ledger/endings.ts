import type { Ending, Statement } from "../../ticket/search/ending.ts";
import { hasAnswer, type Match, type SimilarTickets } from "../../ticket/search/match.ts";
import type { Reason } from "../../ticket/search/similar.ts";
import { inert, quotation } from "../markdown.ts";
import { listed } from "../words.ts";

export const reasonWords: Record<Reason, string> = {
  related: "related by hand",
  linked: "linked in a thread",
  same_error: "the same error",
  same_words: "told in the same words",
};

/** "closed as fixed, proven, version 4.2.1", or the status of a ticket that nothing has ended. */
export function endingText({ status, ending }: Match): string {
  if (!ending?.as) return status;
  const { as, proven, version } = ending;
  const answered = ending.answer === undefined ? "an answer is drafted, and not sent" : "answered";
  const ended = status === "closed" ? `closed as ${as}` : as === "answered" ? answered : `verified as ${as}`;
  return listed([
    ended,
    proven ? "proven" : as === "solved_in_thread" && "not proven",
    version && `version ${inert(version, 40)}`,
  ]);
}

const standing = ({ proven, source }: Statement): string =>
  proven ? "proven" : `only reported${{ recorded: "", us: " by us", client: " by the client" }[source]}`;

/** The answer, the cause, the remedy and the closing note, each with its label. */
export function endingParts(ending: Ending | null): (readonly [label: string, words: string])[] {
  const { answer, cause, remedy, note } = ending ?? {};
  return [
    ...(answer ? [["Answer sent", answer] as const] : []),
    ...(cause ? [[`Cause, ${standing(cause)}`, cause.text] as const] : []),
    ...(remedy ? [[`Remedy, ${standing(remedy)}`, remedy.text] as const] : []),
    ...(note ? [["Closed because", note] as const] : []),
  ];
}

/** For case.md. */
export function similarLines(id: string, { tickets, complete }: SimilarTickets): string[] {
  const reusable = tickets.find(hasAnswer);
  return [
    ...tickets.flatMap((other) => [
      `- ${other.id} "${inert(other.title, 100)}" (${reasonWords[other.reason]}): ${endingText(other)}`,
      ...endingParts(other.ending).map(([label, words]) => `  ${quotation(words, 300)} (${label.toLowerCase()})`),
    ]),
    ...(reusable
      ? [
          `- To offer ${reusable.id}'s answer: \`threadcase draft ${id} --from ${reusable.id}\`. One that is quoted from its thread needs a person.`,
        ]
      : []),
    ...(complete
      ? []
      : [`- Tickets from before the upgrade were not compared. \`threadcase similar ${id}\` indexes them.`]),
  ];
}
