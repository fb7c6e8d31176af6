import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect } from "vitest";
import { scratch, writeFiles } from "./cli.ts";
import { hasWall } from "./optional.ts";

const migrations = readdirSync("migrations").sort();
const empty = new Sqlite(":memory:");
for (const file of migrations) empty.exec(readFileSync(join("migrations", file), "utf8"));
empty.pragma(`user_version = ${migrations.length}`);

export const noWall = "run: { isolation: off }\n";

/** For a quick test that uses the default policy wherever it can. */
export const allowRuns = (home: string) => (hasWall ? home : writeFiles(home, { "policy.yml": noWall }));

/** The quick tests do without the wall, which is slower and not on every machine. The others have it where they can. */
const withWallIfDue = (policy: string) =>
  /^run:/m.test(policy) || (hasWall && expect.getState().testPath?.includes(".e2e.")) ? policy : `${policy}\n${noWall}`;

/** A data folder with this policy. Its database is a copy, since migrating a new one would be half of a short test's time. */
export function newHome(policy: string) {
  const home = writeFiles(join(scratch(), "home"), { "policy.yml": withWallIfDue(policy) });
  empty.exec("UPDATE mark_key SET key = randomblob(32)");
  writeFileSync(join(home, "threadcase.db"), empty.serialize(), { mode: 0o600 });
  return home;
}
