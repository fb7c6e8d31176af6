import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { openApp } from "../../src/app.ts";
import { cli, scratch, thread } from "../support/cli.ts";
import { expectIntact } from "../support/faults.ts";
import { callers } from "../support/operations.ts";

// Each folder is a backup that its release wrote, with what `dump` printed for it then. Neither is ever edited.
const releases = join(import.meta.dirname, "releases");

function restored(release: string) {
  const threadcase = cli({ THREADCASE_OPERATORS: "U0DEWI,U0BUDI" });
  threadcase.json("restore", join(releases, release));
  return threadcase;
}

test.each(readdirSync(releases))("what release %s stored opens whole, and can be worked on", async (release) => {
  const { json, env, capture, home } = restored(release);
  // The hint and the brief are not stored. Each release works them out in its own way.
  const stored = JSON.parse(readFileSync(join(releases, release, "dump.json"), "utf8")).tickets.map(
    ({ next: _, brief: __, ...rest }) => rest,
  );

  expect(json("dump").tickets).toMatchObject(stored);
  const app = await openApp(env);
  for (const { id } of stored)
    for (const command of ["show", "report", "timeline"])
      expect(await callers(app).agent(command, { ticket: id })).toMatchObject({ text: expect.stringContaining(id) });
  app.close();
  const inInbox = json("inbox").tickets.map(({ id }) => id);
  expect(inInbox).toEqual(
    expect.arrayContaining(stored.filter(({ status }) => status !== "closed").map(({ id }) => id)),
  );
  expect(json("search", "ongkir").tickets).toMatchObject([{ id: "T-2" }]);
  expect(json("next", "T-2", "Look again").status).toBe("needs_owner_decision");
  const id = capture(thread(["The code word is zebra-crossing."], 1_400_000_000));
  expect(json("show", id).messages[0].text).toBe("The code word is [redacted].");
  expectIntact(home);
});

test("after the upgrade from database 13, each ticket stands where its acts put it", () => {
  const { tickets } = restored("database-13").json("inbox");
  expect(Object.fromEntries(tickets.map(({ id, reason }) => [id, reason]))).toEqual({
    "T-1": "message", // never answered
    "T-2": "follow_up", // a person asked an owner, long ago
    "T-3": "with_us", // answered by a send
    "T-4": "message", // "The payment went through twice", which that release took for solved
    "T-5": "message", // a request after the close
    "T-7": "follow_up", // a person said that it waits, long ago
    "T-8": "edit", // "It works now" became "Still broken" after the close
    "T-10": "draft",
    "T-11": "with_us", // answered by an operator in the thread
    // T-6 was closed after its last message, and the one on T-9 was dismissed.
  });
});

test.each([
  ["stopped", ["Keep the old rounding"]],
  ["draft_ready", []],
])("the instruction of a job from database 13 that ended as %s", async (stop, instructions) => {
  const backup = scratch();
  cpSync(join(releases, "database-13"), backup, { recursive: true });
  const database = new Sqlite(join(backup, "threadcase.db"));
  const since = "2026-03-10T08:00:00.000Z";
  const job = { since, askedAt: since, status: "triaging", by: "U0DEWI", attempt: 1, note: "", untold: false };
  const ended = { ...job, state: "ended", stop, instructions: ["Keep the old rounding"] };
  database.prepare("UPDATE tickets SET job = ? WHERE id = 'T-1'").run(JSON.stringify(ended));
  database.close();

  const { json, env } = cli();
  json("restore", backup);
  const app = await openApp(env);
  expect(app.store.load("T-1").instructions).toEqual(instructions);
  app.close();
});

test("a model's reading and a typed title from database 13 are kept", () => {
  const backup = scratch();
  cpSync(join(releases, "database-13"), backup, { recursive: true });
  const database = new Sqlite(join(backup, "threadcase.db"));
  const ts = database.prepare("SELECT root_ts FROM tickets WHERE id = 'T-1'").pluck().get();
  // As that release stored it.
  const reading = {
    ...{
      state: "1 0 c",
      title: "Empty stock report",
      purpose: "problem",
      turn: null,
      solvedIn: null,
      given: ["steps"],
    },
    quotes: [{ part: "tried", ts, text: "stock report is empty" }],
  };
  database
    .prepare("UPDATE tickets SET model_reading = ?, title = ?, extractor = 'model' WHERE id = 'T-1'")
    .run(JSON.stringify(reading), reading.title);
  database.exec("UPDATE tickets SET title = 'Typed by Dewi', title_typed = 1 WHERE id = 'T-3'").close();

  const { json } = cli({ THREADCASE_OPERATORS: "U0DEWI,U0BUDI" });
  json("restore", backup);
  // Each has its thread read again by the offline rules.
  for (const id of ["T-1", "T-3"]) json("claim", "label", id, "C1", "--kind", "repro");
  expect(json("show", "T-1")).toMatchObject({ title: reading.title, brief: { given: ["steps"], tried: [{ ts }] } });
  expect(json("show", "T-3").title).toBe("Typed by Dewi");
});
