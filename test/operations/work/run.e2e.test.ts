import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { binary, bytesIn, cli, scratch, thread, writeFiles } from "../../support/cli.ts";
import { git, implementing, oneTicket, report, repository } from "../../support/operations.ts";

const node = (script: string) => ["node", "-e", script];

test.each([
  [node("process.exit(3)"), { state: "valid", exit_code: 3, result: "failed" }],
  [["no-such-program"], { state: "inconclusive", exit_code: 127 }],
  [["sh", "-c", "exit 126"], { state: "inconclusive", exit_code: 126 }],
  [node('process.kill(process.pid, "SIGKILL")'), { state: "inconclusive", ending: "signal" }],
  [["echo", "$HOME; `id`"], { summary: "$HOME; `id`" }],
  [["node check.js"], { argv: ["node", "check.js"], result: "failed" }],
  [["sh", "-c", "node check.js | tail"], { result: "failed" }],
  [["node check.js 2>&1 | tail -n 20"], { result: "failed", summary: "Error: expected 9, got 18" }],
  [["yes | head -n 1"], { state: "inconclusive" }],
  [["FEE=9 and 9", "printenv", "FEE"], { result: "passed", summary: "9 and 9" }],
  [["cd", "..", "&&", "ls"], { result: "passed", summary: "shop" }],
])("%j is recorded as %j", async (command, expected) => {
  const d = await implementing();
  expect(await d.run(command)).toMatchObject({
    basis: "observed",
    commit: git(d.repo, "rev-parse", "HEAD").trim(),
    ...expected,
  });
});

test("a timeout ends the whole process group, and confirms nothing", async () => {
  const d = await implementing(undefined, { policy: "run: { isolation: off }" });
  expect(await d.run(["sh", "-c", "sleep 600 & echo $! > ../pid; wait"], { timeout: 1 })).toMatchObject({
    ending: "timeout",
  });
  const pid = readFileSync(join(d.worktree, "../pid"), "utf8").trim();
  await expect.poll(async () => (await d.run(["ps", "-o", "stat=", "-p", pid])).summary).toMatch(/^(Z.*)?$/);
  expect(await d.agent("confirm", { claim: "C1", evidence: ["E1"] })).toEqual({ refused: ["usable_evidence"] });
});

test("a run sees only allow-listed variables, and its output and arguments are stored redacted", async () => {
  const d = await implementing(undefined, { env: { SLACK_BOT_TOKEN: "xoxb-not-for-runs", DATABASE_URL: "x" } });
  const { id } = await d.run([
    ...node('console.log(Object.keys(process.env).join(), "pass" + "word=hunter" + 2 + "Secret")'),
    "--",
    "--password",
    "swordfish9",
  ]);
  const { output } = (await d.agent("evidence show", { evidence: id })).evidence;
  expect(output).toContain("THREADCASE_AGENT");
  expect(output).not.toMatch(/SLACK|DATABASE|THREADCASE_HOME/);
  expect(bytesIn(d.home)).not.toMatch(/hunter2Secret|swordfish9/);
});

test("long output keeps its first and last megabyte in a file, and stays out of case.md", async () => {
  const d = await implementing();
  await d.run(node('for (let n = 0; n < 300000; n++) console.log("line number " + n)'));
  const { output } = (await d.agent("evidence show", { evidence: "E1" })).evidence;
  expect(output).toMatch(/^line number 0\n[\s\S]*characters left out[\s\S]*line number 299999\n$/);
  expect(output.length).toBeLessThan(2.01 * 2 ** 20);
  expect((await d.agent("show")).text).not.toContain("line number 5");
});

test("start and run write no git object, and put nothing that the ticket says into Git", async () => {
  const d = await implementing();
  const objects = () => readdirSync(join(d.repo, ".git/objects"), { recursive: true }).sort();
  const before = objects();
  d.edit({ 'new file\n"é".js': "1", "fee.js": "2" });
  symlinkSync("fee.js", join(d.worktree, "link"));
  await d.run();
  await d.run(undefined, { oldCode: true });
  expect(objects()).toEqual(before);
  expect(git(d.repo, "branch", "--list", "ticket/*")).toContain("ticket/T-1");
  expect(bytesIn(join(d.repo, ".git"))).not.toContain("delivery");
  expect(d.worktree.startsWith(`${d.home}/`)).toBe(false);
  expect((await d.agent("start")).worktree).toBe(d.worktree);
});

test("only allowed repositories are touched, whatever the path looks like", async () => {
  const [allowed, other] = [repository(), repository()];
  symlinkSync(other, join(allowed, "elsewhere"));
  git(writeFiles(join(allowed, "nested"), { a: "" }), "init", "--quiet");
  const d = await oneTicket({ repos: [allowed] });
  for (const repo of [other, join(allowed, "elsewhere"), join(allowed, "nested"), `${allowed}/..`, `${allowed}-2`]) {
    expect(await d.agent("start", { repo })).toEqual({ refused: "repo_not_allowed" });
    expect(await d.agent("run", { repo, command: ["true"] })).toEqual({ refused: "repo_not_allowed" });
  }
  expect(await (await oneTicket()).agent("start", { repo: allowed })).toEqual({ refused: "repo_not_allowed" });
  const notGit = scratch();
  expect(await (await oneTicket({ repos: [notGit] })).agent("start")).toEqual({ refused: "bad_repository" });
});

test("a branch left by another data folder is not reused", async () => {
  const repo = repository();
  git(repo, "branch", "ticket/T-1");
  expect((await (await oneTicket({ repos: [repo] })).agent("start")).branch).toBe("ticket/T-1-2");
});

test("output is shown while the command runs, an interrupt is recorded, and stdout stays one JSON value", async () => {
  const threadcase = cli({ THREADCASE_REPOS: repository() });
  threadcase.capture(thread(report));
  const running = threadcase.start([
    "run",
    "T-1",
    "--json",
    "--",
    ...node('console.log("begun"); setInterval(() => {}, 1000)'),
  ]);
  await running.says(/begun/);
  running.child.kill("SIGINT");
  const { status, stdout } = await running.exited;
  expect([status, JSON.parse(stdout).evidence.state]).toEqual([0, "inconclusive"]);
});

test("a run is recorded though its reader goes away", () => {
  const { capture, env, folder, json } = cli({ THREADCASE_REPOS: repository() });
  capture(thread(report));
  const line = `"${process.execPath}" "${binary}" run T-1 -- 'echo first; sleep 0.3; seq 99999; exit 3' 2>&1 | head -n 1`;
  expect(spawnSync("sh", ["-c", line], { env, cwd: folder, encoding: "utf8" }).stdout).toBe("first\n");
  expect(json("show", "T-1").evidence).toMatchObject([{ exit_code: 3 }]);
});
