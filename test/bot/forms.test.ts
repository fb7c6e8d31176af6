import { describe, expect, test } from "vitest";
import { buttonsOf } from "../../src/sandbox/interactions.ts";
import { people } from "../../src/sandbox/samples.ts";
import { inputsOf, pressValue } from "../support/controls.ts";
import { callers } from "../support/operations.ts";
import { operator, stranger, world } from "../support/world.ts";

const { owner, colleague, client } = people;
const configuration = { cause: "the limit is too low", seen: "It is 10 in the admin panel", untested: "none" };
const phoneFix = { device: "Pixel 8", failedBuild: "41", passedBuild: "42", seen: "Tapped Pay", untested: "iOS" };

async function captured(options = {}) {
  const w = await world(options);
  const messages = w.seed([
    { user: client, text: "The invoice export fails." },
    { user: colleague, text: "I think it is the cache." },
  ]);
  await w.capture(messages[0]);
  const [card] = w.seenBy(operator).slice(-1);
  return {
    ...w,
    ...callers(w.app),
    /** The message that the capture showed, as it stands now. */
    card: () => JSON.stringify(card),
    primary: () => buttonsOf(w.seenBy(operator).at(-1)).flatMap(({ style, text }) => (style ? text.text : [])),
    writes: (user: string, text: string) => w.workspace.post(w.channel, { user, text, thread_ts: messages[0] }).ts,
    cite: (ts: string) => w.settled(w.slack.interactions.shortcut(operator, w.channel, ts, "cite_message")),
    async form(labels: string | string[], typed: object) {
      for (const label of [labels].flat()) await w.click(label);
      await w.fill(typed);
    },
  };
}

describe("the card", () => {
  test("has one next step, three more buttons and one short menu, in plain words, from the capture to the close", async () => {
    const w = await captured({ policy: `owners: [${owner}]\nagent: "true"` });
    const seen = [w.primary()];
    const after = async (step: Promise<unknown>) => {
      await step;
      w.workspace.views.length = 0;
      await w.command("status");
      seen.push(w.primary());
      const { blocks } = w.seenBy(operator).at(-1);
      const controls = blocks.flatMap(
        ({ accessory, type, elements }) => accessory ?? (type === "actions" ? elements : []),
      );
      expect(controls.filter(({ type, style }) => type === "button" && !style).length).toBeLessThanOrEqual(3);
      expect(controls.flatMap(({ options }) => options?.length ?? [])).toEqual([expect.toBeOneOf([5, 6, 7, 8, 9])]);
      expect(
        w
          .told()
          .match(/"text":"[^"]*"/g)
          .join(),
      ).not.toMatch(/attested|ledger|rests on|\b[CDEVW]\d\d?\b/);
    };
    await after(w.form("Wait, or ask an owner", { waitingOn: "vendor" }));
    await after(w.click("Stop waiting"));
    await after(w.form("Wait, or ask an owner", { waitingOn: "owner", question: "Hotfix?" }));
    w.writes(owner, "Yes, hotfix it.");
    await after(w.click("Read thread again"));
    await after(w.form("Record the owner's answer", {}));
    await after(w.form(["Finish", "Fixed, checked by hand"], phoneFix));
    await after(w.clicks("Reply", "I replied myself"));
    await after(w.form("Mark released", { version: "4.2" }));
    await after(w.clicks("Reply", "I replied myself"));
    await after(w.clicks("Finish", "Fixed"));
    expect(seen.map(String)).toEqual([
      "Hand to the agent",
      "Stop waiting",
      "Hand to the agent",
      "Reply",
      "Record the owner's answer",
      "Reply",
      "Reply",
      "Mark released",
      "Reply",
      "Finish",
      "",
    ]);
  });

  test("is redrawn after a form, also one that was opened from the list of claims", async () => {
    const w = await captured();
    await w.form(["Confirm or rule out", "Review"], { verdict: "confirm", saw: "Saw it on staging" });
    expect(w.card()).toMatch(/Saved.*Confirmed/);
    expect(w.seenBy(operator).filter(({ threadTs }) => threadTs === undefined)).toHaveLength(1);
  });

  test("shows in the dialog once Slack no longer lets it be redrawn", async () => {
    const w = await captured();
    await w.click("Add a note");
    w.workspace.advance(31 * 60_000);
    await w.fill({ text: "Rina called" });
    expect([w.card().includes("Saved"), w.dialog().includes("Saved")]).toEqual([false, true]);
  });

  test("opened from Home, updates Home after a form", async () => {
    const w = await captured();
    await w.homeOf();
    const home = w.workspace.homes.get(operator);
    await w.settled(w.slack.interactions.click(operator, home, buttonsOf(home)[0]));
    await w.form("Details", { title: "A better title" });
    expect([w.dialog(), JSON.stringify(w.workspace.homes.get(operator))]).toEqual(
      Array(2).fill(expect.stringContaining("A better title")),
    );
  });

  test("of a closed ticket shows no draft from before the close, and the close can be undone", async () => {
    const w = await captured();
    await w.form(["Finish", "Cause found"], configuration);
    await w.person("draft", { text: "Please raise the limit." });
    await w.clicks("Finish", "Won't fix");
    await w.dismiss();
    expect(w.card()).not.toMatch(/raise the limit|stale|not sent/);
    await w.click("Undo the close");
    expect(w.card()).toMatch(/close is undone.*Outcome.*raise the limit/);
    expect(w.card()).not.toContain("stale");
  });

  test.each(["resume T-1", "form T-1 wait"])("pressed after a close, %s does not reopen", async (value) => {
    const w = await captured();
    await w.person("close", { as: "answered" });
    await pressValue(w, value);
    expect([w.shown(), w.ticket().status]).toEqual([expect.stringContaining("Undo the close"), "closed"]);
  });

  test("from release 0.1.0 keeps working, and a control that is gone redraws it", async () => {
    const w = await captured();
    for (const form of "note evidence released split details duplicate".split(" ")) {
      await pressValue(w, `form T-1 ${form}`);
      expect(w.modal().definition.submit, form).toBeDefined();
    }
    for (const value of ["form T-1 gone", "gone T-1"]) {
      w.workspace.views.length = 0;
      await pressValue(w, value);
      expect(w.shown()).toContain("Confirm or rule out");
    }
  });
});

