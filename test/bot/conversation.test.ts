import { describe, expect, test } from "vitest";
import { buttonsOf } from "../../src/sandbox/interactions.ts";
import { people } from "../../src/sandbox/samples.ts";
import { answerPlace } from "../../src/ticket/reply/answer-place.ts";
import { callers } from "../support/operations.ts";
import { operator, world } from "../support/world.ts";

const { client, colleague, owner } = people;

/** A thread that Rina has just opened, captured as T-1. */
async function reported(opening = "The invoice export fails with a blank page.", policy = "") {
  const w = await world({ policy: `owners: [${owner}]\n${policy}` });
  const root = w.workspace.post(w.channel, { user: client, text: opening }).ts;
  await w.capture(root);
  const say = (user: string, text: string) => w.workspace.post(w.channel, { user, text, thread_ts: root }).ts;
  async function poll() {
    w.workspace.advance(61_000);
    await w.bot.poller.pollOne();
  }
  return {
    ...w,
    root,
    say,
    poll,
    allSeen: () =>
      w.app.store.userState.seenVersion({ role: "operator", door: "slack", id: operator }, "T-1") ===
      w.ticket().threadVersion,
    primary: () => buttonsOf(w.seenBy(operator).at(-1)).flatMap(({ style, text }) => (style ? text.text : [])),
  };
}

test.each([
  ["en", /Unanswered message\*, 3 hours.*Latest.*\|1>.*15 Nov 05:13: The export fails/],
  ["id", /Pesan belum dibalas\*, 3 jam.*Terbaru.*\|1>.*15 Nov 05:13: The export fails/],
])("in %s, the card leads with its reason, and gives times on the policy's clock", async (language, card) => {
  const w = await world({ policy: `language: ${language}\ntime_zone: Asia/Jakarta` });
  await w.capture(w.seed(["The export fails."])[0]);
  expect(w.told()).toContain("15 Nov 2023 05:13");
  w.workspace.advance(1_700_000_000_000 + 3.5 * 3_600_000 - w.workspace.now());
  await w.command("status");
  expect(w.told()).toMatch(card);
});

describe("a new message", () => {
  test.each(["status", "draft"])("is shown by `%s` before it counts as seen, and only once", async (command) => {
    const w = await reported();
    w.say(client, "It only happens for February.");
    await w.poll();
    expect(w.allSeen()).toBe(false);
    await w.command(command);
    expect(w.told()).toMatch(/1 new reply.*Rina\* \(client\).*only happens for February/);
    expect(w.allSeen()).toBe(true);
    await w.command(command);
    expect(w.told()).not.toContain("new reply");
  });

  test("from our own side is no reply, and the confirmation still shows it", async () => {
    const w = await reported();
    w.say(colleague, "I will look at the export job.");
    w.say(operator, "Noted by me.");
    await w.click("Read thread again");
    expect(w.told()).toMatch(/1 new message from our side.*Budi\* \(us\)/);
    expect(w.told()).not.toContain("new reply");
    w.say(colleague, "Do not answer yet, I am on the phone with them.");
    await w.command("send");
    expect(w.dialog()).toMatch(/new or changed.*Budi\* \(us\).*Do not answer yet/);
    expect(w.allSeen()).toBe(true);
  });

  test("stays unseen while there are too many to show, until the last page of them", async () => {
    const w = await reported();
    for (let part = 1; part <= 22; part++) w.say(client, `Part ${part} of the story.`);
    await w.command("send");
    expect(w.dialog()).toMatch(/22 messages new or changed.*\(20 of 22\).*Part 22 .*To read all of it/);
    await w.dismiss();
    await w.command("status");
    expect(w.told()).toMatch(/22 new replies\*.*Part 20 of.*Part 22 of/);
    await w.click("Read all");
    expect(w.dialog()).toContain("Part 1 of");
    for (let page = 2; page <= 5; page++) {
      expect(w.allSeen()).toBe(false);
      await w.click("Next");
    }
    expect([w.dialog().includes("Part 22 of"), w.allSeen()]).toEqual([true, true]);
  });

  test("that is too long for the card can be read to its last word", async () => {
    const w = await reported();
    w.say(client, `${"More & more detail. ".repeat(1900)}Do not restart it.`);
    await w.command("draft");
    expect(w.allSeen()).toBe(false);
    await w.click("Read all");
    expect([w.dialog().includes("Do not restart it."), w.allSeen()]).toEqual([true, true]);
  });

  test("that cannot be read leaves the draft view with a warning", async () => {
    const w = await reported();
    w.faults.add({ method: "conversations.replies", failure: { kind: "reset" }, times: 3 });
    await w.command("draft");
    expect(w.told()).toMatch(/could not be read again.*Draft/);
  });
});

