// How test runners lay out their output. Every function here takes lines without indentation or comment marks.

/** What a runner printed about one failed test. `start` is the index of its heading among all the lines. */
type FailureReport = Readonly<{ start: number; heading: string; body: readonly string[] }>;

const headings = [
  /^not ok \d+(?!.*# (?:TODO|SKIP))/, // TAP
  /^✖ .*\([\d.]+ms\)$/, // node:test's spec reporter
  /^FAIL {2}.* [>[] /, // Vitest
  /^---- .* stdout ----$/, // Cargo
  /^(?:FAIL|ERROR): \w+ \([\w.]+\)/, // unittest
  /^_+ \S.* _+$/, // pytest
  /^(?!.*Tests run: ).*<<< (?:FAILURE|ERROR)!$/, // Surefire
  /^[^>]+ > .* FAILED$/, // Gradle
  /^--- FAIL: /, // Go
];

/** Other programs print bullets too, so this counts only after Jest has named a failed file. */
const jestHeading = /^● (?!Console$)/;

/** Mocha numbers its reports below their count. A title goes on over several lines, to a colon. */
const [mochaCount, mochaHeading] = [/^\d+ failing$/, /^\d+\) /];

/** The start of whatever follows a report: another test, captured logs, or the totals. */
const afterReport =
  /^(?:ok \d|ok {2}\t|Subtest: |1\.\.\d|[✔✓✖▶] |tests \d+$|PASS\b|FAIL\b|failures:$|Ran \d+ test|-+ Captured |=+ \w|--- [A-Z]+: |\[INFO\]|\d+ tests? completed|Test (?:Files|Suites))/;

/** TAP's fields about a test, and messages that say only that it failed. */
const saysNothing =
  /^(?:duration_ms|type|location|failureType|exitCode|signal): |^(?:error: )?'(?:test|\d+ subtests?) failed'$|^code: 'ERR_TEST_FAILURE'$/;

/** The reports of the failed tests, in the order printed. A report that gives no reason has an empty body. */
export function failureReports(lines: readonly string[]): FailureReport[] {
  const reports: { start: number; heading: string; body: string[] }[] = [];
  let body: string[] | undefined;
  let [jestFailed, mochaFailed] = [false, false];
  for (const [start, line] of lines.entries()) {
    jestFailed ||= line.startsWith("FAIL ");
    mochaFailed ||= mochaCount.test(line);
    const isNumbered = (jestFailed && jestHeading.test(line)) || (mochaFailed && mochaHeading.test(line));
    if (isNumbered || headings.some((heading) => heading.test(line))) {
      body = [];
      reports.push({ start, heading: line, body });
    } else if (afterReport.test(line)) body = undefined;
    else if (!saysNothing.test(line)) body?.push(line);
  }
  return reports.map((report) => {
    if (mochaHeading.test(report.heading)) return withWholeTitle(report);
    return report.heading.startsWith("not ok") ? { ...report, body: fromTapFields(report.body) } : report;
  });
}

function withWholeTitle({ start, heading, body }: FailureReport): FailureReport {
  const length = [heading, ...body].findIndex((line) => line.endsWith(":"));
  const rest = body.slice(0, Math.max(0, length));
  return { start, heading: [heading, ...rest].join(" "), body: body.slice(rest.length) };
}

/** TAP puts an error's message and its name in separate YAML fields. This writes them as other runners do. */
function fromTapFields(body: string[]): string[] {
  const at = body.findIndex((line) => line.startsWith("error: "));
  if (at < 0) return body;
  const [field = "", ...rest] = body.slice(at);
  const message = /^error: [|>]-?$/.test(field) ? rest.shift() : field.replace(/^error: (["'`]?)(.*)\1$/, "$2");
  const name = rest.map((line) => /^name: '(\w*(?:Error|Exception))'$/.exec(line)?.[1]).find(Boolean);
  return [`${name ?? "Error"}: ${message ?? ""}`, ...rest];
}

/** A line of totals. Its one group is the number of tests that passed or ran. */
const totals =
  /^(?:(?:Tests:?|test result:|=+) (?:.*? )?(?=\d+ passed)|(?=\d+ pass(?:ed|ing)\b)|Ran (?=\d+ tests? in )|(?:\[\w+\] )?Tests run: |pass +(?=\d+$))(\d+)/;

/** The totals of a run that passed. Of several, the largest is the whole run's, or else that of its main part. */
export function totalsOf(lines: readonly string[]): string | undefined {
  let best = { at: -1, count: 0 };
  for (const [at, line] of lines.entries()) {
    const count = Number(totals.exec(line)?.[1] ?? -1);
    if (count >= best.count) best = { at, count };
  }
  const line = lines[best.at];
  if (line === undefined)
    return (
      lines.findLast((each) => /^BUILD SUCCESSFUL|^ok {2}\t/.test(each)) ??
      lines.findLast((each) => /\bpass/i.test(each))
    );
  // node:test, Mocha and unittest spread their totals over several lines.
  const more = lines
    .slice(best.at + 1, best.at + 5)
    .filter((each) => /^(?:fail +\d+|(?:skipped|todo) [1-9]\d*|\d+ pending|OK(?: \(.*\))?)$/.test(each));
  return [line.replace(/^=+ | =+$|^\[\w+\] /g, ""), ...more].join(", ");
}
