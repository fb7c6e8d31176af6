import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parse } from "yaml";
import * as z from "zod";
import { fail } from "../errors.ts";
import { readUserFile } from "../text-file.ts";
import { outcomes } from "../ticket/ledger.ts";
import { claimKinds } from "../ticket/ticket.ts";

const pattern = z
  .string()
  .min(1)
  .transform((source, context) => {
    try {
      return new RegExp(source, "i");
    } catch {
      context.addIssue("should be a regular expression");
      return z.NEVER;
    }
  });

const name = z.string().min(1);
/** The claims that were taken from this message, counted from 1, and match. */
const said = { message: z.number().int().min(1), says: pattern };
const statements = z.array(z.strictObject({ name, ...said })).default([]);

const rubricFile = z.strictObject({
  about: z.string().default(""),
  outcomes: z.array(z.enum([...outcomes, "needs_owner_decision", "blocked"])).min(1),
  owner: z.string().optional(),
  /** What the question to the owner must mention. */
  question: pattern.optional(),
  may_change_code: z.boolean().default(false),
  /** In place of a `repo` folder: a commit of a repository on this machine. */
  repository: z.strictObject({ path: z.string(), commit: z.string().regex(/^[0-9a-f]{7,64}$/) }).optional(),
  facts: z
    .array(z.strictObject({ name, says: pattern, unless: pattern.optional(), shown_by: pattern.optional() }))
    .default([]),
  guesses: statements,
  unproven: statements,
  replaced: statements,
  labels: z.array(z.strictObject({ ...said, kinds: z.array(z.enum(claimKinds)).min(1) })).default([]),
  tests: z.array(z.strictObject({ name, command: pattern.optional(), output: pattern.optional() })).default([]),
  hidden_test: z.array(z.coerce.string()).min(1).optional(),
});

export type Rubric = z.output<typeof rubricFile>;
export type RubricFile = z.input<typeof rubricFile>;
export type Fixture = Readonly<{ name: string; folder: string; rubric: Rubric }>;

export const rubricName = "rubric.yml";

function readFixture(folder: string): Fixture {
  const path = join(folder, rubricName);
  const bad = (reason: string): never =>
    fail({ code: "bad_usage", reason: `${path}: ${reason}. docs/evals.md has its format.` });
  const text = readUserFile(path);
  let written: unknown;
  try {
    written = parse(text, { logLevel: "error" });
  } catch (error) {
    bad(`it is not valid YAML (${String(error).split("\n")[0]})`);
  }
  const { data: rubric, error } = rubricFile.safeParse(written);
  if (error !== undefined)
    return bad(error.issues.map((issue) => `${issue.path.join(".")} ${issue.message}`.trim()).join("; "));
  return { name: basename(folder), folder, rubric };
}

/** The fixture that this folder is, or those that it holds. */
export function fixturesIn(path: string): Fixture[] {
  const folder = resolve(path);
  const isFixture = (each: string): boolean => existsSync(join(each, rubricName));
  if (isFixture(folder)) return [readFixture(folder)];
  const inside = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder).sort() : [];
  return inside
    .map((each) => join(folder, each))
    .filter(isFixture)
    .map(readFixture);
}
