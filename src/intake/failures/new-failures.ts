import { linesOf } from "./lines.ts";
import { failureReports } from "./test-reports.ts";

/** An error, or a linter's finding at a place in a file. */
const complaint = /error|exception|\bfail|\bnot ok\b|^[✖✗×]|^\S+:\d+|^\d+:\d+ |^\[warn\]|\breformat/i;
const noFailure = /^(?:ok\b|PASS|[✔✓√]|at |File "|Subtest: |npm (?:ERR!|error) )/;

/** Counts, times, line numbers and plurals differ from run to run. */
const steady = (line: string): string =>
  line
    .replace(/\w*\d[\w.]*/g, "#")
    .replace(/s\b/g, "")
    .replace(/\s+/g, " ");

/**
 * What fails in `output` and not in `onBase`, where one command failed in both places. Tests are compared by name.
 * For a program whose reports are not known, every complaint is.
 */
export function newFailures(output: string, onBase: string): string[] {
  const [lines, baseLines] = [linesOf(output), linesOf(onBase)];
  const failed = (all: readonly string[]): string[] => failureReports(all).map(({ heading }) => heading);
  const tests = failed(lines);
  const complaints = lines.filter((line) => complaint.test(line) && !noFailure.test(line));
  const known = new Map<string, number>();
  for (const line of (tests.length > 0 ? failed(baseLines) : baseLines).map(steady))
    known.set(line, (known.get(line) ?? 0) + 1);
  return (tests.length > 0 ? tests : complaints.length > 0 ? complaints : lines).filter((line) => {
    const left = known.get(steady(line)) ?? 0;
    known.set(steady(line), left - 1);
    return left <= 0;
  });
}
