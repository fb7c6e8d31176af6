import { expect, test } from "vitest";
import { operationsNamed } from "../../../src/operations/core/catalogue.ts";
import { performOn } from "../../../src/operations/core/operation.ts";
import { bytesIn, cli, thread } from "../../support/cli.ts";
import { actors, oneTicket } from "../../support/operations.ts";

const solved = ["The export fails with a blank page.", "We released a fix in 4.2.", "It works now, thanks!"];

test("an ending that happened elsewhere takes one action from any status, and makes no fact", async () => {
  const d = await oneTicket({ messages: solved });
  await d.agent("move", { status: "blocked", reason: "The logs" });
  const ending = { as: "solved_in_thread", message: "3", version: "4.2", cause: "A stale cache" };
  expect(await d.agent("close", ending)).toEqual({ refused: "not_permitted" });

  expect((await d.person("close", ending)).text).toContain("reported in message 3, not proven");
  const { closure, claims, evidence, verifications, messages } = d.ticket();
  expect(closure).toMatchObject({ ...ending, message: messages[2].ts, actor: "operator:local" });
  expect([claims.filter(({ state }) => state === "confirmed"), evidence, verifications]).toEqual([[], [], []]);
  expect(await d.agent("draft", { text: "This is fixed." })).toEqual({ refused: "unproven_fix" });
});

test("where the client has not written again, the message must be named", async () => {
  const d = await oneTicket({ policy: "staff: [U0BUDI]" });
  expect(await d.person("close", { as: "solved_in_thread" })).toEqual({ refused: ["solving_message"] });
  expect(await d.person("close", { message: "9" })).toEqual({ refused: "not_on_ticket" });
  expect(await d.person("close", { as: "answered", version: "4.2" })).toEqual({ refused: "bad_usage" });
  expect((await d.person("close", { message: "2" })).closure.as).toBe("solved_in_thread");
});

test("by default it cites the client's latest message", async () => {
  const d = await oneTicket({ messages: solved });
  expect((await d.person("close", { as: "solved_in_thread" })).closure.message).toBe(d.ticket().messages[2].ts);
});

test("close --imported asks once, and closes the archive but for what was worked on or changed meanwhile", async () => {
  const d = await oneTicket({ messages: solved });
  await d.capture(solved, 1_600_000_000);
  await d.capture(["The login fails."], 1_500_000_000);
  await d.agent("next", { ticket: "T-3", text: "Read the log" });
  const operation = (await operationsNamed("close"))[0];
  const seen = [];
  const closeAll = (confirm) =>
    performOn(operation, d.app.context(actors.person, "test", { echo: (text) => seen.push(text), confirm }), {
      imported: true,
    });

  expect(await d.agent("close", { ticket: undefined, imported: true })).toEqual({ refused: "not_permitted" });
  expect(await d.person("close", { imported: true })).toEqual({ refused: "bad_usage" });
  await expect(closeAll(async () => false)).rejects.toThrow("not_confirmed");
  expect(seen.join().match(/T-\d/g)).toEqual(["T-2", "T-1"]);

  let asked = 0;
  const { json } = await closeAll(async () => {
    await d.capture([...solved, "Good.", "No, it fails again."], 1_600_000_000);
    await d.capture(solved, 1_400_000_000);
    return ++asked > 0;
  });
  expect([json, asked]).toEqual([{ tickets: [{ id: "T-1", status: "closed" }], skipped: ["T-2"] }, 1]);
  expect(d.ticket().closure.as).toBe("archived");
  expect((await d.agent("inbox")).tickets.map(({ id }) => id)).not.toContain("T-1");
});

test("redact reaches the reported version and cause", async () => {
  const d = await oneTicket({ messages: solved });
  await d.person("close", { message: "3", version: "zebra-crossing-9", cause: "The zebra-crossing-9 flag" });
  await d.person("redact", { stdin: "zebra-crossing-9" });
  expect(d.ticket().closure).toMatchObject({ version: "[redacted]", cause: "The [redacted] flag" });
  expect(bytesIn(d.home)).not.toContain("zebra-crossing-9");
});