test("a fact whose words were edited away or deleted is marked", async () => {
  const w = await reported();
  const second = w.say(client, "The receipt is broken too.");
  await w.click("Read thread again");
  const { person } = callers(w.app);
  await person("evidence add", { text: "Saw both on staging" });
  for (const claim of ["C1", "C2"]) await person("confirm", { claim, evidence: ["E1"] });
  w.workspace.edit(w.channel, w.root, "The login page crashes.");
  w.workspace.remove(w.channel, second);
  await w.click("Read thread again");
  expect(w.told()).toMatch(/Confirmed.*~The receipt[^~]*~ \*\(deleted\).*~The invoice export[^~]*~ \*\(edited away\)/);
});

describe("an owner's answer shows whole, with its question and author", () => {
  const answer = `Yes, refund them. ${"Check each order first. ".repeat(40)}But never more than 200 in all.`;
  async function asked() {
    const w = await reported();
    await w.click("Wait, or ask an owner");
    await w.fill({ waitingOn: "owner", question: "May we refund order 7 for Zebrafish?" });
    return w;
  }

  test("from their Home; and a late redaction reaches the question", async () => {
    const w = await asked();
    await w.homeOf(owner);
    await w.click("Answer", owner);
    await w.fill({ decision: answer }, owner);
    await w.command("status");
    expect(w.told()).toMatch(new RegExp(`May we refund order 7.*<@${owner}> answered.*${answer}`));
    await callers(w.app).person("redact", { stdin: "Zebrafish" });
    await w.clicks("Everything else", "View owners' answers");
    expect(w.dialog()).toMatch(/order 7 for \[redacted.*never more than 200/);
  });

  test("from the thread, until they edit it", async () => {
    const w = await asked();
    const ts = w.say(owner, answer);
    await w.settled(w.slack.interactions.shortcut(operator, w.channel, ts, "cite_message"));
    await w.fill({});
    expect(w.dialog()).toMatch(new RegExp(`May we refund order 7.*Sari answered.*${answer}`));
    w.workspace.edit(w.channel, ts, "Let me think.");
    await w.click("Read thread again");
    await w.clicks("Everything else", "View owners' answers");
    expect(w.dialog()).toMatch(/Sari answered[^"]*its message was edited or deleted/);
  });
});

describe("a place for the answer", () => {
  test.each(Object.values(answerPlace))("%s is refused inside the dialog, which keeps the text", async (place) => {
    const w = await reported();
    await w.command("send");
    await w.submit(`Hello.\n${place}`);
    expect(w.modal().errors.reply).toContain("still holds the place for your answer");
    expect([w.posts, w.ticket().sends[0].state]).toEqual([[], "pending"]);
    await w.submit("Hello.\nYes, you can.");
    expect(w.posts).toMatchObject([{ text: "Hello.\nYes, you can." }]);
  });
});

test("what waits for a reply stands above every preview, and one form rewrites the draft", async () => {
  const w = await reported("Can we add a second admin to our account?");
  const waiting = /Waiting for your reply.*second admin/;
  await w.command("send");
  expect(w.dialog()).toMatch(waiting);
  await w.dismiss();
  await w.click("Reply");
  expect([w.told(), w.primary()]).toEqual([expect.stringMatching(waiting), ["Edit the reply"]]);
  await w.click("Edit the reply");
  expect(w.dialog()).toMatch(waiting);
  await w.fill({ text: "Yes, for $& a month." });
  await w.command("send");
  await w.submit();
  expect(w.posts).toMatchObject([{ text: "Yes, for $&amp; a month." }]);
});

describe("solved in the thread", () => {
  test("is a person's to record; a later message leads the card, which offers Reopen", async () => {
    const w = await reported();
    const solved = w.say(client, "It works now, thanks!");
    await w.click("Read thread again");
    expect(w.primary()).toEqual(["Reply"]);
    await w.clicks("Finish", "Solved");
    await w.fill({});
    expect(w.ticket().closure).toMatchObject({ as: "solved_in_thread", message: solved });
    expect(w.told()).toMatch(/reported, not proven.*It works now/);

    w.say(client, "It is NOT solved, the page is blank again.");
    await w.click("Read thread again");
    expect(w.told()).toMatch(/Unanswered message.*Closed:.*NOT solved.*after the close/);
    await w.click("Nothing to answer");
    expect([w.told().includes("after the close"), w.primary()]).toEqual([false, []]);
    await w.click("Reopen");
    expect(w.ticket().closure).toBeNull();
  });

  test("can cite any message, with a version and a cause", async () => {
    const w = await reported();
    const message = w.say(colleague, "That went out with this morning's release.");
    await w.clicks("Finish", "Solved");
    await w.fill({ message, version: "4.2.1", cause: "A <stale> cache" });
    await w.click("Everything else");
    expect(w.shown()).toMatch(/4\.2\.1.*A &lt;stale&gt; cache/);
    expect([w.ticket().closure.message, w.ticket().evidence]).toEqual([message, []]);
  });
});

test("correcting an author's side changes whose turn it is", async () => {
  const w = await reported();
  const author = w.say(colleague, "Could you send us the error that you see?");
  await w.click("Read thread again");
  expect(w.told()).toContain("Still with us");
  await w.click("Details");
  await w.fill({ author, side: "client" });
  expect([w.ticket().sides, w.shown().includes("Unanswered message")]).toEqual([{ [colleague]: "client" }, true]);
});
