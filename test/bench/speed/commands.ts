import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { threadOf, writeExport } from "./data.ts";
import { binary, envFor, inTurns, report, scratch, timed, timedWithPeak } from "./measure.ts";

const imports = new Map<number, { home: string; ms: number; peakMb: number }>();

/** A data folder with this many tickets and a policy, made by the real import. */
export function imported(tickets: number) {
  if (!imports.has(tickets)) {
    const home = join(scratch, `home-${tickets}`);
    mkdirSync(home);
    writeFileSync(join(home, "policy.yml"), "operators: [U0OPERATOR]\npoll_seconds: 0\n");
    const source = writeExport(join(scratch, `export-${tickets}`), 1, tickets);
    imports.set(tickets, { home, ...timedWithPeak(["capture", source, "--all"], home) });
  }
  return imports.get(tickets);
}

function everyday(tickets: number) {
  const env = envFor(imported(tickets).home);
  const run = (...args: string[]) => timed([process.execPath, binary, ...args], { env });
  const some = (round: number) => 1 + ((round * 7907) % tickets);
  return {
    show: (round) => run("show", `T-${some(round)}`),
    list: () => run("list"),
    "list, by turn": () => run("list", "--open", "--turn", "us"),
    "list, where nothing fits": () => run("list", "--turn", "us", "--channel", "elsewhere"),
    inbox: () => run("inbox"),
    "search, a rare word": (round) => run("search", `A${some(round)}Z`),
    "search, two common words": () => run("search", "the", "error"),
    "search, near matches": () => run("search", "invoices", "printting", "slowly", "after", "upgrading"),
    similar: (round) => run("similar", `T-${some(round)}`),
    "claim add": (round) => run("claim", "add", `T-${some(round)}`, "A retry adds the fee a second time"),
  };
}

export function commands(sizes: number[]) {
  for (const tickets of sizes) {
    const bare = () => timed([process.execPath, "-e", ""], { env: envFor("") });
    const { node, ...times } = inTurns({ node: bare, ...everyday(tickets) }, 31);
    for (const [name, ms] of Object.entries(times))
      report(`${name}, ${tickets} tickets, beside node -e ""`, ms, node, "ms", { atMost: 3 });
  }
}

export function backlog() {
  if (spawnSync("backlog", ["--version"]).status !== 0)
    return console.log("Backlog.md is not on the PATH, so it is left out.");
  const cwd = join(scratch, "backlog");
  mkdirSync(cwd);
  const run = (...args: string[]) => timed(["backlog", ...args], { cwd, env: envFor("") });
  timed(["git", "init", "--quiet"], { cwd });
  // With its look at other branches and at remotes turned off, which is its quickest.
  run(
    "init",
    "bench",
    "--defaults",
    "--integration-mode",
    "none",
    "--check-branches",
    "false",
    "--include-remote",
    "false",
  );
  for (let number = 1; number <= 1000; number++) {
    const texts = threadOf(number, 4).map(({ text }) => text);
    const head = `id: TASK-${number}\ntitle: ${JSON.stringify(texts[0].slice(0, 60))}\nstatus: To Do\nassignee: []\ncreated_date: '2026-01-01'\nlabels: []\ndependencies: []`;
    writeFileSync(
      join(cwd, `backlog/tasks/task-${number} - Ticket.md`),
      `---\n${head}\n---\n\n## Description\n\n${texts.join("\n\n")}\n`,
    );
  }
  const theirs = {
    show: (round) => run("task", "view", String(round + 1), "--plain"),
    list: () => run("task", "list", "--plain"),
    "search, a rare word": (round) => run("search", `A${round + 1}Z`, "--plain"),
    "claim add": (round) =>
      run("task", "edit", String(round + 1), "--append-notes", "A retry adds the fee a second time"),
  };
  for (const [name, their] of Object.entries(theirs)) {
    const times = inTurns({ ours: everyday(1000)[name], their }, 7);
    report(`${name}, 1000 tickets, beside Backlog.md`, times.ours, times.their, "ms", { atLeast: 10 });
  }
}

export function scaling(sizes: number[]) {
  const capture = (length: number) => (round: number) => {
    const file = join(scratch, "thread.json");
    writeFileSync(file, JSON.stringify(threadOf(round, length)));
    return timed([process.execPath, binary, "capture", file], { env: envFor(join(scratch, `capture-${length}`)) });
  };
  const { short, long } = inTurns({ short: capture(500), long: capture(5000) }, 3);
  report("capture of 5000 messages, beside 500", long, short, "ms", { atMost: 12 });
  for (const [at, tickets] of sizes.slice(1).entries()) {
    const [large, small] = [imported(tickets), imported(sizes[at])];
    report(`import of ${tickets} threads, beside ${sizes[at]}`, large.ms, small.ms, "ms", { atMost: 12 });
    report("  its peak memory", large.peakMb, small.peakMb, "MB");
  }
}
