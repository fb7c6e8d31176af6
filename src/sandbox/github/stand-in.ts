import * as z from "zod";
import type { Check, PullRequest, Review } from "../model.ts";
import { refuse, type Workspace } from "../workspace.ts";
import type { Origin } from "./repository.ts";

export const sampleTarget = "tokokita/shop";
/** It is no secret. It is asked for so that a visitor's own token is never accepted in its place. */
export const sampleToken = "sandbox";

type Request = Readonly<{ method: string; url: URL; authorization: string | undefined; body: string }>;
type Answer = readonly [status: number, body: unknown];

const notFound: Answer = [404, { message: "Not Found" }];
const proposal = z.object({ title: z.string().min(1), body: z.string(), head: z.string(), base: z.string() });

export const conclusion = z.enum(["success", "failure", "skipped"]);
export const review = z.object({
  user: z.string(),
  state: z.enum(["CHANGES_REQUESTED", "COMMENTED", "APPROVED"]),
  body: z.string(),
});

/** What the one check says when it fails. As with GitHub Actions, none of it is in the check's summary. */
const annotation = {
  path: "orders.mjs",
  start_line: 1,
  annotation_level: "failure",
  message: "An early return needs a comment that says why",
};
const log = `2026-03-09T03:00:00.0000000Z > lint\n2026-03-09T03:00:01.0000000Z ##[error]1 problem in orders.mjs\n`;

const isOpen = ({ merged, closed }: PullRequest): boolean => !merged && !closed;

/** As much of GitHub's API as opening and following a pull request needs, for one private repository. */
export class GitHubStandIn {
  /** Undefined until there is a sample repository. */
  origin: Origin | undefined;
  readonly #workspace: Workspace;
  readonly #address: string;

  constructor(workspace: Workspace, address: string) {
    this.#workspace = workspace;
    this.#address = address;
  }

  answer({ method, url, authorization, body }: Request): Answer {
    if (authorization?.split(" ")[1] !== sampleToken) return [401, { message: "Bad credentials" }];
    const call = `${method} ${url.pathname.replace(`/repos/${sampleTarget}`, "")}`.trim();
    if (call === "GET") return [200, { private: true, default_branch: "main" }];
    if (call === "POST /pulls") return this.#open(body);
    if (call === "GET /pulls") return [200, this.#list(url.searchParams)];
    if (/^GET \/check-runs\/\d+\/annotations$/.test(call)) return [200, [annotation]];
    if (/^GET \/actions\/jobs\/\d+\/logs$/.test(call)) return [200, log];
    const [, sha] = /^GET \/commits\/(\w+)\/(?:check-runs|status)$/.exec(call) ?? [];
    if (sha !== undefined) return [200, { check_runs: this.#checkRuns(sha), statuses: [] }];
    const [, number, part] = /^GET \/(?:pulls|issues)\/(\d+)(?:\/(reviews|comments))?$/.exec(call) ?? [];
    const pull = this.#workspace.pullRequests.find((each) => each.number === Number(number));
    if (pull === undefined) return notFound;
    if (part === undefined)
      return [200, { ...this.#json(this.#refreshed(pull)), mergeable: this.#merged(pull) !== undefined }];
    const reviews = pull.reviews.map(({ user, ...rest }, at) => ({ ...rest, id: at + 1, user: { login: user } }));
    return [200, part === "reviews" ? reviews : []];
  }

  /** Moves the base to the branch's commit or, if the base has moved on, squashes the branch into it. */
  merge(number: number): void {
    this.#change(number, (pull) => {
      const commit = this.#merged(pull) ?? refuse("the branch conflicts with its base");
      this.#git("update-ref", `refs/heads/${pull.base}`, commit);
      pull.merged = true;
    });
  }

  close(number: number): void {
    this.#change(number, (pull) => Object.assign(pull, { closed: true }));
  }

  check(number: number, conclusion: Check["conclusion"]): void {
    this.#change(number, ({ checks, sha }) => checks.push({ sha, conclusion }));
  }

  review(number: number, given: Review): void {
    const user = this.#workspace.users.get(given.user)?.name ?? given.user;
    this.#change(number, ({ reviews }) => reviews.push({ ...given, user }));
  }

  #change(number: number, change: (pull: PullRequest) => unknown): void {
    const pull = this.#workspace.pullRequests.find((each) => each.number === number) ?? refuse("not_found");
    if (!isOpen(pull)) return;
    change(this.#refreshed(pull));
    this.#workspace.emit("change");
  }

  /** The commit that the base would move to. Undefined for a conflict, and for a squash where git is older than 2.38. */
  #merged({ base, sha, title }: PullRequest): string | undefined {
    try {
      const tip = this.#git("rev-parse", `refs/heads/${base}`).trim();
      if (this.#git("merge-base", tip, sha).trim() === tip) return sha;
      const tree = this.#git("merge-tree", "--write-tree", tip, sha).trim();
      const author = ["-c", "user.name=GitHub stand-in", "-c", "user.email=sandbox@noreply.invalid"];
      return this.#git(...author, "commit-tree", tree, "-p", tip, "-m", title).trim();
    } catch {
      return undefined;
    }
  }

  /** Every run stays in the list, as on GitHub. */
  #checkRuns(commit: string): object[] {
    const all = this.#workspace.pullRequests.flatMap(({ checks }) => checks);
    return all.flatMap(({ sha, conclusion }, at) =>
      sha === commit ? { id: at + 1, name: "lint", conclusion, output: { title: null, summary: null } } : [],
    );
  }

  #open(body: string): Answer {
    const { pullRequests } = this.#workspace;
    const fields = proposal.safeParse(JSON.parse(body)).data;
    const branches = this.#git("for-each-ref", "--format=%(refname:short)", "refs/heads").split("\n");
    if (fields === undefined || !branches.includes(fields.head) || !branches.includes(fields.base))
      return [422, { message: "Validation Failed" }];
    if (pullRequests.some((pull) => pull.head === fields.head && isOpen(pull)))
      return [422, { message: "A pull request already exists" }];
    const pull = {
      ...fields,
      number: pullRequests.length + 1,
      merged: false,
      closed: false,
      sha: "",
      diff: "",
      reviews: [],
      checks: [],
    };
    pullRequests.push(pull);
    return [201, this.#json(this.#refreshed(pull))];
  }

  #list(query: URLSearchParams): object[] {
    const branch = query.get("head")?.split(":").at(-1);
    return this.#workspace.pullRequests
      .filter((pull) => pull.head === (branch ?? pull.head) && (query.get("state") === "all" || isOpen(pull)))
      .map((pull) => this.#json(pull))
      .reverse();
  }

  /** An open pull request follows its branch. */
  #refreshed(pull: PullRequest): PullRequest {
    const sha = !isOpen(pull) ? pull.sha : this.#git("rev-parse", `refs/heads/${pull.head}`).trim();
    if (sha !== pull.sha) {
      Object.assign(pull, { sha, diff: this.#git("diff", `refs/heads/${pull.base}...${sha}`) });
      this.#workspace.emit("change");
    }
    return pull;
  }

  #json(pull: PullRequest): object {
    const { number, title, body, merged, sha } = pull;
    const state = isOpen(pull) ? "open" : "closed";
    return { number, title, body, state, merged, head: { sha }, html_url: `${this.#address}/pull/${number}` };
  }

  #git(...args: string[]): string {
    return (this.origin ?? refuse("no_repository"))(...args);
  }
}
