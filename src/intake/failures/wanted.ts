// A control that fails for want of something that only the change brings has reproduced nothing. The diff says what
// that is, whatever the language: the names that the code gains and the new tests use.

import { basename } from "node:path";
import { literally } from "../../ticket/text.ts";
import { linesOf } from "./lines.ts";
import { hasWrongArguments, missingIn, ranNoTests } from "./missing.ts";
import { failureReports } from "./test-reports.ts";

/** A changed file on the base, in the control and with the change. Undefined where it does not exist. */
export type Versions = Readonly<Record<"base" | "control" | "change", string | undefined>> &
  Readonly<{ path: string; isReverted: boolean }>;

const wordsIn = (text = ""): Set<string> => new Set(text.match(/[\p{L}_][\p{L}\p{N}_]*/gu));

function added(before = "", after = ""): string[] {
  const had = new Set(before.split("\n").map((line) => line.trim()));
  return after.split("\n").filter((line) => !had.has(line.trim()));
}

const withoutProse = (line: string): string =>
  line.slice(0, 1000).replace(/"[^"]*"|'[^']*'|(?:^|\s)(?:\/\/|#\s|\/?\*\s).*/g, " ");

const declaration = new RegExp(
  [
    String.raw`^(?:[\w()]+ +)*?(?:function\*?|def|fn|func|fun|sub|class|struct|enum|type|const|let|var) +(\w+)`,
    String.raw`^(?:(?:module\.)?exports\.)?(\w+) *=[^=]`,
    String.raw`^(?:[\w*]+ +\**)*(\w+) *\([^;]*\) *\{`,
  ].join("|"),
);
const importing = /\b(?:require|import)\b/;
const exporting = /\b(?:exports?|pub|public|__all__)\b|^\W*\w+,\s*$/;

const declaredIn = (lines: readonly string[]): string[] =>
  lines.flatMap((line) => (importing.test(line) ? [] : (declaration.exec(line)?.slice(1).find(Boolean) ?? [])));

/** The words that a file gains, or begins to export. A new file brings its path too. */
function gainedBy({ path, control, change }: Versions): string[] {
  const exported = (text = ""): Set<string> => wordsIn(String(text.split("\n").filter((each) => exporting.test(each))));
  const [had, hadExported] = [wordsIn(control), exported(control)];
  return [
    ...[...wordsIn(change)].filter((word) => !had.has(word)),
    ...[...exported(change)].filter((word) => !hadExported.has(word)),
    ...(control === undefined ? wordsIn(path.replace(/\.\w+$/, "")) : []),
  ];
}

function newlyDeclared(file: Versions): string[] {
  const gained = new Set(gainedBy(file));
  return declaredIn(added(file.control, file.change).map(withoutProse)).filter((name) => gained.has(name));
}

type Brought = Readonly<{
  /** Any word that is new to the code, and that the tests use. Only an error that calls it missing counts. */
  words: ReadonlySet<string>;
  /** Of those, the functions, classes and constants that the change declares. Any mention in a failure counts. */
  declared: readonly string[];
  /** Of those, the ones that no code calls. The new name of a file that was only moved is as idle. */
  idle: readonly string[];
  /** The functions that the tests call, and whose declaration has changed. */
  redeclared: readonly string[];
}>;

function broughtBy(files: readonly Versions[], argv: readonly string[]): Brought {
  const tests = [...files.flatMap(({ base, control }) => added(base, control)), ...argv];
  const changed = files.filter(({ isReverted, change }) => isReverted && change !== undefined);
  const code = changed.flatMap(({ control, change }) => added(control, change)).map(withoutProse);
  const [used, called] = [wordsIn(String(tests)), wordsIn(String([...tests.map(withoutProse), ...argv]))];
  const words = new Set(changed.flatMap(gainedBy).filter((word) => used.has(word)));
  const testsOwn = declaredIn(tests.map((line) => withoutProse(line).trim()));
  // What has only moved to another file was there before.
  const moved = files.flatMap(({ isReverted, control, change }) => (isReverted ? added(change, control) : []));
  const known = [...testsOwn, ...declaredIn(moved.map(withoutProse))];
  const declared = changed.flatMap(newlyDeclared).filter((name) => called.has(name) && !known.includes(name));
  const callers = code.map((line) => line.replace(declaration, "").replace(/^.*\bexports?\b[^(]*$|^\W*\w+,\s*$/, ""));
  const wired = wordsIn(String(callers));
  const removed = files.filter(({ change }) => change === undefined).map(({ control }) => control);
  const isOnlyMoved = changed.every(({ control, change }) => control === undefined && removed.includes(change));
  const idle = isOnlyMoved ? changed.map(({ path }) => path) : declared.filter((name) => !wired.has(name));
  const redeclared = declaredIn(code.map((line) => line.trim())).filter((name) => called.has(name));
  return { words, declared, idle, redeclared };
}

/**
 * The names for want of which the control failed. There are none if any of its tests failed for another reason, since
 * that test has reproduced something.
 */
export function wantedBy(output: string, files: readonly Versions[], argv: readonly string[]): string[] {
  const lines = linesOf(output);
  const reports = failureReports(lines).flatMap(({ body }) => (body.length > 0 ? [body] : []));
  const created = files.filter(({ control, change }) => control === undefined && change !== undefined);
  if (reports.length === 0 && created.length > 0 && ranNoTests(lines)) return created.map(({ path }) => path);

  const { words, declared, idle, redeclared } = broughtBy(files, argv);
  const wantedIn = (failure: readonly string[]): string[] => {
    const [said, missing] = [wordsIn(String(failure)), wordsIn(String(failure.map(missingIn)))];
    const suspects = hasWrongArguments(failure) ? [...declared, ...redeclared] : declared;
    return [...suspects.filter((name) => said.has(name)), ...[...missing].filter((word) => words.has(word))];
  };
  const each = (reports.length > 0 ? reports : [lines]).map(wantedIn);
  const named = [...new Set(each.flat())];
  // A test can hide what it lacked, as by asking whether it exists. Code that nothing calls fixes nothing either way.
  if (named.length === 0) return [...idle];
  return each.every(({ length }) => length > 0) ? named : [];
}

/** Those of the paths that the changed code imports or opens by name, and did not before. */
export function introducedAmong(paths: readonly string[], files: readonly Versions[]): string[] {
  const code = files.filter(({ isReverted }) => isReverted);
  return paths.filter((path) => {
    const name = literally(basename(path).replace(/(?<=.)\.\w+$/, ""));
    const mention = new RegExp(String.raw`[/"']${name}[/."']|\b(?:import|from|mod) [\w. ]*\b${name}\b`);
    return code.some(({ control = "", change = "" }) => mention.test(change) && !mention.test(control));
  });
}
