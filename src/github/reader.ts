import * as z from "zod";
import { fail, problemIn } from "../errors.ts";
import { markerOf } from "../ticket/github/submission.ts";
import type { FailedCheck, Opened, PullProgress, Submission } from "../ticket/types/permits.ts";
import { annotations, checkRuns, commitStatuses, endOfLog, jobs, verdictOn, workflowRuns } from "./checks.ts";
import { type Connection, downloadEnd, openedShape, type Reply, requestOnce, text } from "./client.ts";
import { reading } from "./guard.ts";
import { comments, remarksIn, reviews } from "./remarks.ts";

const [pageSize, mostPages] = [100, 30];
const day = 86_400_000;

const listed = z.array(openedShape.extend({ body: text, state: z.string(), pull_request: z.unknown().optional() }));
type Listed = z.output<typeof listed>[number];

const pullRequest = z.object({
  state: z.enum(["open", "closed"]),
  merged: z.boolean(),
  mergeable: z.boolean().optional().catch(undefined),
  head: z.object({ sha: z.string() }),
});

const mostAnnotations = 20;

const nonEmpty = <Item>(list: Item[] | undefined): Item[] | undefined => (list?.length ? list : undefined);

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
    const { state, merged, mergeable, head } = await this.#get(`/pulls/${number}`, pullRequest);
    if (state === "closed") return { state: merged ? "merged" : "closed", checks: "none", failed: [], head: head.sha };
    const [runs, statuses, given, onLines, inConversation] = await Promise.all([
      // A fine-grained token cannot read check runs, but it can read the runs of GitHub Actions.
      this.#ifAllowed(`/commits/${head.sha}/check-runs`, checkRuns).then(
        async (found) =>
          found ?? nonEmpty(await this.#ifAllowed("/actions/runs", workflowRuns, { head_sha: head.sha })),
      ),
      this.#ifAllowed(`/commits/${head.sha}/status`, commitStatuses),
      this.#ifAllowed(`/pulls/${number}/reviews`, reviews),
      this.#ifAllowed(`/pulls/${number}/comments`, comments),
      this.#ifAllowed(`/issues/${number}/comments`, comments),
    ]);
    return {
      state,
      ...verdictOn([runs, statuses]),
      head: head.sha,
      ...(mergeable !== undefined && { conflict: !mergeable }),
      remarks: remarksIn(given ?? [], onLines ?? [], inConversation ?? []),
    };
  }

  /** What a check says beyond its name. Whatever cannot be read is left out. */
  async detailsOf({ job, workflowRun }: FailedCheck): Promise<Readonly<{ annotations: string[]; log: string[] }>> {
    const list = <Item>(path: string, shape: z.ZodType<Item[]>): Promise<Item[]> =>
      this.#get(path, shape, { per_page: pageSize }).catch(() => []);
    const ofRun = workflowRun === undefined ? [] : await list(`/actions/runs/${workflowRun}/jobs`, jobs);
    const id = job ?? ofRun.find(({ result }) => result === "failing")?.job;
    if (id === undefined) return { annotations: [], log: [] };
    const [notes, { data, location }] = await Promise.all([
      list(`/check-runs/${id}/annotations`, annotations),
      this.#request(`/actions/jobs/${id}/logs`),
    ]);
    const log = location === undefined ? text.parse(data) : await downloadEnd(this.#connection, location);
    const failuresFirst = notes.sort((a, b) => Number(b.isFailure) - Number(a.isFailure));
    return { annotations: failuresFirst.slice(0, mostAnnotations).map((each) => each.text), log: endOfLog(log) };
  }

  /** Undefined if the token may not read this list. A server that has no such list has nothing on it. */
  #ifAllowed<Item>(path: string, shape: z.ZodType<Item[]>, query: object = {}): Promise<Item[] | undefined> {
    return this.#pages(path, shape, query).catch((error: unknown) => {
      const problem = problemIn(error);
      if (problem?.code !== "github_refused") throw error;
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
    const { status, data, message, limitedFor } = await this.#request(path, fields);
    if (limitedFor !== undefined) fail({ code: "github_limited", seconds: limitedFor });
    if (status !== null && status >= 300 && status < 500)
      fail({ code: "github_refused", target, status, said: message });
    return shape.safeParse(data).data ?? fail({ code: "github_unreachable" });
  }

  #request(path: string, fields: object = {}): Promise<Reply> {
    return requestOnce(this.#connection, reading, this.#target, { method: "GET", path, fields });
  }
}
