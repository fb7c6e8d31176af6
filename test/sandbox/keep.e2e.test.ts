import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { people } from "../../src/sandbox/samples.ts";
import { cli, scratch, thread, writeFiles } from "../support/cli.ts";

/** A running sandbox, used through the same two addresses as its page uses. */
async function started(...args: string[]) {
  const running = cli().start(["sandbox", ...args]);
  const url = await running.says(/http:\/\/127\.0\.0\.1:\d+/);
  async function screen() {
    let text = "";
    for await (const chunk of (await fetch(`${url}/screen?user=${people.operator}`)).body) {
      text += Buffer.from(chunk).toString("latin1");
      if (text.endsWith("\n\n")) break;
    }
    return JSON.parse(text.slice("data: ".length));
  }
  async function act(done: object) {
    const body = JSON.stringify({ user: people.operator, ...done });
    const answer = await fetch(`${url}/act`, { method: "POST", headers: { "content-type": "application/json" }, body });
    expect(await answer.json()).toEqual({ ok: true });
  }
  return { ...running, url, screen, act, told: async () => JSON.stringify((await screen()).ephemerals.at(-1)) };
}

test("with --keep, threads, tickets and a sent reply outlast even a kill, and an export is not loaded twice", async () => {
  const folder = writeFiles(scratch(), { "thread.json": thread(["The import fails.", "Looking."]) });
  const args = ["--keep", join(folder, "my trial"), "--load", join(folder, "thread.json")];
  const first = await started(...args);
  const [{ id: channel, messages }] = (await first.screen()).channels;
  await first.act({ type: "shortcut", channel, ts: messages[0].ts, callback: "capture_as_ticket" });
  await expect.poll(first.told).toContain("Next:");
  await first.act({ type: "say", channel, text: "/ticket send" });
  await expect.poll(async () => (await first.screen()).view?.definition.submit).toBeDefined();
  await first.act({ type: "submit", view: (await first.screen()).view.id, typed: { reply: "We are on it." } });
  await expect.poll(first.told).toContain("was sent");
  const before = await first.screen();

  const rival = await cli().start(["sandbox", "--port", "0", ...args]).exited;
  expect(rival).toMatchObject({ status: 3, stderr: expect.stringContaining("already serving") });
  first.child.kill("SIGKILL");
  await first.exited;

  const second = await started(...args);
  expect(second.url).toBe(first.url);
  expect(await second.screen()).toMatchObject({ channels: before.channels, publicPosts: 1, ephemerals: [] });
  await second.act({ type: "shortcut", channel, ts: messages[0].ts, callback: "capture_as_ticket" });
  await expect.poll(second.told).toMatch(/T-1.*Read again/);
  second.child.kill("SIGINT");
  expect([(await second.exited).status, existsSync(args[1])]).toEqual([0, true]);
});

test.each([
  ["a real data folder", { "threadcase.db": "tickets" }, ""],
  ["a damaged sandbox", { "workspace.json": '{"port":' }, ""],
  ["a file", { "notes.txt": "mine" }, "notes.txt"],
])("--keep refuses %s and leaves it alone", async (_, files, name) => {
  const folder = writeFiles(scratch(), files);
  const { status, stderr } = await cli().start(["sandbox", "--keep", join(folder, name)]).exited;
  expect([status, stderr]).toEqual([2, expect.stringContaining("a new or empty folder")]);
  expect(readdirSync(folder)).toEqual(Object.keys(files));
});

test("a client's reply reaches the sandbox's inbox by itself", async () => {
  const folder = writeFiles(scratch(), { "thread.json": thread(["The import fails."]) });
  const sandbox = await started("--load", join(folder, "thread.json"));
  const [{ id: channel, messages }] = (await sandbox.screen()).channels;
  await sandbox.act({ type: "shortcut", channel, ts: messages[0].ts, callback: "capture_as_ticket" });
  await expect.poll(sandbox.told).toContain("Next:");
  await sandbox.act({ type: "say", user: people.client, channel, threadTs: messages[0].ts, text: "Any news?" });
  const inbox = () => sandbox.act({ type: "say", channel, text: "/ticket inbox" }).then(sandbox.told);
  await expect.poll(inbox, { interval: 300, timeout: 25_000 }).toMatch(/Needs you.*T-1.*Any news/);
});
