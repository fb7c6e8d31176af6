import { expect, test } from "vitest";
import { cli, thread } from "../support/cli.ts";
import { secondOperator, stranger, world } from "../support/world.ts";

test("status, list, draft and help each answer in private", async () => {
  const w = await world();
  await w.command("list");
  expect(w.told()).toContain("No tickets yet");
  await w.capture(w.seed(["The export fails."])[0]);
  await w.capture(w.seed(["The import crashes."])[0]);

  for (const [typed, shown] of [
    ["status T-1", "T-1 The export fails"],
    ["draft", "Draft for T-1"],
    [" STATUS  “t-2” ", "T-2 The import crashes"],
    [`status <${w.ticket().permalink}>`, "T-1 The export fails"],
    ["list", "2 tickets"],
    ["help", "/ticket send T-1"],
    ["frobnicate", "is not a command"],
    ["sned T-1", "Did you mean `/ticket send T-1`?"],
    ["kirim", "Did you mean `/ticket send`?"],
    ["\u00a01", "T-1 The export fails"],
    ["search ‘import’", "1 ticket"],
    ["status T-99", "/ticket list"],
    ["send T-99", "There is no ticket"],
  ]) {
    await w.command(typed);
    expect(w.told()).toContain(shown);
  }
  await w.command("send", secondOperator);
  expect(w.told(secondOperator)).toContain("not worked on a ticket yet");
  expect(w.posts).toEqual([]);
});

test.each(["status T-1", "status T-99", "list", "draft T-1", "send T-1", "help"])(
  "a stranger learns nothing from %s",
  async (text) => {
    const w = await world();
    await w.capture(w.seed(["The export fails."])[0]);
    await w.command(text, stranger);
    expect(w.told(stranger)).toContain("not a Threadcase operator");
    expect(w.modal(stranger)).toBeUndefined();
  },
);

test("a draft written at the command line survives a new capture, and is shown again until it is rebuilt", async () => {
  const w = await world();
  const [root] = w.seed(["The export fails."]);
  await w.capture(root);
  cli({ THREADCASE_HOME: w.home }).json("draft", "T-1", "--text", "My own words.");
  await w.capture(root);
  await w.command("draft");
  expect(w.told()).toContain("My own words.");
  await w.click("Rebuild from the ticket");
  const revisions = w.ticket().drafts.flatMap((draft) => draft.revisions);
  expect(revisions.map(({ origin }) => origin)).toEqual(["template", "written", "template"]);
});

test("an import cannot send until a live capture adopts it", async () => {
  const w = await world();
  const messages = ["The export fails.", "Looking."];
  cli({ THREADCASE_HOME: w.home }).capture({ channel: w.channel, messages: thread(messages) });
  await w.command("send T-1");
  expect(w.told()).toContain("imported from a file");

  const [root] = w.seed(messages);
  await w.capture(root);
  await w.command("send T-1");
  await w.submit();
  expect(w.app.store.recent(9)).toMatchObject([{ id: "T-1", key: `T0SANDBOX:${w.channel}:${root}` }]);
  expect(w.posts).toHaveLength(1);
});

test("without chat:write it captures and drafts, says that it is draft-only, and opens no dialog", async () => {
  const w = await world({ without: ["chat:write"] });
  await w.capture(w.seed(["The export fails."])[0]);
  expect(w.told()).toMatch(/Copy the draft into the thread.*Draft, not sent/);
  await w.command("send");
  expect(w.told()).toContain("no `chat:write` scope");
  expect(w.modal()).toBeUndefined();
});
