import type { ReadMessage } from "../ticket/merge-messages.ts";
import { oneLine, shorten } from "../ticket/text.ts";

export function titleOf(messages: readonly ReadMessage[]): string {
  const first = messages.find(({ statements }) => statements.length > 0);
  const text = first?.statements[0]?.text ?? messages.flatMap(({ files }) => files)[0]?.name ?? "Untitled thread";
  return shorten(oneLine(text), 80).replace(/\.$/, "");
}
