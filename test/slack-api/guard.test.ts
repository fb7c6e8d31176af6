import { pino } from "pino";
import { expect, test } from "vitest";
import { guardedClient } from "../../src/slack-api/client.ts";
import { guardedFetch } from "../../src/slack-api/guard.ts";
import { permitFor, postOnce } from "../../src/slack-api/post.ts";
import { privatelyTo } from "../../src/slack-api/private-routes.ts";
import { operator, standIn, stranger } from "../support/world.ts";

async function connected() {
  const found = await standIn();
  const { apiUrl, botToken: token } = found.slack;
  return { ...found, connection: { apiUrl, token, timeoutMs: 20_000, log: pino({ level: "silent" }) } };
}

test("a permit lets exactly its own post through, once", async () => {
  const { slack, channel, seed, connection } = await connected();
  const post = { channel, thread_ts: seed(["It fails."])[0], text: "Confirmed text" };
  const client = guardedClient(connection, permitFor(post));
  for (const change of [
    { text: "Other" },
    { channel: "C0OTHER" },
    { thread_ts: undefined },
    { reply_broadcast: true },
    { username: "Dewi" },
  ]) {
    await expect(client.chat.postMessage({ ...post, ...change })).rejects.toThrow("denied");
  }
  await expect(client.apiCall("chat.meMessage", post)).rejects.toThrow("denied");
  await Promise.allSettled([client.chat.postMessage(post), client.chat.postMessage(post)]);
  expect(slack.calls).toMatchObject([{ method: "chat.postMessage", fields: post }]);
});

test("a row that is not in `sending` is no permit", async () => {
  const { slack, channel, connection } = await connected();
  expect(await postOnce(connection, { id: "1", state: "pending", channel, threadTs: "1.2" }, "Hi")).toMatchObject({
    state: "failed",
  });
  expect(slack.calls).toEqual([]);
});

test("a private reply reaches only the person who asked, by the routes that came with the request", async () => {
  const { slack, channel, connection } = await connected();
  const [responseUrl, someoneElses] = [operator, stranger].map((user) => slack.grants.responseUrl({ user, channel }));
  const allows = privatelyTo(
    { user: operator, triggerId: "mine", responseUrl, onEphemeral: false, viewId: undefined },
    new Set(["V1"]),
  );
  const client = guardedClient(connection, allows);
  const send = guardedFetch(connection, allows);
  const respond = (url, change) =>
    send(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ text: "Hi", response_type: "ephemeral", replace_original: false, ...change }),
    });

  await Promise.allSettled([
    client.chat.postEphemeral({ channel, user: stranger, text: "Hi" }),
    client.chat.postMessage({ channel, text: "Hi" }),
    client.views.open({ trigger_id: "theirs", view: {} }),
    client.views.update({ view_id: "V2", view: {} }),
    client.views.publish({ user_id: stranger, view: {} }),
    send(`${slack.apiUrl}chat.postEphemeral`, {
      method: "POST",
      headers: { authorization: `Bearer ${slack.botToken}` },
      body: `user=${operator}&user=${stranger}`,
    }),
    respond(someoneElses, {}),
    ...[{ response_type: "in_channel" }, { replace_original: true }, { delete_original: true }].map((change) =>
      respond(responseUrl, change),
    ),
  ]);
  expect(slack.calls).toEqual([]);

  await client.chat.postEphemeral({ channel, user: operator, text: "Hi" });
  await respond(responseUrl, {});
  expect(slack.workspace.ephemerals.map(({ user }) => user)).toEqual([operator, operator]);
});
