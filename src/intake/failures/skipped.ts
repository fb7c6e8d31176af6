import { linesOf } from "./lines.ts";

/** In a runner's totals, the number stands before its word or after it. */
const passed = /\b(\d+) pass(?:ed|ing)\b|^(?:pass|Ran|(?:\[\w+\] )?Tests run:) +(\d+)|^--- PASS/g;
const skipped = /\b(\d+) (?:skipped|ignored|pending|xfailed)\b|\b(?:skipped|todo)[:= ]+(\d+)\b|^--- SKIP/gi;

function count(output: string, pattern: RegExp): number {
  const found = linesOf(output).flatMap((line) => [...line.matchAll(pattern)]);
  return found.reduce((sum, [, before, after]) => sum + Number(before ?? after ?? 1), 0);
}

/** node:test reports a file that exits before its tests end as one test, under the file's name. */
const wholeFile = /^(?:(?:not )?ok \d+ - |[✔✖] )\S+\.[cm]?[jt]s\b/g;
const mochaTotals = /^\d+ passing\b/g;

/**
 * Whether the same tests stopped failing only because they did not run: more were skipped, as one that lacks a package
 * may be, or the code made the runner exit.
 */
export function passesUnrun(output: string, whenFailing: string): boolean {
  const gain = (pattern: RegExp): number => count(output, pattern) - count(whenFailing, pattern);
  return (gain(skipped) > 0 && gain(passed) <= 0) || gain(wholeFile) > 0 || gain(mochaTotals) < 0;
}
