// The control is the base with the new tests. Some files hold both, and it gets the tests' part of those.

import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { withNewTests } from "./inline-tests.ts";

type Merge = (old: string, changed: string) => string | Promise<string>;

const table = z.record(z.string(), z.unknown());
const testKeys = ["scripts", "jest", "mocha", "ava", "tap", "c8", "nyc"];

function packageJson(old: string, changed: string): string {
  const [was, is] = [table.parse(JSON.parse(old)), table.parse(JSON.parse(changed))];
  const merged = { ...was, ...Object.fromEntries(testKeys.map((key) => [key, is[key]])) };
  // New tools for the tests come along only if nothing else has changed, since the lock file must follow as a whole.
  const tools = { ...table.parse(is.devDependencies ?? {}), ...table.parse(was.devDependencies ?? {}) };
  if (isDeepStrictEqual(JSON.parse(JSON.stringify({ ...merged, devDependencies: tools })), is)) return changed;
  return JSON.stringify(merged) === JSON.stringify(was) ? old : `${JSON.stringify(merged, null, 2)}\n`;
}

async function pyproject(old: string, changed: string): Promise<string> {
  const { parse, stringify } = await import("smol-toml");
  const project = z.looseObject({ tool: table.default({}) });
  const [was, is] = [project.parse(parse(old)), project.parse(parse(changed))];
  const { pytest, tox } = is.tool;
  const merged = { ...was, tool: { ...was.tool, pytest, tox } };
  return JSON.stringify(merged) === JSON.stringify(was) ? old : stringify(merged);
}

/** Where the tests' part cannot be told from the rest, a change of numbers alone is one of versions. */
const unlessOnlyVersions: Merge = (old, changed) =>
  old.replace(/\d+/g, "") === changed.replace(/\d+/g, "") ? old : changed;

/** Examples in documentation are tests too. A file in which nothing else has changed holds no fix. */
const unlessOnlyExamples =
  (examples: RegExp, merge: Merge = (old) => old): Merge =>
  (old, changed) =>
    old.replace(examples, "") === changed.replace(examples, "") ? changed : merge(old, changed);

const merges: readonly (readonly [name: RegExp, merge: Merge])[] = [
  [/\.rs$/, unlessOnlyExamples(/^ *\/\/[/!].*\n/gm, withNewTests)],
  [/\.py$/, unlessOnlyExamples(/^ *>>> .*\n(?:(?! *"""| *$).*\n)*/gm)],
  [/^package\.json$/, packageJson],
  [/^pyproject\.toml$/, pyproject],
  [/^(?:Makefile|justfile|Rakefile|setup\.cfg|pom\.xml|build\.gradle(?:\.kts)?)$/, unlessOnlyVersions],
];

export const isLockFile = (path: string): boolean =>
  /^(?:package-lock\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lock)$/.test(basename(path));

/** The old file with the new one's tests, or undefined for a file that is code alone. */
export async function withTestsOf(path: string, old: string, changed: string): Promise<string | undefined> {
  const [, merge] = merges.find(([name]) => name.test(basename(path))) ?? [];
  try {
    return await merge?.(old, changed);
  } catch {
    // A manifest that could not be read is itself the fault.
    return undefined;
  }
}
