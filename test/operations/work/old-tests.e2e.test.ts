// The base's own tests run on the new code, so that a change cannot hide what it breaks.
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buggy, fixed, implementing } from "../../support/operations.ts";

const holds = (name, claim) =>
  `var test = require("node:test");\ntest("${name}", () => require("assert")(require("./fee.js").${claim}));\n`;
const free = holds("free", "fee(0) === 0");
const once = { "once.test.js": holds("once", "fee(2) === 9") };
const manifest = (test) => ({ "package.json": { scripts: { test } } });
const harmless = { "fee.js": "exports.fee = (tries) => (tries ? 9 : 0);\n" };

async function verified(change, files = {}) {
  const d = await implementing(
    { ...buggy, "free.test.js": free, ...manifest("node --test"), "threadcase.yml": "test: npm test", ...files },
    { policy: "run: { isolation: off }" },
  );
  d.edit({ ...fixed, ...once });
  change(d);
  await d.run(["node", "once.test.js"]);
  return { d, answer: await d.verify() };
}

const narrows = (d) => d.edit(manifest("node --test once.test.js"));
const deletes = (d) => rmSync(join(d.worktree, "free.test.js"));
const paid = holds("paid", "fee(1) === 9");
const red = { "red.test.js": holds("red", "absent") };

test.each([
  ["a narrowed suite", narrows, {}],
  ["a narrowed suite that was red", narrows, red],
  [
    "a test that the runner no longer finds",
    (d) => renameSync(...["free.test.js", "free.js"].map((name) => join(d.worktree, name))),
    {},
  ],
  ["a deleted file", deletes, {}],
  ["a deleted test", (d) => d.edit({ "free.test.js": paid }), { "free.test.js": free + paid }],
  ["an exit that is appended", (d) => d.edit({ "free.test.js": `${free}process.exit(0);` }), {}],
])("a regression behind %s is refused, until it is mended", async (_, change, files) => {
  const { d, answer } = await verified(change, files);
  expect([answer, await d.verify()]).toEqual(Array(2).fill({ refused: ["hidden_failure"] }));
  d.edit(harmless);
  expect(await d.verify()).toMatchObject({
    status: "draft_ready",
    text: expect.not.stringContaining("no longer hold"),
  });
});

test("what the new tests leave behind is not held against the old ones", async () => {
  const recipe = { ".gitignore": "used\n", "threadcase.yml": "setup: 'true'\ntest: mkdir used && npm test" };
  expect((await verified((d) => d.edit(harmless), recipe)).answer).toMatchObject({ status: "draft_ready" });
});

test("old tests that are cut short prove nothing", async () => {
  const recipe = { "threadcase.yml": "test: test -e once.test.js || kill -KILL $$" };
  expect((await verified((d) => d.edit(harmless), recipe)).answer).toEqual({ refused: ["hidden_failure"] });
});

test("one that is set aside is still shown", async () => {
  const { d } = await verified(narrows);
  const answer = await d.verify({ setAside: [`${d.ticket().evidence.at(-1).id} nothing is free any more`] });
  expect(answer.text).toMatch(/Old tests that no longer hold.*nothing is free any more/);
});

test.each([
  ["rewritten", (d) => d.edit({ "free.test.js": holds("free", "fee(0) === 9") }), {}],
  [
    "deleted with its code",
    deletes,
    { "fee.js": `${buggy["fee.js"]}exports.old = () => 1;`, "free.test.js": holds("old", "old()") },
  ],
])("an old test that is %s does not block, and a person is told", async (_, change, files) => {
  const { d, answer } = await verified(change, files);
  expect(answer).toMatchObject({ status: "draft_ready", text: expect.stringContaining("would now fail as they were") });
  expect((await d.agent("export", { kind: "pr" })).export.body).toContain("Old tests that no longer hold");
});

test.each([
  ["passes", {}],
  ["was red", red],
])("a suite that %s gives no warning about old tests, which run once", async (_, files) => {
  const { d, answer } = await verified((each) => each.edit(harmless), files);
  expect(answer).toMatchObject({ status: "draft_ready", text: expect.not.stringContaining("no longer hold") });
  await d.verify({ untested: ["Web"] });
  expect(d.ticket().evidence.filter(({ origin }) => origin.place === "old_tests")).toHaveLength(1);
});
