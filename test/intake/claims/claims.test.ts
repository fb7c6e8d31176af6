import { describe, expect, test } from "vitest";
import { chatScores, claimsOf, intentionScores } from "../../bench/scores.ts";
import { bytesIn } from "../../support/cli.ts";
import { oneTicket } from "../../support/operations.ts";
import { sharedData } from "../../support/optional.ts";

const labelled = (text: string) =>
  claimsOf(text).map(({ kind, hedged, text }) => `${kind}${hedged ? "?" : ""}: ${text}`);

test.each([
  [
    "Hi team, the export fails on v4.2.0, e.g. for March. Thanks!",
    ["symptom: the export fails on v4.2.0, e.g. for March."],
  ],
  [
    "The total is wrong on the invoice, but it should be 84.50.",
    ["symptom: The total is wrong on the invoice", "expected: but it should be 84.50."],
  ],
  ["The root cause is the cache, definitely.", ["hypothesis: The root cause is the cache, definitely."]],
  [
    "I think it's the new CDN, we changed it on Friday.",
    ["hypothesis?: I think it's the new CDN, we changed it on Friday."],
  ],
  ["It's definitely the proxy.", ["hypothesis: It's definitely the proxy."]],
  ["The sync fails at night, which is new.", ["symptom: The sync fails at night, which is new."]],
  ["kayaknya gara2 cache deh", ["hypothesis?: kayaknya gara2 cache deh"]],
  ['It fails with "Oops. Try again?" every time', ['symptom: It fails with "Oops. Try again?" every time']],
  [
    "*Steps to reproduce:*\n1. Home\n2. Profile\n\nExpected: my name\nActual: nothing",
    ["repro: Home", "repro: Profile", "expected: Expected: my name", "symptom: Actual: nothing"],
  ],
  ["> It is the cache\nWhich cache?", ["question: Which cache?"]],
  ["makasih kak 🙏", []],
  ["tolong cek lagi ya, makasih", ["note: tolong cek lagi ya, makasih"]],
  ["We are not seeing any errors now.", ["note: We are not seeing any errors now."]],
  ["gak ada error tapi datanya hilang", ["symptom: gak ada error tapi datanya hilang"]],
  ["dashboardnya lemott", ["symptom: dashboardnya lemott"]],
  ["sekarang udah bisa kok kak", ["note: sekarang udah bisa kok kak"]],
  [
    "Tadi saya mengunggah faktur bulan Maret lewat laptop kantor. Berkasnya tidak muncul.",
    ["symptom: Tadi saya mengunggah faktur bulan Maret lewat laptop kantor. Berkasnya tidak muncul."],
  ],
  [
    "Perbaikannya sudah kami pasang di server pagi ini. Laporan masih tidak muncul.",
    ["note: Perbaikannya sudah kami pasang di server pagi ini.", "symptom: Laporan masih tidak muncul."],
  ],
])("%j", (text, claims) => expect(labelled(text)).toEqual(claims));

test.each([
  ["kenapaa faktur saya gak muncul?", "faktur saya gak muncul"],
  ["Mengapa saat dicetak, fakturnya tidak muncul?", "saat dicetak, fakturnya tidak muncul"],
  ["ekspornya gagal terus kenapa ya", "ekspornya gagal terus"],
  ["faktur gk bisa dibuka gmn ya", "faktur gk bisa dibuka"],
  ["udah bayar tapi stoknya belum masuk?", "udah bayar tapi stoknya belum masuk"],
  ["apakah bisa dicek, laporan kami belum masuk?", "laporan kami belum masuk"],
  ["masih error?", undefined],
  ["isi errornya apa kak?", undefined],
  ["kalau tidak bisa login gimana?", undefined],
  ["ini tidak jalan atau gimana?", undefined],
])("the question %j reports %j", (question, problem) =>
  expect(labelled(question)).toEqual([`question: ${question}`, ...(problem ? [`symptom: ${problem}`] : [])]),
);

