import { describe, expect, test } from "vitest";
import { conversation } from "../../support/conversation.ts";
import { proven } from "../../support/operations.ts";

describe("only the first reply to a reported fault asks for details, and only for those that are missing", () => {
  test.each([
    [["rina: The Android app crashes at checkout."], ["version", "logs", "steps"]],
    [["rina: Aplikasi kasir versi 2.14 keluar sendiri setiap klik Bayar"], ["logs", "steps"]],
    [["rina: Saving fails with `TypeError: total is undefined` on v3.1.0"], ["steps"]],
    [["rina: Can you assign me this issue?"], []],
    [["rina: Kak, tolong batas retur diubah jadi 30 hari ya"], []],
    [["rina: The export fails.", "budi: Which version do you use?"], []],
    [["rina: The export fails.", "budi: Try another filter.", "rina: Done."], []],
  ])("%j", async (lines, asks) => {
    const draft = await (await conversation(lines)).draft();
    expect(draft).toMatchObject({ need: "reply", kind: asks.length > 0 ? "question" : "update", asks });
    expect(draft.text).not.toMatch(/sorry|maaf/i);
  });

  test("a channel's own questions replace the usual ones", async () => {
    const policy = "questions:\n  C0PAY: [Which merchant is it?, Which version do you run?]";
    const c = await conversation([{ user: "U0RINA", channel: "C0PAY", text: "Payouts fail. We run version 8.1." }], {
      policy,
    });
    const { text } = await c.draft();
    expect(text).toContain("Which merchant is it?");
    expect(text).not.toMatch(/Which version|steps/);
  });
});

test.each([
  [
    "The mobile app crashes at login.",
    "Hi Rina, thanks for your message. We'll get back to you here.",
    ["Version 5.2.0, on a Pixel 8", "Works now, thanks!", "The payment went through twice.", "Still the same."],
  ],
  [
    "Aplikasi crash terus pas login kak",
    "Halo Kak Rina, terima kasih atas pesannya. Nanti kami kabari lagi di sini.",
    ["versinya gatau liat dmn", "udah bisa kak, makasih", "masih error kak"],
  ],
])("after the first reply to %s, a draft is the same whatever the client writes", async (report, text, replies) => {
  const c = await conversation([`rina: ${report}`]);
  await c.sends();
  expect(await c.draft()).toMatchObject({ need: "none", asks: [] });
  for (const reply of replies) {
    await c.says(`rina: ${reply}`);
    expect(await c.sends()).toMatchObject({
      need: "reply",
      text,
      asks: [],
      preview: expect.stringContaining(`> Rina: ${reply}`),
    });
  }
});

test("while a person waits for the client, the draft is a reminder", async () => {
  const c = await conversation(["rina: The export fails."]);
  await c.sends();
  await c.person("set", { waitingOn: "client" });
  expect(await c.draft()).toMatchObject({ kind: "question", text: expect.stringContaining("any news on your side?") });
});

test("typed text is a question only if it asks one", async () => {
  const c = await conversation(["rina: The export fails."]);
  expect(await c.draft()).toMatchObject({ id: "D1", kind: "question" });
  expect(await c.draft({ text: "We are on it." })).toMatchObject({ id: "D1", kind: "update" });
  expect(await c.draft({ text: "Which shop is it?" })).toMatchObject({ id: "D1", kind: "question" });
});

test("an owner's decision is given in their words, once", async () => {
  const c = await conversation(["rina: We were billed for a month that we did not use."], {
    policy: "owners: [U0SARI]",
  });
  await c.agent("move", { status: "needs_owner_decision", reason: "Refund the month?" });
  await c.answerAsOwner("U0SARI", "We refund the whole month.");
  expect((await c.sends()).text).toContain("“We refund the whole month.”");
  expect((await c.draft()).text).not.toContain("refund");
});

test("after the report, a release is the only news", async () => {
  const d = await proven();
  expect((await d.person("draft")).draft.text).toContain("not released yet");
  await d.person("replied");
  await d.person("released", { version: "4.2.1" });
  const { text } = (await d.person("draft")).draft;
  expect(text).toContain("now released, in version 4.2.1");
  expect(text).not.toContain("reproduced");
});

test("a promised date that has passed in the operator's time zone is not promised again", async () => {
  const now = () => new Date("2026-03-11T23:30:00Z");
  const draftIn = async (zone) => {
    const c = await conversation(["rina: Please add a column for the cost centre."], {
      now,
      policy: `time_zone: ${zone}`,
    });
    await c.person("set", { promised: "2026-03-11" });
    return (await c.draft()).text;
  };
  expect(await draftIn("Europe/London")).toContain("by Wednesday 11 March");
  expect(await draftIn("Asia/Jakarta")).not.toContain("11 March");
});

test.each([
  ["the client", true],
  ["Klien", true],
  ["our Android client team", false],
])("blocked on %s, the draft asks for what is missing: %s", async (waitsOn, asks) => {
  const c = await conversation(["rina: The export fails."]);
  await c.agent("move", { status: "blocked", reason: "The signing key of the old build", waitsOn });
  expect((await c.draft()).text.includes("signing key")).toBe(asks);
});

async function configure(c, cause = "The limit is set for each account") {
  await c.person("evidence add", { text: "Seen" });
  await c.person("verify", { outcome: "configuration", cause, evidence: ["E1"], untested: ["none"] });
}

test("the client's open question stands beside a report", async () => {
  const c = await conversation(["rina: Kak, ekspor gagal terus", "rina: Kapan kira-kira bisa selesai?"]);
  await configure(c);
  expect(await c.draft()).toMatchObject({
    kind: "report",
    preview: expect.stringMatching(/^Check that the draft answers.*\n.*\n> Rina: Kapan kira-kira bisa selesai\?/),
  });
});

test("a reused answer is credited to its ticket, and warns of its language until it is translated", async () => {
  const c = await conversation(["rina: The photo upload fails."]);
  await configure(c, "Large camera photos used too much memory");
  await c.capture(["Kak, upload foto gagal terus dari tadi"], 1_710_000_000);
  const { preview } = await c.draft({ ticket: "T-2", from: "T-1" });
  expect(preview).toContain("Written by Threadcase's template, with words from T-1.");
  expect(preview).toContain("another language");
  const edited = await c.draft({ ticket: "T-2", text: "Waktu itu penyebabnya: foto yang terlalu besar." });
  expect(edited.preview).toContain("Written by the operator");
  expect(edited.preview).not.toContain("another language");
});

test("minutes do not make a report Indonesian, and stay in its title", async () => {
  const c = await conversation(["rina: Webhooks are delayed by 30 min"]);
  expect([(await c.draft()).language, c.ticket().title]).toEqual(["en", "Webhooks are delayed by 30 min"]);
});

test("verifying again drafts a new report, and still shows the wording that a person had given the old one", async () => {
  const d = await proven();
  await d.person("draft", { text: "The fee is now charged once, Rina." });
  d.edit({ "fee.js": "exports.fee = (_) => 9;\n" });
  await d.run();
  await d.verify();
  expect((await d.person("draft")).text).toMatch(/set aside:\n> The fee is now charged once, Rina/);
});