test("--version belongs to close after it, and to the program elsewhere", () => {
  const { capture, refused, run } = cli();
  capture(thread(solved));
  expect(refused("close", "T-1", "solved_in_thread", "--version", "4.2").code).toBe("not_permitted");
  expect(run(["--version"]).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test("a person corrects a side by name, id or message, and can take that back", async () => {
  const d = await oneTicket({
    messages: [{ text: "Export fails", user_profile: { real_name: "Rina S" } }, "Looking."],
  });
  expect(await d.agent("set", { side: ["1=us"] })).toEqual({ refused: "not_permitted" });
  await d.person("set", { side: ["rina s=us", "2=client"] });
  expect(d.ticket().sides).toEqual({ U0RINA: "us", U0BUDI: "client" });
  expect(d.events().at(-1)).toMatchObject({ type: "ticket.updated", subject: "side", result: "client" });

  await d.person("set", { side: ["U0BUDI=none"] });
  expect(d.ticket().sides).toEqual({ U0RINA: "us" });
  expect(await d.person("set", { side: ["Sari=us"] })).toEqual({ refused: "not_on_ticket" });
  expect(await d.person("set", { side: ["U0RINA=vendor"] })).toEqual({ refused: "bad_usage" });
  expect(await d.person("set", {})).toEqual({ refused: "bad_usage" });
});

const configuration = { outcome: "configuration", cause: "A low limit", evidence: ["E1"], untested: ["none"] };

test.each(["3", "#3", "C 3", "claim 3", "E1"])("%s does not become a cause", async (cause) => {
  const d = await oneTicket();
  await d.person("evidence add", { text: "Seen" });
  expect(await d.person("verify", { ...configuration, cause })).toEqual({ refused: "bad_usage" });
});

test("a colleague's message is not the client's word, even when their side is corrected afterwards", async () => {
  const d = await oneTicket({
    policy: "staff: [U0BUDI]",
    messages: [
      { user: "U0RINA", text: "The export fails." },
      { user: "U0BUDI", text: "Works on my phone now." },
      { user: "U0RINA", text: "Yes, it works now." },
    ],
  });
  await d.person("evidence add", { text: "Seen" });
  expect((await d.person("verify", configuration)).text).toMatch(/Cause: C\d, confirmed\s+> A low limit/);
  expect(await d.person("client-said", { message: "2" })).toEqual({ refused: ["clients_reply"] });
  await d.person("client-said", { message: "3" });
  expect(d.ticket().verifications[0].clientWord).toBe("E2");
  await d.person("set", { side: ["3=us"] });
  expect(d.ticket().verifications[0].clientWord).toBeNull();
});

test("a report that was sent is not asked for again, whatever is drafted or recorded afterwards", async () => {
  const d = await oneTicket();
  await d.person("evidence add", { text: "Seen" });
  expect((await d.person("verify", configuration)).next).toContain("read the reply");
  await d.person("replied");
  expect((await d.person("client-said", { text: "By phone" })).next).toBe("Operator: `threadcase close T-1`.");
  expect(d.ticket().drafts).toHaveLength(1);
  await d.person("draft");
  expect((await d.person("set", { priority: "low" })).next).toBe("Operator: `threadcase close T-1`.");
  expect((await d.person("inbox")).tickets[0].tray).not.toBe("drafts");
});

test("a split makes no empty ticket, and leaves none", async () => {
  const d = await oneTicket({ messages: ["The export fails.", "Thanks!"] });
  expect(await d.agent("split", { title: "Other", message: ["2"] })).toEqual({ refused: ["moving_claim"] });
  expect(await d.agent("split", { title: "Other", message: ["1"] })).toEqual({ refused: ["remaining_claim"] });
  expect(d.app.store.ids()).toEqual(["T-1"]);
});
