import { describe, expect, test } from "vitest";
import { buttonsOf } from "../../src/sandbox/interactions.ts";
import { people } from "../../src/sandbox/samples.ts";
import { cli } from "../support/cli.ts";
import { inputsOf } from "../support/controls.ts";
import { callers } from "../support/operations.ts";
import { operator, secondOperator, world } from "../support/world.ts";

const { client, owner } = people;

async function reported(text = "The export fails.") {
  const w = await world({ policy: `owners: [${owner}]` });
  const root = w.workspace.post(w.channel, { user: client, text }).ts;
  await w.capture(root);
  const calls = callers(w.app);
  const say = (words: string, user = client) => w.workspace.post(w.channel, { user, text: words, thread_ts: root });
  return {
    ...w,
    ...calls,
    say,
    /** The client writes, and the bot reads it without showing it to anyone. */
    async arrives(words: string, user = client) {
      await w.settled(w.slack.interactions.sendEvent({ ...say(words, user), channel: w.channel }));
    },
    async ownerAnswers(decision: string) {
      await w.homeOf(owner);
      await w.click("Answer", owner);
      await w.fill({ decision }, owner);
    },
    async sends(typed = {}) {
      await w.command("send T-1");
      await w.fill(typed);
    },
    place: async () => (await calls.agent("inbox")).tickets.map(({ tray, reason }) => `${tray} ${reason}`).join(),
  };
}

test("whatever an owner who was asked writes in the thread brings the ticket back", async () => {
  const w = await reported("Can you waive the fee?");
  await w.person("move", { status: "needs_owner_decision", reason: "Waive it?" });
  await w.sends({ after: "keep" });
  const message = w.workspace.post(w.channel, { user: owner, text: "Let me think.", thread_ts: w.ticket().rootTs });
  await w.settled(w.slack.interactions.sendEvent({ ...message, channel: w.channel }));
  expect(await w.place()).toBe("needs_you owner_answered");
});

describe("the send dialog asks what follows", () => {
  test.each([
    ["The export fails.", undefined, "waiting on_client"],
    ["Does it support MSSQL?", undefined, "in_progress with_us"],
    ["The export fails.", "keep", "in_progress with_us"],
    ["Does it support MSSQL?", "close", ""],
  ])("%s, with the choice %s", async (report, choice, place) => {
    const w = await reported(report);
    await w.sends({ after: choice });
    expect([w.posts.length, await w.place()]).toEqual([1, place]);
  });

  test("a message that crosses the reply is not answered by it, and keeps the ticket open", async () => {
    const w = await reported();
    const crossing = async () => {
      await w.slack.interactions.sendEvent({ ...w.say("One more thing"), channel: w.channel });
      await expect.poll(() => w.ticket().messages.length).toBe(2);
    };
    w.faults.add({ method: "chat.postMessage", before: crossing });
    await w.sends({ after: "close" });
    expect([await w.place(), w.ticket().closure]).toEqual(["needs_you message", null]);
  });

  test("a reply that failed answers nobody, and one of unknown outcome does once it is found", async () => {
    const w = await reported();
    w.faults.add({ method: "chat.postMessage", failure: { kind: "reset" } });
    await w.sends({ after: "close" });
    expect(await w.place()).toBe("needs_you unknown_send");
    await w.click("It was not posted");
    expect(await w.place()).toBe("needs_you message");
    w.faults.add({ method: "chat.postMessage", failure: { kind: "reset" }, afterEffect: true });
    await w.sends({ after: "close" });
    expect(w.ticket().closure.as).toBe("answered");
  });

  test("keeping a closed ticket takes it up again", async () => {
    const w = await reported();
    await w.sends({ after: "close" });
    await w.arrives("Thanks. Please reissue the December invoices");
    expect(await w.place()).toBe("needs_you message");
    await w.sends();
    expect([await w.place(), w.ticket().closure]).toEqual(["in_progress with_us", null]);
  });
});

test("after the client's next message, `send` offers the next draft, and before it none", async () => {
  const w = await reported();
  await w.sends();
  await w.command("send");
  expect([w.modal(), w.told()]).toEqual([undefined, expect.stringContaining("already sent")]);
  w.say("It is version 4.2");
  await w.command("send");
  expect(w.dialog()).toMatch(/It is version 4\.2.*thanks for your message/);
});

