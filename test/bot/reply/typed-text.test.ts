import { expect, test } from "vitest";
import { viewJson } from "../../../src/sandbox/web-api.ts";
import { bytesIn } from "../../support/cli.ts";
import { callers, oneTicket } from "../../support/operations.ts";
import { operator, stranger, world } from "../../support/world.ts";

const contacts = "Write to help-desk@example.com or call +62 812-3456-7890.";
const draftText = (w) => w.ticket().drafts.at(-1).revisions.at(-1).text;
const inBox = (w) => w.modal().definition.blocks.at(-1).element.initial_value;

test("after an interrupted send the operator's contact details come back, and their secret does not", async () => {
  const w = await world();
  const root = await w.confirming();
  w.workspace.post(w.channel, { user: stranger, thread_ts: root, text: "Any news?" });
  await w.submit(`${contacts} Use password: Tr0ub4dor-x91`);
  await w.command("send");
  expect(inBox(w)).toContain(`${contacts} Use password: [redacted`);
  expect(w.dialog()).toContain("Part of it was redacted");
  expect(bytesIn(w.home)).not.toContain("Tr0ub4dor");
});

test("contact details stay in a person's draft, through a late redaction too, and go from an agent's", async () => {
  const d = await oneTicket();
  expect((await d.agent("draft", { text: contacts })).draft.text).not.toMatch(/help-desk|3456/);
  await d.person("draft", { text: `${contacts} The code word is marmalade.` });
  await d.person("redact", { stdin: "marmalade" });
  expect(draftText(d)).toContain(`${contacts} The code word is [redacted`);
  await d.person("redact", { stdin: "help-desk@example.com" });
  expect(bytesIn(d.home)).not.toContain("help-desk@");
});

test("switching the language keeps written wording, and Rebuild then gives the template in that language", async () => {
  const w = await world();
  await w.capture(w.seed(["The export fails with a blank page."])[0]);
  await callers(w.app).person("draft", { text: "My careful wording." });
  await w.command("draft");
  await w.click("Switch to Indonesian");
  expect(w.told()).toMatch(/is not translated.*My careful wording.*Switch to English/);
  await w.click("Rebuild from the ticket");
  expect(draftText(w)).toMatch(/^Halo Kak/);
});

test("Esc keeps the edit and posts nothing, and says nothing when there was no edit", async () => {
  const w = await world();
  await w.confirming();
  const told = w.told();
  await w.dismiss();
  expect([w.told(), w.ticket().drafts[0].revisions.length]).toEqual([told, 1]);

  await w.command("send");
  await w.type({ reply: "Write" });
  await w.type({ reply: contacts });
  await w.dismiss();
  expect(w.told()).toContain("kept as the draft");
  await w.command("send");
  expect([inBox(w), w.posts]).toEqual([contacts, []]);
});

test("an edit is kept where the close itself carries it", async () => {
  const w = await world();
  await w.confirming();
  const state = { values: { reply: { reply: { type: "plain_text_input", value: "From the close." } } } };
  const view = { ...viewJson(w.modal()), state };
  await w.settled(
    w.slack.delivery.deliver("interactive", { type: "view_closed", user: { id: operator }, team: { id: "T0" }, view }),
  );
  expect(draftText(w)).toBe("From the close.");
});

test("an edit outlives a dialog that expired, or that vanished without a close", async () => {
  const w = await world();
  await w.confirming();
  w.workspace.advance(16 * 60_000);
  await w.submit("Written over lunch.");
  expect(w.modal().errors.reply).toContain("expired");
  await w.command("send");
  expect(inBox(w)).toBe("Written over lunch.");

  await w.type({ reply: "Written before a reload." });
  await w.command("send");
  expect([inBox(w), w.posts]).toEqual(["Written before a reload.", []]);
});

test("an edit that is too long to send is kept whole, to be shortened", async () => {
  const w = await world();
  await w.confirming();
  await w.submit("&".repeat(700));
  await w.dismiss();
  await w.command("send");
  expect(inBox(w)).toBe("&".repeat(700));
  expect(w.dialog()).toContain("3,500 characters");
});

test("an edit does not bury what someone else wrote meanwhile: it is handed back", async () => {
  const w = await world();
  await w.confirming();
  await w.type({ reply: "My half of a sentence" });
  await callers(w.app).agent("draft", { text: "The agent's wording." });
  await w.dismiss();
  expect(draftText(w)).toBe("The agent's wording.");
  expect(w.told()).toMatch(/neither sent nor saved.*My half of a sentence/);
});

test("what was typed before a send does not come back after it", async () => {
  const w = await world();
  await w.confirming();
  const view = w.modal();
  await w.submit("The whole reply.");
  await w.settled(w.slack.interactions.type(operator, view, { reply: "The whole re" }));
  await w.command("draft");
  await w.command("send");
  expect(JSON.stringify([w.seenBy(operator), w.ticket().drafts])).not.toContain('The whole re"');
});

test("closing the form for an answer keeps the answer", async () => {
  const w = await world();
  await w.capture(w.seed(["Can we keep the old invoice numbers after the migration?"])[0]);
  await w.command("draft");
  await w.click("Edit the reply");
  await w.type({ text: contacts });
  await w.dismiss();
  expect(draftText(w)).toContain(contacts);
  expect([w.told(), w.posts]).toEqual([expect.stringContaining("kept as the draft"), []]);
});
