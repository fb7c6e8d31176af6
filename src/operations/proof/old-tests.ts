// A change can hide what it breaks: by narrowing the suite, or by deleting, moving or shadowing a test.
// So the base's own tests run on the new code too.

import { linesOf } from "../../intake/failures/lines.ts";
import { missingIn } from "../../intake/failures/missing.ts";
import { newFailures } from "../../intake/failures/new-failures.ts";
import { resultOf } from "../../ticket/claims/evidence.ts";
import { isOutdated, isRun, type RunEvidence, shows } from "../../ticket/proof/runs.ts";
import type { RunRecord } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { WorkContext } from "../core/work-context.ts";
import type { Command, Copies, Ran } from "./copies.ts";
import { saveRun } from "./running.ts";
import { isSameCommand, saveFailures } from "./suite.ts";

const lastRunIn = (ticket: Ticket, place: RunRecord["place"], command: Command): RunEvidence | undefined =>
  ticket.evidence
    .filter(isRun)
    .findLast((run) => run.origin.place === place && isSameCommand(run.origin, command) && !isOutdated(ticket, run));

/** Whether the change touches the tests of this command's repository, and the old ones have yet to run on these files. */
export function lacksOldTests(ticket: Ticket, pass: RunEvidence, command: Command): boolean {
  const tree = pass.origin.trees[command.repo];
  const last = lastRunIn(ticket, "old_tests", command);
  const isSettled = last !== undefined && (last.origin.breaks !== "hidden" || last.withdrawal !== null);
  return tree !== undefined && tree.tests !== tree.base.tests && !isSettled;
}

/** A test that held on to the bug must be rewritten, and one of code that is gone must go too. */
const isMeant = ({ testEdits }: Copies, output: string): boolean =>
  testEdits.includes("rewritten") ||
  (testEdits.includes("dropped") && linesOf(output).some((line) => missingIn(line) !== undefined));

export async function runOldTests(
  context: WorkContext,
  ticket: Ticket,
  copies: Copies,
  command: Command,
): Promise<void> {
  context.door.echo("Running the base's own tests on the new code.\n");
  const run = (): Promise<Ran> => copies.run("old_tests", command, true);
  const first = await run();
  const news = await newsIn(context, ticket, copies, command, first);
  const meant = isMeant(copies, first.output);
  // Before it blocks, it must fail again after a fresh set-up, without what the new tests left behind.
  const { record, output } = news === undefined || meant ? first : await run();
  const isCutShort = record.ending === "signal";
  if (isCutShort || (news !== undefined && resultOf(record) === "failed")) {
    const breaks = meant && !isCutShort ? "rewritten" : "hidden";
    await saveFailures(context, ticket, { record: { ...record, breaks }, output }, news ?? []);
  } else await saveRun(context, ticket, { record, output, kind: "test" });
}

/** Undefined unless it failed in a way that neither the new tree nor the base shows. Empty where both of those pass. */
async function newsIn(context: WorkContext, ticket: Ticket, copies: Copies, command: Command, ran: Ran) {
  if (resultOf(ran.record) !== "failed") return undefined;
  const redact = await context.redactor();
  const beside = (outputs: readonly string[]): string[] | undefined => {
    if (outputs.length === 0) return [];
    const news = newFailures(redact(ran.output), redact(outputs.join("\n")));
    return news.length > 0 ? news : undefined;
  };
  const onNewTree = lastRunIn(ticket, "copy", command);
  const known =
    onNewTree?.artifact && shows(onNewTree, false)
      ? [await context.ledger.output(context, ticket.id, onNewTree.id)]
      : [];
  if (beside(known) === undefined) return undefined;
  const onBase = await copies.run("base", command, true);
  return beside(resultOf(onBase.record) === "passed" ? known : [...known, onBase.output]);
}
