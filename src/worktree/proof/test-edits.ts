// What a change does to the tests that were there. To add tests, to move them or to configure their runner edits none.

import { type Difference, textOf } from "./differences.ts";
import { isRunnerConfig } from "./test-files.ts";

export type TestEdit = "rewritten" | "dropped";

const testCase = /^\s*(?:(?:it|test)(?:\.\w+)?\(|(?:async )?def test|func Test|@Test\b|#\[test\])/gm;
const casesIn = (text: string): number => text.match(testCase)?.length ?? 0;

export function testEditsIn(differences: readonly Difference[]): TestEdit[] {
  const created = differences.flatMap(({ base, change }) => (base === undefined ? textOf(change) : []));
  return differences.flatMap(({ path, base, old_tests, change }): TestEdit[] => {
    if (old_tests === change || base === undefined || isRunnerConfig(path)) return [];
    const [was = "", is] = [textOf(base), textOf(change)];
    if (is === undefined) return created.includes(was) ? [] : ["dropped"];
    if (casesIn(is) < casesIn(was)) return ["dropped"];
    return casesIn(was) > 0 && is.startsWith(was) ? [] : ["rewritten"];
  });
}
