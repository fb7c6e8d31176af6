// What GitHub says of a commit's checks, in its three forms, and what they come to.

import * as z from "zod";
import type { FailedCheck, PullProgress } from "../ticket/types/permits.ts";
import { text } from "./client.ts";

type Result = "pending" | "passing" | "failing" | "skipped" | "unfinished";

/** Runs with one `key` are tries at the same check, and the one with the highest `order` is the newest. */
export type Check = FailedCheck & Readonly<{ result: Result; key: string; order: number }>;

const results: Readonly<Record<string, Result>> = {
  "": "pending",
  pending: "pending",
  success: "passing",
  neutral: "passing",
  skipped: "skipped",
  // These wait for a person, and no change to the code mends them.
  cancelled: "unfinished",
  stale: "unfinished",
  action_required: "unfinished",
};

const id = z.number().int().optional().catch(undefined);
const link = z
  .url({ protocol: /^https?$/ })
  .optional()
  .catch(undefined);

const checkRun = z
  .object({
    id,
    name: z.string(),
    conclusion: text,
    html_url: link,
    app: z.object({ id }).catch({}),
    output: z.object({ title: text, summary: text }).catch({ title: "", summary: "" }),
  })
  .transform(
    ({ id, name, conclusion, html_url, app, output }): Check => ({
      ...{ name, summary: `${output.title} ${output.summary}`.trim(), url: html_url, job: id },
      ...{ result: results[conclusion] ?? "failing", key: `check ${app.id} ${name}`, order: id ?? 0 },
    }),
  );

const workflowRun = z.object({ id, name: text, conclusion: text, html_url: link, workflow_id: id }).transform(
  ({ id, name, conclusion, html_url, workflow_id }): Check => ({
    ...{ name, summary: "", url: html_url, workflowRun: id },
    ...{ result: results[conclusion] ?? "failing", key: `workflow ${workflow_id} ${name}`, order: id ?? 0 },
  }),
);

const commitStatus = z
  .object({ id, context: z.string(), state: z.string(), description: text, target_url: link })
  .transform(
    ({ id, context, state, description, target_url }): Check => ({
      ...{ name: context, summary: description, url: target_url },
      ...{ result: results[state] ?? "failing", key: `status ${context}`, order: id ?? 0 },
    }),
  );

export const checkRuns = z.object({ check_runs: z.array(checkRun) }).transform((page) => page.check_runs);
export const workflowRuns = z.object({ workflow_runs: z.array(workflowRun) }).transform((page) => page.workflow_runs);
/** A job of GitHub Actions is a check run, with the same id. */
export const jobs = z.object({ jobs: z.array(checkRun) }).transform((page) => page.jobs);
// The combined state says "pending" when there are no statuses at all, so only the list is read.
export const commitStatuses = z.object({ statuses: z.array(commitStatus) }).transform((page) => page.statuses);

export const annotations = z.array(
  z
    .object({ path: text, start_line: id, annotation_level: text, message: text })
    .transform(({ path, start_line, annotation_level: level, message }) => ({
      isFailure: level === "failure",
      text: `${path}:${start_line ?? 1}: ${message}`,
    })),
);

/** A list is undefined if the token may not read it. */
export function verdictOn(
  lists: readonly (readonly Check[] | undefined)[],
): Pick<PullProgress, "checks" | "failed" | "unrun"> {
  const all = lists.flatMap((list = []) => list.toSorted((a, b) => a.order - b.order));
  const newest = [...new Map(all.map((check) => [check.key, check])).values()];
  const having = (wanted: Result): Check[] => newest.filter(({ result }) => result === wanted);
  const failed = having("failing").map(({ result: _, key: __, order: ___, ...check }) => check);
  if (failed.length > 0) return { checks: "failing", failed };
  if (having("pending").length > 0) return { checks: "pending", failed };
  const checks = (["unfinished", "skipped"] as const).find((result) => having(result).length > 0);
  if (checks !== undefined) return { checks, failed, unrun: having(checks).map(({ name }) => name) };
  return { checks: lists.includes(undefined) ? "unreadable" : newest.length > 0 ? "passing" : "none", failed };
}

const linesKept = 60;

/** The lines that lead up to a job's last error. What follows that is the runner clearing up. */
export function endOfLog(log: string): string[] {
  const lines = log.split(/\r?\n/).map((line) => line.replace(/^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/, ""));
  const end = lines.findLastIndex((line) => line.startsWith("##[error]")) + 1 || lines.length;
  return lines
    .slice(0, end)
    .filter((line) => line.trim() !== "")
    .slice(-linesKept);
}
