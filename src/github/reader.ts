import * as z from "zod";
import { fail, problemIn } from "../errors.ts";
import { markerOf } from "../ticket/github/submission.ts";
import type { FailedCheck, Opened, PullProgress, Submission } from "../ticket/types/permits.ts";
import { type Connection, openedShape, requestOnce } from "./client.ts";
import { reading } from "./guard.ts";

const [pageSize, mostPages] = [100, 30];
const day = 86_400_000;

const text = z.string().catch("");
const listed = z.array(openedShape.extend({ body: text, state: z.string(), pull_request: z.unknown().optional() }));
type Listed = z.output<typeof listed>[number];

const pullRequest = z.object({
  state: z.enum(["open", "closed"]),
  merged: z.boolean(),
  head: z.object({ sha: z.string() }),
});

type Check = FailedCheck & Readonly<{ result: "pending" | "passing" | "failing" }>;

const checkRun = z
  .object({
    name: z.string(),
    conclusion: text,
    output: z.object({ title: text, summary: text }).catch({ title: "", summary: "" }),
  })
  .transform(
    ({ name, conclusion, output }): Check => ({
      name,
      summary: `${output.title} ${output.summary}`.trim(),
      result: conclusion === "" ? "pending" : /^(?:success|neutral|skipped)$/.test(conclusion) ? "passing" : "failing",
    }),
  );
const commitStatus = z.object({ context: z.string(), state: z.string(), description: text }).transform(
  ({ context, state, description }): Check => ({
    name: context,
    summary: description,
    result: state === "pending" ? "pending" : state === "success" ? "passing" : "failing",
  }),
);
const checkRuns = z.object({ check_runs: z.array(checkRun) }).transform((page) => page.check_runs);
// The combined state says "pending" when there are no statuses at all, so only the list is read.
const commitStatuses = z.object({ statuses: z.array(commitStatus) }).transform((page) => page.statuses);

const asOpened = (found: Listed | undefined): Opened | undefined =>
  found && { number: found.number, url: found.html_url };

/** Reads one repository. It cannot write. */
export class GitHubReader {
  readonly #connection: Connection;
  readonly #target: string;

  constructor(connection: Connection, target: string) {
    this.#connection = connection;
    this.#target = target;
  }

  /** A repository counts as public unless GitHub says that it is private. */
  async repository(): Promise<Readonly<{ isPublic: boolean; defaultBranch: string }>> {
    const found = await this.#get("", z.object({ private: z.boolean().catch(false), default_branch: z.string() }));
    return { isPublic: !found.private, defaultBranch: found.default_branch };
  }

  async openPullRequestOn(head: string): Promise<Opened | undefined> {
    return asOpened((await this.#get("/pulls", listed, { state: "open", head }))[0]);
  }

  /** Looks for what an attempt opened, by its marker. It reads lists, because GitHub's search lags behind. */
  async find(submission: Submission): Promise<Opened | undefined> {
    const { push, expiresAt } = submission;
    // A day's margin allows for a clock that is wrong.
    const since = new Date(Date.parse(expiresAt) - day).toISOString();
    const all = await (push === null
      ? this.#pages("/issues", listed, { state: "all", since })
      : this.#pages("/pulls", listed, { state: "all", head: push.head }));
    // Lists are newest first, and a later one can only be a copy.
    return asOpened(all.findLast(({ body, pull_request }) => !pull_request && body.includes(markerOf(submission))));
  }

  async progress({ number }: Opened): Promise<PullProgress> {
    const { state, merged, head } = await this.#get(`/pulls/${number}`, pullRequest);
    if (state === "closed") return { state: merged ? "merged" : "closed", checks: "none", failed: [] };
    const [runs, statuses] = await Promise.all([
      this.#checks(`/commits/${head.sha}/check-runs`, checkRuns),
      this.#checks(`/commits/${head.sha}/status`, commitStatuses),
    ]);
    const all = [...(runs ?? []), ...(statuses ?? [])];
    const failed = all.filter(({ result }) => result === "failing").map(({ name, summary }) => ({ name, summary }));
    if (failed.length > 0) return { state, checks: "failing", failed };
    if (all.some(({ result }) => result === "pending")) return { state, checks: "pending", failed };
    return { state, checks: !runs || !statuses ? "unreadable" : all.length > 0 ? "passing" : "none", failed };
  }

  /** Undefined if the token may not read this kind of check. A server that has no such kind has none of them. */
  #checks(path: string, shape: z.ZodType<Check[]>): Promise<Check[] | undefined> {
    return this.#pages(path, shape, {}).catch((error: unknown) => {
      const problem = problemIn(error);
      if (problem?.code !== "github_refused" || /rate limit/i.test(problem.said)) throw error;
      return problem.status === 404 ? [] : undefined;
    });
  }

  async #pages<Item>(path: string, shape: z.ZodType<Item[]>, query: object): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; page <= mostPages && items.length === (page - 1) * pageSize; page++)
      items.push(...(await this.#get(path, shape, { ...query, per_page: pageSize, page })));
    return items;
  }

  async #get<Value>(path: string, shape: z.ZodType<Value>, fields: object = {}): Promise<Value> {
    const target = this.#target;
    const { status, data, message } = await requestOnce(this.#connection, reading, target, {
      method: "GET",
      path,
      fields,
    });
    if (status !== null && status >= 300 && status < 500)
      fail({ code: "github_refused", target, status, said: message });
    return shape.safeParse(data).data ?? fail({ code: "github_unreachable" });
  }
}
