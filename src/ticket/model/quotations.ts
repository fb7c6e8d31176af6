import { withoutTags } from "../marks.ts";
import { oneLine } from "../text.ts";
import type { Entry } from "../thread/exchange.ts";

/** A model's quotation, with the number that its message had in the prompt. */
export type Cited = Readonly<{ message: number; quote: string }>;

export type Quotation = Readonly<{ entry: Entry; text: string }>;

/** Words as they are compared. Line breaks and code fences may differ, and a prompt holds no tags. */
export const comparable = (text: string): string => oneLine(withoutTags(text).replaceAll("```", " "));

/** The quotation, if those very words stand in that very message. */
export function quotationIn(entries: readonly Entry[], { message, quote }: Cited): Quotation | undefined {
  const [entry, text] = [entries[message - 1], comparable(quote)];
  const isThere = entry?.message !== undefined && text.length > 1 && comparable(entry.text).includes(text);
  return isThere ? { entry, text } : undefined;
}

/** Of a message's sentences, blocks or claims, those that share words with the quotation. */
export function touchedBy<Piece extends { text: string }>(
  { entry, text }: Quotation,
  pieces: readonly Piece[],
): Piece[] {
  const whole = comparable(entry.text);
  const start = whole.indexOf(text);
  return pieces.filter((piece) => {
    const words = comparable(piece.text);
    const at = whole.indexOf(words, start - words.length + 1);
    return start >= 0 && words !== "" && at >= 0 && at < start + text.length;
  });
}
