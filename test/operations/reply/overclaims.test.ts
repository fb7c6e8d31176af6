import { expect, test } from "vitest";
import { phrasebooks } from "../../../src/render/reply/compose.ts";
import { assertionsIn } from "../../../src/ticket/reply/wording/assertions.ts";
import { cli, thread } from "../../support/cli.ts";
import { fixed, implementing, oneTicket, proven } from "../../support/operations.ts";

const overrides = (d) => d.events().flatMap(({ type, result }) => (type === "warning.overridden" ? result : []));

async function awaitingOwner() {
  const d = await oneTicket({ policy: "owners: [U0SARI]" });
  await d.agent("move", { status: "needs_owner_decision", reason: "Refund the second fee?" });
  return d;
}

test.each([
  ["unproven_fix", "Kendala gagal bayar sudah kami bereskan.", "holds no proof"],
  ["unrecorded_release", "The change went live this morning.", "records no release"],
  ["unconfirmed_by_client", "Glad to hear that it works for you.", "no such word"],
  ["undecided_promise", "We will refund the second fee.", "has not decided"],
])("%s: an agent is refused, and a person is warned and on record", async (code, text, warning) => {
  const d = await awaitingOwner();
  expect(await d.agent("draft", { text })).toEqual({ refused: code });
  expect(d.ticket().drafts).toEqual([]);
  expect((await d.person("draft", { text })).text).toMatch(new RegExp(`Warning: .*${warning}`));
  expect(overrides(d)).toEqual([code]);
});

test("at the command line the refusal exits 3 and names the way out", () => {
  const c = cli();
  c.capture(thread(["The fee is charged twice."]));
  expect(c.refused("draft", "T-1", "--text", "Version 2.1 is out.")).toMatchObject({
    status: 3,
    code: "unrecorded_release",
    message: expect.stringContaining("threadcase released T-1"),
  });
});

test("proof backs a fix, a recorded release backs a release, and the client's word backs theirs", async () => {
  const d = await proven();
  const refusal = async (text) => (await d.agent("draft", { text })).refused;
  expect(await refusal("It is fixed.")).toBeUndefined();
  expect(await refusal("It is fixed and released.")).toBe("unrecorded_release");
  await d.person("released", { version: "4.2.1" });
  expect(await refusal("It is fixed and released.")).toBeUndefined();
  expect(await refusal("You confirmed that it works.")).toBe("unconfirmed_by_client");
  await d.person("client-said", { text: "By phone: one fee now" });
  expect((await d.agent("draft", { text: "You confirmed that it works." })).text).toContain(
    "Written by an agent. On record: fix proven, released in 4.2.1, the client says that it works.",
  );
});

test("the client's word counts once a person has recorded it, and proves no fix", async () => {
  const d = await oneTicket({ messages: ["The export fails.", "Try another filter.", "Works now, thanks!"] });
  const glad = async () => (await d.agent("draft", { text: "Glad to hear that it works now." })).refused;
  expect(await glad()).toBe("unconfirmed_by_client");
  await d.person("close", { as: "solved_in_thread" });
  expect(await glad()).toBeUndefined();
  expect((await d.agent("draft", { text: "We fixed it." })).refused).toBe("unproven_fix");
});

test("a promise is only an overclaim while an owner is deciding", async () => {
  const d = await oneTicket();
  expect((await d.agent("draft", { text: "We will refund the second fee." })).refused).toBeUndefined();
});

test("a preview says who wrote the text and what the ledger shows, whatever the text says", async () => {
  const d = await awaitingOwner();
  const ledger = "On record: fix not proven, not released, not confirmed by the client, the owner has not decided.";
  const { text } = await d.agent("draft");
  expect(text).toContain(`Written by Threadcase's template. ${ledger}`);
  expect(text).not.toContain("Warning");
  await d.agent("draft", { text: "The gremlins have left." });
  expect((await d.person("draft", { text: "The gremlins have left!" })).text).toContain(
    `Written by an agent, then edited by the operator at the terminal. ${ledger}`,
  );
});

test("a template that holds an agent's explanation says so", async () => {
  const d = await proven();
  expect((await d.verify({ explain: "A retry added the fee again" })).text).toContain(
    "Written by Threadcase's template, with words by an agent. On record: fix proven, not released",
  );
});

test.each([
  ["the cause", "A retry adds the fee again", "none", ", with words by an agent."],
  ["an untested scenario", "retry() calls addFee() twice", "Paying by card", ", with words by an agent."],
  ["nothing", "retry() calls addFee() twice", "none", ". On record"],
])("a template that quotes %s of an agent's says who wrote it", async (_, leading, untested, credit) => {
  const d = await implementing();
  await d.agent("diagnose", { leading, rival: ["C2"], check: "Retry" });
  await d.run();
  await d.agent("confirm", { claim: d.ticket().diagnosis.leading, evidence: ["E1"] });
  d.edit(fixed);
  await d.run();
  expect((await d.verify({ untested: [untested] })).text).toContain(`Written by Threadcase's template${credit}`);
});

test.each(Object.entries(phrasebooks))("no %s template that needs no verification asserts anything", (_, say) => {
  // The rest is said only of a verification or of a closed ticket.
  const { found, closed, notReleased, thanksForConfirming, ...always } = say;
  const sentencesIn = (value) => (typeof value === "string" ? [value] : Object.values(value).flatMap(sentencesIn));
  const sentences = [...sentencesIn(always), say.willUpdateBy(new Date("2026-03-11"))];
  expect(sentences.length).toBeGreaterThan(20);
  expect(sentences.filter((sentence) => assertionsIn(sentence).length > 0)).toEqual([]);
});
