// What a before and an after must keep satisfying for as long as a verification rests on them.

import { ordinal } from "../lookup.ts";
import type { Evidence } from "../types/ledger.ts";
import type { Ticket } from "../types/ticket.ts";
import { type Gap, gap, gapIf } from "../workflow/gaps.ts";
import { mayBeSameBuild } from "./builds.ts";
import {
  changesCode,
  controlsOf,
  counts,
  isCheck,
  isFailure,
  isInCopy,
  isOutdated,
  isPass,
  isRun,
  leftSameFiles,
  onOldCode,
  type RunEvidence,
  repeatsOf,
  sameTest,
  sameTree,
  shows,
} from "./runs.ts";

/** The pass to verify when nobody names one: of those on the latest tree that no control has refuted, one that was seen failing, else the last. */
export function latestPass(ticket: Ticket): Evidence | undefined {
  const passes = ticket.evidence.filter((each) => isPass(each) && each.kind !== "log");
  const treeOf = (pass: Evidence | undefined): string =>
    JSON.stringify(pass && "left" in pass.origin ? pass.origin.left : {});
  const current = passes.filter((pass) => treeOf(pass) === treeOf(passes.at(-1)));
  const isRefuted = (pass: Evidence): boolean =>
    isRun(pass) && controlsOf(ticket, pass).some((run) => shows(run, true) || run.origin.control?.wanted);
  const open = current.filter((pass) => !isRefuted(pass));
  return open.findLast((pass) => failuresBefore(ticket, pass).length > 0) ?? open.at(-1) ?? current.at(-1);
}

const isAside = (each: Evidence): boolean => isInCopy(each) || (isRun(each) && each.origin.onlyExplored === true);

const failuresBefore = ({ evidence }: Ticket, after: Evidence): Evidence[] =>
  evidence.filter(
    (each) => isFailure(each) && !isAside(each) && sameTest(each, after) && ordinal(each.id) < ordinal(after.id),
  );

/**
 * The failure to set against a pass when nobody names one. It is the first, since later ones saw half a fix. One on files
 * that also passed had some other cause, so it comes after the control.
 */
export function failureBefore(ticket: Ticket, after: Evidence): Evidence | undefined {
  const failures = failuresBefore(ticket, after);
  const steady = failures.find((each) => !isRun(each) || !repeatsOf(ticket, each).some((run) => shows(run, true)));
  const control = isRun(after) ? controlsOf(ticket, after).findLast(isFailure) : undefined;
  return steady ?? control ?? (isRun(after) && changesCode(after) ? undefined : failures[0]);
}

/** With nothing else changed, a pass after a failure that left files behind may be those files' doing. */
export const mendedItself = (before: Evidence | undefined, after: Evidence | undefined): boolean =>
  isRun(before) && isRun(after) && before.origin.wrote && sameTree(before, after);

/** What every before and after needs, whether or not code changed between them. `final` is as for `fixGaps`. */
export function pairGaps(
  ticket: Ticket,
  before: Evidence | undefined,
  after: Evidence | undefined,
  final: boolean,
): Gap[] {
  const inOrder =
    before === undefined || after === undefined || onOldCode(before) || ordinal(before.id) < ordinal(after.id);
  const later =
    after === undefined ? [] : ticket.evidence.slice(ordinal(after.id)).filter((each) => sameTest(each, after));
  const isOnOtherFiles = (each: Evidence): boolean =>
    isRun(each) && isRun(after) && !leftSameFiles(each.origin.left, after.origin.left);
  const spoiler = later.findLast(
    (each) => counts(each) && !isInCopy(each) && !shows(each, true) && !(final && isOnOtherFiles(each)),
  );
  return [
    ...gapIf(before === undefined || !isFailure(before) || !inOrder, "failing_before", before?.id),
    ...gapIf(after === undefined || !isPass(after), "passing_after", after?.id),
    ...gapIf(before !== undefined && after !== undefined && !sameTest(before, after), "same_command", after?.id),
    ...gapIf(spoiler !== undefined, "latest_run", spoiler?.id),
  ];
}

/** A remedy that changes code may become a pull request, so its pass is held to the tree as a fix's is. */
export const remedyPairGaps: typeof pairGaps = (ticket, before, after, final) => [
  ...pairGaps(ticket, before, after, final),
  ...gapIf(!final && isRun(after) && changesCode(after) && isOutdated(ticket, after), "current_tree", after?.id),
];

/** What `fixed` needs. Once it is `final`, it is about the tree that passed, whatever the worktree has become. */
export function fixGaps(
  ticket: Ticket,
  before: Evidence | undefined,
  after: Evidence | undefined,
  final: boolean,
): Gap[] {
  if (!(isRun(after) || isCheck(after)) || !isPass(after)) return pairGaps(ticket, before, after, final);
  const elsewhere = isRun(after) && after.origin.place !== "worktree";
  const stale = gapIf(elsewhere || (!final && isOutdated(ticket, after)), "current_tree", after.id);
  if (isRun(after)) return [...runGaps(ticket, before, after, final), ...stale];
  const sameBuild = isCheck(before) && mayBeSameBuild(before.origin.build, after.origin.build);
  return [...pairGaps(ticket, before, after, final), ...gapIf(sameBuild, "new_build", after.id), ...stale];
}

/** A failure on files that have passed before. One that came before their first pass may only be a stale server. */
export function relapseOf(ticket: Ticket, after: RunEvidence): RunEvidence | undefined {
  const repeats = repeatsOf(ticket, after);
  return repeats.slice(repeats.findIndex((run) => shows(run, true))).find((run) => shows(run, false));
}

function runGaps(ticket: Ticket, before: Evidence | undefined, after: RunEvidence, final: boolean): Gap[] {
  // With no earlier failure, the control is the before, and `verify` runs it.
  const pair = pairGaps(ticket, before, after, final).filter(
    ({ code }) => before !== undefined || code !== "failing_before",
  );
  const passedBefore =
    isRun(before) && !onOldCode(before) ? repeatsOf(ticket, before).find((run) => shows(run, true)) : undefined;
  const flaky = relapseOf(ticket, after) ?? passedBefore;
  const gaps = [...pair, ...gapIf(flaky !== undefined, "steady_result", flaky?.id)];
  return [...gaps, ...(changesCode(after) ? controlGaps(ticket, after) : [gap("changed_code", after.id)])];
}

/**
 * No control may have passed, and withdrawing every one that failed takes the proof away. That there is a control at all
 * is asked only of a new verification, because release 0.1.0 recorded some without one.
 */
export function controlGaps(ticket: Ticket, after: RunEvidence): Gap[] {
  const controls = controlsOf(ticket, after);
  const passed = controls.find((run) => counts(run) && shows(run, true));
  if (passed !== undefined) return [gap("old_code_failure", passed.id)];
  return gapIf(controls.some((run) => shows(run, false)) && !controls.some(isFailure), "old_code_run", after.id);
}
