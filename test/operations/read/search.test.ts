import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { caseFileName } from "../../../src/store/files/handoffs.ts";
import { cases } from "../../support/depth.ts";
import { oneTicket, proven } from "../../support/operations.ts";

const threads = [
  ["Printing receipts freezes the till since the tablet was upgraded.", "Try pairing the PrinterBridge again."],
  ["Pelanggan sudah membayar, tapi kami tidak menerima notifikasinya.", "Kami cek pengirimannya dulu."],
  ["The payroll export skips employees who joined in February."],
];

async function stored() {
  const d = await oneTicket({ messages: threads[0] });
  for (const [at, texts] of threads.slice(1).entries()) await d.capture(texts, 1_700_001_000 + 1000 * at);
  const found = async (words: string) => {
    const { tickets, near } = await d.agent("search", { words });
    return { exact: tickets.map(({ id }) => id), near: near.map(({ id }) => id) };
  };
  return { ...d, found };
}

test("near matches survive other word forms, synonyms, typos, slang and a word too many", async () => {
  const { found } = await stored();
  const queries = {
    "printed receipt frozen": "T-1",
    "till hangs after updating": "T-1",
    "reciepts tablett": "T-1",
    "printer bridge pairs": "T-1",
    "cetak struk macet": "T-1",
    "pembayaran pelanggan ga diterima": "T-2",
    "notif dibayar blm terkirim": "T-2",
    "why does the payrol export skip new employees": "T-3",
  };
  for (const [words, id] of Object.entries(queries))
    expect([words, await found(words)]).toEqual([words, { exact: [], near: [id] }]);
  expect(await found("payroll exp")).toEqual({ exact: ["T-3"], near: [] });
  for (const words of [
    "kubernetes ingress certificate",
    "it is not what they were",
    "tablet kubernetes ingress helm chart",
  ])
    expect(await found(words)).toEqual({ exact: [], near: [] });
});

test("any text is only words to search for", async () => {
  const d = await stored();
  const piece = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom('"', "NEAR(", "*", "a:b", "(", "\\", "till"));
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 6 }), async (pieces) => {
      expect(await d.agent("search", { words: `x${pieces.join(" ")}` })).toHaveProperty("near");
    }),
    { seed: 16, numRuns: cases(100) },
  );
});

test("search covers what was recorded, and shows the words found and how the ticket ended", async () => {
  const d = await proven();
  await d.verify({ explain: "Each resubmission was billed", remedy: "Refund the surplus" });
  await d.person("released", { version: "4.2.1" });
  await d.person("close", { reason: "Watch the marketplace too" });

  for (const words of ["resubmission", "surplus", "marketplace", "4.2.1", "t-1"])
    expect((await d.agent("search", { words })).tickets).toMatchObject([{ id: "T-1" }]);
  const { near, text } = await d.agent("search", { words: "refunding surpluses" });
  expect(near).toMatchObject([
    {
      id: "T-1",
      snippet: "Refund the surplus",
      ending: {
        as: "fixed",
        proven: true,
        cause: { text: "Each resubmission was billed", proven: true },
        remedy: { text: "Refund the surplus", proven: false },
      },
    },
  ]);
  expect(text).toContain(
    "Ended: closed as fixed, proven, version 4.2.1\n    Cause, proven: Each resubmission was billed",
  );

  await d.person("reopen");
  expect((await d.agent("search", { words: "surplus" })).tickets).toEqual([]);
  expect((await d.agent("search", { words: "fee" })).tickets).toMatchObject([{ ending: { as: null, proven: false } }]);
});

const bytesIn = (home: string) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join();

test("redact and erase leave no stem, no ending and no copy in another ticket's case file", async () => {
  const d = await stored();
  await d.capture(["The quokkas vanish from the gallery.", "Try renaming the albums to marmalades."], 1_700_009_000);
  d.app.store.handoffs.put("T-1", caseFileName, '- T-4 "The quokkas vanish": marmalades');
  expect((await d.found("marmalading")).near).toEqual(["T-4"]);

  await d.agent("redact", { ticket: "T-4", stdin: "marmalades" });
  expect(bytesIn(d.home)).not.toMatch(/marmal/);
  await d.person("erase", { ticket: "T-4" });
  expect(bytesIn(d.home)).not.toMatch(/quokk|album/);
  expect(await d.found("quokka galleries")).toEqual({ exact: [], near: [] });
});

test("a long backlog from an upgrade holds up neither show nor an exact match, and a search that needs it works it off", async () => {
  const d = await stored();
  new Sqlite(join(d.home, "threadcase.db"))
    .exec(`WITH RECURSIVE n(i) AS (VALUES (4) UNION SELECT i + 1 FROM n WHERE i < 510)
      INSERT INTO tickets (number, id, key, team, channel, root_ts, title, status, language, live, channel_info, complete,
        thread_version, created_at, updated_at)
      SELECT i, 'T-' || i, i, 'T', 'C', i, 'Old', 'captured', 'en', 0, '{}', 1, 1, '', '' FROM n;
      DELETE FROM stems; DELETE FROM endings; INSERT INTO unindexed SELECT number FROM tickets`)
    .close();

  expect((await d.agent("show")).text).toContain("`threadcase similar T-1` indexes them");
  expect(await d.agent("search", { words: "payroll" })).toMatchObject({ tickets: [{ id: "T-3" }], complete: false });
  expect(await d.agent("search", { words: "printed frozen" })).toMatchObject({ near: [{ id: "T-1" }], complete: true });
  expect((await d.agent("show")).text).not.toContain("indexes them");
});

test("a change to several tickets that share words leaves the index sound", async () => {
  const d = await oneTicket({
    messages: [{ text: "The export fails." }, { user: "U0RINA", text: "The import is slow." }],
  });
  await d.person("split", { title: "The import is slow", message: ["2"] });
  expect(await d.app.store.maintenance.checkAndMend()).toBe("none");
  expect((await d.agent("search", { words: "importing slow" })).near).toMatchObject([{ id: "T-2" }]);
});
