import { heldSecret } from "../../ticket/marks.ts";
import type { Redact } from "./redact.ts";

type Line = Readonly<{ number: number; text: string }>;

function addedLines(patch: string): Line[] {
  const added: Line[] = [];
  let number: number | undefined;
  for (const line of patch.split("\n")) {
    const start = /^@@ -\S+ \+(\d+)/.exec(line)?.[1];
    if (start !== undefined) number = Number(start);
    else if (number !== undefined && line.startsWith("+")) added.push({ number: number++, text: line.slice(1) });
    else if (number !== undefined && line.startsWith(" ")) number++;
  }
  return added;
}

/**
 * The first line that one file's patch adds with a credential, a banned value or a match of the policy's patterns.
 * E-mail addresses and numbers are ordinary in code and its tests, so they do not count.
 */
export function lineWithSecret(patch: string, redact: Redact): number | undefined {
  const added = addedLines(patch);
  // A mark that the file itself spells out is no finding.
  const text = added.map((line) => line.text.replaceAll("[redacted", "[")).join("\n");
  const at = redact(text)
    .split("\n")
    .findIndex((line) => heldSecret(line) || line.includes("[redacted]"));
  return added[at]?.number;
}

/** A binary file's patch, with only the stretches that are plainly text. */
export const textIn = (patch: string): string =>
  patch.replace(/(?<=\n\+)[^\n]*/g, (line) => line.match(/[ -~]{16,}/g)?.join(" ") ?? "");
