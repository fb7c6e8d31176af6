import { describe, expect, test } from "vitest";
import { people } from "../../src/sandbox/samples.ts";
import { cli, thread } from "../support/cli.ts";
import { callers } from "../support/desk.ts";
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
  await agent("set", { ticket: "T-2", promised: "2020-01-01" });
  w.workspace.post(w.channel, { user: stranger, thread_ts: roots[2], text: "Any news?" });
  await w.capture(roots[2], secondOperator);
  await agent("draft", { ticket: "T-4", text: "We are on it." });
  await agent("move", { ticket: "T-7", status: "needs_owner_decision", reason: "Refund?" });
  await agent("set", { ticket: "T-8", waitingOn: "release" });
  await person("close", { ticket: "T-9", as: "answered" });

  await w.command("");
  const order =
    /unknown outcome.*T-1.*due.*T-2.*New replies.*T-3.*Drafts ready.*T-4.*on me.*T-5.*the client.*T-6.*an owner.*T-7.*a release.*T-8/;
  for (const surface of [w.told(), await w.homeOf()]) {
    expect(surface).toMatch(order);
    expect(surface).not.toContain("T-9");
  }
  await w.command("status T-3");
  expect(await w.homeOf()).not.toContain("New replies");
});

test("a long inbox is paged, and a ticket opens from Home in a dialog", async () => {
  const w = await world();
  for (let count = 0; count < 23; count++) await w.capture(w.seed(["It fails."])[0]);
  w.workspace.ephemerals.length = 0;
  expect(await w.homeOf()).toContain("Page 1 of 2");
  await w.click("Next");
  expect(JSON.stringify(w.workspace.homes.get(operator))).toContain("Page 2 of 2");
  await w.click("Open");
  expect(w.dialog()).toContain("Reported, not checked");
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
    await w.click("Answered");
    const [events, before] = [w.events().length, reads(w).length];
    expect((await w.bot.poller.pollOne()).reads).toBe(0);

    w.workspace.advance(61_000);
    await w.bot.poller.pollOne();
    expect(w.events()).toHaveLength(events);
    w.workspace.post(w.channel, { user: stranger, thread_ts: open, text: "Any news?" });
    w.workspace.advance(61_000);
    await w.bot.poller.pollOne();
    expect(await w.homeOf()).toMatch(/New replies.*T-1/);
    expect(new Set(reads(w).slice(before))).toEqual(new Set([open]));
  });

  test("stands aside while a person waits, and for a minute after a rate limit", async () => {
    const w = await world();
    const [root] = w.seed(["It fails."]);
    await w.capture(root);
    w.workspace.advance(61_000);
    const during = [];
    w.faults.add({
      method: "conversations.info",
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

describe("a ticket from a private channel", () => {
  async function secret() {
    const w = await world();
    w.workspace.paging.size = 1;
    const channel = w.workspace.addChannel("legal", {
      kind: "private",
      members: ["U0THREADCASE", people.owner, operator],
    });
    await w.capture(w.seed(["The zebrafish invoice export fails."], channel.id)[0], operator, channel.id);
    await callers(w.app).agent("move", { status: "needs_owner_decision", reason: "Zebrafish?", owner: secondOperator });
    const card = { ...w.workspace.ephemerals[0], channel: w.channel };

    /** Tries every way to a ticket, and returns all that this person was shown. */
    async function everywhere(user: string) {
      for (const list of [w.workspace.ephemerals, w.workspace.views]) list.length = 0;
      for (const text of ["", "list", "search invoice", "status T-1", "draft T-1", "send T-1", "1"])
        await w.command(text, user);
      for (const value of [
        "status T-1",
        "claims T-1",
        "case T-1",
        "copy T-1",
        "refresh T-1",
        "form T-1 split",
        "answer T-1",
      ]) {
        await w.settled(
          w.slack.interactions.click(user, { ...card }, { type: "button", action_id: "ticket:any", value }),
        );
      }
      await w.capture(w.seed(["Our invoice export fails."])[0], user);
      return JSON.stringify([w.seenBy(user), w.workspace.views, await w.homeOf(user)]);
    }
    return { w, channel, everywhere };
  }

  test("shows to a member, and on no surface to an operator outside the channel", async () => {
    const { everywhere } = await secret();
    expect(await everywhere(operator)).toMatch(/zebrafish/i);
    expect(await everywhere(secondOperator)).not.toMatch(/zebrafish|legal/i);
  });

  test.each([
    ["they have left", ({ channel }) => channel.members.pop()],
    [
      "Slack does not answer",
      ({ w }) =>
        w.faults.add({ method: "conversations.members", failure: { kind: "status", status: 500 }, times: 999 }),
    ],
    ["the scope is missing", ({ w }) => w.workspace.scopes.splice(w.workspace.scopes.indexOf("groups:read"), 1)],
  ])("is hidden when %s", async (_, happen) => {
    const found = await secret();
    happen(found);
    expect(await found.everywhere(operator)).not.toMatch(/zebrafish/i);
  });

  test("includes a channel that became private since, and an import whose channel is unknown", async () => {
    const w = await world();
    const channel = w.workspace.addChannel("sales");
    await w.capture(w.seed(["The zebrafish export fails."], channel.id)[0], operator, channel.id);
    cli({ THREADCASE_HOME: w.home }).capture(thread(["The zebrafish import fails."], 1_600_000_000));
    Object.assign(channel, { kind: "private", members: ["U0THREADCASE"] });
    await w.command("list");
    expect(w.told()).toContain("No tickets yet");
  });
});
