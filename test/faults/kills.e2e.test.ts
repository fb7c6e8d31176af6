import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { cli, scratch, thread, writeFiles } from "../support/cli.ts";
import { copyOf, expectIntact, killedAt, query } from "../support/faults.ts";
import { report, repository } from "../support/operations.ts";
import { operator, standIn } from "../support/world.ts";

vi.setConfig({ testTimeout: 600_000 });

/** Runs the command on a fresh copy of the data folder, killed one step later each time, until it gets to its end. */
function atEveryStep(home: string, args: string[], check: (survivor, home: string) => unknown, env = {}) {
  const outcomes = [];
  for (let step = 1; ; step++) {
    const THREADCASE_HOME = copyOf(home);
    const { status, stdout } = cli({ ...env, THREADCASE_HOME, ...killedAt(step) }).run(args);
    const outcome = check(cli({ ...env, THREADCASE_HOME }), THREADCASE_HOME);
    expectIntact(THREADCASE_HOME);
    outcomes.push({ reported: stdout !== "", outcome });
    if (status !== null) return outcomes;
  }
}

const distinct = (outcomes) => [
  ...new Set(outcomes.map(({ reported, outcome }) => `${reported ? "reported" : "silent"} ${outcome}`)),
];

test("a capture killed at any step leaves the whole ticket or none, and can be repeated", () => {
  const { json, home, folder } = cli();
  json("list");
  const source = join(
    writeFiles(folder, { "t.json": thread([...report, "```\nERROR a\nERROR b\nERROR c\n```"]) }),
    "t.json",
  );
  const outcomes = atEveryStep(home, ["capture", source], (survivor, copy) => {
    const found = query(copy, "SELECT (SELECT count(*) FROM messages) || '/' || count(*) FROM claims");
    expect(survivor.json("capture", source).tickets).toMatchObject([{ id: "T-1" }]);
    return found;
  });
  expect(distinct(outcomes)).toEqual(["silent 0/0", "silent 3/3", "reported 3/3"]);
  expect(outcomes.length).toBeGreaterThan(20);
});

test("a run killed at any step is recorded with its output or not at all", () => {
  const env = { THREADCASE_REPOS: repository() };
  const { json, capture, home } = cli(env);
  json("start", capture(thread(report)));
  const outcomes = atEveryStep(
    home,
    ["run", "T-1", "--", "echo", "ran"],
    (survivor) => survivor.json("show", "T-1").evidence.length,
    {
      ...env,
      THREADCASE_WORKTREES: `${home}-worktrees`,
    },
  );
  expect(distinct(outcomes)).toEqual(["silent 0", "silent 1", "reported 1"]);
});

test.each(["auto", "off"])("the command of a killed run does not outlive it (isolation: %s)", async (isolation) => {
  const { json, capture, start, home } = cli({ THREADCASE_REPOS: repository() });
  writeFiles(home, { "policy.yml": `run: { isolation: ${isolation} }` });
  json("start", capture(thread(report)));
  const sleep = `sleep 600.${process.pid}`;
  const running = start(["run", "T-1", "--", "sh", "-c", `${sleep} & echo begun; wait`]);
  const sleepers = () =>
    spawnSync("ps", ["-eo", "args"], { encoding: "utf8" })
      .stdout.split("\n")
      .filter((line) => line === sleep).length;
  await expect.poll(sleepers).toBe(1);
  running.child.kill("SIGKILL");
  await expect.poll(sleepers).toBe(0);
});

test("a migration killed at any step leaves the old format or the new, and the new never without its backup", () => {
  const home = scratch();
  const old = new Sqlite(join(home, "threadcase.db")).exec(readFileSync("migrations/001-tickets.sql", "utf8"));
  old
    .exec(`INSERT INTO tickets VALUES (1, 'T-1', 'T:C:1.1', 'T', 'C', '1.1', 'Old', 'captured', 'en', 0, NULL, '{}', 1, 1, '', '');
    INSERT INTO search (rowid, title, body) VALUES (1, 'Old', ''); PRAGMA user_version = 1; PRAGMA journal_mode = WAL`)
    .close();

  const outcomes = atEveryStep(home, ["list"], (survivor, copy) => {
    const [version] = query(copy, "PRAGMA user_version");
    expect(survivor.json("list").tickets).toMatchObject([{ title: "Old" }]);
    const backup = new Sqlite(join(copy, "before-upgrade/format-1.db"));
    expect([
      backup.pragma("user_version", { simple: true }),
      backup.prepare("SELECT title FROM tickets").get(),
    ]).toEqual([1, { title: "Old" }]);
    backup.close();
    return version;
  });
  const latest = readdirSync("migrations").length;
  expect(distinct(outcomes)).toEqual(["silent 1", `silent ${latest}`, `reported ${latest}`]);
});

test("a send killed at any step goes out at most once, and is never recorded as what it was not", async () => {
  const { slack, channel, seed } = await standIn();
  const { workspace, interactions } = slack;
  const armed = join(scratch(), "armed");
  const env = {
    SLACK_API_URL: slack.apiUrl,
    SLACK_BOT_TOKEN: slack.botToken,
    SLACK_APP_TOKEN: slack.appToken,
    THREADCASE_OPERATORS: operator,
  };
  const outcomes = new Set();
  for (let step = 1, survived = false; !survived; step++) {
    const doomed = cli({ ...env, ...killedAt(step), KILL_FROM: `${armed}${step}` });
    const first = doomed.start(["serve"]);
    await first.says(/connected/);
    const [told, posted] = [workspace.ephemerals.length, workspace.publicEffects.length];
    await interactions.shortcut(operator, channel, seed(["It fails."])[0]);
    await expect.poll(() => workspace.ephemerals.length).toBe(told + 1);
    await interactions.command(operator, channel, "/ticket send");
    await expect.poll(() => workspace.views.at(-1)?.definition.submit).toBeDefined();
    const dialog = workspace.views.at(-1);
    writeFiles("/", { [`${armed}${step}`]: "" });
    // It may die before it has acked.
    await Promise.race([interactions.submit(operator, dialog).catch(() => {}), first.exited]);
    await expect.poll(() => first.child.signalCode !== null || workspace.ephemerals.length > told + 1).toBe(true);
    survived = first.child.signalCode === null;
    first.child.kill("SIGKILL");
    await first.exited;

    // Slack may deliver the submit again to the process that comes back.
    const before = workspace.publicEffects.length - posted;
    const second = cli({ ...env, THREADCASE_HOME: doomed.home }).start(["serve"]);
    await second.says(/connected/);
    await interactions.submit(operator, dialog);
    second.child.kill();
    await second.exited;
    workspace.views.length = 0;
    expectIntact(doomed.home);
    outcomes.add(
      `${before} then ${workspace.publicEffects.length - posted}, ${query(doomed.home, "SELECT state FROM sends")}`,
    );
  }
  expect([...outcomes]).toEqual(["0 then 1, sent", "0 then 0, unknown", "1 then 1, sent"]);
});
