import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { guardedFetch } from "../../src/slack-api/guard.ts";

// A broken guard lets denied requests out, so every address here is this test's own server.
async function send(path, init, allowed = true) {
  const [arrived, asked, logged] = [[], [], []];
  const server = createServer(({ method, url }, response) => {
    arrived.push(`${method} ${url}`);
    response.writeHead(url.endsWith("moved") ? 302 : 200, { location: "/landed", connection: "close" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const log = { warn: (fields, message) => logged.push({ ...fields, message }) };
  const guarded = guardedFetch({ apiUrl: `${origin}/api/`, token: "ours", log }, (request) => {
    asked.push(request);
    return allowed;
  });
  const response = await guarded(new URL(path, origin), init);
  return { status: response.status, answer: await response.json(), origin, arrived, asked, logged };
}

const get = { method: "GET", headers: { authorization: "Bearer ours" } };
const call = { ...get, method: "POST", body: "user=U1" };
const hook = { method: "POST", body: "{}" };
const theirs = { authorization: "Bearer theirs" };

test.each([
  ["a call", "/api/users.info", call, { to: "api", method: "users.info" }, "user=U1"],
  ["a call with no body", "/api/auth.test", { ...call, body: undefined }, { to: "api" }, ""],
  ["a call that repeats our token", "/api/auth.test", { ...call, body: "token=ours" }, { to: "api" }, "token=ours"],
  ["a call with a query", "/api/auth.test?a=b", call, { method: "auth.test?a=b" }, "user=U1"],
  ["a download", "/files-pri/a", get, { to: "file", url: expect.stringMatching(/\/files-pri\/a$/) }, undefined],
  ["a reply", "/hook", hook, { to: "elsewhere", url: expect.stringMatching(/\/hook$/), body: "{}" }, undefined],
  ["a post to the API with no token", "/api/auth.test", hook, { to: "elsewhere" }, undefined],
])("%s is shown to the rule as it is, and leaves only if the rule allows it", async (_, path, init, shown, fields) => {
  const { asked, arrived, logged } = await send(path, init);
  expect(asked).toMatchObject([shown]);
  expect(asked[0].fields?.toString()).toBe(fields);
  expect([arrived, logged]).toEqual([[`${init.method} ${path}`], []]);
  expect((await send(path, init, false)).arrived).toEqual([]);
});

// The SDK must get `ok: false` in a 200, or it retries. Everything else looks only at the status.
test.each([
  ["a call with another token", "/api/auth.test", { ...call, headers: theirs }, 200],
  ["a call with another token in a field", "/api/auth.test", { ...call, body: "token=theirs" }, 200],
  ["a call that gives a field twice", "/api/auth.test", { ...call, body: "user=U1&user=U2" }, 200],
  ["a body that it cannot read", "/api/files.upload", { ...call, body: new FormData() }, 200],
  ["any other verb", "/api/auth.test", { ...call, method: "PUT" }, 403],
  ["a request that names no verb", "/hook", undefined, 403],
  ["posting the token outside the API", "/somewhere/else", call, 403],
  ["a download with another token", "/files-pri/a", { ...get, headers: theirs }, 403],
  ["a download with no token", "/files-pri/a", { method: "GET" }, 403],
])("whatever the rule says, the guard denies %s", async (_, path, init, status) => {
  const answer = { ok: false, error: "denied_by_threadcase" };
  expect(await send(path, init)).toMatchObject({ arrived: [], status, answer });
});

test.each([
  ["a download", "/files-pri/moved", get],
  ["a call", "/api/moved", call],
])("%s follows no redirect", async (_, path, init) => {
  expect(await send(path, init)).toMatchObject({ status: 302, arrived: [`${init.method} ${path}`] });
});

test.each([
  ["/api/chat.postMessage", "chat.postMessage"],
  ["/api/chat.postMessage?text=secret", "other"],
  ["/hook/secret", "other"],
])("a denial of %s is logged as %s, and never with the address", async (path, method) => {
  expect((await send(path, call, false)).logged).toEqual([{ method, message: "guard denied a request" }]);
});
