// How recorded runs and device checks relate to each other.
import { isPerson } from "../access/permissions.ts";
import { resultOf } from "../claims/evidence.ts";
import type { ByRepo, DeviceCheck, Evidence, RunRecord, Tree, TreeParts } from "../types/ledger.ts";
import type { Ticket } from "../types/ticket.ts";

export type RunEvidence = Evidence & { readonly origin: RunRecord };
type Check = Evidence & { readonly origin: DeviceCheck };

export const isRun = (evidence: Evidence | undefined): evidence is RunEvidence => evidence?.origin.type === "run";
export const isCheck = (evidence: Evidence | undefined): evidence is Check => evidence?.origin.type === "device";
export const onOldCode = (evidence: Evidence): boolean => isRun(evidence) && evidence.origin.place === "old_code";

/** Whether it ended in a pass, or else in a failure. An inconclusive run shows neither. */
export function shows({ origin }: Evidence, passed: boolean): boolean {
  if (origin.type === "run") return resultOf(origin) === (passed ? "passed" : "failed");
  return origin.type === "device" && origin.passed === passed;
}
export const isFailure = (evidence: Evidence): boolean => evidence.state === "valid" && shows(evidence, false);
export const isPass = (evidence: Evidence): boolean =>
  evidence.state === "valid" && shows(evidence, true) && !onOldCode(evidence);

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

/** Every run of the same command on the same files, oldest first, less the controls. */
export const repeatsOf = ({ evidence }: Ticket, run: RunEvidence): RunEvidence[] =>
  evidence
    .filter(isRun)
    .filter((each) => counts(each) && !onOldCode(each) && sameTest(each, run) && sameTree(each, run));

/** The runs of the same command with the same tests on the old code. */
export const controlsOf = ({ evidence }: Ticket, after: RunEvidence): RunEvidence[] =>
  evidence.filter(isRun).filter((run) => onOldCode(run) && sameTest(run, after) && sameTree(run, after));

/** The last run of each test and reproduction, where that run failed. It may have been withdrawn since. */
export function lastFailures({ evidence }: Ticket): RunEvidence[] {
  const conclusive = evidence
    .filter(isRun)
    .filter((run) => run.kind !== "log" && !onOldCode(run) && (shows(run, false) || isPass(run)));
  return [...new Map(conclusive.map((run) => [commandOf(run), run])).values()].filter((run) => shows(run, false));
}

export const hasRunIn = ({ evidence }: Ticket, repo: string): boolean =>
  evidence.some(({ origin }) => origin.type === "run" && origin.repo === repo && origin.place !== "repository");