test("an unbacked claim that is typed into the dialog gets the warning, and then a second confirmation", async () => {
  const w = await reported();
  await w.command("send");
  const first = structuredClone(w.modal());
  await w.fill({ reply: "This is fixed and released.", after: "close" });
  expect(w.dialog()).toMatch(/Send anyway.*holds no proof.*records no release.*This is fixed and released/);
  // A double click submits the first dialog twice.
  await w.submit("This is fixed and released.", first);
  expect(w.posts).toEqual([]);
  await w.fill({});
  expect([w.posts[0].text, w.ticket().status]).toEqual(["This is fixed and released.", "closed"]);
});

test("an owner's no takes the place of text that was typed before it, which is still shown", async () => {
  const w = await reported("Can you waive the fee?");
  await w.person("draft", { text: "Yes, we can waive it." });
  await w.person("move", { status: "needs_owner_decision", reason: "Waive it?" });
  await w.ownerAnswers("No, the fee stands.");
  await w.command("send T-1");
  expect(w.dialog()).toMatch(/The owner's answer.*the fee stands.*set aside.*we can waive it/);
  expect(inputsOf(w.modal()).at(-1).element.initial_value).toMatch(/^(?!.*waive).*the fee stands/s);
});

describe.each([
  ["Close", ""],
  ["Nothing to answer", "in_progress with_us"],
])("%s on a row", (label, place) => {
  async function thanked() {
    const w = await reported();
    await w.sends();
    await w.arrives("thanks");
    w.workspace.ephemerals.length = 0;
    return w;
  }

  test.each(["command", "Home"])("takes one click in the %s, and stays there", async (where) => {
    const w = await thanked();
    await (where === "Home" ? w.homeOf() : w.command(""));
    await w.click(label);
    expect([await w.place(), w.modal()]).toEqual([place, undefined]);
    expect(where === "Home" ? await w.homeOf() : w.told()).toMatch(/^(?!.*Needs you).*Inbox/);
  });

  test("reads the thread first, and shows a message that came since in place of acting", async () => {
    const w = await thanked();
    await w.homeOf();
    w.say("Wait, it fails again");
    await w.click(label);
    expect([await w.place(), w.dialog()]).toEqual([
      "needs_you message",
      expect.stringMatching(/had not seen.*fails again/),
    ]);
    await w.dismiss();
    await w.click(label);
    expect(await w.place()).toBe(place);
  });

  test("does not act on a double click whose first half showed a new message", async () => {
    const w = await thanked();
    await w.homeOf();
    const home = structuredClone(w.workspace.homes.get(operator));
    const button = buttonsOf(home).find(({ text }) => text.text === label);
    w.say("Wait, the customer was charged twice");
    for (const _ of [1, 2]) await w.settled(w.slack.interactions.click(operator, home, button));
    expect(await w.place()).toBe("needs_you message");
  });

  test("refuses where the row had no room for all that is unseen", async () => {
    const w = await thanked();
    await w.arrives(`It is back. ${"Here is more. ".repeat(20)}`);
    await w.arrives("thanks anyway");
    await w.command("");
    expect(w.told()).toMatch(/thanks anyway.*2 earlier messages/);
    await w.click(label);
    expect([await w.place(), w.told()]).toEqual(["needs_you message", expect.stringContaining("It is back")]);
  });
});

test("what one operator has seen does not let another close over it", async () => {
  const w = await reported();
  await w.command("status T-1", secondOperator);
  await w.click("Finish", secondOperator);
  w.say("It is urgent");
  await w.command("draft");
  await w.click("Answered", secondOperator);
  expect([w.ticket().closure, w.shown(secondOperator)]).toEqual([null, expect.stringContaining("It is urgent")]);
});

test('a form that closes shows what came while it was open, and an old card\'s "I replied myself" does not cover it', async () => {
  const w = await reported();
  await w.command("draft");
  await w.arrives("Also the import");
  await w.click("I replied myself");
  expect(await w.place()).toBe("needs_you message");
  await w.clicks("Finish", "Solved");
  w.say("No, wait");
  await w.fill({ version: "4.2" });
  expect([w.ticket().closure, w.dialog()]).toEqual([null, expect.stringMatching(/No, wait.*4\.2/)]);
});

test("a first card shows every message since our last reply, before any can be dismissed", async () => {
  const w = await world();
  const said = ["Where are the invoices?", "Under Billing.", "Also please reissue December's", "thanks"];
  await w.capture(w.seed(said.map((text, at) => ({ text, user: at === 1 ? operator : client })))[0]);
  expect(w.told()).toMatch(/reissue December.*thanks/);
});

test("an owner's answer outlasts an operator's 'one moment', and is shown beside any text that was written before it", async () => {
  const w = await reported("Can you waive the fee?");
  await w.person("draft", { text: "Yes, we can waive it." });
  await w.person("move", { status: "needs_owner_decision", reason: "Waive it?" });
  await w.ownerAnswers("No, the fee stands");
  w.workspace.advance(5000);
  await w.arrives("One moment please", operator);
  expect(await w.place()).toBe("needs_you owner_answered");
  await w.person("dismiss");
  await w.command("send T-1");
  expect(w.dialog()).toContain("No, the fee stands");
});

test.each([
  ["edits it", (w, ts) => w.workspace.edit(w.channel, ts, "still broken")],
  ["writes again", (w) => w.say("No, it is broken again")],
])("no draft thanks a client for their word once they %s, even after our reply", async (_, change) => {
  const w = await reported();
  await w.person("evidence add", { text: "The limit is 10 in the admin panel" });
  await w.person("verify", {
    outcome: "configuration",
    cause: "The limit is 10",
    evidence: ["E1"],
    untested: ["none"],
  });
  await w.sends({ after: "keep" });
  await w.arrives("works now");
  const { ts } = w.ticket().messages.at(-1);
  await w.person("client-said", { message: ts });
  const thanks = async () => [(await w.agent("show")).brief.solved, /confirming/.test((await w.agent("draft")).text)];
  expect(await thanks()).toEqual([true, true]);
  w.workspace.advance(5000);
  change(w, ts);
  await w.arrives("Let me look.", operator);
  expect(await thanks()).toEqual([false, false]);
});

test("a guest of our workspace is not known to be ours", async () => {
  const w = await reported();
  await w.sends({ after: "close" });
  w.workspace.users.set("U0GUEST", { id: "U0GUEST", name: "Gita", role: "colleague", restricted: true });
  await w.arrives("Still broken for me", people.colleague);
  expect(await w.place()).toBe("");
  await w.arrives("Still broken for me", "U0GUEST");
  expect(await w.place()).toBe("needs_you message");
});

test("a file cannot answer a live thread", async () => {
  const w = await reported();
  const { rootTs: ts, team } = w.ticket();
  const messages = [
    { ts, user: client, text: "The export fails." },
    { ts: w.workspace.newTs(), thread_ts: ts, user: operator, text: "Done." },
  ];
  cli({ THREADCASE_HOME: w.home }).capture({ team, channel: w.channel, messages });
  expect([w.ticket().messages.length, await w.place()]).toEqual([2, "needs_you message"]);
});

test("a question that was never sent is back once a message that came before it is dismissed", async () => {
  const w = await reported();
  await w.sends({ after: "keep" });
  w.workspace.advance(5000);
  await w.agent("move", { status: "blocked", reason: "The order number", waitsOn: "client" });
  await w.arrives("thanks");
  await w.person("dismiss");
  expect([await w.place(), (await w.agent("draft")).text]).toEqual([
    "needs_you unsent_question",
    expect.stringContaining("the order number"),
  ]);
});

test("a new outcome after a sent report is drafted as the report that replaces it, and as no retraction", async () => {
  const w = await reported();
  for (const [at, cause] of ["The limit is low", "The token expired"].entries()) {
    await w.person("evidence add", { text: "Seen" });
    await w.person("verify", {
      outcome: "configuration",
      cause,
      explain: cause,
      evidence: [`E${at + 1}`],
      untested: ["none"],
    });
    await w.sends({ after: "keep" });
  }
  expect(w.posts[1].text).toMatch(/replaces what we told you earlier[\s\S]*token expired/);
  expect(await w.place()).toBe("in_progress with_us");
});

test("a row quotes an unanswered message that was deleted", async () => {
  const w = await reported();
  await w.sends();
  await w.arrives("Please cancel order 5521");
  w.workspace.remove(w.channel, w.ticket().messages.at(-1).ts);
  await w.settled(w.slack.interactions.sendEvent({ type: "message", channel: w.channel, ts: w.ticket().rootTs }));
  expect(await w.homeOf()).toMatch(/was deleted.*cancel order 5521/);
});

test("a closed ticket that an operator answers by hand stays in sight until a person ends it", async () => {
  const w = await reported();
  await w.sends({ after: "close" });
  await w.arrives("yah kumat lagi kak");
  await w.arrives("Waduh, saya cek lagi ya kak", operator);
  expect(await w.place()).toBe("in_progress with_us");
  await w.command("status");
  await w.click("Leave it closed");
  expect([await w.place(), w.ticket().status]).toEqual(["", "closed"]);
});

test("deleting a message does not answer an edit to it", async () => {
  const w = await reported();
  const { ts } = w.say("thanks");
  await w.sends({ after: "close" });
  w.workspace.edit(w.channel, ts, "thanks. Oh, it still fails");
  await w.click("Read thread again");
  w.workspace.remove(w.channel, ts);
  await w.click("Read thread again");
  expect(await w.place()).toBe("needs_you deleted_message");
});

test("a wait for a vendor answers nobody, and goes on after the reply that tells of it", async () => {
  const w = await reported();
  await w.person("set", { waitingOn: "vendor" });
  expect(await w.place()).toBe("needs_you message");
  await w.sends({ after: "keep" });
  expect(await w.place()).toBe("waiting on_others");
});

test("a client who was never written to gets no reminder", async () => {
  const w = await reported();
  await w.person("set", { waitingOn: "client" });
  expect((await w.person("draft")).text).not.toContain("checking in");
});

test("a report warns that the thread has gone on since its outcome was recorded", async () => {
  const w = await reported();
  await w.person("evidence add", { text: "The key ran out on Monday" });
  await w.person("verify", {
    outcome: "configuration",
    cause: "The key expired",
    evidence: ["E1"],
    untested: ["none"],
  });
  await w.command("status");
  expect(w.told()).not.toContain("still holds");
  w.workspace.advance(5000);
  await w.arrives("We renewed the key, it is not that");
  for (const command of ["status", "send"]) {
    await w.command(command);
    expect(w.shown()).toContain("Check that the draft still holds");
  }
});

test("an owner's answer is not drafted while they have been asked again", async () => {
  const w = await reported("Can we pay by invoice?");
  await w.person("move", { status: "needs_owner_decision", reason: "By invoice?" });
  await w.ownerAnswers("Yes, net 30.");
  expect((await w.person("draft")).draft.text).toContain("net 30");
  await w.person("move", { status: "needs_owner_decision", reason: "They have overdue bills. Still OK?" });
  expect((await w.person("draft")).draft.text).not.toContain("net 30");
});

test("a complaint that comes while Solved is open does not become the message that says so", async () => {
  const w = await reported();
  await w.arrives("works now");
  await w.command("status");
  await w.click("Finish");
  await w.click("Solved");
  w.say("No, three more have failed");
  await w.fill({});
  expect([w.ticket().closure, inputsOf(w.modal())[0].element.initial_option.text.text]).toEqual([
    null,
    expect.stringContaining("works now"),
  ]);
});

test("nor does one become the client's word on a proof", async () => {
  const w = await reported();
  await w.person("evidence add", { text: "The key ran out on Monday" });
  await w.person("verify", {
    outcome: "configuration",
    cause: "The key expired",
    evidence: ["E1"],
    untested: ["none"],
  });
  await w.arrives("works now");
  await w.command("status");
  await w.click("Finish");
  await w.click("The client confirmed");
  await w.arrives("No, three more have failed");
  for (let saves = 0; saves < 2 && w.modal()?.definition.submit; saves++) await w.fill({});
  expect(w.ticket().evidence.at(-1).origin.ts).toBe(w.ticket().messages[1].ts);
  expect(await w.agent("show")).toMatchObject({ tray: "needs_you", brief: { solved: false } });
});
