import { existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sampleTarget } from "../../src/sandbox/github/stand-in.ts";
import { bytesIn, cli, scratch, writeFiles } from "../support/cli.ts";
import { bareOrigin } from "../support/github.ts";
import { git, repository } from "../support/operations.ts";
import { hasWall, redisProgram } from "../support/optional.ts";
import { answers, team, waitFor } from "../support/team.ts";
import { check, diagnose, mend, solve, verify } from "../support/work.ts";
import { operator } from "../support/world.ts";

const withRedis = test.skipIf(!redisProgram);
const question = ["How many rows can one zebra export hold?"];

withRedis("a question is answered on a worker, and the reply is sent from the hub", async () => {
  const t = await team();
  const script = `${answers} > $K/said`;
  const [ani, budi] = [await t.machine("ani", script), await t.machine("budi", script)];
  await Promise.all([ani.connect(), budi.connect()]);
  await t.capture(question);
  await t.command("work T-1");
  await t.ends("draft_ready");

  expect(ani.kept("starts") + budi.kept("starts")).toBe("T-1\n");
  expect(ani.kept("said") + budi.kept("said")).not.toContain("has their answer");
  const [{ worker }] = t.ticket().shifts;
  expect(t.ticket().evidence).toMatchObject([{ kind: "source", basis: "observed", worker }]);
  expect(t.workspace.publicEffects).toEqual([]);
  await t.send();
  expect(JSON.stringify(t.workspace.publicEffects)).toContain("at most 500 rows");
  expect(await t.home()).toMatch(/ani\* online, 0 of 1 busy · last seen .* ago · has shop.*budi\* online/);
  // The hub has no clone, and looks the source up again all the same.
  expect(await t.person("draft", { ticket: await t.capture(question), from: "T-1" })).toMatchObject({
    sources: [{ path: "docs/export.md", lines: [3, 3] }],
  });
  const quote = "An export holds at most 500 rows.";
  const own = { ticket: await t.capture(question), text: `${quote} [1]`, source: ["docs/export.md"], quote: [quote] };
  expect(await t.person("answer", own)).toMatchObject({ sources: [{ path: "docs/export.md", lines: [3, 3] }] });
  // A worker keeps no database, and nothing of the thread once it is done.
  for (const { home } of [ani, budi]) {
    expect(existsSync(join(home, "threadcase.db"))).toBe(false);
    expect(bytesIn(home)).not.toContain("zebra");
  }
});

withRedis("sources hold between workers that call one repository by different names", async () => {
  const t = await team();
  const first = await (await t.machine("budi", answers)).connect();
  await t.command(`work ${await t.capture(question)}`);
  await t.ends("draft_ready");
  await t.send();
  await (first.child.kill() && first.exited);

  const ani = await t.machine("ani", answers.replace("docs/", "shop:docs/"), { folder: "store" });
  await ani.connect();
  await t.command(`work ${await t.capture(question)}`);
  await t.ends("draft_ready", "T-2");
  expect(await t.person("draft", { ticket: await t.capture(question), from: "T-1" })).toMatchObject({
    sources: [{ path: "docs/export.md" }],
  });

  // The earlier reply rested on a file that now says otherwise.
  git(writeFiles(ani.repo, { "docs/export.md": "An export holds at most 900 rows.\n" }), "commit", "-qam", "Raise");
  git(ani.repo, "push", "--quiet");
  ani.agentDoes(`${answers.replace("docs/export.md", "T-1")} --json > $K/said`);
  await t.command(`work ${await t.capture(question)}`);
  await t.becomes({ job: { state: "ended" } }, "T-4");
  expect(ani.kept("said")).toContain("outdated_reply");
});

