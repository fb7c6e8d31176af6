import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { conversation, textsOf } from "../../support/conversation.ts";
import { cases } from "../../support/depth.ts";

test("the brief holds the problem, its correction, the error, the environment and the last messages", async () => {
  const c = await conversation([
    "rina: Hi all! Since Tuesday the label printer job fails in every depot. We run agent 3.1.4 on Debian 12.",
    "budi: Maybe it is the proxy.",
    "sari: From the depot's log: ```2026-02-03T04:05:06Z ERROR spool: cannot write /var/spool/labels/8812: Read-only file system```",
    "rina: Sorry, I meant only the Leeds depot, not every depot.",
    "rina: I restarted the agent. Same error.",
    "budi: The disk was remounted read-only, because it is failing. You can point `spool_dir` at another disk.",
    "rina: Is there a way to keep the queued labels?",
  ]);
  const brief = await c.brief();
  expect(textsOf(brief.problem)).toMatch(/label printer job fails[\s\S]*only the Leeds depot/);
  expect(brief.errors).toEqual([
    { text: "ERROR spool: cannot write /var/spool/labels/8812: Read-only file system", ts: c.ticket().messages[2].ts },
  ]);
  expect(textsOf(brief.environment)).toContain("agent 3.1.4 on Debian 12");
  expect(brief.tried).toEqual([]);
  expect(textsOf(brief.latest)).toMatch(/restarted the agent[\s\S]*spool_dir[\s\S]*keep the queued labels/);
  expect(brief).toMatchObject({ turn: "us", given: ["version", "logs"] });
});

test("a corrected report stays in the brief with its correction, which the title follows", async () => {
  const c = await conversation(["rina: Hello! Shops in Leeds get a blank invoice", "rina: sorry, York not Leeds"]);
  expect(textsOf((await c.brief()).problem)).toMatch(/blank invoice[\s\S]*York not Leeds/);
  expect(c.ticket().title).toBe("Shops in York get a blank invoice");
});

test("a complaint in the form of a question is the problem and the title", async () => {
  const c = await conversation(["rina: Mas, laporan stok bulan ini kok angkanya 0 semua ya? orang toko nanyain"]);
  expect(textsOf((await c.brief()).problem)).toContain("angkanya 0 semua");
  expect(c.ticket().title).toMatch(/^Laporan stok/);
});

test.each([
  [
    "a one-line fence",
    "Saving fails ```duplicate key value violates unique constraint```",
    "duplicate key value violates",
  ],
  ["inline code", "I get `TypeError: total is undefined` when I save", "TypeError: total is undefined"],
  ["quotation marks", 'Pas simpan muncul "Nomor rekening tidak valid" terus', "Nomor rekening tidak valid"],
  ["plain prose", "The upload ends in 502 Bad Gateway every time", "502 Bad Gateway"],
  [
    "a traceback",
    "It dies:\nTraceback (most recent call last):\n  File \"a.py\", line 2, in f\n    raise KeyError(k)\nKeyError: 'sku'",
    "KeyError: 'sku'",
  ],
  [
    "words that do not sound like one",
    "I get this error:\n```Your session belongs to another shop```",
    "belongs to another shop",
  ],
  [
    "the end of a long line",
    `Sync fails\n\`\`\`2026-01-01 10:00:00 ERROR ${"sync.worker ".repeat(60)}quota exceeded\`\`\``,
    "quota exceeded",
  ],
])("an error counts in %s", async (_, text, error) => {
  const { errors } = await (await conversation([`rina: ${text}`])).brief();
  expect(textsOf(errors)).toContain(error);
  expect(textsOf(errors)).not.toContain("2026-01-01");
});

test.each([
  ["How do you deploy it?", "docker"],
  ["Pakai versi berapa kak?", "2.14"],
])("a short answer gives the environment: %s", async (question, answer) => {
  const c = await conversation(["rina: The scheduler crashes at start.", `budi: ${question}`, `rina: ${answer}`]);
  expect(textsOf((await c.brief()).environment)).toBe(answer);
});

test("what the ledger has replaced leaves the brief", async () => {
  const c = await conversation(["rina: The tax report is wrong. The PDF download fails too."]);
  await c.agent("claim add", { text: "Only the tax report is affected" });
  await c.agent("claim supersede", { claim: "C2", by: "C3" });
  expect(textsOf((await c.brief()).problem)).toBe("The tax report is wrong.");
});

