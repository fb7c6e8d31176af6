import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { openApp } from "../../src/app.ts";
import { thread } from "../support/cli.ts";
import { callers, oneTicket } from "../support/operations.ts";

const complaints = (home: string) => {
  const db = new Sqlite(join(home, "threadcase.db"));
  return [db.pragma("quick_check", { simple: true }), db.close()][0];
};

/** A ticket whose words are all written twice, which leaves an empty page in each index. */
async function captureAndChange({ agent }, start: number) {
  const { tickets } = await agent("capture", {
    source: "-",
    stdin: JSON.stringify(thread(["Zebra prints blank"], start)),
  });
  await agent("claim add", { ticket: tickets[0].id, text: "The giraffe driver is old" });
}

test("an erase from another process leaves the indexes sound for one that keeps running", async () => {
  const serving = await oneTicket();
  const { home } = serving.app.settings;
  await captureAndChange(serving, 1_600_000_000);
  const terminal = await openApp({ THREADCASE_HOME: home });
  await callers(terminal).person("erase");
  terminal.close();
  await captureAndChange(serving, 1_500_000_000);
  expect(complaints(home)).toBe("ok");
});

test("a database in which only a search index is at fault opens, with that index made anew", async () => {
  const first = await oneTicket();
  const { home } = first.app.settings;
  await captureAndChange(first, 1_600_000_000);
  const db = new Sqlite(join(home, "threadcase.db")).unsafeMode(true);
  db.exec(
    "UPDATE search_config SET v = 4 WHERE k = 'version'; UPDATE stems_config SET v = 4 WHERE k = 'version'",
  ).close();
  expect(complaints(home)).toMatch(/^fts5/);

  const app = await openApp({ THREADCASE_HOME: home });
  expect(await callers(app).agent("search", { words: "giraffe" })).toMatchObject({ tickets: [{ id: "T-2" }] });
  app.close();
  expect(complaints(home)).toBe("ok");
});
