import { describe, expect, test } from "vitest";
import { people } from "../../src/sandbox/samples.ts";
import { inputsOf } from "../support/controls.ts";
import { callers } from "../support/operations.ts";
import { secondOperator, world } from "../support/world.ts";

const { client, owner } = people;

async function reported(text = "The export fails.") {
  const w = await world({ policy: `owners: [${owner}]` });
  const root = w.workspace.post(w.channel, { user: client, text }).ts;
  await w.capture(root);
  const calls = callers(w.app);
  const say = (words: string) => w.workspace.post(w.channel, { user: client, text: words, thread_ts: root });
  return {
    ...w,
    ...calls,
    say,
    /** The client writes, and the bot reads it without showing it to anyone. */
    async arrives(words: string) {
      await w.settled(w.slack.interactions.sendEvent({ ...say(words), channel: w.channel }));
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
  await w.homeOf(owner);
  await w.click("Answer", owner);
  await w.fill({ decision: "No, the fee stands." }, owner);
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
