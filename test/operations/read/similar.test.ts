import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { oneTicket, proven } from "../../support/operations.ts";

/** A thread of `[author, text]` pairs. */
const threadAt = (start: number, said: string[][]) =>
  said.map(([name, text], at) => ({
    type: "message",
    ts: `${start + at}.000100`,
    thread_ts: `${start}.000100`,
    user: `U0${name.replace(/\W/g, "").toUpperCase()}`,
    user_profile: { real_name: name },
    text,
  }));

async function withThreads(d, ...threads: (string | string[][])[]) {
  for (const [at, each] of threads.entries()) {
    const said = typeof each === "string" ? [["Nadia", each]] : each;
    await d.agent("capture", { source: "-", stdin: JSON.stringify(threadAt(1_710_000_000 + 1000 * at, said)) });
  }
  const similar = async (ticket: string) =>
    (await d.agent("similar", { ticket })).tickets.map(({ id, reason }) => `${id} ${reason}`);
  return { ...d, similar };
}

test.each([
  [
    "an error with other numbers, paths and ids",
    "Nightly job died: ```DeadlockError: transaction 8812 on /var/lib/a/ledger_rows aborted (id 9f3ac01b77)```",
    "Checkout is down ```DeadlockError: transaction 17 on /srv/db/ledger_rows aborted (id 04be11c9a2)```",
    "same_error",
  ],
  [
    "a short error that names one rare thing",
    "The nightly report stops with `NameError: quarterize is not defined`",
    "Opening the dashboard gives `NameError: quarterize is not defined`",
    "same_error",
  ],
  [
    "a problem retold in other forms",
    "Barcode scanning freezes the warehouse tablet when the torch is switched on.",
    "With the torch on, our tablets hang as soon as we scan barcodes.",
    "same_words",
  ],
  [
    "slang and formal Indonesian",
    "struk ga kecetak di printer bluetooth abis tabletnya diupdate",
    "Setelah pembaruan tablet, printer bluetooth tidak dapat mencetak struk.",
    "same_words",
  ],
  [
    "a link to the thread",
    "The map is blank.",
    "See https://acme.slack.com/archives/C01/p1710000000000100 for us too",
    "linked",
  ],
])("similar finds %s, from either side", async (_, first, second, reason) => {
  const d = await withThreads(await oneTicket(), first, second);
  expect([await d.similar("T-3"), await d.similar("T-2")]).toEqual([[`T-2 ${reason}`], [`T-3 ${reason}`]]);
});

test.each([
  [
    "a generic error",
    "Uploading an avatar gives `500 Internal Server Error`.",
    "Payroll gives `500 Internal Server Error`.",
  ],
  [
    "a kind of exception",
    "The cart breaks: `TypeError: Cannot read properties of undefined (reading 'sku')`",
    "The calendar breaks: `TypeError: Cannot read properties of undefined (reading 'locale')`",
  ],
  ["a topic", "The invoice export has the wrong logo.", "The invoice export takes ten minutes."],
  [
    "their manners",
    "Hi team, could you please help? Login is slow.",
    "Hi team, could you please help? The map is blank.",
  ],
])("similar shows nothing for tickets that share only %s", async (_, first, second) => {
  const d = await withThreads(await oneTicket(), first, second);
  expect(await d.similar("T-3")).toEqual([]);
  expect((await d.agent("show", { ticket: "T-3" })).text).not.toContain("Seen before");
});

test("link relates two tickets both ways until it is removed, and a tracker id in a thread links it too", async () => {
  const d = await withThreads(await oneTicket(), "The map is blank.", "Is ENG-7 back?");
  await d.agent("link", { tracker: "t-2" });
  await d.agent("link", { tracker: "ENG-7" });
  expect([await d.similar("T-1"), await d.similar("T-2")]).toEqual([["T-2 related", "T-3 linked"], ["T-1 related"]]);
  expect(await d.agent("link", { tracker: "T-1" })).toEqual({ refused: "bad_usage" });
  expect(await d.agent("link", { tracker: "T-9" })).toEqual({ refused: "ticket_not_found" });

  await d.agent("link", { ticket: "T-2", tracker: "T-1", remove: true });
  await d.person("erase", { ticket: "T-3" });
  expect([await d.similar("T-1"), d.ticket().related]).toEqual([[], []]);
});

test("a duplicate brings its original along, and a ticket split from the same thread is not similar", async () => {
  const scanner = "Barcode scanning freezes the warehouse tablet when the torch is on.";
  const d = await withThreads(await oneTicket(), scanner, [
    ["Nadia", `Again: ${scanner}`],
    ["Nadia", `At the depot too. ${scanner}`],
  ]);
  await d.person("close", { ticket: "T-2", of: "T-1" });
  await d.agent("split", { ticket: "T-3", title: "Barcode scanning freezes the tablet", message: ["2"] });
  expect(await d.similar("T-4")).toEqual(["T-2 same_words", "T-1 same_words"]);
});

