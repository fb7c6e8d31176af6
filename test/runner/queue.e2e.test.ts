import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { performOn } from "../../src/operations/core/operation.ts";
import { answerAsOwner, questionMark } from "../../src/operations/ledger/owner-answer.ts";
import { recordAttemptStart } from "../../src/operations/queue/attempts.ts";
import { work } from "../../src/runner/work.ts";
import { cli, isAlive, writeFiles } from "../support/cli.ts";
import { actors, oneTicket, openDoor, proven, report, repository } from "../support/operations.ts";
import { handOver, jobBecomes, runQueue, scriptedAgent } from "../support/queue.ts";

async function queueOf(limits = {}, { policy = "", now = undefined } = {}) {
  const agent = scriptedAgent(limits);
  const repo = repository();
  const env = { THREADCASE_OWNERS: "U0OWNER" };
  const d = await oneTicket({ repos: [repo], policy: agent.policy + policy, env, now });
  return { ...d, ...agent, repo, serve: () => runQueue(d.app, agent.folder, undefined, env) };
}

const codeOf = (attempt: Promise<unknown>) =>
  attempt.then(
    () => "done",
    (error) => error.problem.code,
  );
const reports = (usd: number, tokens = 10) =>
  `echo '${JSON.stringify({ type: "result", result: "Bye", total_cost_usd: usd, modelUsage: { a: { inputTokens: tokens, outputTokens: 5 } } })}'`;
const hangs = "echo $$ > ~/pid; exec sleep 600";

test("only a person queues, with the policy's command, and each refusal names its cause", async () => {
  const d = await queueOf();
  const queue = (actor, input = {}) =>
    codeOf(performOn(work, d.app.context(actor, "test", openDoor), { ticket: "T-1", queue: true, ...input }));
  expect(await queue(actors.agent)).toBe("not_permitted");
  expect(await queue(actors.person, { agent: "touch mine" })).toBe("bad_usage");
  expect(await queue(actors.person, { repo: repository() })).toBe("repo_not_allowed");
  expect(await d.person("stop")).toEqual({ refused: "no_job" });
  expect(await codeOf(handOver((await oneTicket()).app))).toBe("no_agent");
  expect(d.ticket().job).toBeNull();

  expect([await queue(actors.person, { instruction: "Look" }), await queue(actors.person)]).toEqual(["done", "done"]);
  const { tickets, text } = await d.agent("inbox");
  expect(tickets).toMatchObject([
    { tray: "in_progress", reason: "with_agent", job: { state: "queued", instructions: ["Look"], repo: null } },
  ]);
  expect(text).toMatch(/Queued for the agent.*It goes on when `threadcase serve` runs/);
  expect(await d.agent("stop")).toEqual({ refused: "not_permitted" });
  expect((await d.person("stop")).job).toMatchObject({ state: "ended", stop: "stopped" });
});

test("nobody has to choose a repository, and one that is named is kept", async () => {
  const repos = [repository(), repository(undefined, "api")];
  const { app } = await oneTicket({ repos, policy: "agent: claude" });
  expect((await handOver(app)).ticket.job.repo).toBeNull();
  await handOver(app, "T-1", { repo: "api" });
  expect((await handOver(app)).ticket.job.repo).toBe(repos[1]);
  expect(await codeOf(handOver((await oneTicket({ policy: "agent: claude" })).app))).toBe("no_repository");
});

test("tickets run by priority, with their instruction, and each rest is announced once by id and status", async () => {
  const d = await queueOf();
  await d.capture(["The export is blank."], 1_600_000_000);
  d.agentDoes(`threadcase move $THREADCASE_TICKET blocked --reason 'Which build?'; ${reports(0.25)}`);
  await handOver(d.app, "T-1", { instruction: "Start with the retry" });
  await handOver(d.app, "T-2");
  await d.person("set", { ticket: "T-2", priority: "high" });
  d.serve();
  await jobBecomes(d.app, { state: "waiting", stop: "blocked", untold: false });

  expect(d.kept("notified")).toBe("T-2 blocked\nT-1 blocked\n");
  expect(d.kept("prompt")).toContain("Start with the retry");
  expect((await d.agent("timeline")).text).toMatch(/W1 agent .* blocked +\$0\.25 +10 tokens in, 5 out/);
  expect(await d.agent("stats")).toMatchObject({ agents: { shifts: 2, usd: 0.5, tokens: 30, unpriced: 0 } });
});

