import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, thread, writeFiles } from "../support/cli.ts";
import { exported, first } from "../support/export.ts";
import { zip } from "../support/zip.ts";

const wrapped = Object.fromEntries(
  Object.entries(exported).map(([name, content]) => [`Acme export/${name.toUpperCase()}`, content]),
);

test.each([
  ["a folder", (folder) => writeFiles(join(folder, "export"), exported)],
  ["a zip", (folder) => writeFiles(folder, { export: zip(exported) })],
  [
    "a zip with a wrapping folder and capitals",
    (folder) =>
      writeFiles(folder, { export: zip({ ...wrapped, "__MACOSX/x/._2023-11-14.json": Buffer.from("junk") }) }),
  ],
])("--all takes each thread with replies from %s, across day files, and only once", (_, arrange) => {
  const threadcase = cli();
  arrange(threadcase.folder);
  const tickets = [
    { id: "T-1", key: "T0ACME:C0SUPPORT:1700000000.000100" },
    { id: "T-2", key: "T0ACME:C0SUPPORT:1700000500.000100" },
  ];
  expect(threadcase.json("capture", "export", "--all").tickets).toMatchObject(tickets);
  expect(threadcase.json("capture", "export", "--all").tickets).toMatchObject(tickets);
  expect(threadcase.json("show", "T-1").messages).toMatchObject([
    { author: "Rina" },
    { text: "Which month, @Rina?" },
    { text: "February." },
  ]);
  expect(threadcase.json("show", "T-2").language).toBe("id");
});

test("with several threads and no choice it lists them, exits 2 and stores nothing", () => {
  const threadcase = cli();
  writeFiles(threadcase.folder, { "export.zip": zip(exported) });
  const { status, stderr } = threadcase.run(["capture", "export.zip"]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/1700000000\.000100.*2 replies.*The export fails\n1700000500\.000100/);
  expect(threadcase.json("list").tickets).toEqual([]);

  expect(threadcase.json("capture", "export.zip", "--thread", first[2].ts).tickets).toMatchObject([
    { title: "The export fails" },
  ]);
  expect(threadcase.json("capture", "export.zip", "--thread", "1700000900.000100").tickets).toHaveLength(1);
});

test("a response with more pages is marked incomplete, and a smaller file later deletes nothing", () => {
  const threadcase = cli();
  threadcase.capture({ messages: first.slice(0, 2), has_more: true });
  expect(threadcase.json("show", "T-1").complete).toBe(false);
  threadcase.capture(first);
  threadcase.capture(first.slice(0, 1));
  expect(threadcase.json("show", "T-1").messages.map(({ deleted }) => deleted)).toEqual([false, false, false]);
});

test("the data folder is private to its owner", () => {
  const threadcase = cli();
  threadcase.capture(first);
  expect([threadcase.home, join(threadcase.home, "threadcase.db")].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600,
  ]);
});

test("several processes that capture into a new data folder at once each keep their ticket", async () => {
  const threadcase = cli();
  const starts = [0, 1, 2, 3, 0, 1].map((at) => 1_700_000_000 + at * 100);
  writeFiles(
    threadcase.folder,
    Object.fromEntries(starts.map((start) => [start, thread(["It fails.", "Yes."], start)])),
  );
  const ended = await Promise.all(starts.map((start) => threadcase.start(["capture", String(start)]).exited));
  expect(ended.map(({ status, stderr }) => [status, stderr])).toEqual(starts.map(() => [0, ""]));
  expect(
    threadcase
      .json("list")
      .tickets.map(({ id }) => id)
      .sort(),
  ).toEqual(["T-1", "T-2", "T-3", "T-4"]);
});

test("a large import lists every ticket in JSON, and the first thousand for a person", () => {
  const { folder, json, run } = cli();
  writeFiles(folder, {
    "many.json": Array.from({ length: 1002 }, (_, at) => thread(["Help", "Ok"], 1_600_000_000 + 10 * at)).flat(),
  });
  const { tickets } = json("capture", "many.json", "--all");
  expect([tickets.length, tickets.at(-1)]).toMatchObject([1002, { id: "T-1002", created: true }]);
  expect(json("capture", "many.json", "--all").tickets.at(-1).created).toBe(false);
  expect(run(["capture", "many.json", "--all"]).stdout).toMatch(/T-1000 .*\nAnd 2 more tickets/);
});
