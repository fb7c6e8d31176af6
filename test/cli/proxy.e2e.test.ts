import { createServer } from "node:net";
import { describe, expect, test } from "vitest";
import { cli, writeFiles } from "../support/cli.ts";
import { behindTls, certificate, listening, proxy } from "../support/network.ts";
import { hasOpenssl } from "../support/optional.ts";
import { operator, standIn } from "../support/world.ts";

const settingsFor = (slack) => ({
  SLACK_API_URL: slack.apiUrl,
  SLACK_BOT_TOKEN: slack.botToken,
  SLACK_APP_TOKEN: slack.appToken,
  THREADCASE_OPERATORS: operator,
});

async function findings(env) {
  const { findings: all } = JSON.parse((await cli(env).start(["doctor", "--json"]).exited).stdout);
  return Object.fromEntries(all.map(({ check, state, message }) => [check, `${state}: ${message}`]));
}

/** The stand-in as Slack is reached: over TLS, with the socket on a host of its own. */
async function secureSlack() {
  const found = await standIn();
  const { slack } = found;
  const trusted = certificate();
  const [api, socket] = [await behindTls(slack.url, trusted), await behindTls(slack.url, trusted)];
  slack.delivery.socketOrigin = `https://${socket.host}`;
  slack.workspace.scopes.push("files:read");
  const env = { ...settingsFor(slack), SLACK_API_URL: `https://${api.host}/api/`, NODE_EXTRA_CA_CERTS: trusted.file };
  return { ...found, api, socket, env };
}

describe.skipIf(!hasOpenssl)("with HTTPS_PROXY", () => {
  test("serve reads, downloads, posts and keeps its socket through the proxy, and stops even if that stalls", async () => {
    const { slack, channel, seed, api, socket, env } = await secureSlack();
    const { workspace, interactions } = slack;
    const way = await proxy({ allowed: [api.host, socket.host] });
    const threadcase = cli(env);
    writeFiles(threadcase.home, { ".env": `https_proxy=me:p%40ss@${way.host}` });
    const bot = threadcase.start(["serve"]);
    await bot.says(/connected/);

    workspace.files.set("/files-pri/T-F/app.log", "ERROR pool exhausted");
    const file = { id: "F1", name: "app.log", url_private: `https://${api.host}/files-pri/T-F/app.log` };
    await interactions.shortcut(operator, channel, seed([{ text: "It fails.", files: [file] }])[0]);
    await expect.poll(() => JSON.stringify(workspace.ephemerals)).toContain("pool exhausted");
    await interactions.command(operator, channel, "/ticket send");
    await expect.poll(() => workspace.views[0]?.definition.submit).toBeDefined();
    await interactions.submit(operator, workspace.views[0], { reply: "We are on it." });
    await expect.poll(() => workspace.ephemerals.length).toBe(2);

    expect(workspace.publicEffects).toHaveLength(1);
    expect([way.tunnelsTo(api.host), way.tunnelsTo(socket.host)]).toEqual([api.connections, 1]);
    expect([socket.connections, new Set(way.asked.map(({ login }) => login))]).toEqual([1, new Set(["me:p@ss"])]);
    way.stall();
    bot.child.kill("SIGTERM");
    expect(await bot.exited).toMatchObject({ status: 0, stderr: expect.not.stringContaining("p%40ss") });
  });

  test("NO_PROXY sends a host round the proxy, for the API and for the socket", async () => {
    const { api, socket, env } = await secureSlack();
    for (const [direct, proxied] of [
      [api, socket],
      [socket, api],
    ]) {
      const way = await proxy({ allowed: [proxied.host] });
      const bot = cli({ ...env, HTTPS_PROXY: `http://${way.host}`, NO_PROXY: `a.example, ${direct.host}` });
      await bot.start(["serve"]).says(/connected/);
      expect(new Set(way.asked.map(({ host }) => host))).toEqual(new Set([proxied.host]));
    }
  });

  test("doctor opens the socket through it, and names it without its password", async () => {
    const { api, socket, env } = await secureSlack();
    const way = await proxy({ allowed: [api.host, socket.host] });
    expect(await findings({ ...env, HTTPS_PROXY: `http://me:secret@${way.host}` })).toMatchObject({
      proxy: `ok: ${way.host}`,
      transport: "ok: Socket Mode, and the socket opens",
    });
    expect(way.tunnelsTo(socket.host)).toBe(1);
  });

  test.each(["refuses", "never answers"])("doctor says so where the proxy %s for the socket alone", async (how) => {
    const { api, socket, env } = await secureSlack();
    const way = await proxy({ allowed: [api.host], silent: how === "refuses" ? [] : [socket.host] });
    expect(await findings({ ...env, HTTPS_PROXY: way.host, THREADCASE_SLACK_TIMEOUT_MS: "3000" })).toMatchObject({
      "bot token": expect.stringMatching(/^ok/),
      transport: expect.stringMatching(`^problem: .*socket at ${socket.host} did not open`),
    });
  });
});

test("a capture by link goes through HTTP_PROXY where the address is not https", async () => {
  const { slack, channel, seed } = await standIn();
  const way = await proxy({});
  const link = `https://acme.example/archives/${channel}/p${seed(["It fails."])[0].replace(".", "")}`;
  const capture = async (through) =>
    (await cli({ ...settingsFor(slack), HTTP_PROXY: through.host }).start(["capture", link]).exited).status;
  expect([await capture(way), slack.calls]).toEqual([1, []]);
  expect(await capture(await proxy({ allowed: [new URL(slack.url).host] }))).toBe(0);
});

test("where the socket is blocked, doctor reports it and serve points to doctor", async () => {
  const { slack } = await standIn();
  const firewall = await listening(createServer((socket) => socket.destroy()));
  slack.delivery.socketOrigin = `http://127.0.0.1:${firewall}`;
  expect((await findings(settingsFor(slack))).transport).toMatch(/^problem: .*allow WebSockets to that host/);
  await cli(settingsFor(slack))
    .start(["serve"])
    .says(/socket failed.*threadcase doctor/);
});

test("doctor calls no socket fine that it did not try, and notices an app that two bots share", async () => {
  const { slack } = await standIn();
  const env = settingsFor(slack);
  expect((await findings({ ...env, SLACK_BOT_TOKEN: "xoxb-wrong" })).transport).toMatch(/^note: .*not tried/);
  await Promise.all(
    [1, 2].map(() =>
      cli(env)
        .start(["serve"])
        .says(/connected/),
    ),
  );
  expect((await findings(env)).transport).toMatch(/^note: .*2 other sockets/);
});