test("case.md shows a proven cause, and an agent may offer it without claiming a fix", async () => {
  const earlier = await proven({
    messages: ["The delivery fee is charged twice after a checkout retry.", "I think it is the voucher."],
  });
  await earlier.verify({ explain: "Each retry added the fee again" });
  await earlier.person("released", { version: "4.2.1" });
  const d = await withThreads(earlier, "When I retry the checkout, it charges double delivery fees.");

  const { text } = await d.agent("show", { ticket: "T-2" });
  expect(text).toContain(
    "verified as fixed, proven, version 4.2.1\n  > Each retry added the fee again (cause, proven)",
  );
  expect((await d.agent("draft", { ticket: "T-2" })).draft.text).not.toContain("Each retry");
  const reused = await d.agent("draft", { ticket: "T-2", from: "T-1" });
  expect(reused.draft).toMatchObject({ reused_from: "T-1", text: expect.stringMatching(/Each retry added.*4\.2\.1/s) });

  expect((await d.agent("draft", { ticket: "T-2" })).draft.text).toBe(reused.draft.text);
  expect((await d.agent("draft", { ticket: "T-2", text: "It may be the retry." })).text).toContain("the answer of T-1");
  expect((await d.agent("draft", { ticket: "T-2", rebuild: true })).draft.reused_from).toBeNull();
});

const solvedInThread = [
  ["Wiebke Harms", "Labels print blank at Kestrel Foods on the thermal printer, order KF-20417."],
  ["Tono", "Hi Wiebke, this is caused by the driver that Kestrel Foods installed."],
  ["Tono", "Try switching the thermal printer to raster mode, then reprint KF-20417 and tell @Wiebke Harms."],
  ["Wiebke Harms", "That worked, thanks! Our secret sauce ships again."],
];

test("what we wrote in another thread is only reported, only a person reuses it, and its names stay behind", async () => {
  const d = await withThreads(
    await oneTicket({ policy: "staff: [U0TONO]" }),
    solvedInThread,
    "Our thermal printer prints blank labels.",
  );
  expect((await d.agent("show", { ticket: "T-3" })).text).toMatch(
    /T-2 .*captured\n.*raster.*\(remedy, only reported by us\)/,
  );
  expect(await d.agent("draft", { ticket: "T-3", from: "T-2" })).toEqual({ refused: "reuse_needs_person" });

  const { draft } = await d.person("draft", { ticket: "T-3", from: "T-2" });
  expect(draft.text).toContain("reprint [NAME LEFT OUT]");
  expect(draft.text).toContain("Try switching the thermal printer to raster mode");
  expect(draft.text).not.toMatch(/wiebke|harms|kestrel|foods|20417|sauce|T-2/i);
});

test("a client's own words are no remedy, and the note left on closing is shown and never reused", async () => {
  const d = await withThreads(await oneTicket(), [
    ["Wiebke", "The map is blank."],
    ["Tono", "Which browser is it?"],
    ["Wiebke", "Turns out our proxy blocked the tile server for the whole office. It works now."],
  ]);
  await d.person("close", { ticket: "T-2", as: "answered", reason: "Their IT is hopeless" });
  expect((await d.agent("search", { words: "map" })).tickets[0].ending).toMatchObject({
    remedy: null,
    note: "Their IT is hopeless",
  });
  expect(await d.person("draft", { from: "T-2" })).toEqual({ refused: "no_answer" });
});

test("an old twin is found behind hundreds of newer tickets that each share one of its words", async () => {
  const scanner = "Barcode scanning freezes the warehouse tablet.";
  const d = await withThreads(await oneTicket(), scanner);
  new Sqlite(join(d.home, "threadcase.db"))
    .exec(`WITH RECURSIVE n(i) AS (VALUES (3) UNION SELECT i + 1 FROM n WHERE i < 900)
      INSERT INTO stems (rowid, title, problem, errors, thread, ledger, links)
      SELECT i, '', '', '', json_array('barcod', 'scan', 'hang', 'warehous', 'tablet') ->> (i % 5), '', '' FROM n;
      UPDATE sqlite_sequence SET seq = 900 WHERE name = 'tickets'`)
    .close();
  await d.capture([scanner], 1_720_000_000);
  expect(await d.similar("T-901")).toEqual(["T-2 same_words"]);
});

test("a client's guess that was confirmed is a proven cause, and still their words", async () => {
  const d = await withThreads(await oneTicket(), [
    ["Wiebke", "The map is blank."],
    ["Wiebke", "I think it is caused by our office proxy."],
  ]);
  await d.agent("evidence add", { ticket: "T-2", file: "-", stdin: "proxy: tiles denied" });
  await d.agent("confirm", { ticket: "T-2", claim: "C2", evidence: ["E1"] });
  expect((await d.agent("search", { words: "map" })).tickets[0].ending.cause).toMatchObject({
    proven: true,
    source: "client",
  });
  expect(await d.person("draft", { from: "T-2" })).toEqual({ refused: "no_answer" });
});
