import { spawnSync } from "node:child_process";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { binary, cli, scratch, thread, writeFiles } from "../support/cli.ts";
import { expectIntact, killedAt, query } from "../support/faults.ts";
import { report } from "../support/operations.ts";
import { hasBubblewrap } from "../support/optional.ts";
import { operator, world } from "../support/world.ts";

test("of eight writers at once, with every third write killed at some step, each reported write is there once", async () => {
  const { home, folder } = cli();
  const source = join(writeFiles(folder, { "t.json": thread(report) }), "t.json");
  const [reported, killed] = [[], []];
  async function writer(number: number) {
    // They begin together on a data folder that does not exist yet.
    expect(await cli({ THREADCASE_HOME: home }).start(["capture", source]).exited).toMatchObject({ status: 0 });
    for (let turn = 0; turn < 9; turn++) {
      const text = `Writer ${number}, turn ${turn}`;
      const fate = turn % 3 === 1 ? killedAt(3 + ((number + turn) % 8)) : {};
      const { status, stdout, stderr } = await cli({ THREADCASE_HOME: home, ...fate }).start([
        "claim",
        "add",
        "T-1",
        text,
        "--json",
      ]).exited;
      expect([null, 0], stdout + stderr).toContain(status);
      if (stdout === "") killed.push(text);
      else reported.push(`${JSON.parse(stdout).claim.id} ${text}`);
    }
  }
  await Promise.all([0, 1, 2, 3, 4, 5, 6, 7].map(writer));

  const stored = query(home, "SELECT id || ' ' || text FROM claims WHERE text LIKE 'Writer%'");
  expect(stored.filter((line) => !killed.some((text) => line.endsWith(text))).sort()).toEqual(reported.sort());
  expect(new Set(stored.map((line) => line.replace(/^\S+/, ""))).size).toBe(stored.length);
  expect(killed.length).toBeGreaterThan(8);
  expect(query(home, "SELECT id FROM tickets")).toEqual(["T-1"]);
  expectIntact(home);
});

test.skipIf(!hasBubblewrap)(
  "on a disk that fills up, each write is saved or says that it was not, and work goes on once there is room",
  () => {
    const { folder, env } = cli();
    const disk = scratch();
    writeFiles(folder, { "t.json": thread(report) });
    const script = `t() { "${process.execPath}" "${binary}" --json "$@"; }
    t capture t.json > /dev/null
    for size in 4 16 32 48 64 80 96 128 160 400; do
      head -c \${size}k /dev/zero > ${disk}/room; cat /dev/zero > ${disk}/filler 2> /dev/null; rm ${disk}/room
      seq $size 9000 | t evidence add T-1 "With $size" --file -
      rm ${disk}/filler
    done
    cp -r ${disk}/home after`;
    const mounts = ["--dev-bind", "/", "/", "--size", "2000000", "--tmpfs", disk];
    const options = { cwd: folder, env: { ...env, THREADCASE_HOME: join(disk, "home") }, encoding: "utf8" } as const;
    const answers = spawnSync("bwrap", [...mounts, "sh", "-c", script], options)
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line));

    expect([...new Set(answers.map(({ error }) => error?.code ?? "saved"))]).toEqual(["disk_full", "saved"]);
    const after = join(folder, "after");
    expect(query(after, "SELECT summary FROM evidence ORDER BY rowid")).toEqual(
      answers.flatMap(({ evidence }) => evidence?.summary ?? []),
    );
    expectIntact(after);
  },
);

test.each(["socket", "http"] as const)(
  "over %s, Slack gets every ack while the database is locked, and the work follows",
  async (transport) => {
    const w = await world({ transport });
    await w.capture(w.seed(report)[0]);
    const seenBefore = w.seenBy(operator).length;
    const [root] = w.seed(["The export is blank."]);
    const holder = new Sqlite(join(w.home, "threadcase.db")).exec("BEGIN IMMEDIATE");
    const { interactions } = w.slack;
    // The stand-in fails any of these that is not acked within three seconds.
    await interactions.shortcut(operator, w.channel, root);
    for (const text of ["draft T-1", "status T-1", "list"])
      await interactions.command(operator, w.channel, `/ticket ${text}`);
    expect(query(w.home, "SELECT id FROM tickets")).toEqual(["T-1"]);

    holder.exec("COMMIT").close();
    await w.bot.bolt.idle();
    expect([w.ticket("T-2").title, w.seenBy(operator).length - seenBefore]).toEqual(["The export is blank", 4]);
  },
);
