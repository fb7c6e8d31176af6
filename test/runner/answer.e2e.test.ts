import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit } from "../support/answers.ts";
import { mcp } from "../support/mcp.ts";
import { git, repository } from "../support/operations.ts";
import { check, diagnose, mend, readyToWork } from "../support/work.ts";

const answer = "threadcase answer T-1 --text 'It is the shop [1].' --source shop:README.md --quote Shop";
const leftBehind = (repo) => [
  git(repo, "worktree", "list").trim().split("\n").length - 1,
  git(repo, "branch", "--list", "ticket/*"),
];

test("an answer is a success that needs no set-up, no verifier, and leaves no worktree", () => {
  const { work, repo, json, kept, home } = readyToWork();
  commit(repo, { "threadcase.yml": "setup: touch ~/kept/set-up" }, "Add a recipe");
  const worked = work(`git branch --show-current > ~/kept/branch; ${answer}`, "--verifier", "false");
  expect(worked).toMatchObject({ exit: 0, stop: "draft_ready", outcome: "answered", shifts: [{ early: [] }] });
  expect(kept("branch")).toBe("ticket/T-1\n");
  expect(() => kept("set-up")).toThrow();
  expect([json("show", "T-1").worktrees, leftBehind(repo)]).toEqual([[], [0, ""]]);
  expect(readdirSync(`${home}-worktrees`).filter((name) => name.startsWith("T-1"))).toEqual([]);
});

test("the first run sets the worktree up, once, and a worktree with a change or a commit stays", () => {
  const { work, repo, json, kept } = readyToWork();
  commit(repo, { "threadcase.yml": "setup: echo once >> ~/kept/set-up" }, "Add a recipe");
  work(`${check}; ${check}; git commit --quiet --allow-empty -m Note; ${answer}`);
  expect([kept("set-up"), json("show", "T-1").worktrees.length]).toEqual(["once\n", 1]);
});

test("with several repositories it reads each at its fetched default branch, and can still prove a fix in one", () => {
  const { run, repo, other, kept, json } = readyToWork();
  const origin = repository({ "guide.md": "Old words.\n" }, "origin");
  git(other, "remote", "add", "origin", origin);
  const pushed = commit(origin, { "guide.md": "Fees are per order.\n" }, "Explain fees", "v1.2.0");
  git(repo, "switch", "--quiet", "--create", "feature");
  commit(repo, { "README.md": "Unfinished\n" }, "Work in progress");
  const work = (agent, ...more) => JSON.parse(run(["work", "T-1", ...more, "--json", "--agent", agent]).stdout);

  const reads = "(cat shop/README.md other/guide.md; git -C other tag; touch other/new) > ~/kept/read 2>&1";
  const cites = "threadcase answer T-1 --text 'Per order [1].' --source guide.md --quote 'per order'";
  expect(work(`cat > ~/kept/prompt; ${reads}; ${cites}`)).toMatchObject({ stop: "draft_ready", outside: [] });
  expect(kept("read")).toMatch(/^Shop\nFees are per order\.\nv1\.2\.0\n.*Read-only/);
  expect(kept("prompt")).toMatch(/- shop: \S+shop .*\n- other: /);
  expect(json("show", "T-1").evidence).toMatchObject([{ repo: other, commit: pushed }]);
  expect([repo, other].map(leftBehind)).toEqual(Array(2).fill([0, ""]));

  const start = `cd "$(threadcase start T-1 --repo shop --json | sed 's/.*"worktree":"\\([^"]*\\)".*/\\1/')"`;
  const fixed = work(`${start}; cp README.md ~/kept/base; ${check}; ${diagnose}; ${mend()}`, "It is a bug after all");
  expect([fixed.stop, fixed.outcome, kept("base")]).toEqual(["draft_ready", "fixed", "Shop\n"]);
});

test("a repository that cannot be fetched is read as it is, and the agent is told", () => {
  const { work, repo, kept } = readyToWork();
  git(repo, "remote", "add", "origin", "/nowhere");
  expect(work(`cat > ~/kept/prompt; ${answer}`).outcome).toBe("answered");
  expect(kept("prompt")).toContain("shop could not be fetched");
});

test("what an agent commits to the default branch during its shift is no source", () => {
  const { work, repo, kept } = readyToWork({ run: { isolation: "off" } });
  const plant = `cd ${repo}; echo Free > free.md; git add .; git -c user.name=A -c user.email=a@example.com commit -qm Free`;
  const cite = "threadcase answer T-1 --text 'Free [1].' --source free.md --quote Free 2> ~/kept/said";
  expect(work(`${plant}; ${cite}`).stop).toBe("agent_exited");
  expect([existsSync(join(repo, "free.md")), kept("said")]).toEqual([true, expect.stringContaining("is no source")]);
});

test("the command line and MCP refuse with each fault, and take the mended call", async () => {
  const threadcase = readyToWork();
  const flags = ["--source", "shop:README.md", "--quote", "Shop"];
  expect(threadcase.refused("answer", "T-1", "--text", "Use --turbo on 9.9 [1].", ...flags)).toMatchObject({
    status: 3,
    message: expect.stringMatching(/--turbo.*\n.*9\.9/),
    missing: [{ code: "name" }, { code: "number" }],
  });
  expect(threadcase.refused("answer", "T-1", "--text", "Yes", "--quote", "Shop").status).toBe(2);
  const { onTicket } = await mcp(threadcase);
  const cited = { text: "It is the shop [1].", source: "shop:README.md" };
  expect((await onTicket("answer", { ...cited, quote: "Shop is open" })).error.code).toBe("unbacked");
  expect(await onTicket("answer", { ...cited, quote: "Shop" })).toMatchObject({
    status: "draft_ready",
    sources: [{ path: "README.md", lines: [1, 1], url: null }],
  });
});