withRedis("a worker that cannot look a reply's sources up again cannot cite it", async () => {
  const t = await team();
  const first = await (await t.machine("ani", answers)).connect();
  await t.command(`work ${await t.capture(question)}`);
  await t.ends("draft_ready");
  await t.send();
  await (first.child.kill() && first.exited);

  const { bare } = bareOrigin(repository({ "App.swift": "" }));
  git(bare, "symbolic-ref", "HEAD", "refs/heads/main");
  const citing = `${answers.replace("docs/export.md", "T-1")} --json > $K/said`;
  const mac = await t.machine("mac", citing, { folder: "ios", origin: bare });
  await mac.connect();
  await t.command(`work ${await t.capture(question)}`);
  await t.becomes({ job: { state: "ended" } }, "T-2");
  expect(mac.kept("said")).toContain("outdated_reply");
  expect(t.hub.refused("start", "T-2").message).toContain("hands the ticket to a worker");
});

withRedis("the hub follows a reused answer down to the file that its source rested on", async () => {
  const t = await team();
  const ani = await t.machine("ani", answers);
  await ani.connect();
  for (const source of ["docs/export.md", "T-1"]) {
    ani.agentDoes(answers.replace("docs/export.md", source));
    const id = await t.capture(question);
    await t.command(`work ${id}`);
    await t.ends("draft_ready", id);
    await t.send(id);
  }
  const reuse = async () => t.hub.start(["--json", "draft", await t.capture(question), "--from", "T-2"]).exited;
  expect(JSON.parse((await reuse()).stdout).sources).toHaveLength(1);
  git(writeFiles(ani.repo, { "docs/export.md": "An export holds at most 900 rows.\n" }), "commit", "-qam", "Raise");
  git(ani.repo, "push", "--quiet");
  expect(JSON.parse((await reuse()).stdout).sources).toEqual([]);

  renameSync(t.bare, `${t.bare}.gone`);
  expect((await reuse()).stderr).toContain("shop could not be fetched");
});

withRedis("a fix is pushed while its worker is away, and another worker takes up the review", async () => {
  const t = await team();
  const ani = await t.machine("ani", solve);
  // The same repository, in a folder of another name.
  const budi = await t.machine(
    "budi",
    `git log --format=%s -1 > $K/head; cp fee.js $K; threadcase start T-1 --repo shop > $K/started
    threadcase show T-1 --json > $K/shown; ${mend("exports.fee = () => 9; // flat")}`,
    { folder: "store" },
  );
  const working = await ani.connect();
  await t.capture();
  await t.command("work T-1");
  await t.ends("draft_ready");
  expect((await t.person("show")).text).toMatch(/E1 test, observed on ani/);
  working.child.kill("SIGKILL");

  expect(await t.push()).toMatch(/\+exports.fee = \(\) =(>|&gt;) 9;/);
  expect(git(t.bare, "show", "ticket/T-1:fee.js")).toBe("exports.fee = () => 9;\n");
  expect(git(t.bare, "rev-list", "--count", "main..ticket/T-1")).toBe("1\n");
  const pushed = git(t.bare, "log", "--format=%s", "-1", "ticket/T-1");
  expect(await t.person("run", { command: ["true"] })).toMatchObject({ refused: expect.any(String) });

  await budi.connect();
  t.slack.github.review(1, { user: operator, state: "CHANGES_REQUESTED", body: "Say why the fee is flat" });
  await t.person("follow", { handBack: true });
  await t.becomes({ job: { attempt: 2 } });
  await t.ends("draft_ready");
  expect(budi.kept("prompt")).toContain("Say why the fee is flat");
  expect([budi.kept("fee.js"), budi.kept("head")]).toEqual(["exports.fee = () => 9;\n", pushed]);
  expect(t.ticket().worktrees).toMatchObject([{ worker: "budi", repo: budi.repo }]);
  expect(budi.kept("started")).toContain(t.ticket().worktrees[0].path);
  expect(JSON.parse(budi.kept("shown")).next).toBe("It is with the agent.");

  await t.push("T-1", "shop");
  expect(t.workspace.pullRequests).toHaveLength(1);
  expect(git(t.bare, "show", "ticket/T-1:fee.js")).toBe("exports.fee = () => 9; // flat\n");
  expect(git(t.bare, "rev-list", "--count", "main..ticket/T-1")).toBe("2\n");
  await t.send();

  await t.person("erase");
  expect(readdirSync(join(t.hub.home, "packs"))).toEqual([]);
});

