import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { downloading } from "../../src/slack-api/guard.ts";
import { png, zipped } from "../support/bundles.ts";
import { bytesIn, cli, writeFiles } from "../support/cli.ts";
import { callers } from "../support/operations.ts";
import { standIn, world } from "../support/world.ts";

const log = "INFO start DB_PASSWORD=hunter2\nERROR pool exhausted\n";

function upload({ slack }, name: string, content, more = {}) {
  const path = `/files-pri/T0SANDBOX-F1/${name}`;
  if (content !== undefined) slack.workspace.files.set(path, content);
  return { id: `F-${name}`, name, url_private: slack.url + path, permalink: `${slack.url}/files/${name}`, ...more };
}
const downloads = ({ slack }) => slack.calls.filter(({ method }) => method === "file").length;

test("with files:read, text and gzip are fetched once, redacted and kept; everything else is listed as not read", async () => {
  const w = await world({ adding: ["files:read"] });
  const elsewhere = await standIn();
  const files = [
    upload(w, "app.log", log),
    upload(w, "old.log.gz", gzipSync("FATAL disk full\n")),
    upload(w, "screen.png", "image", { mimetype: "image/png" }),
    upload(w, "bomb.gz", gzipSync(Buffer.alloc(11 * 2 ** 20, "a"))),
    upload(w, "denied.txt", undefined),
    upload(elsewhere, "elsewhere.log", log),
  ];
  const [root] = w.seed([{ files }]);
  await w.capture(root);
  expect(w.ticket().claims.map(({ text }) => text)).toEqual(["ERROR pool exhausted", "FATAL disk full"]);
  expect(bytesIn(w.home)).not.toContain("hunter2");
  expect(elsewhere.slack.calls).toEqual([]);

  const { agent } = callers(w.app);
  expect((await agent("message", { message: "1" })).text).toMatch(
    /> INFO start DB_PASSWORD=\[redacted password \w{6}\]/,
  );
  expect((await agent("show")).text).toMatch(
    /## Not read\n.*screen\.png.*\/files\/screen\.png\n.*larger than 10 MB.*\n.*denied\.txt.*\n.*elsewhere\.log/,
  );
  const before = downloads(w);
  await w.capture(root);
  expect(downloads(w) - before).toBe(2);
  expect(w.told()).toContain("unchanged");
});

test("a bundle and an image are fetched once, and the card says that the image is not redacted", async () => {
  const w = await world({ adding: ["files:read"], policy: "keep_images: true" });
  const files = [upload(w, "logs.zip", zipped({ "app.log": log })), upload(w, "screen.png", png())];
  const [root] = w.seed([{ files }]);
  await w.capture(root);
  await w.click("Everything else");
  expect(w.dialog()).toMatch(/Images kept, not redacted.*screen\.png/s);
  const { messages, claims } = w.ticket();
  expect(claims.map(({ text }) => text)).toEqual(["ERROR pool exhausted"]);
  await w.capture(root);
  expect([downloads(w), w.ticket().messages]).toEqual([2, messages]);
});

test("a redirect is followed with the token, within Slack's own file addresses only", async () => {
  const w = await world({ adding: ["files:read"] });
  const elsewhere = await standIn();
  const targets = {
    "moved.log": upload(w, "origin.log", log).url_private,
    "relative.log": "moved.log",
    "away.log": upload(elsewhere, "away.log", log).url_private,
    "api.log": `${w.slack.apiUrl}auth.test`,
    "loop.log": "loop.log",
  };
  for (const [name, to] of Object.entries(targets))
    w.workspace.fileRedirects.set(`/files-pri/T0SANDBOX-F1/${name}`, to);
  await w.capture(w.seed([{ files: Object.keys(targets).map((name) => upload(w, name, undefined)) }])[0]);
  expect(w.ticket().messages[0].files.map(({ artifact }) => artifact !== null)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
  expect([elsewhere.slack.calls, w.logs.filter((line) => line.includes("guard denied")).length]).toEqual([[], 2]);
});

test("without the scope nothing is fetched, and the ticket says why", async () => {
  const w = await world();
  await w.capture(w.seed([{ files: [upload(w, "app.log", log)] }])[0]);
  expect([downloads(w), w.ticket().messages[0].files]).toMatchObject([
    0,
    [{ artifact: null, unread: expect.stringContaining("files:read") }],
  ]);
});

test("a file that could not be fetched at first is read by a later capture", async () => {
  const w = await world({ adding: ["files:read"] });
  const [root] = w.seed([{ text: "It fails.", files: [upload(w, "app.log", undefined)] }]);
  await w.capture(root);
  upload(w, "app.log", log);
  await w.capture(root);
  expect(w.ticket()).toMatchObject({
    threadVersion: 1,
    claims: [{ sourceChanged: null }, { text: "ERROR pool exhausted" }],
  });
});

test.each([
  ["https://files.slack.com/files-pri/T1-F1/a.log", true],
  ["http://files.slack.com/files-pri/T1-F1/a.log", false],
  ["https://files.slack.com.other.example/files-pri/a.log", false],
  ["https://files.slack.com@other.example/files-pri/a.log", false],
  ["https://slack.com/files-pri/../api/chat.postMessage?text=hi", false],
])("the rule for downloads, given %s, answers %s", (url, allowed) => {
  expect(downloading({ apiUrl: "https://slack.com/api/" })({ to: "file", url })).toBe(allowed);
});

test("capture takes a link to any reply; an agent cannot borrow the data folder's token for a new thread", async () => {
  const { slack, channel, seed } = await standIn();
  const [root, reply] = seed(["The export fails.", "Looking."]);
  const linkTo = (ts) => `https://acme.example/archives/${channel}/p${ts.replace(".", "")}`;
  const withToken = cli({ SLACK_API_URL: slack.apiUrl, SLACK_BOT_TOKEN: slack.botToken });
  const borrowing = cli({ SLACK_API_URL: slack.apiUrl, THREADCASE_HOME: withToken.home });
  writeFiles(withToken.home, { ".env": `SLACK_BOT_TOKEN=${slack.botToken}` });
  const capture = async (who, ts) => (await who.start(["capture", linkTo(ts)]).exited).status;

  expect([await capture(borrowing, root), await capture(withToken, reply), await capture(borrowing, root)]).toEqual([
    3, 0, 0,
  ]);
  expect(withToken.json("show", linkTo(reply))).toMatchObject({
    key: `T0SANDBOX:${channel}:${root}`,
    live: true,
    messages: { length: 2 },
  });
  expect(cli().refused("capture", linkTo(root))).toMatchObject({
    status: 2,
    message: expect.stringContaining("SLACK_BOT_TOKEN"),
  });
});
