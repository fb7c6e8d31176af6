import { scryptSync } from "node:crypto";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { plainOutput } from "../../intake/log-file.ts";
import { tellingLine } from "../../intake/telling-line.ts";
import { type NewEvidence, resultOf } from "../../ticket/claims/evidence.ts";
import type { ObservedRun } from "../../ticket/team/entry.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";
import { withoutServicesLog } from "../../worktree/runs/services.ts";
import type { Context } from "../core/context.ts";

/** A run as evidence. Its output is stored, and everything in it is redacted. */
export async function evidenceOfRun(
  context: Context,
  { key }: TicketHead,
  { kind, record, output, summary }: ObservedRun,
  system: string,
): Promise<NewEvidence> {
  const redact = await context.redactor();
  const clean = (text: string): string => redact(plainOutput(text));
  const { argv, blocked, control } = record;
  const [text, stored] = [clean(output), redactArguments(argv, clean)];
  const told = summary === undefined ? text : clean(summary);
  return {
    kind,
    origin: {
      ...record,
      ...(blocked && { blocked: { ...blocked, names: blocked.names.map(clean) } }),
      ...(control?.wanted && { control: { ...control, wanted: control.wanted.map(clean) } }),
      argv: stored,
      ...(!isDeepStrictEqual(stored, argv) && { redacted: digestOf(argv, key) }),
    },
    summary: tellingLine(told, resultOf(record) !== "passed", withoutServicesLog(told)),
    environment: `${system}, ${basename(record.repo)} at ${record.commit.slice(0, 7)}`,
    artifact: context.store.artifacts.put(text),
  };
}

/** Enough to tell two commands apart, and too short and slow to find a secret from. */
const digestOf = (argv: readonly string[], salt: string): string =>
  scryptSync(JSON.stringify(argv), salt, 3).toString("hex");

/** In `--password hunter2`, only the word before it shows that a word is a secret. */
function redactArguments(argv: readonly string[], redact: (text: string) => string): string[] {
  return argv.map((word, at) => {
    const lead = `${argv
      .slice(Math.max(0, at - 8), at)
      .map(redact)
      .join(" ")} `;
    const together = redact(lead + word);
    return together.startsWith(lead) ? redact(together.slice(lead.length)) : redact(word);
  });
}