describe("a refused form saves nothing", () => {
  test.each([
    ["Details", { tracker: "ENG-1", promised: "next week" }, /News promised by: Write a day/],
    ["Details", { tracker: "ENG-1, soon", priority: "high" }, /A tracker id looks like/],
    [["Confirm or rule out", "Review"], { verdict: "supersede", kind: "note" }, /What replaces it: Fill this in/],
    [["Confirm or rule out", "Review"], { saw: "It is true" }, /would not be used.*Confirm it.*It is true/],
    [["Finish", "Fixed, checked by hand"], { ...phoneFix, passedBuild: "41" }, /must differ/],
    [["Finish", "Cause found"], { ...configuration, cause: "3" }, /The cause: Write it out in words/],
  ])("%s with %j", async (labels, typed, reason) => {
    const w = await captured();
    const before = w.ticket();
    await w.form(labels, typed);
    expect(w.dialog()).toMatch(reason);
    expect(w.ticket()).toEqual(before);
  });

  test("and hands back what was typed into a field that the form no longer has", async () => {
    const w = await captured();
    await w.click("Add a note");
    const inputs = inputsOf(w.modal());
    w.modal().definition = { ...w.modal().definition, blocks: [...inputs, { ...inputs[0], block_id: "until" }] };
    await w.fill({ text: "Read the log", until: "they send it" });
    expect([w.dialog(), w.ticket().claims.length]).toEqual([expect.stringMatching(/they send it.*Read the log/), 2]);
  });
});

