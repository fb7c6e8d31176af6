// What a worker may send. Whatever git will be given as an argument has a form that cannot be an option.

import * as z from "zod";
import type { Requests } from "../door/desk.ts";
import { exitStatus, type Problem, type Unbacked } from "../errors.ts";
import type { Tasks } from "../operations/core/workspace.ts";
import { stopWords } from "../render/ledger/shifts.ts";
import type { Entry } from "../ticket/team/entry.ts";
import type { Repository } from "../ticket/team/workers.ts";
import type { Stop } from "../ticket/types/agent-work.ts";
import { evidenceKinds, type RunRecord } from "../ticket/types/ledger.ts";

const text = z.string();
const texts = z.array(text);
const path = text.startsWith("/").max(4096);
const amount = z.number().min(0);
const time = z.iso.datetime();
const code = text.regex(/^[a-z_.]{1,40}$/);
const byRepo = <Value extends z.ZodType>(value: Value) => z.record(path, value);

export const hash = text.regex(/^[\da-f]{20,64}$/);
export const ticketId = text.regex(/^T-\d+$/);
export const stop = z.enum(Object.keys(stopWords) as Stop[]);
export const usage = z.object({ usd: amount.nullable(), inputTokens: amount, outputTokens: amount });

export const repository: z.ZodType<Repository> = z.object({
  path,
  url: text.regex(/^[^-\s][^\n]{0,2000}$/).nullable(),
  origin: text.regex(/^\w[\w./-]{0,500}$/).nullable(),
  github: text.regex(/^[\w.-]+\/[\w.-]+$/).nullable(),
  docs: z.record(text, z.url({ protocol: /^https?$/ })),
});

const changed = z.object({ files: texts, count: amount }).nullable();
const written = z.record(text, z.tuple([text.nullable(), text.nullable()]));

export const worktree = z.object({
  ...{ worker: text.nullable(), repo: path, path, trunk: text.regex(/^\w/).nullable(), changed, written },
  ...{ base: hash, baseTree: hash, tree: hash, setUp: z.boolean() },
  branch: text.regex(/^ticket\/T-\d+(?:-\d+)?$/),
  packed: z.object({ commit: hash, tree: hash }).nullable(),
});

const seen = byRepo(
  z.object({ tree: hash, changed, written, base: hash, baseTree: hash }).partial().required({ tree: true }),
);

const parts = z.object({ code: hash, tests: hash });

const run: z.ZodType<RunRecord> = z.strictObject({
  ...{ type: z.literal("run"), argv: texts, repo: path, folder: text, commit: hash, uncommitted: z.boolean() },
  ...{ trees: byRepo(parts.extend({ base: parts })), left: byRepo(hash), wrote: z.boolean(), made: texts.optional() },
  ...{ ignored: text, exitCode: z.int().nullable(), durationMs: amount },
  place: z.enum(["worktree", "repository", "old_code", "copy", "base", "old_tests"]),
  onlyExplored: z.literal(true).optional(),
  failsOnBase: z.literal(true).optional(),
  breaks: z.enum(["rewritten", "hidden"]).optional(),
  isolation: z.enum(["none", "files", "files_and_network"]).optional(),
  ending: z.enum(["exit", "signal", "timeout", "spawn_error", "walled_in", "service_not_ready", "not_prepared"]),
  blocked: z.object({ setting: z.enum(["readable", "writable", "network"]).nullable(), names: texts }).optional(),
  control: z
    .strictObject({
      ...{ files: texts, fileCount: amount, passesWithChange: z.boolean() },
      ...{ wanted: texts.optional(), setting: hash.optional() },
      flaw: z
        .object({
          code: z.enum(["portable_file", "resolved_conflict", "running_tests", "new_migration", "changed_source"]),
          path: text,
        })
        .optional(),
    })
    .optional(),
});

const entryOf = <Type extends Entry["type"], Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

export const entry: z.ZodType<Entry> = z.discriminatedUnion("type", [
  entryOf("trees", { seen }),
  entryOf("worktree", { worktree, isFresh: z.boolean() }),
  entryOf("set_up", { repo: path, seen, succeeded: z.boolean() }),
  entryOf("work_started", {}),
  entryOf("worktree_unused", { repo: path }),
  entryOf("run", {
    run: z.object({ kind: z.enum(evidenceKinds), record: run, output: text, summary: text.optional() }),
    system: text.regex(/^\w{1,20} \w{1,20}$/),
    seen,
  }),
  entryOf("shift_began", {
    shift: z.object({ role: z.enum(["agent", "verifier", "reader"]), command: text, isolated: z.boolean() }),
  }),
  entryOf("shift_ended", {
    id: text,
    handover: z.object({
      ...{ stop, outside: texts.max(100), early: texts.max(100), lastWords: text },
      ...{ resetsAt: time.optional(), usage: usage.optional() },
    }),
  }),
  entryOf("instructions_done", { given: texts, stop, began: time }),
  entryOf("attempt_ended", { ending: z.object({ attempt: z.int(), stop, note: text, resetsAt: time.optional() }) }),
]);

const source = { type: z.literal("source"), repo: path, commit: hash, quote: text };
const found = z.union([
  z.object({
    ...{ ...source, of: z.literal("file"), path: text, lines: z.tuple([z.int(), z.int()]), passage: text },
    ...{ headings: texts, url: z.url({ protocol: /^https?$/ }).nullable() },
  }),
  z.object({ ...source, of: z.literal("commit"), tag: text.nullable() }),
  z.object({ code: code as z.ZodType<Unbacked["code"]>, about: text, nearest: text.optional() }),
]);

/** What each task of the workspace comes to. */
export const results: { [Task in keyof Tasks]: z.ZodType<Tasks[Task][1]> } = {
  start: z.object({ worktree: path, branch: text, said: text }),
  run: z.object({ evidence: text, notes: texts }),
  verify: z.null(),
  findQuotations: z.array(found),
  findPublicWords: texts,
  findCommit: z.object({ repo: path, sha: hash, subject: text }).nullable(),
  readFile: z.object({ text, isOurPage: z.boolean() }),
  describeChange: z.object({
    ...{ repo: path.nullable(), target: text.nullable() },
    ...{ files: texts, subjects: texts, uncommitted: z.boolean() },
  }),
  handOutImage: path,
};

/** A task's refusal. The hub logs its codes, and hands the rest back to the worker that sent it. */
export const problem = z.looseObject({
  code: z.enum(Object.keys(exitStatus)),
  action: code.optional(),
  gaps: z.array(z.looseObject({ code })).optional(),
}) as unknown as z.ZodType<Problem>;

const named = z.object({ ticket: text });

/** An operation parses its own input. */
export const requests: { [Name in keyof Requests]: z.ZodType<Requests[Name][0]> } = {
  command: z.object({ name: text.max(40), input: z.unknown() }),
  tool: z.object({ name: text, input: z.record(text, z.unknown()) }),
  nextStep: named,
  image: z.object({ ticket: text.optional(), item: text }),
  caseFile: named,
  recent: z.null(),
};