test("the agent asks the client, an owner and the operator, and each answer resumes it until the budget is used", async () => {
  const d = await queueOf({ budget: { ticket: { usd: 3 } } });
  const asks = (how: string) => d.agentDoes(`threadcase move T-1 ${how}; ${reports(1)}`);
  asks("blocked --reason 'The order number' --waits-on client");
  await handOver(d.app);
  d.serve();
  await jobBecomes(d.app, { state: "waiting", attempt: 1 });
  expect(d.ticket().drafts).toMatchObject([
    { kind: "question", revisions: [{ text: expect.stringMatching(/order number/) }] },
  ]);

  asks("needs_owner_decision --reason 'Refund?'");
  await d.capture([...report, "It is order 7731."]);
  await jobBecomes(d.app, { state: "waiting", attempt: 2 });
  expect(d.kept("prompt")).toContain("It is order 7731.");

  asks("blocked --reason 'Which staging host?'");
  const owner = d.app.context({ role: "stranger", door: "slack", id: "U0OWNER" }, "test", openDoor);
  await answerAsOwner(owner, { ticket: "T-1", asked: questionMark("Refund?"), decision: "Refund the second fee" });
  await jobBecomes(d.app, { state: "waiting", attempt: 3 });
  expect(d.kept("prompt")).toContain("Refund the second fee");

  expect(await codeOf(handOver(d.app, "T-1", { instruction: "The blue one" }))).toBe("over_budget");
  await d.person("move", { status: d.ticket().hold.from });
  await jobBecomes(d.app, { state: "ended", stop: "ticket_budget" });
  expect(d.ticket().shifts).toHaveLength(3);
});

test("an answer that comes before the agent has left is not lost", async () => {
  const d = await queueOf();
  d.agentDoes("[ -e ~/go ] && exit; threadcase move T-1 blocked --reason Host; until [ -e ~/go ]; do sleep 0.1; done");
  await handOver(d.app);
  d.serve();
  await expect.poll(() => d.ticket().status).toBe("blocked");
  await d.person("move", { status: d.ticket().hold.from });
  writeFiles(d.folder, { go: "" });
  await jobBecomes(d.app, { state: "ended" });
  expect(d.ticket().shifts.map(({ ended }) => ended.stop)).toEqual(["answered", "agent_exited"]);
});

test("a verified ticket goes back to the agent only with an instruction, and a failure there is no success", async () => {
  const agent = scriptedAgent();
  const d = await proven({ policy: agent.policy });
  expect(await codeOf(handOver(d.app))).toBe("instruction_needed");
  agent.agentDoes("echo 'No credit'; exit 1");
  await handOver(d.app, "T-1", { instruction: "The lint check fails" });
  runQueue(d.app, agent.folder);
  await jobBecomes(d.app, { state: "ended", stop: "agent_exited", note: "No credit" });

  agent.agentDoes("echo '// Once.' >> fee.js; threadcase verify T-1 --outcome fixed --untested iOS");
  await handOver(d.app, "T-1", { instruction: "The lint check fails" });
  await jobBecomes(d.app, { state: "ended", stop: "draft_ready" });
  expect(agent.kept("prompt")).toContain("The lint check fails");
  expect(d.ticket().verifications.map(({ voided }) => voided === null)).toEqual([false, true]);
});

test.each([
  ["stalled", { stall_seconds: 1 }, hangs, 1],
  ["rate_limited", { retries: 1, retry_seconds: 0.1 }, "exit 75", 2],
  ["agent_exited", { retries: 1 }, "echo 'Rate limit test: expected 200, got 429'; exit 1", 1],
  ["crashed", { retries: 1 }, `[ "$PPID" -gt 1 ] && kill -s KILL "$PPID"; exec sleep 600`, 2],
  ["ticket_budget", { budget: { ticket: { tokens: 100 } } }, `${reports(0, 200)}; ${hangs}`, 1],
])("a job ends as %s, and comes back to the operator", async (stop, limits, script, shifts) => {
  const d = await queueOf({ ...limits, command: script });
  await handOver(d.app);
  d.serve();
  await jobBecomes(d.app, { state: "ended", stop });
  expect(d.ticket().shifts.map(({ ended }) => ended.stop)).toEqual(Array(shifts).fill(stop));
  expect((await d.agent("inbox")).tickets).toMatchObject([
    { tray: "needs_you", reason: "agent_failed", job: { stop } },
  ]);
});

