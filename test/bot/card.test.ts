import { expect, test } from "vitest";
import { people } from "../../src/sandbox/samples.ts";
import { callers } from "../support/operations.ts";
import { operator, secondOperator, stranger, world } from "../support/world.ts";

async function captured(options = {}) {
  const w = await world(options);
  const messages = w.seed(["The invoice export fails.", "I think it is the cache.", "The receipt is broken too."]);
  await w.capture(messages[0]);
  /** Opens a form from the card, fills it in, and returns what is then shown. */
  async function form(labels: string | string[], typed: object) {
    await w.clicks(...[labels].flat());
    await w.fill(typed);
    return w.shown();
  }
  return { ...w, messages, form };
}

test("a claim is re-labelled, confirmed on what the operator saw, and reviewed by someone else", async () => {
  const w = await captured();
  await w.click("Confirm or rule out");
  expect(await w.form("Review", { kind: "repro", verdict: "confirm", saw: "Saw it on staging" })).toMatch(
    /Saved.*Confirmed.*invoice export fails/,
  );
  expect(w.ticket().claims[0]).toMatchObject({
    kind: "repro",
    state: "confirmed",
    links: [{ actor: `operator:${operator}` }],
  });

  await w.click("Confirm or rule out");
  await w.click("Review");
  expect(w.dialog()).not.toContain("as a reviewer");
  await w.command("status T-1", secondOperator);
  for (const label of ["Confirm or rule out", "Review"]) await w.click(label, secondOperator);
  await w.fill({ verdict: "accept" }, secondOperator);
  expect(w.ticket().reviews).toMatchObject([{ subject: "C1", accepted: true }]);
});

test("evidence whose claim is refused is not saved, however often the form is sent", async () => {
  const w = await captured();
  await callers(w.app).agent("claim label", { claim: "C3", kind: "decision" });
  expect(await w.form(["Everything else", "Add evidence"], { text: "I heard so", claim: "C3" })).toContain(
    "by the decision's owner",
  );
  await w.fill({});
  expect(w.ticket().evidence).toEqual([]);
});

test("notes, evidence, details, a split, a cause and a release, all from the card", async () => {
  const w = await captured();
  const rest = "Everything else";
  await w.form("Add a note", { text: "It began on Monday", via: "call", from: "Rina" });
  await w.form([rest, "Add evidence"], { text: "The limit is hit", log: "ERROR limit password=hunter2", claim: "C2" });
  await w.form("Details", { priority: "high", promised: "2100-01-01", tracker: "ENG-1" });
  await w.form([rest, "Split off a problem"], { title: "Broken receipt", messages: w.messages[2] });
  await w.form(["Finish", "Cause found"], { cause: "A low limit", seen: "It is 10", untested: "iOS\nweb" });
  expect(await w.form([rest, "Mark released"], { version: "4.2.1" })).toMatch(/Concluded.*released in 4\.2\.1.*High/);
  expect(w.ticket("ENG-1")).toMatchObject({
    evidence: [{ artifact: expect.any(String) }, { summary: "It is 10" }],
    verifications: [{ untested: ["iOS", "web"] }],
  });
  expect(w.ticket("T-2").title).toBe("Broken receipt");

  await w.clicks(rest, "View case.md");
  expect(w.dialog()).toContain("## Change and proof");
  await w.click("Back to the ticket");
  await w.clicks("Finish", "Configuration");
  expect([w.ticket().closure.as, w.posts]).toEqual(["configuration", []]);
});

test("there is one way to finish, and a later ticket shows how the similar one ended", async () => {
  const w = await captured();
  await w.clicks("Finish", "Answered");
  await w.dismiss();
  expect(w.workspace.ephemerals.filter(({ threadTs }) => threadTs === undefined)).toHaveLength(1);
  expect(w.told()).toContain("Closed: Answered");
  await w.capture(w.seed(["The login page crashes."])[0]);
  expect(w.told()).not.toContain("Like T-");
  await w.capture(w.seed(["Exporting invoices is failing again."])[0]);
  await w.click("Everything else");
  expect(w.dialog()).toMatch(/Similar tickets.*T-1.*Closed: Answered/);
  expect(await w.form(["Back to the ticket", "Finish", "Duplicate"], { of: "T-1" })).toContain("Closed: Duplicate");
});

test("a draft can change language, be copied, be discarded, or be given by hand", async () => {
  const w = await captured();
  await w.clicks("Reply", "Switch to Indonesian");
  await w.click("Copy");
  expect(w.modal().definition.blocks[1].text).toMatchObject({
    type: "plain_text",
    text: expect.stringContaining("Halo Kak"),
  });
  await w.dismiss();
  await w.click("Discard");
  await w.command("draft");
  await w.click("I replied myself");
  await w.command("send");
  expect([w.ticket().drafts.map(({ state }) => state), w.modal(), w.posts]).toEqual([
    ["discarded", "sent"],
    undefined,
    [],
  ]);
});

test("links and formatting arrive as they were previewed", async () => {
  const w = await captured();
  await callers(w.app).person("draft", {
    text: "*Note*: see https://help.example/a?b=1&c=2. <https://x.example|Not a label>",
  });
  await w.command("draft");
  const preview = w.workspace.ephemerals.at(-1).blocks.at(-4).text.text;
  await w.command("send");
  await w.submit();
  expect([preview, w.posts[0].text]).toEqual(
    Array(2).fill("*Note*: see <https://help.example/a?b=1&amp;c=2>. &lt;<https://x.example>|Not a label&gt;"),
  );
});

test("the second shortcut cites a message as evidence, as the owner's answer, or from another channel", async () => {
  const w = await captured({ policy: `owners: [${people.owner}]` });
  const cite = (channel, ts, user = operator) =>
    w.settled(w.slack.interactions.shortcut(user, channel, ts, "cite_message"));
  await w.form("Wait, or ask an owner", { waitingOn: "owner", question: "Refund?" });
  await cite(
    w.channel,
    w.workspace.post(w.channel, { user: people.owner, thread_ts: w.messages[0], text: "Refund it by hand." }).ts,
  );
  await w.fill({});
  await cite(w.channel, w.messages[2]);
  await w.fill({ claim: "C1" });
  const other = w.workspace.addChannel("ops").id;
  const log = `${"12:00:01 INFO writing a page\n".repeat(400)}12:00:02 ERROR The disk was full.`;
  await cite(other, w.seed([log], other)[0]);
  await w.fill({});
  await cite(w.channel, w.messages[2], stranger);
  expect(w.ticket()).toMatchObject({
    status: "captured",
    evidence: [
      { kind: "owner_confirmation" },
      { origin: { ts: w.messages[2] } },
      { summary: expect.stringMatching(/disk was full.*archives/) },
    ],
  });
  expect(w.app.store.artifacts.read(w.ticket().evidence[2].artifact)).toBe(log);
  expect(w.modal(stranger)).toBeUndefined();
});

test("the interface follows the locale, the policy or the person's own choice, under the workspace's own command", async () => {
  const w = await world({ policy: "command: tiket", locale: "id-ID" });
  const type = (text) => w.settled(w.slack.interactions.command(operator, w.channel, `/tiket ${text}`));
  await w.capture(w.seed(["The export fails."])[0]);
  expect(w.told()).toMatch(/Pesan belum dibalas.*`\/tiket send T-1`.*thanks for your message/);
  await type("status T-9");
  expect(w.told()).toMatch(/Tidak ada tiket.*\/tiket list/);
  await type("language en");
  await type("status T-9");
  expect(w.told()).toMatch(/There is no ticket.*\/tiket list/);
});
