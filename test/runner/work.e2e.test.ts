import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openApp } from "../../src/app.ts";
import { bytesIn, cli, isAlive, writeFiles } from "../support/cli.ts";
import { callers, git, report, repository } from "../support/operations.ts";
import { check, diagnose, mend, readyToWork, solve, verify } from "../support/work.ts";
import { standIn } from "../support/world.ts";

test.each([
  ["draft_ready", 0, solve, []],
  ["draft_ready", 0, `${solve}; sleep 600`, ["--grace", "0"]],
  ["blocked", 0, "threadcase move T-1 blocked --reason 'The order id'; sleep 600", ["--grace", "0"]],
  ["needs_owner_decision", 0, "threadcase request T-1 deploy --change a --check b --rollback c", []],
  ["time_limit", 1, "trap '' TERM; sleep 600", ["--timeout", "1"]],
  ["failed_verifications", 1, `while true; do ${verify}; done`, ["--max-failures", "2"]],
  ["agent_exited", 1, "echo 'It is all fixed.'", []],
  ["drafted", 0, "threadcase draft T-1 --text 'Which order was it?'", []],
  ["agent_exited", 1, `${diagnose}; threadcase draft T-1 --text 'We are on it.'`, []],
  ["not_found", 1, "no-such-agent", []],
  ["person_review", 0, `${check}; ${diagnose}; echo > check.js; ${check}; ${verify} --for-review`, []],
])("it stops at %s and says so", (stop, exit, agent, flags) => {
  const { work, events } = readyToWork();
  expect(work(agent, ...flags)).toMatchObject({ stop, exit, shifts: [{ id: "W1", stop }], outside: [] });
  expect(events("T-1", "--type", "shift").at(-1)).toMatchObject({ type: "shift.stopped", result: stop });
});

test("the agent starts in the worktree with case.md, its provider's key and no other", () => {
  const secrets = { SLACK_BOT_TOKEN: "xoxb-1-secret", SLACK_SIGNING_SECRET: "secret", AWS_ACCESS_KEY_ID: "secret" };
  const { work, kept, folder, json, home, events } = readyToWork({ env: { ...secrets, ANTHROPIC_API_KEY: "its-own" } });
  writeFiles(folder, {
    "my agent.sh":
      'cat > ~/kept/prompt; env > ~/kept/env; pwd > ~/kept/pwd; cp "$THREADCASE_CASE_FILE" ~/kept/case; threadcase run T-1 -- true; threadcase next T-1 Look',
    "style.md": "Answer in haiku.",
  });
  work("sh 'my agent.sh'", "--instructions", "style.md");

  expect(kept("prompt")).toMatch(/Reproduce first[\s\S]*Answer in haiku[\s\S]*> The delivery fee is charged twice/);
  expect(kept("prompt")).toContain(kept("case"));
  expect(kept("env")).toContain("ANTHROPIC_API_KEY=its-own");
  expect(kept("env")).not.toContain("secret");
  expect(kept("pwd").trim()).toBe(json("show", "T-1").worktrees[0].path);
  expect(git(kept("pwd").trim(), "status", "--porcelain", "--ignored")).toBe("");
  expect(existsSync(join(home, "handoffs/T-1"))).toBe(false);
  expect(events("T-1", "--type", "next")[0].actor).toBe("agent:W1");
});

test("one agent holds a ticket; a kill releases it, ends that agent, and the next one learns what was done", async () => {
  const { work, begin, kept, refused, json, other, folder } = readyToWork({ run: { isolation: "off" } });
  const first = begin(
    `${check}; ${diagnose}; touch ${other}/stray; echo $THREADCASE_SHIFT > ~/kept/token;  echo $$ > ~/kept/pid; echo waiting; sleep 600`,
  );
  await first.says(/waiting/);

  expect(work("touch ~/kept/second")).toMatchObject({ exit: 3, error: { code: "ticket_held" } });
  expect(existsSync(join(folder, "kept/second"))).toBe(false);
  expect(refused("next", "T-1", "Mine now").code).toBe("ticket_held");
  expect(json("show", "T-1").status).toBe("implementing");

  first.child.kill("SIGKILL");
  await expect.poll(() => isAlive(kept("pid"))).toBe(false);
  const stale = `THREADCASE_SHIFT=${kept("token").trim()} threadcase next T-1 Stale --json > ~/kept/stale`;
  const resumed = work(`cat > ~/kept/prompt; ${stale}; ${mend()}`);

  expect(resumed).toMatchObject({
    stop: "draft_ready",
    outside: [`${other}/stray`],
    shifts: [{ stop: "crashed" }, { id: "W2" }],
  });
  expect(kept("prompt")).toMatch(/E1 fails\. Make it pass[\s\S]*Retry with no voucher/);
  expect(kept("prompt")).toMatch(
    /W1 agent.*message 2\. Went from captured to implementing\. Added C3 and E1\. Stopped: the process/,
  );
  expect(JSON.parse(kept("stale")).error.code).toBe("outside_shift");
});

