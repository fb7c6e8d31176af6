import { describe, expect, test } from "vitest";
import { people } from "../../src/sandbox/samples.ts";
import { callers } from "../support/operations.ts";
import { operator, secondOperator, stranger, world } from "../support/world.ts";

test("the inbox sorts tickets by what they wait for, in the command and in Home alike", async () => {
  const w = await world({ policy: `owners: [${people.owner}]` });
  const { agent, person } = callers(w.app);
  const roots = [];
  for (let count = 0; count < 9; count++) {
    roots.push(w.seed(["It fails."])[0]);
    await w.capture(roots.at(-1));
  }
  w.faults.add({ method: "chat.postMessage", failure: { kind: "reset" } });
  for (const ticket of ["T-1", "T-6"]) {
    await w.command(`send ${ticket}`);
    await w.submit();
  }
  for (const ticket of ["T-2", "T-5", "T-8"]) await person("replied", { ticket });
  await agent("set", { ticket: "T-2", promised: "2020-01-01" });
  w.workspace.post(w.channel, { user: stranger, thread_ts: roots[2], text: "Any news?" });
  await w.capture(roots[2], secondOperator);
  await agent("draft", { ticket: "T-4", text: "We are on it." });
  await agent("move", { ticket: "T-7", status: "needs_owner_decision", reason: "Refund?" });
  await person("set", { ticket: "T-8", waitingOn: "release" });
  await person("close", { ticket: "T-9", as: "answered" });

  await w.command("");
  const rows = [
    /Needs you\* \(5\).*T-2.*In progress\* \(1\).*Still with us.*T-5.*Waiting\* \(2\).*the client.*T-6.*a release.*T-8/,
    /Unknown whether it was sent[^"]*T-1/,
    /promised by now[^"]*T-2/,
    /Unanswered message[^"]*T-3[^"]*Any news\?/,
    /ready to send[^"]*T-4/,
    /has a question[^"]*T-7[^"]*Refund\?/,
  ];
  for (const surface of [w.told(), await w.homeOf()]) {
    for (const row of rows) expect(surface).toMatch(row);
    expect(surface).not.toContain("T-9");
  }
  await w.command("status T-3");
  expect(await w.homeOf(), "reading is no reply").toMatch(rows[3]);
});

test("a long inbox is paged, and a ticket opens from Home in a dialog", async () => {
  const w = await world();
  for (let count = 0; count < 23; count++) await w.capture(w.seed(["It fails."])[0]);
  w.workspace.ephemerals.length = 0;
  expect(await w.homeOf()).toContain("Page 1 of 2");
  await w.click("Next");
  expect(JSON.stringify(w.workspace.homes.get(operator))).toContain("Page 2 of 2");
  await w.click("Open");
  expect(w.dialog()).toMatch(/T-16 .*Unanswered message/);
});

test("the list takes filters as plain words, and searches for any others", async () => {
  const w = await world();
  const sales = w.workspace.addChannel("sales").id;
  await w.capture(w.seed(["The export fails."])[0]);
  await w.capture(w.seed(["The login fails.", "Which version do you use?"])[0]);
  await w.capture(w.seed(["The invoice is blank."], sales)[0], operator, sales);
  await callers(w.app).person("close", { as: "answered" });
  await callers(w.app).person("set", { ticket: "T-2", waitingOn: "client" });
  await callers(w.app).person("set", { ticket: "T-3", priority: "high" });
  const expected = {
    open: "T-3 T-2",
    ditutup: "T-1",
    "open our turn": "T-3",
    "turn:client": "T-2",
    captured: "T-3 T-2",
    "draft ready": "",
    "open in #support": "T-2",
    sales: "T-3",
    [`<#${sales}|sales>`]: "T-3",
    [`channel ${sales}`]: "T-3",
    login: "T-2",
    "invoice blank": "T-3",
  };
  for (const [words, tickets] of Object.entries(expected)) {
    await w.command(`list ${words}`);
    expect(
      w
        .told()
        .match(/(?<=\*)T-\d/g)
        ?.join(" ") ?? "",
      words,
    ).toBe(tickets);
  }
});

test("an owner answers in their own Home without being an operator, and nobody else can", async () => {
  const w = await world();
  const { agent, person } = callers(w.app);
  await w.capture(w.seed(["Can we get a refund?"])[0]);
  await agent("move", { status: "needs_owner_decision", reason: "Refund 50?", owner: "U0SARI" });
  expect(await w.homeOf(stranger)).not.toContain("Refund");
  expect(await w.homeOf(people.owner)).toMatch(/Questions for you.*Refund 50\?/);

  await w.click("Answer", people.owner);
  for (const user of [stranger, operator])
    await w.settled(w.slack.interactions.submit(user, { ...w.modal(people.owner), id: "V0COPY" }, { decision: "Yes" }));
  await person("move", { status: "needs_owner_decision", reason: "Refund 5000?", owner: "U0SARI" });
  await w.fill({ decision: "Yes" }, people.owner);
  expect([w.dialog(people.owner), w.ticket().evidence]).toEqual([expect.stringContaining("question has changed"), []]);

  await w.click("Answer", people.owner);
  await w.fill({ decision: "Refund half of it" }, people.owner);
  expect(w.ticket()).toMatchObject({
    status: "captured",
    evidence: [{ kind: "owner_confirmation", actor: "owner:U0SARI" }],
  });
  expect(w.ticket().claims.at(-1)).toMatchObject({ kind: "decision", state: "confirmed", text: "Refund half of it" });
  await w.command("status T-1", people.owner);
  expect([w.told(people.owner), w.posts]).toEqual([expect.stringContaining("not a Threadcase operator"), []]);
});

describe("polling", () => {
  const reads = (w) =>
    w.slack.calls.filter(({ method }) => method === "conversations.replies").map(({ fields }) => fields.ts);

  test("finds a new reply in an open ticket's thread, reads no other, and logs nothing when nothing changed", async () => {
    const w = await world();
    const [[open], [closed]] = [w.seed(["It fails."]), w.seed(["It crashes."]), w.seed(["Never captured."])];
    for (const root of [open, closed]) await w.capture(root);
    await w.clicks("Finish", "Answered");
    const [events, before] = [w.events().length, reads(w).length];
    expect((await w.bot.poller.pollOne()).reads).toBe(0);

    w.workspace.advance(61_000);
    await w.bot.poller.pollOne();
    expect(w.events()).toHaveLength(events);
    w.workspace.post(w.channel, { user: stranger, thread_ts: open, text: "Any news?" });
    w.workspace.advance(61_000);
    await w.bot.poller.pollOne();
    expect(await w.homeOf()).toMatch(/Needs you.*T-1.*Any news/);
    expect(new Set(reads(w).slice(before))).toEqual(new Set([open]));
  });

  test("warns when it fails, but not at every try", async () => {
    const w = await world();
    for (const text of ["It fails.", "It crashes."]) await w.capture(w.seed([text])[0]);
    w.workspace.scopes = [];
    w.workspace.advance(61_000);
    for (const _ of [1, 2]) await w.bot.poller.pollOne();
    const failures = w.logs.map((line) => JSON.parse(line)).filter(({ msg }) => msg === "a poll failed");
    expect(failures).toMatchObject([{ level: 40, code: "missing_scope" }, { level: 20 }]);
  });

  test("reads a closed ticket's thread less often, and for 14 days", async () => {
    const w = await world();
    const [root] = w.seed(["It fails."]);
    await w.capture(root);
    await callers(w.app).person("close", { as: "answered" });
    const readsAfter = async (minutes: number) => {
      w.workspace.advance(minutes * 60_000);
      return (await w.bot.poller.pollOne()).reads;
    };
    expect(await readsAfter(2)).toBe(0);
    expect(await readsAfter(9)).toBeGreaterThan(0);
    expect(await readsAfter(13 * 24 * 60)).toBeGreaterThan(0);
    expect(await readsAfter(24 * 60)).toBe(0);
  });

  test("brings a closed ticket back for any message, until a person says that there is nothing to answer", async () => {
    const w = await world();
    const [root] = w.seed(["The export fails."]);
    await w.capture(root);
    await callers(w.app).person("close", { as: "answered" });
    const homeAfter = async (text: string) => {
      w.workspace.post(w.channel, { user: stranger, thread_ts: root, text });
      w.workspace.advance(11 * 60_000);
      await w.bot.poller.pollOne();
      return w.homeOf();
    };
    expect(await homeAfter("Thanks!")).toMatch(/Needs you.*Closed.*T-1/);
    w.workspace.ephemerals.length = 0;
    await w.click("Nothing to answer");
    expect([await w.homeOf(), w.ticket().status]).toEqual([expect.not.stringContaining("T-1"), "closed"]);
    expect(await homeAfter("Hello? Is anyone looking at this?")).toContain("T-1");
  });

  test("goes round every open thread, and the inbox names one that cannot be read", async () => {
    const w = await world();
    const left = w.workspace.addChannel("sales");
    await w.capture(w.seed(["It fails."], left.id)[0], operator, left.id);
    for (const text of ["It crashes.", "It hangs."]) await w.capture(w.seed([text])[0]);
    left.members.length = 0;
    w.workspace.advance(2 * 3_600_000);
    expect(await w.homeOf()).toContain("3 open threads went unread");
    for (let polls = 0; polls < 3; polls++) await w.bot.poller.pollOne();
    expect(await w.homeOf()).toContain("1 open thread went unread for over an hour, so replies may be missing: T-1.");
  });

  test("stands aside while a person waits, and for a minute after a rate limit", async () => {
    const w = await world();
    const [root] = w.seed(["It fails."]);
    await w.capture(root);
    w.workspace.advance(61_000);
    const during = [];
    w.faults.add({
      method: "users.conversations",
      before: () => w.bot.poller.pollOne().then((cost) => during.push(cost)),
    });
    await w.command("status");
    expect(during).toMatchObject([{ reads: 0 }]);

    const before = reads(w).length;
    w.faults.add({ method: "conversations.replies", failure: { kind: "rate_limit", seconds: 1 } });
    expect(await w.bot.poller.pollOne()).toEqual({ reads: 1, backOffMs: 61_000 });
    expect(reads(w)).toHaveLength(before + 1);
  });
});