describe("a form that was opened before a colleague's change", () => {
  test("is refused with what was typed, and a second save keeps both changes", async () => {
    const w = await captured();
    await w.click("Details");
    await w.person("set", { priority: "urgent" });
    await w.fill({ title: "My title" });
    expect(w.dialog()).toMatch(/changed after you opened this.*Priority is now: Urgent.*My title/);
    expect(w.ticket()).toMatchObject({ priority: "urgent", titleBy: "offline" });
    await w.fill({});
    expect(w.ticket()).toMatchObject({ priority: "urgent", title: "My title" });
  });

  const theirs = { outcome: "workaround", cause: "Theirs", evidence: ["E1"], untested: ["none"] };
  test.each([
    [["Finish", "Cause found"], configuration, "verify", theirs],
    [["Reply", "Edit the reply"], { text: "My own words" }, "draft", { text: "Their words" }],
    [
      ["Confirm or rule out", "Review"],
      { saw: "My own words", verdict: "confirm" },
      "refute",
      { claim: "C1", evidence: ["E1"] },
    ],
  ])("%j does not overwrite it", async (labels, typed, operation, input) => {
    const w = await captured();
    await w.person("evidence add", { text: "Seen" });
    await w.clicks(...labels);
    await w.person(operation, input);
    const before = w.ticket();
    await w.fill(typed);
    expect([w.ticket(), w.dialog()]).toEqual([before, expect.stringContaining(Object.values(typed)[0])]);
  });

  test("is saved if it only adds something", async () => {
    const w = await captured();
    await w.click("Add a note");
    await w.person("set", { priority: "urgent" });
    await w.fill({ text: "Rina called" });
    expect(w.ticket().claims.at(-1).text).toBe("Rina called");
  });
});

test("a person is told first that reopening, or ruling out the cause, takes the proof away", async () => {
  const w = await captured();
  await w.form(["Finish", "Cause found"], configuration);
  await w.clicks("Finish", "Configuration");
  await pressValue(w, `form T-1 claim ${w.ticket().verifications[0].cause}`);
  expect(w.dialog()).toContain("the proof can go");
  w.workspace.views.length = 0;
  await w.click("Reopen");
  expect([w.told(), w.ticket().status]).toEqual([expect.stringContaining("proof will no longer count"), "closed"]);
  await w.click("Reopen");
  expect(w.ticket()).toMatchObject({ closure: null, verifications: [{ voided: { reason: "reopened" } }] });
});

test("a wrong replacement, one's own fact and a wrong tracker id are each taken back", async () => {
  const w = await captured();
  const review = (typed: object) => w.form(["Confirm or rule out", "Review"], typed);
  await review({ verdict: "confirm", saw: "Saw it" });
  await review({ verdict: "supersede", by: "C2" });
  for (const label of ["Confirm or rule out", "Undo"]) await w.click(label);
  await pressValue(w, "undo T-1 C1");
  expect(w.ticket().claims[0].state).toBe("confirmed");
  await review({ verdict: "undo" });
  expect(w.ticket().claims[0].state).toBe("open");

  for (const tracker of ["ENG-12, acme/shop#4", "ENG-21, acme/shop#4"]) await w.form("Details", { tracker });
  expect(w.ticket()).toMatchObject({ trackers: ["acme/shop#4", "ENG-21"], titleBy: "offline" });
});

test("a form that could only be refused says so before anything is typed", async () => {
  const w = await captured();
  await w.form(["Finish", "Cause found"], configuration);
  await w.clicks("Everything else", "Review the proof");
  expect([w.dialog(), inputsOf(w.modal())]).toEqual([expect.stringContaining("nobody reviews their own"), []]);
});

test("only the client's own reply is offered as their word", async () => {
  const w = await captured();
  await w.form(["Finish", "Cause found"], configuration);
  const [ours, theirs] = [w.writes(colleague, "Works on my phone now."), w.writes(client, "It works now, thanks.")];
  await w.cite(ours);
  expect(inputsOf(w.modal())[0].element.options.map(({ value }) => value)).toEqual(["evidence"]);
  await w.dismiss();
  await w.clicks("Finish", "The client confirmed");
  expect(inputsOf(w.modal())[0].element.options.map(({ value }) => value)).toEqual(["other", theirs]);
  await w.fill({});
  expect(w.card()).toMatch(/The client confirmed:\* It works now/);
});

test("a split reads the thread first, and each card names the other; so does a duplicate", async () => {
  const w = await captured();
  const [second, thanks] = [w.writes(client, "Also the receipt is blank."), w.writes(client, "Thanks!")];
  await w.clicks("Everything else", "Split off a problem");
  expect([w.dialog().includes(second), w.dialog().includes(thanks)]).toEqual([true, false]);
  await w.fill({ title: "Blank receipt", messages: second });
  expect(w.card()).toMatch(/T-2 is split off.*Split into T-2/);
  await w.clicks("Everything else", "Open T-2");
  expect(w.shown()).toMatch(/T-2 Blank receipt.*Split from T-1/);

  await w.form(["Finish", "Duplicate"], { ofWords: "T-2" });
  expect(w.dialog()).toContain("cannot be the original");
  await w.fill({ of: "T-1", ofWords: "" });
  expect(w.shown()).toMatch(/Duplicate of T-1/);
  await w.command("status T-1");
  expect(w.told()).toMatch(/Repeated by T-2/);
});