test("of several started at once, one works", async () => {
  const { begin, folder, kept } = readyToWork();
  const all = [1, 2, 3].map(() => begin("echo started >> ~/kept/log; until [ -e ~/kept/go ]; do sleep 0.1; done"));
  const ended = [];
  for (const { exited } of all) void exited.then(({ status }) => ended.push(status));
  await expect.poll(() => ended).toEqual([3, 3]);
  writeFiles(folder, { "kept/go": "" });
  await expect.poll(() => ended).toEqual([3, 3, 1]);
  expect(kept("log")).toBe("started\n");
});

test("an agent's shift reaches no further than its ticket, through any command", () => {
  const { work, kept } = readyToWork();
  const commands = ["capture ~/thread.json", "redact T-1", "prune --days 0", "backup", "eval", "work T-1 --agent true"];
  work(commands.map((command) => `echo delivery | threadcase ${command} --json >> ~/kept/answers`).join("; "));
  expect(
    kept("answers")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).error.code),
  ).toEqual(commands.map(() => "outside_shift"));
});

test("erasing the ticket stops its agent, and leaves nothing of it behind", async () => {
  const { begin, home } = readyToWork();
  const working = begin("echo waiting; sleep 600");
  await working.says(/waiting/);
  const app = await openApp({ THREADCASE_HOME: home });
  await callers(app).person("erase");
  app.close();
  expect(JSON.parse((await working.exited).stdout).error.code).toBe("ticket_erased");
  expect(bytesIn(home)).not.toContain("delivery");
});

test("a blocked ticket gets a new agent, and one that waits for its owner does not", () => {
  const { work } = readyToWork();
  work("threadcase move T-1 blocked --reason 'The order id'");
  const ask = "sleep 1; threadcase move T-1 captured; threadcase move T-1 needs_owner_decision --reason 'Refund?'";
  expect(work(ask, "--grace", "0.9").stop).toBe("needs_owner_decision");
  expect(work(solve)).toMatchObject({ stop: "needs_owner_decision", shifts: [] });
});

test("a verifier with a clean context rejects, the agent goes on, and the verifier accepts", () => {
  const { work, kept, json } = readyToWork();
  const agent = `if grep -q 'Cover three tries'; then ${mend("exports.fee = (_) => 9;")}; else ${solve}; fi; echo TRUST-ME`;
  const verifier = `cat > ~/kept/prompt; threadcase next T-1 Edit --json > ~/kept/write
    threadcase review T-1 V2 --accept || threadcase review T-1 V1 --reject 'Cover three tries'`;
  const worked = work(agent, "--verifier", verifier);

  expect(worked.shifts.map(({ stop }) => stop)).toEqual(["draft_ready", "rejected", "draft_ready", "accepted"]);
  expect(worked).toMatchObject({ stop: "draft_ready", accepted: true });
  expect(json("show", "T-1").reviews.map(({ actor }) => actor)).toEqual(["verifier:W2", "verifier:W4"]);
  expect(kept("prompt")).toContain("Judge its verification V2");
  expect(kept("prompt")).not.toContain("TRUST-ME");
  expect(JSON.parse(kept("write")).error.code).toBe("not_permitted");
});

test("a verifier that says nothing accepts nothing, and one that edits is named", () => {
  const { work } = readyToWork();
  expect(work(solve, "--verifier", "true")).toMatchObject({
    stop: "no_verdict",
    status: "draft_ready",
    accepted: null,
    exit: 1,
  });
  expect(work("true", "--verifier", "touch notes")).toMatchObject({ stop: "verifier_edited", status: "verifying" });
});

test("with no wall, changes outside the worktree, and code changed with no diagnosis, are reported", () => {
  const { work, repo, other, run } = readyToWork({ run: { isolation: "off" } });
  const { shifts, outside } = work(`echo >> ${repo}/fee.js; git -C ${other} tag v2; echo >> fee.js; touch repro.js`);
  expect(outside).toEqual([`${repo}/fee.js`, `${other} refs/tags/v2`].sort());
  expect([shifts[0].early, work("true").shifts[0].early]).toEqual([["fee.js"], []]);
  expect(run(["show", "T-1"]).stdout).toContain("CHANGED OUTSIDE THE WORKTREE during W1");
});

test("it reads a live thread again first, and goes on when Slack does not answer", async () => {
  const { slack, channel, seed } = await standIn();
  const [root] = seed(report);
  const env = { THREADCASE_REPOS: repository(), SLACK_BOT_TOKEN: slack.botToken, SLACK_API_URL: slack.apiUrl };
  const { start, home } = cli(env);
  await start(["capture", `https://example.slack.com/archives/${channel}/p${root.replace(".", "")}`]).exited;
  slack.workspace.post(channel, {
    ts: "1700000009.000100",
    thread_ts: root,
    user: "U0RINA",
    text: "It fails on iOS too.",
  });
  const command = ["work", "T-1", "--agent", 'cat > "$THREADCASE_HOME/prompt"', "--json"];

  expect(JSON.parse((await start(command).exited).stdout).refreshed).toBe(true);
  expect(readFileSync(join(home, "agents/T-1/prompt"), "utf8")).toContain("It fails on iOS too.");
  const offline = cli({ ...env, THREADCASE_HOME: home, SLACK_API_URL: "http://127.0.0.1:1/api/" }).run(command);
  expect(JSON.parse(offline.stdout)).toMatchObject({ refreshed: false, stop: "agent_exited" });
});
