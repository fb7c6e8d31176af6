import { type Entry, passagesIn } from "../../thread/exchange.ts";
import { isSentence } from "../../thread/passages.ts";
import { type Detail, details } from "../../types/reading.ts";
import type { Ticket } from "../../types/ticket.ts";
import { theirEntries } from "../report.ts";
import type { Environment } from "./environment.ts";
import { errorsIn } from "./find-errors.ts";
import { distinctErrors } from "./quoted-errors.ts";

export function givenIn(ticket: Ticket, environment: readonly Environment[]): Detail[] {
  const theirs = theirEntries(ticket);
  const isLabelledSteps = ({ ts }: Entry): boolean =>
    ticket.claims.some(({ kind, source }) => kind === "repro" && source.ts === ts);
  const has: Record<Detail, boolean> = {
    version: environment.some(({ isVersion }) => isVersion),
    logs: distinctErrors(ticket).length > 0 || theirs.some(({ message }) => (message?.files.length ?? 0) > 0),
    steps: theirs.some((entry) => showsCode(entry) || /^\s*2[.)] /m.test(entry.text) || isLabelledSteps(entry)),
  };
  return details.filter((detail) => has[detail]);
}

/** A block that is more than an error, or a call or a command within a sentence. */
const showsCode = (entry: Entry): boolean =>
  passagesIn(entry).some((passage) =>
    isSentence(passage)
      ? /`[^`]*(?:\w[(!]| -)[^`]*`/.test(passage.text)
      : errorsIn(entry).every((error) => error.passage !== passage) ||
        /^\s*(?:\$|>>>|[\w.()@ ]+>) /m.test(passage.text),
  );
