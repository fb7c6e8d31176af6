import { stands } from "./thread.ts";
import type { Ticket } from "./ticket.ts";

export type Detail = "version" | "steps" | "logs";

const version = /\b(?:v|ver\.? ?|version |versi(?:nya)? |build )\d|\b\d+\.\d{1,2}(?:\.\d+)?\b/i;
const errorText = /```|\b\w+(?:Error|Exception)\b|\b(?:HTTP|status|error|code|kode) [45]\d\d\b|["“][^"”\n]{8,}["”]/;

/** What an engineer would ask for first, less whatever the thread already gives. */
export function missingDetails({ claims, messages }: Ticket): Detail[] {
  const standing = claims.filter((claim) => stands(claim) && claim.kind !== "question");
  const theirs = messages.filter(({ own, deleted }) => !own && !deleted);
  const known: Record<Detail, boolean> = {
    version: [...standing, ...theirs].some(({ text }) => version.test(text)),
    steps: standing.some(({ kind }) => kind === "repro"),
    logs: theirs.some(({ files, text }) => files.length > 0 || errorText.test(text)),
  };
  return (["version", "steps", "logs"] as const).filter((detail) => !known[detail]);
}
