import { createHmac } from "node:crypto";
import Sqlite from "better-sqlite3";
import { createEmulator } from "emulate";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../support/cli.ts";
import { freePort } from "../support/network.ts";

// `emulate` is someone else's reading of Slack's API, so it checks the bot against more than our own stand-in.
test("the built bot reads a thread from the emulate package and posts one reply in it", async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const bot = { bot_id: "B0SMOKE", bot_user_id: "U0SMOKE" };
  const app = { ...bot, client_id: "1.1", client_secret: "smoke", name: "Threadcase", redirect_uris: [url] };
  const seed = {
    slack: { oauth_apps: [app], tokens: [{ ...bot, token: "xoxb-smoke", type: "bot", user: "U0SMOKE" }] },
  };
  const emulator = await createEmulator({ service: "slack", port, baseUrl: url, seed });
  onTestFinished(() => emulator.close());
  async function api(method: string, fields: object, token = "xoxb-smoke") {
    const response = await fetch(`${url}/api/${method}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: new URLSearchParams({ ...fields }),
    });
    return response.json();
  }
  const { user_id: user } = await api("auth.test", {}, "test_token_admin");
  const channel = (await api("conversations.list", {})).channels[0].id;
  const { ts } = await api("chat.postMessage", { channel, text: "The export fails." }, "test_token_admin");
  await api("chat.postMessage", { channel, thread_ts: ts, text: "I think it is the cache." }, "test_token_admin");

  const settings = { SLACK_API_URL: `${url}/api/`, SLACK_BOT_TOKEN: "xoxb-smoke", SLACK_SIGNING_SECRET: "smoke" };
  const threadcase = cli({ ...settings, PORT: "0", THREADCASE_HOST: "127.0.0.1", THREADCASE_OPERATORS: user });
  const botPort = await threadcase.start(["serve"]).says(/(?<=on port )\d+/);
  // `emulate` has no shortcuts or commands, so they are signed here.
  async function deliver(fields: Record<string, string>) {
    const body = new URLSearchParams(fields).toString();
    const time = String(Math.floor(Date.now() / 1000));
    const signature = `v0=${createHmac("sha256", "smoke").update(`v0:${time}:${body}`).digest("hex")}`;
    const headers = {
      "content-type": "application/x-www-form-urlencoded",
      "x-slack-request-timestamp": time,
      "x-slack-signature": signature,
    };
    expect((await fetch(`http://127.0.0.1:${botPort}/slack/events`, { method: "POST", headers, body })).status).toBe(
      200,
    );
  }
  const interact = (payload: object) =>
    deliver({ payload: JSON.stringify({ team: null, user: { id: user }, ...payload }) });
  const ticket = () => JSON.parse(threadcase.run(["show", "T-1", "--json"]).stdout);

  await interact({
    type: "message_action",
    callback_id: "capture_as_ticket",
    channel: { id: channel },
    message: { ts },
  });
  await expect.poll(() => ticket().drafts?.length).toBe(1);
  expect(ticket().messages.map(({ text }) => text)).toEqual(["The export fails.", "I think it is the cache."]);

  const { trigger_id } = await api("views.generateTriggerId", { user_id: user });
  await deliver({ command: "/ticket", text: "send T-1", user_id: user, channel_id: channel, trigger_id });
  const database = new Sqlite(`${threadcase.home}/threadcase.db`, { readonly: true });
  onTestFinished(() => void database.close());
  const confirmation = () => database.prepare("SELECT id FROM sends").pluck().get();
  await expect.poll(confirmation).toBeDefined();
  const state = { values: { reply: { reply: { value: "We are on it." } } } };
  await interact({
    type: "view_submission",
    view: { type: "modal", callback_id: "confirm_send", private_metadata: confirmation(), state },
  });

  await expect.poll(() => ticket().sends).toMatchObject([{ state: "sent", reason: null }]);
  const { messages } = await api("conversations.replies", { channel, ts });
  expect(messages.slice(2)).toMatchObject([{ text: "We are on it.", thread_ts: ts }]);
});
