import { linesOf } from "./lines.ts";

/** In a runner's totals, the number stands before its word or after it. */
const passed = /\b(\d+) pass(?:ed|ing)\b|^(?:pass|Ran|(?:\[\w+\] )?Tests run:) +(\d+)|^--- PASS/g;
const skipped = /\b(\d+) (?:skipped|ignored|pending|xfailed)\b|\b(?:skipped|todo)[:= ]+(\d+)\b|^--- SKIP/gi;

function count(output: string, pattern: RegExp): number {
  const found = linesOf(output).flatMap((line) => [...line.matchAll(pattern)]);
  return found.reduce((sum, [, before, after]) => sum + Number(before ?? after ?? 1), 0);
}

/** Whether the same tests stopped failing only because more of them were skipped, as one that lacks a package may be. */
export const onlySkipsMore = (output: string, whenFailing: string): boolean =>
  count(output, skipped) > count(whenFailing, skipped) && count(output, passed) <= count(whenFailing, passed);
