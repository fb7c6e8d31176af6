import { expect, onTestFinished, test } from "vitest";
import { openApp } from "../../../src/app.ts";
import { bytesIn, thread } from "../../support/cli.ts";
import { callers, oneTicket } from "../../support/operations.ts";

const asked = ["The export fails with a blank page.", "Which version do you use?"];
const standing = async (agent) => (await agent("inbox")).tickets.map(({ id, tray, turn }) => `${id} ${tray} ${turn}`);

test("a promise is due by the operator's date", async () => {
  const now = () => new Date("2026-03-11T23:30:00Z");
  for (const [zone, tray] of [
    ["Asia/Jakarta", "needs_you"],
    ["UTC", "in_progress"],
  ]) {
    const d = await oneTicket({ messages: asked.slice(0, 1), policy: `time_zone: ${zone}`, now });
    await d.person("replied");
    await d.agent("set", { promised: "2026-03-12" });
    expect(await standing(d.agent)).toEqual([`T-1 ${tray} us`]);
  }
});

test("among hundreds of tickets an urgent one is shown, and the rest are counted", async () => {
  const d = await oneTicket({ messages: asked });
  await d.agent("set", { priority: "urgent" });
  await d.person("set", { waitingOn: "client" });
  const others = Array.from({ length: 310 }, (_, at) =>
    thread(["The login fails.", { user: "U0RINA", text: "Can you help?" }], 1_710_000_000 + 100 * at),
  );
  await d.agent("capture", { source: "-", all: true, stdin: JSON.stringify(others.flat()) });
  await d.agent("set", { ticket: "T-200", priority: "high" });

  const { tickets, text, ...rest } = await d.agent("inbox", { limit: 3 });
  expect(tickets.map(({ id }) => id)).toEqual(["T-200", "T-2", "T-1"]);
  expect(rest).toMatchObject({ total: 311, more: true, trays: { needs_you: 310, in_progress: 0, waiting: 1 } });
  expect(text).toContain("308 not shown: threadcase inbox --tray needs_you --limit 310");
  const whole = await d.agent("inbox", { tray: "needs_you", limit: 310 });
  expect([whole.tickets.length, whole.more]).toEqual([310, false]);
});

test("the list keeps the tickets that fit every filter", async () => {
  const d = await oneTicket({ messages: asked });
  await d.person("set", { waitingOn: "client" });
  await d.capture(["The login fails."], 1_600_000_000);
  await d.capture(["The invoice is blank."], 1_500_000_000);
  await d.person("close", { ticket: "T-3", as: "answered" });
  const ids = async (filter) => (await d.agent("list", filter)).tickets.map(({ id }) => id).join(" ");
  expect(await ids({ open: true })).toBe("T-2 T-1");
  expect(await ids({ closed: true })).toBe("T-3");
  expect(await ids({ status: "captured", turn: "client" })).toBe("T-1");
  expect(await ids({ turn: "us", channel: d.ticket().channel })).toBe("T-2");
  expect(await ids({ channel: "%" })).toBe("");
  expect((await d.agent("list", { open: true, limit: 1 })).more).toBe(true);
  expect(await d.agent("list", { open: true, closed: true })).toEqual({ refused: "bad_usage" });
});

test("programs that name different staff each get their own answer, also after the other's change", async () => {
  const d = await oneTicket({
    messages: ["Hello, how is it going?", "The export fails with a blank page."],
  });
  const withStaff = async (operators: string) => {
    const app = await openApp({ THREADCASE_HOME: d.home, THREADCASE_OPERATORS: operators });
    onTestFinished(() => app.close());
    return callers(app).agent;
  };
  const [rinaIsOurs, budiIsOurs] = [await withStaff("U0RINA"), await withStaff("U0BUDI")];
  expect([await standing(rinaIsOurs), await standing(budiIsOurs)]).toEqual([
    ["T-1 needs_you us"],
    ["T-1 in_progress us"],
  ]);
  await d.person("set", { waitingOn: "client" });
  expect(await standing(rinaIsOurs)).toEqual(["T-1 waiting client"]);

  for (const operator of ["U0A", "U0B", "U0C"]) await (await withStaff(operator))("inbox");
  expect(await standing(rinaIsOurs)).toEqual(["T-1 waiting client"]);
});

test("an erased ticket leaves the inbox, and its channel's name leaves the entries", async () => {
  const d = await oneTicket();
  await d.app.store.change("T-1", d.app.context({ role: "agent", door: "cli", id: "cli" }, "test").call, (ticket) => ({
    ticket: { ...ticket, channelInfo: { ...ticket.channelInfo, name: "zebrafish" } },
    events: [{ type: "ticket.updated", subject: "channel" }],
  }));
  expect((await d.agent("list", { channel: "#Zebrafish" })).tickets).toHaveLength(1);
  await d.person("erase");
  expect([await standing(d.agent), (await d.agent("list", { turn: "us" })).tickets]).toEqual([[], []]);
  expect(bytesIn(d.home)).not.toContain("zebrafish");
});

test("redact reaches the inbox's line, also among the entries of a program with other staff", async () => {
  const d = await oneTicket({ messages: ["The export fails with the key zebra-crossing-9."] });
  const app = await openApp({ THREADCASE_HOME: d.home, THREADCASE_OPERATORS: "U0BUDI" });
  onTestFinished(() => app.close());
  expect((await callers(app).agent("inbox")).tickets[0].line.text).toContain("zebra-crossing-9");
  await d.agent("redact", { stdin: "zebra-crossing-9" });
  expect(bytesIn(d.home)).not.toContain("zebra-crossing-9");
  expect((await callers(app).agent("inbox")).tickets[0].line.text).toContain("[redacted]");
});