withRedis("a fix over two repositories is pushed by their names, whatever the worker's folders are", async () => {
  const t = await team();
  const { bare } = bareOrigin(repository({ "README.md": "API\n", "threadcase.yml": `github: ${sampleTarget}\n` }));
  const [origin, backend] = [join(scratch(), "api.git"), join(scratch(), "backend")];
  git(bare, "clone", "--quiet", "--bare", "--branch", "main", ".", origin);
  git(bare, "clone", "--quiet", origin, backend);
  const inWorktree = (repo: string) =>
    `cd $(threadcase start T-1 --repo ${repo} --json | grep -o '/[^"]*-worktrees/[^"]*' | head -n 1)`;
  const script = `${diagnose}; ${inWorktree("api")}; echo More >> README.md; ${inWorktree("shop")}; ${check}; ${mend()}`;
  const ani = await t.machine("ani", script, { others: [backend] });
  await ani.connect();
  await t.command(`work ${await t.capture()}`);
  await t.ends("draft_ready");

  await t.command("pr T-1");
  await expect
    .poll(() => JSON.stringify(t.workspace.views) + t.told())
    .toContain("Put the name of one after the ticket");
  await t.push("T-1", "shop");
  expect((await t.person("show")).next).toContain("`threadcase submit T-1 pr --repo backend`");
  await t.command("pr T-1 api");
  await expect.poll(() => JSON.stringify(t.workspace.views)).toMatch(/README.md.*\+More/);
});

withRedis("the client's answer resumes the work on a worker, and a first look needs no click", async () => {
  const t = await team({ policy: { agent: { first_look: true } } });
  const ani = await t.machine("ani", answers);
  await ani.connect();
  await t.capture(question);
  await t.ends("drafted");
  expect(t.ticket().shifts).toMatchObject([{ role: "reader", worker: "ani" }]);

  ani.agentDoes(`if grep -q Surabaya $K/prompt; then ${answers}
    else threadcase answer T-2 --text "Which store is it?" --needs "their store"; fi`);
  await t.command(`work ${await t.capture(["The export is cut short."])} Look into it`);
  await t.becomes({ job: { state: "waiting" } }, "T-2");
  await t.send("T-2");
  const { rootTs } = t.ticket("T-2");
  t.workspace.post(t.channel, { thread_ts: rootTs, user: "U0RINA", text: "Surabaya" });
  await t.slack.interactions.shortcut(operator, t.channel, rootTs);
  await t.ends("draft_ready", "T-2");
});

withRedis("a follow-up goes to the worker with the worktree, though another is free first", async () => {
  const t = await team({ leaseSeconds: 30 });
  const ani = await t.machine("ani", solve);
  const budi = await t.machine("budi", "exit 1");
  await ani.connect();
  await t.capture();
  await t.command("work T-1");
  await t.ends("draft_ready");

  ani.agentDoes(
    `if [ $THREADCASE_TICKET = T-2 ]; then ${waitFor("go")}; ${answers}; else ${mend("exports.fee = () => 9; // flat")}; fi`,
  );
  await t.command(`work ${await t.capture(question)}`);
  await expect.poll(() => ani.kept("starts")).toContain("T-2");
  await budi.connect();
  await t.command("work T-1 Add a comment");
  const delayed = () => t.redis.using(async (redis) => (await redis.keys("threadcase:budi-*:delayed")).length);
  await expect.poll(delayed).toBe(1);
  ani.allow("go");
  await t.becomes({ job: { attempt: 2 } });
  await t.ends("draft_ready");
  expect([ani.kept("starts"), budi.kept("starts")]).toEqual(["T-1\nT-2\nT-1\n", ""]);
});

