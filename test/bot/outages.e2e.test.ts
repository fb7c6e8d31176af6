import { createHmac } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { report } from "../support/operations.ts";
import { operator, standIn, transports, world } from "../support/world.ts";

async function serving(transport: "socket" | "http") {
  const { slack, channel, seed } = await standIn();
  const credentials =
    transport === "socket"
      ? { SLACK_APP_TOKEN: slack.appToken }
      : { SLACK_SIGNING_SECRET: slack.delivery.signingSecret };
  const threadcase = cli({
    ...{ SLACK_API_URL: slack.apiUrl, SLACK_BOT_TOKEN: slack.botToken, ...credentials },
    ...{ PORT: "0", THREADCASE_HOST: "127.0.0.1", THREADCASE_OPERATORS: operator },
  });
  const bot = threadcase.start(["serve"]);
  const url = `http://127.0.0.1:${await bot.says(/(?<=port )\d+/)}`;
  if (transport === "http") slack.delivery.requestUrl = `${url}/slack/events`;
  const capture = () => slack.interactions.shortcut(operator, channel, seed(report)[0]);
  const health = async () => (await fetch(`${url}/health`)).status;
  const cards = () => slack.workspace.ephemerals.filter(({ threadTs }) => threadTs === undefined).length;
  return { ...threadcase, slack, channel, bot, url, capture, health, cards };
}

test.each([
  { kind: "rate_limit", seconds: 1 },
  { kind: "status", status: 503 },
  { kind: "reset" },
  { kind: "truncated" },
  { kind: "html" },
])("a capture rides out %j on its second page", async (failure) => {
  const w = await world();
  const [root] = w.seed(Array.from({ length: 250 }, (_, at) => `Message ${at}`));
  w.faults.add({ method: "conversations.replies", failure, skip: 1, times: 2 });
  await w.capture(root);
  expect([w.ticket().messages.length, w.ticket().complete]).toEqual([250, true]);
});

test("a dropped socket comes back by itself through an outage, and health says how it stands", async () => {
  const { slack, health, capture, cards } = await serving("socket");
  expect(await health()).toBe(200);
  slack.faults.add({ method: "apps.connections.open", failure: { kind: "status", status: 502 } });
  slack.faults.add({ method: "apps.connections.open", failure: { kind: "reset" } });
  slack.faults.add({ method: "apps.connections.open", failure: { kind: "rate_limit", seconds: 1 } });
  slack.delivery.dropSockets();
  await expect.poll(health).toBe(503);
  await expect.poll(health, { timeout: 60_000 }).toBe(200);
  await capture();
  await expect.poll(cards).toBe(1);
});

test("it stops when told to in the middle of an outage", async () => {
  const { slack, bot } = await serving("socket");
  slack.faults.add({ method: "apps.connections.open", failure: { kind: "status", status: 502 }, times: 1000 });
  slack.delivery.dropSockets();
  await expect
    .poll(() => slack.calls.filter(({ method }) => method === "apps.connections.open").length)
    .toBeGreaterThan(1);
  bot.child.kill("SIGTERM");
  expect((await bot.exited).status).toBe(0);
});

test("a token that was revoked while it ran ends it with the reason", async () => {
  const { slack, bot } = await serving("socket");
  slack.faults.add({ method: "apps.connections.open", failure: { kind: "error", error: "invalid_auth" } });
  slack.delivery.dropSockets();
  expect(await bot.exited).toMatchObject({ status: 1, stderr: expect.stringContaining("Slack rejected the token") });
});

test.each(transports)(
  "over %s, SIGTERM lets a capture finish, and only then may a second instance start",
  async (transport) => {
    const { slack, bot, url, capture, cards, json, start } = await serving(transport);
    let release: () => void;
    slack.faults.add({
      method: "conversations.replies",
      before: () =>
        new Promise((resolve) => {
          release = resolve;
        }),
    });
    await capture();
    await expect.poll(() => release).toBeDefined();
    const dawdler = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
    await once(dawdler, "connect");
    dawdler.write("POST /slack/events HTTP/1.1\r\n");

    bot.child.kill("SIGTERM");
    expect(await start(["serve"]).exited).toMatchObject({
      status: 3,
      stderr: expect.stringContaining("already serving"),
    });
    release();
    expect((await bot.exited).status).toBe(0);
    expect([cards(), json("list").tickets.length]).toEqual([1, 1]);
    await start(["serve"]).says(/connected/);
  },
);

test("a bad, old or missing signature, an oversized body and plain nonsense are refused, and it carries on", async () => {
  const { slack, url, health, capture, cards } = await serving("http");
  async function post(body: string, { secret = slack.delivery.signingSecret, age = 0, signed = true } = {}) {
    const timestamp = String(Math.floor(Date.now() / 1000) - age);
    const signature = `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex")}`;
    const headers = {
      "content-type": "application/x-www-form-urlencoded",
      ...(signed && { "x-slack-request-timestamp": timestamp, "x-slack-signature": signature }),
    };
    return fetch(`${url}/slack/events`, { method: "POST", headers, body }).then(
      ({ status }) => status,
      () => "closed",
    );
  }
  const command = `command=%2Fticket&text=list&user_id=${operator}&channel_id=C1&team_id=T1`;
  const calls = slack.calls.length;

  expect([
    await post(command, { secret: "wrong" }),
    await post(command, { age: 600 }),
    await post(command, { signed: false }),
  ]).toEqual([401, 401, 401]);
  expect([413, "closed"]).toContain(await post(`${command}&x=${"x".repeat(3_000_000)}`));
  expect(slack.calls.length).toBe(calls);
  for (const nonsense of ["payload=%7B", "payload=null", "payload=%7B%7D", "", "command=%2Fticket"])
    await post(nonsense);
  expect([await post(command), await health(), (await fetch(`${url}/other`)).status]).toEqual([200, 200, 404]);
  await capture();
  await expect.poll(cards).toBeGreaterThan(0);
});

test.each(transports)(
  "over %s, a shortcut, a form and a send that are each delivered three times happen once",
  async (transport) => {
    const w = await world({ transport });
    const { delivery } = w.slack;
    const deliver = delivery.deliver.bind(delivery);
    const thrice = async (action: () => Promise<unknown>) => {
      delivery.deliver = async (...request) =>
        (await Promise.all([deliver(...request), deliver(...request), deliver(...request)]))[0];
      await action();
      delivery.deliver = deliver;
    };
    const [root] = w.seed(report);
    await thrice(() => w.capture(root));
    await w.click("Add a note");
    await thrice(() => w.fill({ text: "Rina called" }));
    await w.command("send");
    await thrice(() => w.submit());

    expect(w.app.store.ids()).toEqual(["T-1"]);
    expect(w.ticket().claims.filter(({ text }) => text === "Rina called")).toHaveLength(1);
    expect(w.posts).toHaveLength(1);
  },
);
