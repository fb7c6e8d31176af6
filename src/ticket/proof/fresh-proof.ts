// What is asked of a verification at the moment that it is made. `verify` supplies much of it by running commands itself.

import { evidenceOf } from "../lookup.ts";
import type { Evidence, Finding } from "../types/ledger.ts";
import type { Ticket } from "../types/ticket.ts";
import { type Gap, gap, gapIf } from "../workflow/gaps.ts";
import { controlGaps, relapseOf } from "./before-and-after.ts";
import {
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

export function freshProofGaps(ticket: Ticket, finding: Finding): Gap[] {
  const [before, after] = [finding.before, finding.after].map((id) =>
    id === null ? undefined : evidenceOf(ticket, id),
  );
  const failedAttempts = finding.attempts.map((id) => evidenceOf(ticket, id)).filter(isFailure);
  const unresolved = [
    ...failedAttempts.map(({ id }) => gap("attempt", id)),
    ...stillFailing(ticket, finding, after).map(({ id }) => gap("failing_test", id)),
  ];
  if (!isRun(after) || !isPass(after)) return unresolved;
  const isControllable = after.origin.place === "worktree" && changesCode(after);
  if (isControllable) return [...unresolved, ...relapseGaps(ticket, after), ...freshControlGaps(ticket, after)];
  return [...unresolved, ...(finding.outcome !== "fixed" && isRun(before) ? remedyGaps(ticket, before, after) : [])];
}

/**
 * The other tests and reproductions that failed when they last ran, and that nobody has set aside by withdrawing that run.
 * They contradict any outcome that calls the problem gone, and a failing reproduction contradicts `not_reproduced`.
 */
function stillFailing(ticket: Ticket, { outcome }: Finding, after: Evidence | undefined): RunEvidence[] {
  const failures = lastFailures(ticket).filter(isFailure);
  if (outcome === "not_reproduced") return failures.filter(({ kind }) => kind === "reproduction");
  return after === undefined || outcome === "workaround" ? [] : failures.filter((run) => !sameTest(run, after));
}

function relapseGaps(ticket: Ticket, after: RunEvidence): Gap[] {
  const relapse = relapseOf(ticket, after);
  return gapIf(relapse !== undefined, "steady_result", relapse?.id);
}

/** The control must have failed on the old code, and passed in the same surroundings once the change was put back. */
function freshControlGaps(ticket: Ticket, after: RunEvidence): Gap[] {
  const contradicted = controlGaps(ticket, after);
  const failures = controlsOf(ticket, after).filter(isFailure);
  if (contradicted.length > 0 || failures.some(({ origin }) => origin.control?.passesWithChange)) return contradicted;
  const last = ticket.evidence.at(-1);
  const isJustRun = failures.some((run) => run === last && run.origin.control !== undefined);
  return [isJustRun ? gap("sound_control", last?.id) : gap("old_code_run", after.id)];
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