describe("owners", () => {
  test("are picked by name, and one outside the private channel is refused with the reason", async () => {
    const w = await world({ policy: `owners: [${owner}, ${colleague}]` });
    const legal = w.workspace.addChannel("legal", { kind: "private", members: ["U0THREADCASE", operator, colleague] });
    await w.capture(w.seed(["The export fails."], legal.id)[0], operator, legal.id);
    await w.click("Wait, or ask an owner");
    expect(inputsOf(w.modal())[2].element.options.map(({ text }) => text.text)).toEqual(["Sari", "Budi"]);
    await w.fill({ owner, waitingOn: "owner", question: "Refund?" });
    expect([w.dialog(), w.ticket().hold]).toEqual([expect.stringMatching(/private channel.*Refund\?/), null]);

    await callers(w.app).agent("move", { status: "needs_owner_decision", reason: "Refund?", owner });
    await w.command("status");
    expect(w.told()).toMatch(/cannot see this ticket.*"Wait, or ask an owner"[^{]*}[^{]*"primary"/);
  });

  test("where the policy lists none, anyone can be picked, and /ticket pages through their questions", async () => {
    const w = await captured();
    await w.form("Wait, or ask an owner", { owner, waitingOn: "owner", question: "Question 1?" });
    for (let number = 2; number <= 7; number++) {
      await w.capture(w.seed([`Import ${number} fails.`])[0]);
      await w.agent("move", {
        ticket: `T-${number}`,
        status: "needs_owner_decision",
        reason: `Question ${number}?`,
        owner,
      });
    }
    await w.command("", stranger);
    expect(w.told(stranger)).toContain("not a Threadcase operator");
    await w.command("", owner);
    expect(w.told(owner)).toMatch(/\(7\).*Question 1\?.*Question 5\?.*Page 1 of 2/);
    await w.click("Next", owner);
    await w.click("Answer", owner);
    await w.fill({ decision: " \u200b" }, owner);
    expect([w.dialog(owner), w.modal(owner).definition.submit]).toEqual([
      expect.stringMatching(/Fill this in.*Question 6/),
      expect.anything(),
    ]);
    await w.fill({ decision: "Yes" }, owner);
    expect([w.ticket("T-6").hold, w.told(owner)]).toEqual([null, expect.stringContaining("(6)")]);
  });
});

test("a form that was closed has its text back, until it is saved", async () => {
  const w = await captured();
  await w.click("Add a note");
  await w.type({ text: "Blank page", from: "Rina" });
  await w.dismiss();
  expect(w.ticket().claims).toHaveLength(2);
  await w.click("Add a note");
  const view = w.modal();
  expect(w.dialog()).toContain("typed here earlier");
  await w.fill({ via: "call" });
  expect(w.ticket().claims.at(-1)).toMatchObject({ text: "Blank page", source: { from: "Rina" } });
  await w.settled(w.slack.interactions.type(operator, view, { text: "Blank pa" }));
  await w.click("Add a note");
  expect(w.dialog()).not.toMatch(/typed here earlier|Blank pa/);
});

test("once the report is sent, neither the card nor the inbox calls it a draft", async () => {
  const w = await captured();
  await w.form(["Finish", "Cause found"], configuration);
  await w.command("send");
  await w.submit();
  await w.command("status");
  expect(w.told()).toMatch(/Still with us.*Outcome/);
  expect(w.told() + (await w.homeOf())).not.toContain("Draft ready");
});

test("a duplicate offers to tell its client, once", async () => {
  const w = await captured();
  await w.form(["Everything else", "Split off a problem"], {
    title: "Blank receipt",
    messages: w.writes(client, "Also the receipt is blank."),
  });

  await w.command("status T-2");
  await pressValue(w, "form T-2 duplicate");
  await w.fill({ of: "T-1" });
  w.workspace.views.length = 0;
  await w.command("status T-2");
  await w.click("Reply");
  expect(w.shown()).toContain("on record in another report");
  await w.command("send T-2");
  await w.submit();
  await w.command("status T-2");
  expect([w.posts.length, w.primary()]).toEqual([1, []]);
});
