import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, writeFiles } from "../support/cli.ts";
import { freePort } from "../support/network.ts";
import { operator, standIn } from "../support/world.ts";

test.each([
  [{}, "SLACK_BOT_TOKEN is not set"],
  [{ SLACK_BOT_TOKEN: "xoxb-1" }, "SLACK_APP_TOKEN (for Socket Mode) or SLACK_SIGNING_SECRET"],
  [{ SLACK_BOT_TOKEN: "xoxp-personal", SLACK_APP_TOKEN: "xapp-1" }, "is a user token"],
  [{ SLACK_BOT_TOKEN: "xoxb-1", SLACK_APP_TOKEN: "xoxb-personal" }, "starts with xapp-"],
  [{ SLACK_BOT_TOKEN: "xoxe.xoxb-personal", SLACK_APP_TOKEN: "xapp-1" }, "SLACK_BOT_TOKEN comes from token rotation"],
  [{ SLACK_BOT_TOKEN: "xoxe-1-personal", SLACK_APP_TOKEN: "xapp-1" }, "expires within 12 hours"],
  [{ SLACK_BOT_TOKEN: "xoxb-1", SLACK_APP_TOKEN: "xoxe.xapp-personal" }, "SLACK_APP_TOKEN comes from token rotation"],
  [{ SLACK_BOT_TOKEN: "xoxb-1", HTTPS_PROXY: "ftp://me:personal@127.0.0.1:1" }, "HTTPS_PROXY should be an address"],
  [{ SLACK_BOT_TOKEN: "xoxb-1", SLACK_SIGNING_SECRET: "s", PORT: "eighty" }, "PORT"],
  [{ SLACK_BOT_TOKEN: "xoxb-1", SLACK_APP_TOKEN: "xapp-1", THREADCASE_OPERATORS: "@dewi" }, "member id"],
])("serve refuses %j and never falls back to the sandbox", (env, explanation) => {
  const { status, stdout, stderr } = cli(env).run(["serve"]);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(explanation);
  expect(stderr).not.toContain("personal");
});

test("up explains a partial set of tokens, and with none opens the sandbox in a data folder of its own", async () => {
  expect(cli({ SLACK_APP_TOKEN: "xapp-1" }).run(["up"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("SLACK_BOT_TOKEN"),
  });

  const threadcase = cli();
  const running = threadcase.start(["up"]);
  await running.says(/No Slack token is set, so this is the sandbox/);
  const home = await running.says(/(?<=THREADCASE_HOME=)\S+/);
  expect((await fetch(await running.says(/http:\/\/127\.0\.0\.1:\d+/))).status).toBe(200);
  running.child.kill("SIGINT");
  expect((await running.exited).status).toBe(0);
  expect([existsSync(home), existsSync(threadcase.home)]).toEqual([false, false]);
});

test("serve reads .env from the data folder and not from the current one, and says when it is draft-only", async () => {
  const { slack } = await standIn();
  slack.workspace.scopes = ["commands"];
  const threadcase = cli({ SLACK_API_URL: slack.apiUrl });
  const tokens = { ".env": `SLACK_BOT_TOKEN=${slack.botToken}\r\nSLACK_APP_TOKEN="${slack.appToken}"\r\n` };
  writeFiles(threadcase.folder, tokens);
  expect((await threadcase.start(["serve"]).exited).status).toBe(2);
  writeFiles(threadcase.home, tokens);
  await threadcase.start(["serve"]).says(/Socket Mode[\s\S]*draft-only[\s\S]*Nobody is an operator/);
});

test.each(["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])("a %s that Slack rejects is explained", async (name) => {
  const { slack } = await standIn();
  const env = { SLACK_API_URL: slack.apiUrl, SLACK_BOT_TOKEN: slack.botToken, SLACK_APP_TOKEN: slack.appToken };
  const { status, stderr } = await cli({ ...env, [name]: `${env[name]}x` }).start(["serve"]).exited;
  expect([status, stderr]).toEqual([1, expect.stringContaining("Slack rejected the token")]);
});

test.each([
  [true, "sent"],
  [false, "unknown"],
])(
  "killed in the middle of a post (Slack got it: %s), it comes back with the send %s and posts nothing",
  async (afterEffect, state) => {
    const { slack, channel, seed } = await standIn();
    const { workspace, interactions } = slack;
    const threadcase = cli({
      SLACK_API_URL: slack.apiUrl,
      SLACK_BOT_TOKEN: slack.botToken,
      SLACK_APP_TOKEN: slack.appToken,
      THREADCASE_OPERATORS: operator,
    });
    const first = threadcase.start(["serve"]);
    await first.says(/connected/);
    await interactions.shortcut(operator, channel, seed(["It fails."])[0]);
    await expect.poll(() => workspace.ephemerals.length).toBe(1);
    await interactions.command(operator, channel, "/ticket send");
    await expect.poll(() => workspace.views[0]?.definition.submit).toBeDefined();

    slack.faults.add({
      method: "chat.postMessage",
      failure: { kind: "silence" },
      afterEffect,
      before: () => first.child.kill("SIGKILL"),
    });
    await interactions.submit(operator, workspace.views[0]);
    await first.exited;
    expect(threadcase.json("show", "T-1").sends).toMatchObject([{ state: "sending" }]);

    const second = threadcase.start(["serve"]);
    await second.says(/connected/);
    second.child.kill("SIGTERM");
    expect((await second.exited).status).toBe(0);
    expect(threadcase.json("show", "T-1").sends).toMatchObject([{ state }]);
    expect(slack.calls.filter(({ method }) => method === "chat.postMessage")).toHaveLength(1);
  },
);

test.runIf(process.platform === "linux").each([
  [{}, "0100007F"],
  [{ THREADCASE_HOST: "127.0.0.2" }, "0200007F"],
])("with %j, HTTP listens on that address alone", async (env, address) => {
  const { slack } = await standIn();
  const port = await freePort();
  const http = { SLACK_BOT_TOKEN: slack.botToken, SLACK_SIGNING_SECRET: "s", PORT: String(port) };
  await cli({ SLACK_API_URL: slack.apiUrl, ...http, ...env })
    .start(["serve"])
    .says(/connected/);
  const sockets = ["tcp", "tcp6"]
    .map((name) => `/proc/net/${name}`)
    .filter(existsSync)
    .map((path) => readFileSync(path, "utf8"));
  const listening = new RegExp(`\\w+(?=:${port.toString(16).padStart(4, "0")} \\S+ 0A )`, "gi");
  expect(sockets.join("").match(listening)).toEqual([address]);
});

test("while serve runs, doctor opens no socket that could take a click from it", async () => {
  const { slack } = await standIn();
  const { start } = cli({
    SLACK_API_URL: slack.apiUrl,
    SLACK_BOT_TOKEN: slack.botToken,
    SLACK_APP_TOKEN: slack.appToken,
  });
  await start(["serve"]).says(/connected/);
  expect((await start(["doctor"]).exited).stdout).toContain("not tried while `serve` runs");
  expect(slack.calls.filter(({ method }) => method === "apps.connections.open")).toHaveLength(1);
});
