import { oneLine } from "../../text.ts";
import { errorStrength, fitLine } from "../../thread/error-lines.ts";
import { type Entry, entriesOf } from "../../thread/exchange.ts";
import type { Quote } from "../../types/reading.ts";
import type { Ticket } from "../../types/ticket.ts";
import { wasSetAside } from "../report.ts";
import { errorsIn, longestError, type QuotedError } from "./find-errors.ts";

export type FoundError = QuotedError & Readonly<{ entry: Entry }>;

/** The same error with other numbers, or with another level before it, reads alike. */
const signatureOf = (text: string): string =>
  text
    .replace(/^(?:\W*(?:\w*error|fatal)\W*:)+/i, "")
    .replace(/[^A-Za-z]+/g, "")
    .toLowerCase()
    .slice(0, 70);

/** Each error once, as it was first quoted in full. */
export function distinctErrors(ticket: Ticket): FoundError[] {
  const found: (FoundError & { signature: string })[] = [];
  for (const entry of entriesOf(ticket).filter(({ message }) => message !== undefined && !message.own)) {
    for (const error of [...errorsIn(entry), ...inFiles(ticket, entry)].slice(0, 12)) {
      const signature = signatureOf(error.text) || error.text;
      const at = found.findIndex((each) => each.signature.includes(signature) || signature.includes(each.signature));
      const known = found[at];
      if (known === undefined) found.push({ ...error, entry, signature });
      else if (signature.length > known.signature.length + 8) found[at] = { ...error, entry, signature };
    }
  }
  return found;
}

/** The text of an attached log is not in the ticket, but its telling line is there as a claim. */
function inFiles(ticket: Ticket, { ts, text, message }: Entry): QuotedError[] {
  if (!message?.files.some(({ id, artifact }) => id !== null && artifact !== null)) return [];
  const said = oneLine(text);
  return ticket.claims
    .filter(
      (claim) =>
        claim.source.ts === ts &&
        claim.sourceChanged === null &&
        !said.includes(claim.text) &&
        errorStrength(claim.text) > 0,
    )
    .map((claim) => ({
      text: fitLine(claim.text, longestError),
      strength: errorStrength(claim.text),
      passage: { type: "block", text: claim.text, lines: [claim.text] },
    }));
}

/** The first error is the one reported, and the last is the one at which things stand. Then come the others. */
export function errorQuotes(ticket: Ticket): Quote[] {
  const errors = distinctErrors(ticket).filter(({ entry, passage }) => !wasSetAside(ticket, entry, passage.text));
  const last = errors.find(({ entry }) => entry === errors.at(-1)?.entry);
  const ranked = new Set([errors[0] ?? [], last ?? [], errors.toSorted((a, b) => b.strength - a.strength)].flat());
  return [...ranked].map(({ text, entry }) => ({ text, ts: entry.ts }));
}
