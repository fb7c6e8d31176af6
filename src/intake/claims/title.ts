import type { ReadMessage } from "../../ticket/merge-messages.ts";
import { oneLine, shorten } from "../../ticket/text.ts";

const leadIn =
  /^(?:(?:fyi|btw|so|urgent|hmm|mau (?:lapor|tanya)|izin (?:lapor|tanya)|kak|min|mas|mbak|pak|bu|@\S+|:[\w+-]+:)[\s,:!]+)+/i;

/** The opening message's own headline if it has one, else its first complaint, else whatever it says first. */
export function titleOf(messages: readonly ReadMessage[]): string {
  const spoken = messages.filter(({ statements }) => statements.length > 0);
  const [opening] = spoken;
  const [first] = opening?.statements ?? [];
  const [firstLine = "", ...rest] = opening?.text.split("\n") ?? [];
  const headline =
    rest.length > 0 &&
    !/[.,:]$|^[`>]/.test(firstLine) &&
    firstLine.split(" ").length > 2 &&
    firstLine.length <= 160 &&
    first !== undefined &&
    oneLine(firstLine).includes(first.text);
  // People often say hello and "I have a problem" before they say what it is.
  const early = spoken
    .slice(0, 3)
    .filter(({ authorId }) => authorId === opening?.authorId)
    .flatMap(({ statements }) => statements);
  const complaint =
    early.find(({ kind, text }) => kind === "symptom" && text.split(" ").length > 2) ??
    early.find(({ kind }) => kind === "question");
  const words =
    (headline ? oneLine(firstLine).slice(oneLine(firstLine).indexOf(first.text)) : (complaint ?? first)?.text) ??
    messages.flatMap(({ files }) => files)[0]?.name ??
    messages.find(({ text }) => text)?.text;
  const title = oneLine(words ?? "Untitled thread")
    .replace(leadIn, "")
    .replace(/^\*(.*)\*$/, "$1")
    .replace(/ ?[.:,]$/, "");
  return (
    shorten(
      title.replace(/^\p{Ll}(?=\p{Ll}*(?: |$))/u, (letter) => letter.toUpperCase()),
      80,
    ) || "Untitled thread"
  );
}