test("each rate limit makes a job wait four times as long, and a late report of an earlier attempt changes nothing", async () => {
  const start = Date.parse("2026-03-10T08:00:00Z");
  const d = await queueOf({ retries: 3 }, { now: () => new Date(start) });
  const context = d.app.context(actors.person, "test");
  await handOver(d.app);
  const waits = [];
  for (let attempt = 1; attempt <= 4; attempt++) {
    await recordAttemptStart(context, "T-1");
    await context.ledger.record(context, "T-1", {
      type: "attempt_ended",
      ending: { attempt: attempt - 1, stop: "agent_exited", note: "" },
    });
    const { job } = await context.ledger.record(context, "T-1", {
      type: "attempt_ended",
      ending: { attempt, stop: "rate_limited", note: "" },
    });
    waits.push(job.state === "queued" ? (Date.parse(job.notBefore) - start) / 60_000 : job.state);
  }
  expect(waits).toEqual([5, 20, 80, "ended"]);
});

test("a job waits for the reset that its agent gives", async () => {
  const resetsAt = Math.ceil(Date.now() / 1000) + 3 * 3600;
  const event = { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt } };
  const d = await queueOf({ retries: 1, command: `echo '${JSON.stringify(event)}'; exit 1` });
  await handOver(d.app);
  d.serve();
  await jobBecomes(d.app, { state: "queued", attempt: 1, notBefore: new Date(resetsAt * 1000).toJSON() });
});

test("once the day's budget is used, the queue waits for the next day", async () => {
  let ahead = 0;
  const d = await queueOf({ budget: { day: { usd: 1 } } }, { now: () => new Date(Date.now() + ahead) });
  await d.capture(["The export is blank."], 1_600_000_000);
  d.agentDoes(`threadcase move T-1 blocked --reason Host; ${reports(1)}`);
  await handOver(d.app);
  await handOver(d.app, "T-2");
  d.serve();
  await jobBecomes(d.app, { state: "waiting", untold: false });
  const shown = async () => (await d.colleague("inbox", { tray: "in_progress" })).tickets;
  expect(await shown()).toMatchObject([{ id: "T-2", job: { attempt: 0, held_by: "day_budget" } }]);
  ahead = 25 * 3_600_000;
  await expect.poll(() => d.ticket("T-2").job.attempt).toBeGreaterThan(0);
});

test("a shutdown puts the job back, Stop ends it, and neither leaves the agent running", async () => {
  const d = await queueOf({ retries: 0 });
  d.agentDoes(`threadcase next T-1 Look; ${hangs}`);
  await handOver(d.app);
  const first = d.serve();
  await expect.poll(() => d.kept("pid")).toMatch(/\d/);
  expect((await d.colleague("inbox")).text).toMatch(/working since .* Last step: planned its next check/);
  expect(await codeOf(handOver(d.app))).toBe("job_running");
  await first.stop();
  expect([d.ticket().job, isAlive(d.kept("pid"))]).toMatchObject([{ state: "queued", stop: "restarted" }, false]);

  rmSync(join(d.folder, "pid"));
  d.serve();
  await expect.poll(() => d.kept("pid")).toMatch(/\d/);
  expect((await d.person("stop")).job.state).toBe("stopping");
  await jobBecomes(d.app, { state: "ended", stop: "stopped" });
  expect(isAlive(d.kept("pid"))).toBe(false);
});

test("a job that cannot start says why, and one whose ticket was closed never starts", async () => {
  const d = await queueOf();
  await d.capture(["The export is blank."], 1_600_000_000);
  await handOver(d.app);
  await handOver(d.app, "T-2");
  await d.person("close", { ticket: "T-2", as: "answered" });
  rmSync(d.repo, { recursive: true });
  d.serve();
  await jobBecomes(d.app, { state: "ended", stop: "not_started", note: expect.stringContaining("shop") });
  expect(d.ticket("T-2").job).toMatchObject({ state: "ended", stop: "closed", attempt: 0 });
});

test("work uses the policy's agent, and tells Claude Code what is left of the budget", async () => {
  const d = await queueOf({ command: "claude", budget: { ticket: { usd: 2 } } });
  writeFiles(d.folder, { claude: `#!/bin/sh\necho "$@" > ~/argv; ${reports(0.5)}` });
  chmodSync(join(d.folder, "claude"), 0o755);
  const env = {
    THREADCASE_HOME: d.home,
    THREADCASE_REPOS: d.repo,
    HOME: d.folder,
    PATH: `${d.folder}:${process.env.PATH}`,
  };
  const worked = [1, 2].map(() => JSON.parse(cli(env).run(["work", "T-1", "--json"]).stdout));
  expect(worked[1].shifts).toMatchObject([{ cost_usd: 0.5, input_tokens: 10, output_tokens: 5, last_words: "Bye" }]);
  expect(d.kept("argv")).toContain("--output-format stream-json --verbose --max-budget-usd 1.50");
});
