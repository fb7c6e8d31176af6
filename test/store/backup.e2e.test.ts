import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { backupAt, restoreBackup } from "../../src/store/maintenance/restore.ts";
import { bytesIn, cli, scratch, thread, writeFiles } from "../support/cli.ts";
import { expectIntact } from "../support/faults.ts";
import { callers, proven, report } from "../support/operations.ts";
import { world } from "../support/world.ts";

test("a backup taken while others write restores whole, with its artifacts and policy and without the tokens", async () => {
  const d = await proven({ policy: "owners: [U0OWNER]" });
  writeFiles(d.home, { ".env": "SLACK_BOT_TOKEN=xoxb-stays-here" });
  const [live, folder] = [cli({ THREADCASE_HOME: d.home }), join(scratch(), "backup")];
  const before = live.json("dump").tickets[0];
  await d.capture(["The export is blank."], 1_600_000_000);
  let done = false;
  const backingUp = live.start(["backup", folder]).exited.finally(() => {
    done = true;
  });
  for (let turn = 0; !done; turn++) {
    await d.agent("evidence add", { ticket: "T-2", file: "-", stdin: `ERROR ${turn}` });
    await new Promise(setImmediate);
  }
  expect((await backingUp).status).toBe(0);
  expect(bytesIn(folder)).not.toContain("xoxb-");
  expect([folder, backupAt(folder)].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);

  const fresh = cli();
  expect(fresh.json("restore", folder).restored).toMatchObject({ tickets: 2, damaged: [] });
  expect(fresh.json("dump").tickets[0]).toEqual(before);
  expect(Object.values(before.artifacts).join()).toContain("expected 9, got 18");
  expect(fresh.json("policy").owners).toEqual(["U0OWNER"]);
  expectIntact(fresh.home);
});

test("restore replaces a corrupt database, but tickets only for a person, and never while they are in use", async () => {
  const { json, refused, capture, home, start } = cli();
  capture(thread(report));
  const { folder } = json("backup").backup;
  capture(thread(["The export is blank."], 1_600_000_000));
  expect(refused("restore", folder)).toMatchObject({ status: 3, code: "not_permitted" });

  const follower = start(["events", "--follow"]);
  await follower.says(/T-2/);
  expect(refused("restore", folder).code).toBe("storage_in_use");
  follower.child.kill("SIGKILL");
  await follower.exited;

  const { replaced } = await restoreBackup(backupAt(folder), home, async () => {});
  expect(capture(thread(["Another."], 1_500_000_000))).toBe("T-3");
  expect(cli().json("restore", replaced).restored.tickets).toBe(2);

  writeFiles(home, { "threadcase.db": "x".repeat(5000) });
  expect(readFileSync(json("restore", folder).restored.replaced, "utf8")).toBe("x".repeat(5000));
  expect(json("list").tickets).toMatchObject([{ id: "T-1" }]);
});

test("a damaged backup is refused before anything is replaced, and a damaged artifact is named", async () => {
  const d = await proven();
  const { folder } = (await d.agent("backup", { folder: scratch() })).backup;
  const { artifact } = d.ticket().evidence[0];
  writeFiles(folder, { [`artifacts/${artifact}`]: "tampered" });
  const restored = cli().run(["restore", folder, "--json"]);
  expect([restored.status, JSON.parse(restored.stdout).restored.damaged]).toEqual([1, [artifact]]);
  rmSync(join(d.home, "artifacts", artifact));
  expect((await d.agent("backup")).backup.damaged).toEqual([artifact]);

  const { refused, home } = cli();
  writeFiles(folder, { "threadcase.db": readFileSync(join(folder, "threadcase.db")).fill(7, 81_920, 86_016) });
  expect([refused("restore", folder).code, refused("restore", scratch()).code, existsSync(home)]).toEqual([
    "bad_backup",
    "bad_backup",
    false,
  ]);
});

test("after a restore, the confirmation warns of a reply that the thread holds and the ledger has lost", async () => {
  const w = await world();
  const [root] = w.seed(report);
  await w.capture(root);
  const text = w.ticket().drafts[0].revisions[0].text;
  w.workspace.post(w.channel, { ts: "1700000099.000100", thread_ts: root, bot_id: w.bot.identity.botId, text });
  // A template never repeats the thread, so the words at risk are those that someone wrote.
  await callers(w.app).person("draft", { text: `${text}.` });
  await w.command("send");
  expect(w.ticket().sends[0].warnings).toContain("repeats_sent");
});

test("retention removes old output that nothing cites, and spares cited evidence and all of an open ticket's", async () => {
  const d = await proven({ messages: [...report, "```\nERROR a\nERROR b\nERROR c\n```"] });
  await d.run(["echo", "a dead end"], { kind: "log" });
  await d.agent("evidence add", { file: "-", stdin: "ERROR two fees", confirms: "C1" });
  const folder = join(d.home, "artifacts");
  const kept = () =>
    readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), "utf8"))
      .join();
  expect((await d.agent("prune")).files).toBe(0);

  for (const name of readdirSync(folder)) utimesSync(join(folder, name), 0, new Date(Date.now() - 91 * 86_400_000));
  await d.run(["echo", "a recent dead end"], { kind: "log" });
  expect((await d.agent("prune")).files).toBe(0);

  await d.person("close");
  expect(await d.agent("prune", { dryRun: true })).toMatchObject({ files: 2, removed: false });
  await d.agent("prune");
  for (const text of ["got 18", "ERROR two fees", "a recent dead end"]) expect(kept()).toContain(text);
  expect(kept()).not.toContain("ERROR b");
  expect((await d.agent("evidence show", { evidence: "E4" })).text).toContain("expired");
  expect(d.ticket().verifications[0].voided).toBeNull();
});

test("redact removes the working copies that held the value, and only names a database that a restore kept aside", () => {
  const { run, capture, home } = cli();
  capture(thread(["The code word is zebra-crossing."]));
  const copies = {
    "before-upgrade/format-4.db": readFileSync(join(home, "threadcase.db")),
    "handoffs/T-1/given/case.md": "zebra-crossing",
  };
  writeFiles(home, { ...copies, "replaced/1.db": "precious" });
  run(["redact", "T-1"], "nothing like it");
  expect(Object.keys(copies).filter((name) => !existsSync(join(home, name)))).toEqual([]);

  expect(run(["redact", "T-1"], "zebra-crossing").stdout).toContain(join(home, "replaced"));
  expect(bytesIn(home)).not.toContain("zebra-crossing");
  expect(bytesIn(home)).toContain("precious");
});

test("restoring an empty backup, twice, gives no id out again, and a restore mends a damaged artifact", async () => {
  const { json, capture, home, run } = cli();
  const empty = backupAt(json("backup").backup.folder);
  capture(thread(report));
  run(["evidence", "add", "T-1", "--file", "-"], "ERROR two fees");
  const full = backupAt(json("backup").backup.folder);
  writeFiles(home, { [`artifacts/${json("show", "T-1").evidence[0].artifact}`]: "garbage" });
  for (const backup of [empty, empty, full]) await restoreBackup(backup, home, async () => {});
  expect(run(["evidence", "show", "T-1", "E1"]).stdout).toContain("ERROR two fees");
  await restoreBackup(empty, home, async () => {});
  expect(capture(thread(report))).toBe("T-2");
});