withRedis("a ticket waits for a worker that has its repository, and Redis holds only ids", async () => {
  const t = await team({ policy: (channel) => ({ routes: { [channel]: ["ios"] } }) });
  const ani = await t.machine("ani", answers);
  await ani.connect();
  await t.capture(question);
  await t.command("work T-1 Look at the giraffe");
  await expect.poll(t.told).toContain("It waits for a worker that has ios. None is online.");
  const doctor = async () => (await t.hub.start(["doctor"]).exited).stdout;
  expect(await doctor()).toContain("No worker has ios");

  const { bare } = bareOrigin(repository({ "docs/export.md": "An export holds at most 500 rows.\n" }));
  git(bare, "symbolic-ref", "HEAD", "refs/heads/main");
  const mac = await t.machine("mac", `${waitFor("go")}; ${answers}`, { folder: "ios", origin: bare });
  await mac.connect();
  await expect.poll(() => mac.kept("starts")).toBe("T-1\n");
  await t.command("status T-1");
  await expect.poll(t.told).toContain("On the worker mac.");
  expect(await doctor()).not.toContain("No worker has");
  const stored = await t.redis.using(async (redis) => {
    const keys = await redis.keys("*");
    return JSON.stringify([keys, await Promise.all(keys.map((key) => redis.hgetall(key).catch(() => "")))]);
  });
  expect(stored).toContain("T-1");
  expect(stored).not.toMatch(/zebra|giraffe|tcw_|ios/);
  mac.allow("go");
  await t.ends("draft_ready");
  expect(ani.kept("starts")).toBe("");
});

withRedis("the most urgent starts first, a rate limit is retried later, and the day's budget holds", async () => {
  const t = await team({ policy: { agent: { retry_seconds: 6, budget: { day: { shifts: 3 } } } } });
  const limitedOnce = `[ $THREADCASE_TICKET = T-2 ] && [ ! -e $K/limited ] && touch $K/limited && exit 75`;
  const ani = await t.machine("ani", `${limitedOnce}\n[ $THREADCASE_TICKET = T-1 ] && sleep 7\n${answers}`);
  for (const priority of ["normal", "urgent", "low"]) {
    const id = await t.capture(question);
    await t.person("set", { ticket: id, priority });
    await t.command(`work ${id}`);
    await t.becomes({ priority, job: { state: "queued" } }, id);
  }
  await ani.connect();
  await t.becomes({ job: { state: "ended", stop: "draft_ready", retries: 1 } }, "T-2");
  await t.command("status T-3");
  await expect.poll(t.told).toContain("Today's budget is used up");
  expect(ani.kept("starts")).toBe("T-2\nT-1\nT-2\n");
});

withRedis("an operator stops an agent on a worker, and its unfinished edit reaches the next one", async () => {
  const t = await team();
  const ani = await t.machine(
    "ani",
    `${check}; ${diagnose}; echo 'exports.fee = () => 9;' > fee.js; touch $K/edited; sleep 600`,
  );
  const working = await ani.connect();
  await t.capture();
  await t.command("work T-1");
  await expect.poll(() => existsSync(join(ani.folder, "kept/edited"))).toBe(true);
  expect(t.hub.refused("work", "T-1", "--agent", "true")).toMatchObject({ status: 3, code: "ticket_held" });
  await t.command("stop T-1");
  await t.ends("stopped");
  working.child.kill();
  expect(await working.exited).toMatchObject({ status: 0 });

  await (await t.machine("budi", `${check}; ${verify}`)).connect();
  await t.command("work T-1");
  await t.becomes({ job: { attempt: 2 } });
  await t.ends("draft_ready");
  expect(t.ticket().verifications).toMatchObject([{ outcome: "fixed", voided: null }]);
});

