import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, thread } from "../support/cli.ts";
import { expectIntact } from "../support/faults.ts";

// Each folder is a backup that its release wrote, with what `dump` printed for it then. Neither is ever edited.
const releases = join(import.meta.dirname, "releases");

function restored(release: string) {
  const threadcase = cli({ THREADCASE_OPERATORS: "U0DEWI,U0BUDI" });
  threadcase.json("restore", join(releases, release));
  return threadcase;
}

test.each(readdirSync(releases))("what release %s stored opens whole, and can be worked on", (release) => {
  const { json, run, capture, home } = restored(release);
  // The hint and the brief are not stored. Each release works them out in its own way.
  const stored = JSON.parse(readFileSync(join(releases, release, "dump.json"), "utf8")).tickets.map(
    ({ next: _, brief: __, ...rest }) => rest,
  );

  expect(json("dump").tickets).toMatchObject(stored);
  for (const { id } of stored)
    for (const command of ["show", "report", "timeline"]) expect(run([command, id]).status).toBe(0);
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