test("a correction and a new decision each suggest what they replace, and supersede nothing", async () => {
  const d = await oneTicket({
    messages: [
      "The fee is charged twice on every order.",
      "We decided to refund by script.",
      "Correction: not every order, only after a retry.",
      "We decided to refund by hand instead.",
    ],
  });
  expect(d.ticket().claims.map(({ state, replaces }) => [state, replaces])).toEqual([
    ["open", null],
    ["open", null],
    ["open", "C1"],
    ["open", "C2"],
  ]);
  expect((await d.agent("show")).text).toContain("May replace C2");
});

test.each([
  [["Halo kak", "Pagi", "Selamat pagi, saya tidak bisa login sejak kemarin."], "Saya tidak bisa login sejak kemarin"],
  [["Hi! We run three shops. The export fails for March."], "The export fails for March"],
  [["Slow search in the admin panel\nIt hangs for a minute."], "Slow search in the admin panel"],
  [[{ files: [{ name: "screen.png" }] }], "screen.png"],
])("%j is titled %j", async (messages, title) => expect((await oneTicket({ messages })).ticket().title).toBe(title));

describe("a pasted log is one claim and an artifact", () => {
  const frames = Array.from({ length: 50 }, (_, at) => `    at com.acme.Shop.step${at}(Shop.java:${at})`).join("\n");
  const entries = Array.from(
    { length: 50 },
    (_, at) => `2026-03-09 10:00:${at + 10} ${at === 20 ? "ERROR pool exhausted" : "INFO request done."}`,
  ).join("\n");
  test.each([
    [`java.lang.NullPointerException: order is null\n${frames}`, "java.lang.NullPointerException: order is null"],
    [`\`\`\`${entries}\`\`\``, "2026-03-09 10:00:30 ERROR pool exhausted"],
    [
      `java.lang.RuntimeException: Unable to start\n${frames}\nCaused by: java.io.IOException: closed`,
      "Caused by: java.io.IOException: closed",
    ],
    [
      "panic: nil map\n[signal SIGSEGV]\n\ngoroutine 1 [running]:\nmain.main()\n\t/app/main.go:20 +0x25\nexit status 2",
      "panic: nil map",
    ],
    [
      "NoMethodError: undefined method\napp/models/u.rb:4:in `label'\napp/a.rb:9:in `show'",
      "NoMethodError: undefined method",
    ],
    [
      "npm ERR! code ERESOLVE\nnpm ERR! ERESOLVE unable to resolve\nnpm ERR! Fix the conflict",
      "npm ERR! ERESOLVE unable to resolve",
    ],
    [entries, "2026-03-09 10:00:30 ERROR pool exhausted"],
    [
      "Traceback (most recent call last):\n  File \"a.py\", line 3, in pay\n    raise KeyError(key)\nKeyError: 'fee'",
      "KeyError: 'fee'",
    ],
  ])("%#", async (log, line) => {
    const d = await oneTicket({ messages: [`Checkout crashes.\n${log}\nCan you check?`] });
    expect(d.ticket().claims.map(({ text }) => text)).toEqual(["Checkout crashes.", line, "Can you check?"]);
    expect(bytesIn(`${d.home}/artifacts`)).toBe(log.replaceAll("```", ""));
    expect((await d.agent("evidence add", { message: "1" })).evidence).toMatchObject({
      summary: line,
      artifact: expect.any(String),
    });
  });
});

// Floors a little under the figures in docs/accuracy.md, so that a change to the cues or the training cannot slip.
test("held-out chat sentences keep their accuracy", () => {
  const { en, id, lost } = chatScores();
  expect(Math.min(en, id)).toBeGreaterThan(0.85);
  expect(lost).toBeLessThan(0.02);
});

test.skipIf(sharedData("labelled") === undefined)("held-out issue sentences keep their scores", () => {
  const floors = { symptom: 0.7, question: 0.95, proposal: 0.62 };
  for (const { kind, f1 } of intentionScores("held-out")) expect(f1, kind).toBeGreaterThan(floors[kind]);
});
