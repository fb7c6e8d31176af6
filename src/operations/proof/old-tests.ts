// A change can hide what it breaks: by narrowing the suite, or by deleting, moving or shadowing a test.
// So the base's own tests run on the new code too.

import { linesOf } from "../../intake/failures/lines.ts";
import { missingIn } from "../../intake/failures/missing.ts";
import { newFailures } from "../../intake/failures/new-failures.ts";
import { plainOutput } from "../../intake/log-file.ts";
import { resultOf } from "../../ticket/claims/evidence.ts";
import { isOutdated, isRun, type RunEvidence, shows } from "../../ticket/proof/runs.ts";
import type { RunRecord } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { isSameCommand, save, saveFailures } from "./control.ts";
import type { Command, Copies } from "./copies.ts";

const lastRunIn = (ticket: Ticket, place: RunRecord["place"], command: Command): RunEvidence | undefined =>
  ticket.evidence
    .filter(isRun)
    .findLast((run) => run.origin.place === place && isSameCommand(run.origin, command) && !isOutdated(ticket, run));

/** Whether the change touches the tests of this command's repository, and the old ones have yet to run on these files. */
export function lacksOldTests(ticket: Ticket, pass: RunEvidence, command: Command): boolean {
  const tree = pass.origin.trees[command.repo];
  const last = lastRunIn(ticket, "old_tests", command);
  const isSettled = last !== undefined && last.origin.ending !== "signal" && last.origin.breaks !== "hidden";
  return tree !== undefined && tree.tests !== tree.base.tests && !isSettled && !last?.withdrawal;
}

/** A test that held on to the bug must be rewritten, and one of code that is gone must go too. */
const isMeant = ({ testEdits }: Copies, output: string): boolean =>
  testEdits.includes("rewritten") ||
  (testEdits.includes("dropped") && linesOf(output).some((line) => missingIn(line) !== undefined));

/** Only a failure counts that neither the new tree nor the base shows. */
export async function runOldTests(context: Context, ticket: Ticket, copies: Copies, command: Command): Promise<void> {
  context.door.echo("Running the base's own tests on the new code.\n");
  const ran = await copies.run("old_tests", command, true);
  const redact = await context.redactor();
  const known: string[] = [];
  const news = (): string[] => newFailures(redact(ran.output), redact(plainOutput(known.join("\n"))));
  const isExplained = (): boolean => resultOf(ran.record) !== "failed" || (known.length > 0 && news().length === 0);

  const onNewTree = lastRunIn(ticket, "copy", command);
  if (onNewTree?.artifact && shows(onNewTree, false))
    known.push(context.store.artifacts.read(onNewTree.artifact) ?? "");
  const onBase = isExplained() ? undefined : await copies.run("base", command, true);
  if (onBase && resultOf(onBase.record) !== "passed") known.push(onBase.output);

  if (isExplained()) await save(context, ticket, { ...ran, kind: "test" });
  else {
    const record = { ...ran.record, breaks: isMeant(copies, ran.output) ? "rewritten" : "hidden" } as const;
    await saveFailures(context, ticket, { ...ran, record }, known.length > 0 ? news() : []);
  }
}
