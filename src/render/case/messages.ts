import type { TimeZone } from "../../ticket/clock.ts";
import type { Message, Side } from "../../ticket/types/thread.ts";
import { inert, quoted } from "../markdown.ts";
import { listed } from "../words.ts";
import { byline } from "./entries.ts";

/** A message with the text of each of its files, which is missing where the file was not read or has expired. */
export type WholeMessage = Readonly<{
  number: number;
  message: Message;
  side: Side | null;
  files: readonly Readonly<{ name: string; text: string | null | undefined; image?: string | undefined }>[];
}>;

/** A message with nothing folded: its words, what it said before each edit, and its files. */
export function wholeMessageText({ number, message, side, files }: WholeMessage, zone: TimeZone): string {
  const heading = listed([`${number}. ${byline(message, side, zone)}`, message.deleted && "(deleted)"], " ");
  return [
    `${heading}:\n${quoted(message.text)}`,
    ...message.earlier.map((text) => `Before an edit:\n${quoted(text)}`),
    ...files.map(
      ({ name, text, image }) =>
        `File "${inert(name, 200)}":${image ? ` image ${image}, not redacted.` : `\n${quoted(text ?? "(not read)")}`}`,
    ),
  ].join("\n\n");
}
