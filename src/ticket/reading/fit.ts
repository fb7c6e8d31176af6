import type { BriefPart, BriefQuote, Quote } from "../types/reading.ts";

const room = 1500;
export const mostInPart: Record<BriefPart, number> = { problem: 7, errors: 3, environment: 3, tried: 5, latest: 4 };

/** Takes from each part in turn, its most telling first, while there is room. A part repeats nothing of its own. */
export function fitted({
  errors,
  problem,
  latest,
  environment,
  tried,
}: Record<BriefPart, readonly Quote[]>): BriefQuote[] {
  const inTurn = Object.entries({ errors, problem, latest, environment, tried })
    .flatMap(([part, quotes]) => quotes.map((quote, place) => ({ next: { ...quote, part: part as BriefPart }, place })))
    .sort((a, b) => a.place - b.place);
  const chosen: BriefQuote[] = [];
  let left = room;
  for (const { next } of inTurn) {
    const own = chosen.filter(({ part }) => part === next.part);
    const rivals = next.part === "problem" ? [...own, ...chosen.filter(({ part }) => part === "errors")] : own;
    const isRepeat = next.part !== "latest" && rivals.some(({ text }) => text.includes(next.text));
    if (isRepeat || next.text.length >= left || own.length >= mostInPart[next.part]) continue;
    chosen.push(next);
    left -= next.text.length + 1;
  }
  return chosen;
}
