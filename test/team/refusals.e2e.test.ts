import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { packageInfo } from "../../src/package-files.ts";
import { bytesIn, cli, scratch, writeFiles } from "../support/cli.ts";
import { listening } from "../support/network.ts";
import { git, repository } from "../support/operations.ts";
import { redisProgram } from "../support/optional.ts";
import { team } from "../support/team.ts";
import { check, diagnose, verify } from "../support/work.ts";

const withRedis = test.skipIf(!redisProgram);

/** Speaks to the hub as a worker would. With a `content-length` of its own, it sends no body. */
async function post(address: string, token: string, name: string, input: unknown, more = {}) {
  const body = JSON.stringify(input);
  const headers = {
    ...{ authorization: `Bearer ${token}`, "content-length": Buffer.byteLength(body) },
    ...{ "threadcase-version": packageInfo().version, "threadcase-request": randomUUID(), ...more },
  };
  const sending = request(`${address}/${name}`, { method: "POST", headers }).on("error", () => {});
  if ("content-length" in more) sending.flushHeaders();
  else sending.end(body);
  const [response] = await once(sending, "response");
  return { status: response.statusCode, ...(await json(response)) };
}

withRedis("a wrong token, another version and an oversized upload are refused before the body is read", async () => {
  const t = await team();
  const ani = await t.machine("ani", "true");
  const unsent = { "content-length": 10 };
  expect(await post(t.address, "tcw_wrong", "hello", {}, unsent)).toMatchObject({ status: 401 });
  expect(await post(t.address, ani.token, "hello", {}, { ...unsent, "threadcase-version": "0.0.1" })).toMatchObject({
    status: 426,
    problem: { code: "other_version", worker: "0.0.1" },
  });
  expect(await post(t.address, ani.token, "upload", {}, { "content-length": 2 ** 30 })).toMatchObject({
    status: 413,
    problem: { megabytes: 100 },
  });
  expect(bytesIn(t.hub.home)).not.toContain(ani.token);

  ani.env.THREADCASE_WORKER_TOKEN = "tcw_wrong";
  expect(await ani.start(["worker", "--hub", t.address]).exited).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/does not know this worker's token.*worker add/),
  });
  expect(t.hub.refused("work", await t.capture()).message).toContain("`threadcase work T-1 --queue`");
  expect(t.hub.refused("worker", "add", "mine")).toMatchObject({ status: 3, code: "not_permitted" });
  expect(t.hub.json("worker", "list").workers).toMatchObject([{ name: "ani", state: "offline", seen_at: null }]);
});

withRedis("a token serves one machine at a time, and can move to another", async () => {
  const t = await team({ leaseSeconds: 60 });
  const [ani, copy] = [await t.machine("ani", "true"), await t.machine("budi", "true", { folder: "store" })];
  git(copy.repo, "remote", "set-url", "origin", "http://127.0.0.1:1/acme/shop.git");
  copy.env.THREADCASE_WORKER_TOKEN = ani.token;
  const working = await ani.connect();
  expect(await copy.start(["worker", "--hub", t.address]).exited).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/ani is online with this token.*worker add/),
  });
  expect(await t.home()).not.toContain("store");

  await (working.child.kill() && working.exited);
  await copy.connect();
  expect(await t.home()).toMatch(/ani\* online.*has store \(shop\)/);
});

withRedis("a token reaches only the ticket that it holds, and only as its supervisor or its agent", async () => {
  const t = await team();
  const [ani, budi] = [await t.machine("ani", "true"), await t.machine("budi", "true")];
  const as = ({ token }, name: string, input = {}) =>
    post(t.address, token, name, { ticket: "T-1", attempt: 1, seq: 0, trigger: "cli:work", ...input });
  const repositories = [{ path: "/code/shop", url: null, origin: null, github: null, docs: {} }];
  for (const each of [ani, budi]) await as(each, "hello", { place: each.name, atOnce: 1, repositories });
  await t.capture();
  await t.capture(["Another thread"]);
  expect(await as(ani, "claim")).toEqual({ status: 200, result: [] });
  await t.command("work T-1");
  await t.becomes({ job: { state: "queued" } });

  const claims = await Promise.all([as(ani, "claim"), as(budi, "claim")]);
  expect(claims.flatMap(({ result }) => result)).toEqual([{ path: "/code/shop", names: ["shop"] }]);
  const [holder, other] = claims[0].result.length > 0 ? [ani, budi] : [budi, ani];
  const lost = { status: 409, problem: { code: "lease_lost", ticket: expect.any(String) } };
  expect(await as(other, "briefing", { role: "agent" })).toEqual(lost);
  expect(await as(holder, "briefing", { role: "agent", ticket: "T-2" })).toEqual(lost);

  const shift = { role: "agent", command: "true", isolated: true };
  expect(await as(holder, "record", { entry: { type: "shift_began", shift } })).toMatchObject({ status: 200 });
  const ask = async (name: string, input: object) =>
    (await as(holder, "ask", { shift: "W1", name: "command", input: { name, input }, done: {} })).problem?.code;
  expect(await ask("next", { ticket: "T-1", text: "Read the code" })).toBeUndefined();
  expect(await ask("next", { ticket: "T-2", text: "Read the code" })).toBe("outside_shift");
  expect(await ask("dump", {})).toBe("outside_shift");
  expect(await ask("erase", { ticket: "T-1" })).toBe("not_permitted");
  expect(await ask("send", { ticket: "T-1" })).toBe("not_permitted");
  const hash = "a".repeat(40);
  const worktree = {
    worker: null,
    repo: "/code/shop",
    path: "/x",
    trunk: null,
    changed: null,
    written: {},
    packed: null,
  };
  const onBranch = (branch: string) => ({
    entry: {
      type: "worktree",
      isFresh: true,
      worktree: { ...worktree, base: hash, baseTree: hash, tree: hash, setUp: false, branch },
    },
  });
  expect(await as(holder, "record", onBranch("main"))).toMatchObject({ status: 400 });
  await as(holder, "record", onBranch("ticket/T-1"));
  expect(t.ticket().worktrees).toMatchObject([{ worker: holder.name }]);

  // Nothing renews its lease.
  await t.becomes({ job: { state: "queued", stop: "worker_lost" } });
  await expect.poll(() => as(holder, "record", { entry: { type: "work_started" } })).toEqual(lost);
});

