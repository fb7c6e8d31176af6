import { type Difference, textOf } from "./differences.ts";
import { holdsTestCases, isRunnerConfig } from "./test-files.ts";

/**
 * Whether the change alters or deletes what existing tests say, as it must where they held on to the bug. To add tests,
 * to move them or to configure their runner is no reason for an old one to fail.
 */
export function rewritesTests(differences: readonly Difference[]): boolean {
  const created = differences.flatMap(({ base, change }) => (base === undefined ? textOf(change) : []));
  return differences.some(({ path, base, old_tests, change }) => {
    if (old_tests === change || base === undefined || isRunnerConfig(path)) return false;
    const [was = "", is] = [textOf(base), textOf(change)];
    const isOnlyAddedTo = holdsTestCases(path) && is?.startsWith(was);
    return is === undefined ? !created.includes(was) : !isOnlyAddedTo;
  });
}
