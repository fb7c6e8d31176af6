// How compilers, interpreters and test runners report that something is not there.

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const absent = anyOf(
  /is not (?:a function|a constructor|defined|exported|in std)\b.*|is private\b|not found\b| undeclared /,
  /(?:cannot|can't|could not|couldn't|failed to|unable to) (?:find|import|load|locate|open|read '|resolve|access)/,
  /does not (?:provide an export|exist on type|contain a definition)|has no (?:exported member|member|field)/,
  /(?<!'NoneType' object )has no attribute|\bno (?:module named|method named|field|variant|such (?:file|module))/,
  /\bundefined(?::| (?:reference|method|function|subroutine|symbol|local variable))|uninitialized constant/,
  /\bunresolved (?:import|reference)|implicit declaration|^symbol:|unexpected keyword argument/,
  /\b(?:unknown|unrecognized|no such|invalid) (?:option|argument|flag|command|field)/,
);

/** What a line says is missing: the words after the complaint or, where none follow, the last one before it. */
export function missingIn(line: string): string | undefined {
  const found = absent.exec(line);
  if (found === null) return undefined;
  const [before, after] = [line.slice(0, found.index), line.slice(found.index + found[0].length)];
  const rest = after.replace(/^ or directory/, "");
  return /\w/.test(rest) ? rest : (/(\S*\w\S*)\W*$/.exec(before.replace(/ command $/, ""))?.[1] ?? "");
}

const wrongArguments = anyOf(
  /cannot be applied to given types|no suitable (?:method|constructor)|no matching function for call|No overload for/,
  /(?:too many|too few|not enough|wrong number of) arguments|\btakes .{0,30}arguments? but|\barguments?, but got \d/,
);

/** A function was called with arguments that it does not take. */
export const hasWrongArguments = (lines: readonly string[]): boolean => lines.some((line) => wrongArguments.test(line));

const noTests = anyOf(
  /\bno tests? (?:files? |suites? )?(?:found|ran|to run|were found|matched)\b|^Ran 0 tests\b/,
  /\bMissing script:|\bNo rule to make target\b/,
);

/** A runner found nothing to run. */
export const ranNoTests = (lines: readonly string[]): boolean => lines.some((line) => noTests.test(line));
