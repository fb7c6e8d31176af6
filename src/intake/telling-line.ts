import { oneLine, shorten } from "../ticket/text.ts";
import { linesOf } from "./failures/lines.ts";
import { failureReports, totalsOf } from "./failures/test-reports.ts";

const longestQuote = 200;
/** How many lines below a message can add to it. Further down in a log, they are about something else. */
const nearby = 2;
const diffReach = 200;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

const assertion =
  /^(?:E +)?[\w.]*(?:Assertion(?:Failed)?Error|ComparisonFailure)\b|^expect\((?:received|jest\.fn\(\))\)/;
const panic = /^panic: |^thread '[^']*' (?:\(\d+\) )?panicked at /;
/** Mocha's "Exception during run" can hold only a place in a file, with the error further down. */
const exception =
  /^(?!Exception during run: \S+:\d+$)(?:Caused by: |E {2,}|Uncaught )?[\w.$]*(?:Error|Exception)\b[^:]{0,30}:\s*\S/;
const exceptionWithoutMessage = /^[\w.$]*(?:Error|Exception)(?: at \S+)?$/;
const compileError = /^error\[E\d+\]: |^\S+[\d)](?::| -) error\b|^(?:\[ERROR\] |e: )?\S+\.(?:java|kt|go):\[?\d+[:,]\d/;
const goTestMessage = /^\w+_test\.go:\d+: /;
const pytestMessage = /^E {2,}(?!File ")\S/;

/** Patterns for the report of one failed test, best first. */
const reportPatterns = [assertion, panic, anyOf(exception, exceptionWithoutMessage), pytestMessage];

/** Patterns for a log, best first: from lines that say what went wrong to lines that only say that something did. */
const logPatterns = [
  anyOf(exception, panic, compileError, pytestMessage),
  /\b(?:expected|assert\w*)\b.*\b(?:got|but|actual|received|to (?:be|equal)|failed)\b/i,
  /\b(?:FATAL|ERROR|CRITICAL|SEVERE|Fatal error)\b|\berror:|^E\/|^npm ERR! \S/,
  /^(?:not ok|FAIL(?:ED)?|✖|×|--- FAIL)\W+\S/,
  /\b(?:error|exception|fail(?:ed|ure|s)?|gagal|refused|denied|timed? ?out)\b/i,
];

/** Stack frames, npm's boilerplate, and the line of source code that Node prints above an error. */
const neverQuoted =
  /^(?:at |File "|throw |raise |npm (?:ERR!|error) (?:code|path|errno|command|Lifecycle|A complete|This is)|Node\.js v|duration_ms)|;$/;

/** What follows a message: a stack, an excerpt of source code, or the error's other properties. */
const afterMessage =
  /^(?:at |❯ |stack(?: backtrace)?:|Require stack:|note: |goroutine |(?:> *)?\d+ *\||code: 'ERR_|generatedMessage:|Traceback )/;
const comparedValue =
  /^(?:(?:expected|received|actual|left|right|got|want|but|symbol)\b[\w ]{0,30}:|received )| !==? /i;
const changedLine = /^[+-](?!-|\+| +where )/;
const diffLegend = /^\+ (?:actual - expected|expected - actual)/;

/**
 * The line of a log or a test's output that a person would quote: what went wrong or, for a pass, the totals.
 * Without either, it is the last line of `own`, which is the output without any log that was added to it.
 */
export function tellingLine(output: string, failed: boolean, own = output): string {
  const lines = linesOf(output);
  const found = failed ? (testFailure(lines) ?? loggedFailure(lines)) : totalsOf(lines);
  return shorten(oneLine(found ?? lastLine(own === output ? lines : linesOf(own))), longestQuote);
}

const lastLine = (lines: readonly string[]): string =>
  lines.findLast((line) => !neverQuoted.test(line)) ?? lines.at(-1) ?? "";

/** The message of the first failed test. Only its own report is read, since passing tests log errors too. */
function testFailure(lines: readonly string[]): string | undefined {
  const reports = failureReports(lines);
  const report = reports.find(({ body }) => body.length > 0);
  if (report === undefined) {
    // When a test file crashes, and under `go test -v`, the message comes before the heading.
    const message = anyOf(exception, goTestMessage);
    const at = lines.slice(0, reports[0]?.start ?? 0).findLastIndex((line) => message.test(line));
    return at < 0 ? undefined : withDetails(lines, at, nearby);
  }
  const { heading, body } = report;
  // A traceback's last line says more than the summary that unittest puts above it.
  const patterns = body.some((line) => line.startsWith("Traceback (most"))
    ? [assertion, pytestMessage]
    : reportPatterns;
  const at = Math.max(bestLine(body, patterns), 0);
  const message = unmarked(body[at]);
  const cause = assertion.test(message) ? undefined : rootCause(body.slice(at));
  if (cause !== undefined) return cause;
  // The line above names the test, or shows the statement that failed.
  if (exceptionWithoutMessage.test(message)) return `${body[at - 1] ?? heading} ${message}`;
  return withDetails(body, at, diffReach);
}

function loggedFailure(lines: readonly string[]): string | undefined {
  const candidates = lines.map((line) => (neverQuoted.test(line) ? "" : line));
  const at = bestLine(candidates, logPatterns);
  if (at < 0) return rootCause(candidates);
  return rootCause(candidates) ?? withDetails(lines, at, assertion.test(lines[at] ?? "") ? diffReach : nearby);
}

/** In a chain of exceptions, the last cause is the one that started it. */
const rootCause = (lines: readonly string[]): string | undefined =>
  lines.findLast((line) => line.includes("Caused by: "));

/** The index of the first line that matches the best pattern that any line matches, or -1. */
const bestLine = (lines: readonly string[], patterns: readonly RegExp[]): number =>
  patterns.map((pattern) => lines.findIndex((line) => pattern.test(line))).find((at) => at >= 0) ?? -1;

const unmarked = (line = ""): string => line.replace(/^E {2,}/, "");

/** The message at `at`, joined with what the next `reach` lines add to it: its second half, values, or a diff. */
function withDetails(lines: readonly string[], at: number, reach: number): string {
  const first = unmarked(lines[at]);
  // A compiler names a file by its whole path, which would leave no room for the error.
  const message = compileError.test(first) ? first.replace(/\S*\/(?=[^\s/]+[:(]\[?\d)/, "") : first;
  const details: string[] = [];
  let previous = message;
  for (const line of lines.slice(at + 1, at + 1 + reach).map(unmarked)) {
    // Mocha follows Node's comparison with its own, which says the same.
    if (afterMessage.test(line) || (diffLegend.test(line) && details.length > 0)) break;
    const continues = previous.endsWith(":");
    const adds = continues || comparedValue.test(line) || (reach > nearby && changedLine.test(line));
    if (adds) details.push(oneLine(line).replace(/^([+-] (?:Expected|Received)) [+-] \d+$/, "$1"));
    previous = adds ? line : "";
  }
  return fitted([oneLine(message), ...details]);
}

/** Joins the parts. If they are too long, the longest give way, so that neither value of a comparison is lost. */
function fitted(parts: readonly string[]): string {
  const within = (length: number): string => parts.map((part) => shorten(part, length)).join(" ");
  let length = longestQuote;
  while (length > 60 && within(length).length > longestQuote) length -= 10;
  return within(length);
}
