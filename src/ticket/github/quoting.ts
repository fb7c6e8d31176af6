import { plainWords } from "../text.ts";
import type { Ticket } from "../types/ticket.ts";

const runLength = 5;

const runsOf = (words: readonly string[]): string[] =>
  words.slice(runLength - 1).map((_, at) => words.slice(at, at + runLength).join(" "));

/**
 * Returns a test for whether a text repeats the thread, as an agent's note or a test's name may: it shares five words
 * in a row with a message, or holds the whole of a shorter message of three words or more.
 */
export function threadQuoteFinder({ messages }: Ticket): (text: string) => boolean {
  const said = messages.flatMap(({ text, earlier }) => [text, ...earlier]).map(plainWords);
  const runs = new Set(said.flatMap(runsOf));
  const short = said.filter(({ length }) => length >= 3 && length < runLength).map((words) => ` ${words.join(" ")} `);
  return (text) => {
    const words = plainWords(text);
    const line = ` ${words.join(" ")} `;
    return runsOf(words).some((run) => runs.has(run)) || short.some((message) => line.includes(message));
  };
}
