// What is asked of a verification at the moment that it is made. `verify` supplies much of it by running commands itself.

import { evidenceOf } from "../lookup.ts";
import type { Evidence, Finding } from "../types/ledger.ts";
import type { Ticket } from "../types/ticket.ts";
import { type Gap, type GapCode, gap, gapIf } from "../workflow/gaps.ts";
import { controlGaps, relapseOf } from "./before-and-after.ts";
import {
  blocks,
  brokenOldTests,
  changesCode,
  controlsOf,
  differ,
  isFailure,
  isPass,
  isRun,
  lastFailures,
  type RunEvidence,
  repeatsOf,
  sameTest,
} from "./runs.ts";

/** The ways in which a control can be missing, or prove nothing. */
export const controlCodes: readonly GapCode[] = [
  "old_code_run",
  "old_code_failure",
  "sound_control",
  "reproducing_control",
  "prepared_control",
  "portable_file",
  "resolved_conflict",
  "running_tests",
  "new_migration",
  "changed_source",
];

const hasOldCode = (after: RunEvidence): boolean => after.origin.place === "worktree" && changesCode(after);

export const needsControl = (after: Evidence): after is RunEvidence =>
  isRun(after) && isPass(after) && hasOldCode(after);

export const hasSoundControl = (ticket: Ticket, after: RunEvidence): boolean =>
  freshControlGaps(ticket, after).length === 0;

export function freshProofGaps(ticket: Ticket, finding: Finding): Gap[] {
  const [before, after] = [finding.before, finding.after].map((id) =>
    id === null ? undefined : evidenceOf(ticket, id),
  );
  const failedAttempts = finding.attempts.map((id) => evidenceOf(ticket, id)).filter(isFailure);
  const unresolved = [
    ...failedAttempts.map(({ id }) => gap("attempt", id)),
    ...stillFailing(ticket, finding, after).map(({ id, origin }) =>
      gap(origin.place === "copy" ? "broken_suite" : "failing_test", id),
    ),
    ...brokenOldTests(ticket, finding)
      .filter(({ origin, withdrawal }) => origin.breaks === "hidden" && withdrawal === null)
      .map(({ id }) => gap("hidden_failure", id)),
  ];
  if (!isRun(after) || !isPass(after)) return unresolved;
  if (hasOldCode(after)) return [...unresolved, ...relapseGaps(ticket, after), ...freshControlGaps(ticket, after)];
  return [...unresolved, ...(finding.outcome !== "fixed" && isRun(before) ? remedyGaps(ticket, before, after) : [])];
}

/**
 * The other tests and reproductions that failed when they last ran, and that nobody has set aside by withdrawing that run.
 * They contradict any outcome that calls the problem gone, and a failing reproduction contradicts `not_reproduced`.
 */
function stillFailing(ticket: Ticket, { outcome }: Finding, after: Evidence | undefined): RunEvidence[] {
  const failures = lastFailures(ticket).filter((run) => blocks(ticket, run));
  if (outcome === "not_reproduced") return failures.filter(({ kind }) => kind === "reproduction");
  return after === undefined || outcome === "workaround" ? [] : failures.filter((run) => !sameTest(run, after));
}

function relapseGaps(ticket: Ticket, after: RunEvidence): Gap[] {
  const relapse = relapseOf(ticket, after);
  return gapIf(relapse !== undefined, "steady_result", relapse?.id);
}

/** The control must have failed on the old code, for the code's fault, and passed in the same copy of the new tree. */
function freshControlGaps(ticket: Ticket, after: RunEvidence): Gap[] {
  const contradicted = controlGaps(ticket, after);
  const controls = controlsOf(ticket, after);
  if (contradicted.length > 0 || controls.some((run) => isFailure(run) && run.origin.control?.passesWithChange))
    return contradicted;
  const last = controls.find((run) => run === ticket.evidence.at(-1));
  if (last?.origin.ending === "not_prepared") return [gap("prepared_control", last.id)];
  if (last?.origin.control === undefined || !isFailure(last)) return [gap("old_code_run", after.id)];
  const { wanted, flaw } = last.origin.control;
  if (flaw) return [gap(flaw.code, flaw.path)];
  return [wanted ? gap("reproducing_control", last.id) : gap("sound_control", last.id)];
}

/** With no change in a worktree there is no control. Something other than the tests must then be seen to differ. */
function remedyGaps(ticket: Ticket, before: RunEvidence, after: RunEvidence): Gap[] {
  if (differ(before, after, "tests")) return [gap("same_tests", after.id)];
  const isExplained = differ(before, after, "code") || before.origin.ignored !== after.origin.ignored;
  if (!isExplained) return [gap("seen_change", after.id)];
  return [
    ...relapseGaps(ticket, after),
    ...gapIf(repeatsOf(ticket, after).filter(isPass).length < 2, "second_pass", after.id),
  ];
}