describe("a title names the component and what goes wrong", () => {
  test.each([
    [
      ["rina: Hi team!", "rina: Quick one. The Xero connector drops every second invoice."],
      "The Xero connector drops every second invoice",
    ],
    [
      ["rina: I'm trying to import a price list but I get this:\n```ValueError: bad currency code```"],
      "Import a price list: ValueError: bad currency code",
    ],
    [
      ["rina: Pagi mas Budi, mau lapor", "rina: fitur absen wajah ga bisa dibuka di cabang Depok"],
      "Fitur absen wajah ga bisa dibuka di cabang Depok",
    ],
    [
      ["budi: Hi Rina, this is the thread for your issue.", "rina: The booking calendar shows the wrong week."],
      "The booking calendar shows the wrong week",
    ],
    [
      [
        { user: "USLACKBOT", subtype: "huddle_thread", text: "A huddle started" },
        "rina: The refund button crashes the till.",
      ],
      "The refund button crashes the till",
    ],
    [
      [
        {
          user: undefined,
          bot_id: "B0FORM",
          text: "New request from <@U0RINA>\n*What happened?*\nDelivery notes print without prices\n*How urgent is it?*\nLow",
        },
      ],
      "Delivery notes print without prices",
    ],
    [["rina: Newsletters bounce since Friday. Maybe it is the DNS change."], "Newsletters bounce since Friday"],
    [["rina: Maybe it is the DNS change. Newsletters bounce since Friday."], "Newsletters bounce since Friday"],
    [["rina: Newsletters bounce since Friday, maybe it is the DNS change"], "Newsletters bounce since Friday"],
    [["rina: Maybe it is the DNS change, we made it on Friday"], "Thread from Rina"],
    [[{ user: "U0RINA", subtype: "channel_join", text: "<@U0RINA> has joined the channel" }], "Thread"],
    [
      ["rina: Warehouse login fails with LoginError: realm missing"],
      "Warehouse login fails with LoginError: realm missing",
    ],
  ])("%j", async (lines, title) => expect((await conversation(lines)).ticket().title).toBe(title));

  test("it leaves words that are ruled out", async () => {
    const c = await conversation(["rina: The new DNS record breaks the mail server. Newsletters bounce since Friday."]);
    expect(c.ticket().title).toContain("DNS");
    await c.person("evidence add", { text: "The record is right", refutes: "C1" });
    expect(c.ticket().title).toBe("Newsletters bounce since Friday");
  });

  test("it follows an edit until someone types one", async () => {
    const c = await conversation(["rina: The stock count is wrong."]);
    await c.edits(0, "The stock transfer is stuck.");
    expect(c.ticket().title).toBe("The stock transfer is stuck");
    await c.person("set", { title: "Transfers" });
    await c.edits(0, "The stock transfer is slow.");
    expect(c.ticket().title).toBe("Transfers");
  });
});

test("whatever is said, the brief fits in 1,500 characters and quotes only its own messages", async () => {
  const words = [
    "fails",
    "error:",
    "`x.y()`",
    "```",
    "\n",
    "?",
    ".",
    "tried",
    "v1.2.3",
    "masih",
    "sudah bisa",
    "try",
    '"',
    "TypeError: no",
    "shop",
    "😀",
  ];
  const line = fc.tuple(
    fc.constantFrom("rina", "budi"),
    fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 150 }),
  );
  const squeezed = (text) => text.replace(/[\s`]/g, "");
  const threads = fc
    .array(line, { minLength: 1, maxLength: 12 })
    .map((lines) => lines.map(([name, said]) => `${name}: ${said.join(" ")} x`));
  await fc.assert(
    fc.asyncProperty(threads, async (lines) => {
      const c = await conversation(lines);
      const { problem, errors, environment, tried, latest } = await c.brief();
      const quotes = [problem, errors, environment, tried, latest].flat();
      expect(textsOf(quotes).length).toBeLessThanOrEqual(1500);
      expect(c.ticket().title.length).toBeLessThanOrEqual(80);
      for (const { text, ts } of quotes) {
        const said = squeezed(c.ticket().messages.find((message) => message.ts === ts).text);
        for (const piece of text.split("…")) expect(said).toContain(squeezed(piece));
      }
    }),
    { seed: 11, numRuns: cases(25) },
  );
});
