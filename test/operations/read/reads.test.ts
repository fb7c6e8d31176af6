import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { cli, scratch } from "../../support/cli.ts";
import { buggy, oneTicket, proven } from "../../support/operations.ts";

test("a read runs no git and writes nothing, and the next draft notices an edit", async () => {
  const d = await proven();
  d.edit(buggy);
  const tools = scratch();
  writeFileSync(join(tools, "git"), `#!/bin/sh\n: > ${tools}/ran\n`, { mode: 0o755 });
  const { json } = cli({ THREADCASE_HOME: d.home, PATH: tools });
  // SQLite raises this whenever another connection commits.
  const watcher = new Sqlite(join(d.home, "threadcase.db"), { readonly: true });
  const version = () => watcher.pragma("data_version", { simple: true });
  const before = version();

  expect(json("show", "T-1").status).toBe("draft_ready");
  for (const command of ["report", "timeline", "similar"]) json(command, "T-1");
  expect([existsSync(join(tools, "ran")), version()]).toEqual([false, before]);

  await d.agent("draft");
  expect([d.ticket().status, version() > before]).toEqual(["implementing", true]);
  watcher.close();
});

test("a ticket shows its stored reading, until the rules that made it are outdated", async () => {
  const d = await oneTicket();
  const database = new Sqlite(join(d.home, "threadcase.db"));
  const problem = async () => (await d.agent("show")).brief.problem[0].text;
  database.exec("UPDATE readings SET quotes = replace(quotes, 'delivery', 'stored')");
  expect(await problem()).toBe("The stored fee is charged twice.");
  database.exec("UPDATE readings SET rules = 0").close();
  expect(await problem()).toBe("The delivery fee is charged twice.");
});
