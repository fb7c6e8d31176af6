import { connect, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { bytesIn, isAlive } from "../support/cli.ts";
import { listening } from "../support/network.ts";
import { redisProgram } from "../support/optional.ts";
import { answers, family, team, waitFor } from "../support/team.ts";
import { check, diagnose, mend, solve } from "../support/work.ts";

const withRedis = test.skipIf(!redisProgram);
const note = (text: string) => `threadcase claim add T-1 "${text}" --kind note`;
const notes = (t) => t.ticket().claims.flatMap(({ text, source }) => (source.via === "work" ? text : []));
const stops = (t) => t.ticket().shifts.map(({ worker, ended }) => `${worker} ${ended?.stop}`);

/** `ani` has noted something on T-1, and waits to be allowed to go on. */
async function atWork({ leaseSeconds = 6, through = async (t) => ({ hub: t.address, redis: t.redis.url }) } = {}) {
  const t = await team({ leaseSeconds });
  const ani = await t.machine("ani", `${note("Before")}; ${waitFor("go")}; ${note("After")}; ${solve}`);
  const way = await through(t);
  ani.env.REDIS_URL = way.redis;
  const working = await ani.connect(way.hub);
  await t.capture();
  await t.command("work T-1");
  await expect.poll(() => notes(t)).toEqual(["Before"]);
  return { ...t, ani, working };
}

async function resumedByAnother(t) {
  const budi = await t.machine("budi", `${waitFor("go")}; ${solve}`);
  await budi.connect();
  await expect.poll(() => budi.kept("prompt"), { timeout: 60_000 }).toContain("Before");
  return budi;
}

withRedis("a killed worker's agent dies with it, and another resumes from case.md", async () => {
  const t = await atWork();
  const processes = family(t.working.child.pid);
  t.working.child.kill("SIGKILL");
  (await resumedByAnother(t)).allow("go");
  expect(processes.filter(isAlive)).toEqual([]);
  await t.ends("draft_ready");
  expect(stops(t)).toEqual(["ani worker_lost", "budi draft_ready"]);
  expect(await t.home()).toContain("ani* offline");

  // Its case file goes when it is back, though the ticket never returns to it.
  expect(bytesIn(t.ani.home)).toContain("delivery");
  await t.ani.connect();
  expect(bytesIn(t.ani.home)).not.toContain("delivery");
});

withRedis("a killed worker that is started again goes on in its own worktree", async () => {
  const t = await atWork();
  t.working.child.kill("SIGKILL");
  await t.working.exited;
  t.ani.allow("go");
  await t.ani.connect();
  await t.ends("draft_ready");
  expect(stops(t)).toEqual(["ani worker_lost", "ani draft_ready"]);
  expect(t.ticket().worktrees).toMatchObject([{ branch: "ticket/T-1" }]);
});

withRedis("a worker that slept has lost its ticket, and what its agent then writes is refused", async () => {
  const t = await atWork();
  const processes = family(t.working.child.pid);
  const signal = (name: string) => {
    for (const pid of processes.filter(isAlive)) process.kill(pid, name);
  };
  signal("SIGSTOP");
  onTestFinished(() => signal("SIGCONT"));
  const budi = await resumedByAnother(t);
  t.ani.allow("go");
  signal("SIGCONT");
  await t.working.says(/T-1: stopped, since this worker has lost it/);
  expect(processes.slice(1).filter(isAlive)).toEqual([]);
  budi.allow("go");
  await t.ends("draft_ready");
  expect(notes(t)).not.toContain("After");
  expect(stops(t)).toEqual(["ani worker_lost", "budi draft_ready"]);

  budi.agentDoes("exit 1");
  t.ani.agentDoes(answers);
  await t.revoke("budi");
  await t.command(`work ${await t.capture(["How many rows?"])}`);
  await t.ends("draft_ready", "T-2");
});

/** A network between a worker and a server. While it is `down`, nothing gets through and nothing is closed. */
async function network(url: string, state: { down?: boolean; dropAnswerTo?: string }) {
  const server = createServer((near) => {
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    let drops = false;
    near.on("data", (data) => {
      if (state.dropAnswerTo && data.includes(state.dropAnswerTo)) [drops, state.dropAnswerTo] = [true, undefined];
      if (!state.down) far.write(data);
    });
    far.on("data", (data) => (drops ? near.destroy() : state.down || near.write(data)));
    for (const [one, other] of [
      [near, far],
      [far, near],
    ])
      one.on("error", () => {}).on("close", () => other.destroy());
  });
  return url.replace(/\d+$/, `${await listening(server)}`);
}

const viaNetwork = (state) => async (t) => ({
  hub: await network(t.address, state),
  redis: await network(t.redis.url, state),
});

withRedis("a worker without a network stops its agent before another starts", async () => {
  const state = { down: false };
  const t = await atWork({ through: viaNetwork(state) });
  const [, ...agent] = family(t.working.child.pid);
  expect(agent).not.toEqual([]);
  state.down = true;
  await t.becomes({ job: { state: "queued", stop: "worker_lost", retries: 0 } });
  expect(agent.filter(isAlive)).toEqual([]);
  (await resumedByAnother(t)).allow("go");
  await t.ends("draft_ready");
});

withRedis("a request whose answer is lost is not done twice", async () => {
  const state = {};
  const t = await atWork({ through: viaNetwork(state) });
  state.dropAnswerTo = '"After"';
  t.ani.allow("go");
  await t.ends("draft_ready");
  expect(state.dropAnswerTo).toBeUndefined();
  expect(notes(t).filter((text) => text === "After")).toHaveLength(1);
});

withRedis.each(["SIGTERM", "SIGKILL"])("the agent works on through a hub's restart by %s", async (signal) => {
  const t = await atWork({ leaseSeconds: 12 });
  await (await t.machine("budi", "exit 1")).connect();
  t.serving.child.kill(signal);
  await t.serving.exited;
  t.ani.allow("go");
  await t.working.says(/No hub answers/);
  await t.serve();
  await t.ends("draft_ready");
  expect(stops(t)).toEqual(["ani draft_ready"]);
  expect(notes(t).slice(0, 2)).toEqual(["Before", "After"]);
  expect(t.ticket().verifications).toHaveLength(1);
});

withRedis("after a reboot of the hub's machine, the work resumes with its edits", async () => {
  const t = await team();
  const ani = await t.machine("ani", `echo note > half.txt; ${note("Before")}; sleep 600`);
  const working = await ani.connect();
  await t.command(`work ${await t.capture()}`);
  await expect.poll(() => notes(t)).toEqual(["Before"]);
  const [, ...agent] = family(working.child.pid);
  t.serving.child.kill("SIGKILL");
  await t.redis.stop();
  await expect.poll(() => agent.filter(isAlive)).toEqual([]);
  ani.agentDoes(`cp half.txt $K; ${solve}`);
  await t.redis.start();
  // An empty Redis is no sign of a wrong one while there is no hub to fill it.
  await new Promise((resolve) => setTimeout(resolve, 6000));
  await t.serve();
  await t.ends("draft_ready");
  working.child.kill();
  expect(JSON.stringify(await working.exited)).not.toContain("does not use the Redis");
  expect(stops(t)).toEqual(["ani worker_lost", "ani draft_ready"]);
  expect(ani.kept("half.txt")).toBe("note\n");
});

withRedis("an emptied Redis is filled again, and the agent at work keeps its ticket", async () => {
  const t = await atWork({ leaseSeconds: 4 });
  await t.command(`work ${await t.capture(["How many rows?"])}`);
  const offers = () => t.redis.using(async (redis) => (await redis.keys("*:T-2_*")).length);
  await expect.poll(offers).toBe(1);
  await t.redis.using((redis) => redis.flushall());
  await expect.poll(offers).toBe(1);
  // For longer than a lease, in which BullMQ knows nothing of it.
  await new Promise((resolve) => setTimeout(resolve, 6000));
  t.ani.allow("go");
  await t.ends("draft_ready");
  await t.becomes({ job: { state: "ended", attempt: 1 } }, "T-2");
  expect(stops(t)).toEqual(["ani draft_ready"]);
  expect(t.ani.kept("starts")).toBe("T-1\nT-2\n");
});

withRedis("without Redis, capturing, drafting and sending work, and the queue goes on when it is back", async () => {
  const t = await team();
  const ani = await t.machine("ani", answers);
  await ani.connect();
  await t.redis.stop();
  t.serving.child.kill();
  expect(await t.serving.exited).toMatchObject({ status: 0 });
  await (await t.serve()).says(/Redis at 127.0.0.1:\d+ cannot be used \(ECONNREFUSED\)/);

  await t.capture();
  await t.send();
  await t.command(`work ${await t.capture(["How many rows?"])}`);
  await expect.poll(t.told).toContain("It starts once the hub can reach Redis.");
  const doctor = await t.hub.start(["doctor"]).exited;
  expect(doctor.stdout).toMatch(/PROBLEM redis: .*\nok +workers: .*\n.*worker ani: .*last seen .* has shop/);

  await t.redis.start();
  await t.ends("draft_ready", "T-2");
  expect(ani.kept("starts")).toBe("T-2\n");
});

withRedis("a worker that is shut down hands its ticket back at once, with its edits", async () => {
  const t = await team({ leaseSeconds: 600 });
  const ani = await t.machine("ani", `${check}; ${diagnose}; echo note > half.txt; ${note("Before")}; sleep 600`);
  const working = await ani.connect();
  await t.capture();
  await t.command("work T-1");
  await expect.poll(() => notes(t)).toContain("Before");
  const budi = await t.machine("budi", `cp half.txt $K; ${mend()}`);
  await budi.connect();
  working.child.kill("SIGINT");
  expect(await working.exited).toMatchObject({ status: 0 });
  await t.ends("draft_ready");
  expect(stops(t)).toEqual(["ani restarted", "budi draft_ready"]);
  expect(budi.kept("half.txt")).toBe("note\n");
});

withRedis("a revoked worker loses its ticket and exits", async () => {
  const t = await atWork({ leaseSeconds: 12 });
  await t.revoke("ani");
  expect(await t.working.exited).toMatchObject({ status: 3, stderr: expect.stringContaining("token was revoked") });
  (await resumedByAnother(t)).allow("go");
  await t.ends("draft_ready");
  expect(stops(t)).toEqual(["ani worker_lost", "budi draft_ready"]);
});
