import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { openApp } from "../../../src/app.ts";
import { redact } from "../../../src/operations/admin/redact.ts";
import { perform } from "../../../src/operations/core/operation.ts";
import { backupAt, restoreBackup } from "../../../src/store/maintenance/restore.ts";
import { bytesIn, cli, scratch, thread, writeFiles } from "../../support/cli.ts";
import { actors, callers, oneTicket, openDoor, repository } from "../../support/operations.ts";

const firstMessages = (d, ...ids: string[]) => ids.map((id) => d.ticket(id).messages[0].text);

test("redact finds a value in any case and with other punctuation, in the title, the index and the events", async () => {
  const d = await oneTicket({ messages: ["quokka_marmalade-77 breaks the export", "Try QUOKKA MARMALADE 77 again"] });
  await d.agent("set", { title: "Quokka-Marmalade-77 again" });
  await d.agent("redact", { stdin: "quokka_marmalade-77" });
  expect(bytesIn(d.home)).not.toMatch(/quokk|marmal/i);
  expect(d.ticket().title).toBe("[redacted] again");
});

test("a password goes even with a flag or a suffix stuck to it, and a longer value that is left is named", async () => {
  const d = await oneTicket({ messages: ["Kuda-Lumping77nya salah, lihat exec -pKuda-Lumping77 dan Kuda-Lumping778"] });
  expect((await d.agent("redact", { stdin: "Kuda-Lumping77" })).text).toContain("Longer words that contain it");
  expect(firstMessages(d, "T-1")).toEqual(["[redacted]nya salah, lihat exec -p[redacted] dan Kuda-Lumping778"]);
});

test("a word that an agent redacts is kept out of its own thread, and of no other", async () => {
  const d = await oneTicket({ messages: ["The connection drops"] });
  await d.agent("redact", { stdin: "connection" });
  await d.capture(["The connection drops"]);
  await d.capture(["The printer's connection drops"], 1_600_000_000);
  expect(firstMessages(d, "T-1", "T-2")).toEqual(["The [redacted] drops", "The printer's connection drops"]);
});

test("an agent redacts whole values in its own ticket; other tickets take a person who has seen how many", async () => {
  const d = await oneTicket({ messages: ["The administrator logs in with admin"] });
  await d.capture(["The admin page is blank for every administrator"], 1_600_000_000);
  expect(await d.agent("redact", { stdin: "admin" })).toEqual({ refused: "others_hold_value" });
  await d.capture(["A second admin is needed"], 1_500_000_000);
  const untouched = ["The admin page is blank for every administrator", "A second admin is needed"];
  expect(firstMessages(d, "T-1", "T-2", "T-3")).toEqual(["The administrator logs in with [redacted]", ...untouched]);

  const asked: string[] = [];
  function asPerson(answer: boolean) {
    const confirm = async (question: string) => asked.push(question) > 0 && answer;
    const door = { ...openDoor, confirm, input: () => Readable.from([Buffer.from("admin")]) };
    return perform(redact, d.app.context(actors.person, "test", door), { ticket: "T-1" });
  }
  await expect(asPerson(false)).rejects.toThrow("others_hold_value");
  expect([asked, firstMessages(d, "T-2", "T-3")]).toEqual([[expect.stringContaining("2 other tickets")], untouched]);
  await asPerson(true);
  expect(firstMessages(d, "T-2")).toEqual(["The [redacted] page is blank for every administrator"]);
});

test.each([
  ["over a sound database", false, false],
  ["over one that is destroyed", true, false],
  ["into another data folder", false, true],
])("restoring %s does not bring back what was erased or redacted since", async (_, isDestroyed, isElsewhere) => {
  const { capture, json, run, env, home } = cli();
  capture(thread(["The quokkas vanish."]));
  capture(thread(["The code word is zebra-crossing."], 1_600_000_000));
  const { folder } = json("backup").backup;
  const app = await openApp(env);
  await callers(app).person("erase");
  await callers(app).person("redact", { ticket: "T-2", stdin: "zebra-crossing" });
  app.close();
  if (isDestroyed) writeFiles(home, { "threadcase.db": "x".repeat(5000) });

  const target = isElsewhere ? cli() : { home, run };
  await restoreBackup(backupAt(folder), target.home, async () => {});
  const { stdout, stderr } = target.run(["show", "T-2"]);
  expect(stdout).toContain("The code word is [redacted].");
  expect(stderr).toMatch(/Erased again.*T-1[\s\S]*removed from 1 ticket \(T-2\)/);
  expect(bytesIn(target.home)).not.toMatch(/quokka|zebra/);
});

test("an upgrade removes a secret that an older release stored, and says so once", () => {
  const secret = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
  const { run, home } = cli();
  cpSync("test/store/releases/database-13", home, { recursive: true });
  const database = new Sqlite(join(home, "threadcase.db"));
  database.prepare("UPDATE messages SET text = text || ' ' || ? WHERE ticket = 'T-3'").run(secret);
  database.close();

  expect(run(["list"]).stderr).toMatch(/removed from 1 ticket \(T-3\)\. Replace those secrets/);
  expect(bytesIn(home)).not.toContain(secret);
  expect(run(["list"]).stderr).toBe("");
});

test("what a killed backup left goes with the next backup or prune, and one that is still running stays", async () => {
  const d = await oneTicket();
  const half = (pid: number) => `2026-03-12T10-00-00.000Z.${pid}.partial`;
  const halves = { [`${half(spawnSync("true").pid)}/threadcase.db`]: "", [`${half(process.pid)}/threadcase.db`]: "" };
  const [named, usual] = [scratch(), d.app.settings.backups].map((folder) => writeFiles(folder, halves));
  await d.agent("backup", { folder: named });
  await d.agent("prune");
  for (const folder of [named, usual])
    expect(readdirSync(folder).filter((name) => name.endsWith(".partial"))).toEqual([half(process.pid)]);
});

test("a backup is refused where an agent could read it", async () => {
  const repo = repository();
  const d = await oneTicket({ repos: [repo] });
  expect(await d.agent("backup", { folder: join(repo, "backups") })).toEqual({ refused: "bad_backup" });
  expect(existsSync(join(repo, "backups"))).toBe(false);
});

test("the suffix -nya hides no password that ends in a letter", async () => {
  const d = await oneTicket({ messages: ["Zebracorn77xnya salah"] });
  await d.agent("redact", { stdin: "Zebracorn77x" });
  expect(firstMessages(d, "T-1")).toEqual(["[redacted]nya salah"]);
});
