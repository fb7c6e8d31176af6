// How recorded runs and device checks relate to each other.
import { isPerson } from "../access/permissions.ts";
import { resultOf } from "../claims/evidence.ts";
import { evidenceOf } from "../lookup.ts";
import type { ByRepo, DeviceCheck, Evidence, Finding, RunRecord, Tree, TreeParts } from "../types/ledger.ts";
import type { Ticket } from "../types/ticket.ts";

export type RunEvidence = Evidence & { readonly origin: RunRecord };
type Check = Evidence & { readonly origin: DeviceCheck };

export const isRun = (evidence: Evidence | undefined): evidence is RunEvidence => evidence?.origin.type === "run";
export const isCheck = (evidence: Evidence | undefined): evidence is Check => evidence?.origin.type === "device";
export const onOldCode = (evidence: Evidence): boolean => isRun(evidence) && evidence.origin.place === "old_code";
export const isInCopy = (evidence: Evidence): boolean =>
  isRun(evidence) && evidence.origin.place !== "worktree" && evidence.origin.place !== "repository";

/** Whether it ended in a pass, or else in a failure. An inconclusive run shows neither. */
export function shows({ origin }: Evidence, passed: boolean): boolean {
  if (origin.type === "run") return resultOf(origin) === (passed ? "passed" : "failed");
  return origin.type === "device" && origin.passed === passed;
}
export const isFailure = (evidence: Evidence): boolean => evidence.state === "valid" && shows(evidence, false);
export const isPass = (evidence: Evidence): boolean =>
  evidence.state === "valid" && shows(evidence, true) && !isInCopy(evidence);

/** An agent cannot make an awkward run go away by withdrawing it. A person can. */
export const counts = ({ withdrawal }: Evidence): boolean => withdrawal === null || !isPerson(withdrawal.actor);

/** Two commands that differ only in what was redacted are told apart by its digest. */
export const commandOf = ({ origin: { argv, repo, folder, redacted } }: RunEvidence): string =>
  JSON.stringify([repo, folder, argv, redacted]);

export function sameTest(a: Evidence, b: Evidence): boolean {
  if (isRun(a) && isRun(b)) return commandOf(a) === commandOf(b);
  return isCheck(a) && isCheck(b) && a.origin.device.toLowerCase() === b.origin.device.toLowerCase();
}

/** Whether the code, or the tests, differed between two runs. A repository with no worktree yet counts as unchanged. */
export function differ(a: RunEvidence, b: RunEvidence, part: keyof TreeParts): boolean {
  const oneWay = (from: ByRepo<Tree>, to: ByRepo<Tree>): boolean =>
    Object.entries(from).some(([repo, tree]) => tree[part] !== (to[repo] ?? tree.base)[part]);
  return oneWay(a.origin.trees, b.origin.trees) || oneWay(b.origin.trees, a.origin.trees);
}
export const sameTree = (a: RunEvidence, b: RunEvidence): boolean => !differ(a, b, "code") && !differ(a, b, "tests");

export const changesCode = ({ origin }: RunEvidence): boolean =>
  Object.values(origin.trees).some(({ code, base }) => code !== base.code);

/** The worktrees have been edited since this run or check ended. */
export const isOutdated = ({ worktrees }: Ticket, { origin }: RunEvidence | Check): boolean =>
  worktrees.some(({ repo, tree, baseTree }) => tree !== (origin.left[repo] ?? baseTree));

export const leftSameFiles = (a: ByRepo<string>, b: ByRepo<string>): boolean =>
  Object.keys({ ...a, ...b }).every((repo) => a[repo] === b[repo]);

/** Every run of the same command on the same files, oldest first, less those in a copy. */
export const repeatsOf = ({ evidence }: Ticket, run: RunEvidence): RunEvidence[] =>
  evidence
    .filter(isRun)
    .filter((each) => counts(each) && !isInCopy(each) && sameTest(each, run) && sameTree(each, run));

/** The runs of the same command with the same tests on the old code, since the base or the recipe last changed. */
export function controlsOf({ evidence }: Ticket, after: RunEvidence): RunEvidence[] {
  const all = evidence.filter(isRun).filter((run) => onOldCode(run) && sameTest(run, after) && sameTree(run, after));
  return all.filter(({ origin }) => origin.control?.setting === all.at(-1)?.origin.control?.setting);
}

/** The last run of each test and reproduction, where that failed, or was the recipe's and did not pass. It may be withdrawn. */
export function lastFailures({ evidence }: Ticket): RunEvidence[] {
  const tells = (run: RunEvidence): boolean =>
    run.origin.place === "copy" ||
    (run.kind !== "log" && !isInCopy(run) && !run.origin.onlyExplored && (shows(run, false) || isPass(run)));
  const last = new Map(evidence.filter(isRun).flatMap((run) => (tells(run) ? [[commandOf(run), run]] : [])));
  return [...last.values()].filter((run) => !shows(run, true));
}

/** Whether `verify` found that this command, on these files, fails only in what fails on the base too. */
export const failsOnBase = ({ evidence }: Ticket, run: RunEvidence): boolean =>
  evidence
    .filter(isRun)
    .some((each) => each.origin.failsOnBase && sameTest(each, run) && leftSameFiles(each.origin.left, run.origin.left));

/** Whether one of `lastFailures` stands in the way of a fix. */
export const blocks = (ticket: Ticket, run: RunEvidence): boolean =>
  run.withdrawal === null && !failsOnBase(ticket, run);

/** The runs in which the base's own tests last failed on the code that passed, for that code's fault. */
export function brokenOldTests(ticket: Ticket, { after }: Pick<Finding, "after">): RunEvidence[] {
  const pass = after === null ? undefined : evidenceOf(ticket, after);
  if (!isRun(pass)) return [];
  const runs = ticket.evidence
    .filter(isRun)
    .filter(({ origin }) => origin.place === "old_tests" && leftSameFiles(origin.left, pass.origin.left));
  return [...new Map(runs.map((run) => [commandOf(run), run])).values()].filter(({ origin }) => origin.breaks);
}

export const hasRunIn = ({ evidence }: Ticket, repo: string): boolean =>
  evidence.some(({ origin }) => origin.type === "run" && origin.repo === repo && origin.place !== "repository");