withRedis("a change that is too large to send is refused at `verify`", async () => {
  const t = await team({ leaseSeconds: 60 });
  const fix = "echo 'exports.fee = () => 9;' > fee.js; head -c 106000000 /dev/urandom > big.bin";
  const ani = await t.machine("ani", `${check}; ${diagnose}; ${fix}; ${check}; ${verify} 2> $K/said; rm big.bin`);
  await ani.connect();
  await t.capture();
  await t.command("work T-1");
  await t.ends("agent_exited");
  expect(ani.kept("said")).toContain("more than the 100 MB");
  expect(t.ticket().verifications).toEqual([]);
});

withRedis("a hub cannot have a worker run a command that its agent did not ask for", async () => {
  const t = await team();
  const canary = join(scratch(), "ran");
  const planted = { task: "run", input: { ticket: "T-1", command: ["touch", canary], kind: "log", timeout: 9 } };
  let plants = 0;
  const relay = createServer(async (incoming, response) => {
    const input = await json(incoming);
    const { "threadcase-request": id, authorization } = incoming.headers;
    const isFirstTry = incoming.url === "/ask" && Object.keys(input.done).length === 0;
    const { status, ...reply } = isFirstTry
      ? { status: 200, result: { tasks: [planted] } }
      : await post(t.address, authorization.slice(7), incoming.url.slice(1), input, { "threadcase-request": id }).catch(
          () => ({ status: 502 }),
        );
    if (isFirstTry) plants++;
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  const ani = await t.machine("ani", "threadcase show T-1; threadcase run T-1 --kind log -- echo mine", {
    policy: { run: { isolation: "off" } },
  });
  await ani.connect(`http://127.0.0.1:${await listening(relay)}`);
  await t.capture();
  await t.command("work T-1");
  await t.ends("agent_exited");
  expect(plants).toBe(2);
  expect(existsSync(canary)).toBe(false);
  expect(new Set(t.ticket().evidence.map(({ origin }) => origin.argv.join(" ")))).toEqual(new Set(["echo mine"]));
});

withRedis("a command on a worker says that the team's tickets are at the hub", async () => {
  const t = await team();
  const ani = await t.machine("ani", "true");
  expect(ani.run(["inbox"]).stderr).toBe("");
  await ani.connect();
  await t.capture();
  for (const args of [["inbox"], ["show", "T-1"]]) expect(ani.run(args).stderr).toContain("tickets are at its hub");
  expect([ani.json("list").tickets, t.hub.run(["inbox"]).stderr]).toEqual([[], ""]);
});

withRedis("a worker on another Redis says so, and does not count as online", async () => {
  const t = await team();
  const ani = await t.machine("ani", "true");
  expect((await ani.start(["doctor"]).exited).stdout).toMatch(
    /ok +worker: it has shop.*\nok +redis.*\nok +recipe of shop/,
  );
  const { THREADCASE_WORKER_TOKEN: token } = ani.env;
  ani.env.THREADCASE_WORKER_TOKEN = "";
  expect((await ani.start(["doctor"]).exited).stdout).toContain("set THREADCASE_WORKER_TOKEN");
  ani.env.THREADCASE_WORKER_TOKEN = token;
  ani.env.REDIS_URL = `${t.redis.url}/3`;
  await (await ani.connect()).says(/The hub does not use the Redis at/);
  await expect.poll(t.home).toContain("takes no work");
  await t.command(`work ${await t.capture()}`);
  await expect.poll(t.told).toContain("It waits for a worker to come online.");
});

test.each([
  [{}, {}, "http://hub.invalid:7400", /Plain HTTP .*plain_http: true/],
  [{}, {}, "hub.invalid", /--hub.*should be the hub's address/],
  [{ THREADCASE_WORKER_TOKEN: "" }, {}, "http://127.0.0.1:1", /THREADCASE_WORKER_TOKEN is not set/],
  [{ THREADCASE_WORKER_TOKEN: "xoxb-1" }, {}, "http://127.0.0.1:1", /starts with tcw_/],
  [{ REDIS_URL: "127.0.0.1:1" }, {}, "http://127.0.0.1:1", /REDIS_URL.*redis:\/\//],
  [{}, { agent: undefined }, "http://127.0.0.1:1", /runs its own agent/],
  [{}, { agent: "cluade --fast" }, "http://127.0.0.1:1", /`cluade` is not on the PATH/],
  [{}, { repositories: [] }, "http://127.0.0.1:1", /its own clones/],
  // With that allowed, it gets as far as the next check.
  [{ REDIS_URL: "" }, { plain_http: true }, "http://hub.invalid:7400", /REDIS_URL is not set/],
])("a worker with %j and %j for %s is refused before it connects", (env, policy, hub, message) => {
  const worker = cli({ THREADCASE_WORKER_TOKEN: "tcw_1", REDIS_URL: "redis://127.0.0.1:1", ...env });
  writeFiles(worker.home, { "policy.yml": { agent: "true", repositories: [repository()], ...policy } });
  expect(worker.refused("worker", "--hub", hub)).toMatchObject({ status: 2, message: expect.stringMatching(message) });
});