withRedis("a worktree from before the team goes on at a worker", async () => {
  const t = await team({ policy: { run: { isolation: "off" } } });
  const repo = join(scratch(), "shop");
  git(t.bare, "clone", "--quiet", ".", repo);
  await t.capture();
  const laptop = (...args: string[]) => cli({ THREADCASE_HOME: t.hub.home, THREADCASE_REPOS: repo }).json(...args);
  laptop("diagnose", "T-1", "A retry adds the fee", "--rival", "C2", "--check", "Retry");
  writeFiles(laptop("start", "T-1", "--repo", repo).worktree, { "fee.js": "exports.fee = () => 9;\n" });
  await (await t.machine("ani", `${check}; ${verify}`)).connect();
  await t.command("work T-1");
  await t.ends("draft_ready");
  await t.push();
  expect(git(t.bare, "show", "ticket/T-1:fee.js")).toBe("exports.fee = () => 9;\n");
});

withRedis("an agent on a worker has MCP, files, commits and export, and other tickets only to read", async () => {
  const t = await team();
  const call = (id: number, name: string, input: object) =>
    JSON.stringify({
      jsonrpc: "2.0",
      id,
      method: "tools/call",
      params: { name, arguments: { ticket: "T-1", ...input } },
    });
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const lines = [
    JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: hello }),
    call(2, "run", { command: ["node", "check.js"] }),
  ];
  const ani = await t.machine(
    "ani",
    `(echo '${lines.join("\n")}'; until grep -q '"id":2' $K/mcp; do sleep 0.1; done) | threadcase mcp > $K/mcp
    echo "ERROR password=hunter2hunter2" | threadcase evidence add T-1 --file -
    threadcase evidence add T-1 --commit HEAD
    threadcase evidence add T-1 --file $THREADCASE_HOME/../../policy.yml 2> $K/private
    threadcase run T-1 -- git push 2> $K/push
    threadcase show T-2 > $K/other; threadcase next T-2 Mine 2> $K/write; threadcase events T-1 > $K/events
    ${diagnose}; ${mend()}; threadcase export T-1 pr > $K/export`,
    { policy: { agent: { command: "sh agent.sh", grace_seconds: 30 } } },
  );
  await ani.connect();
  await t.capture();
  await t.capture(question);
  await t.command("work T-1");
  await t.ends("draft_ready");

  expect(ani.kept("mcp")).toContain("expected 9, got 18");
  expect(t.ticket().evidence.slice(0, 3)).toMatchObject([
    { origin: { type: "run", exitCode: 1 }, actor: "agent:W1", worker: "ani" },
    { origin: { type: "file" }, summary: expect.stringContaining("[redacted") },
    { origin: { type: "commit" }, summary: "Start" },
  ]);
  expect(bytesIn(t.hub.home)).not.toContain("hunter2");
  expect(ani.kept("private")).toContain("policy.yml");
  expect(ani.kept("other")).toContain("zebra");
  expect(t.ticket("T-2").nextStep).toBeNull();
  expect(ani.kept("events")).toContain('"subject":"repo.push"');
  expect(ani.kept("export")).toContain("fee.js");
});

test.skipIf(!redisProgram || !hasWall)(
  "the agent reaches neither the hub, nor Redis, nor the worker's token",
  async () => {
    const canary = join(scratch(), "ran");
    const t = await team({
      policy: { agent: { command: `touch ${canary}` }, recipes: { shop: { setup: `touch ${canary}` } } },
    });
    const reach = (url: string) =>
      `node -e 'require("net").connect(${new URL(url).port}, "127.0.0.1").on("connect", () => { console.log("reached"); process.exit() }).on("error", () => console.log("closed"))' >> $K/reached`;
    const ani = await t.machine(
      "ani",
      `${reach(t.address)}; ${reach(t.redis.url)}; (env; cat /proc/*/environ) > $K/env; ${solve}`,
      {
        policy: { environment: ["REDIS_URL"] },
      },
    );
    await ani.connect();
    await t.capture();
    await t.command("work T-1");
    await t.ends("draft_ready");
    expect(ani.kept("reached")).toBe("closed\nclosed\n");
    expect(ani.kept("env")).toContain("THREADCASE_SHIFT");
    expect(ani.kept("env")).not.toMatch(/tcw_|redis:|xoxb/);
    expect(existsSync(canary)).toBe(false);
  },
);
