import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { cli, isAlive, writeFiles } from "../support/cli.ts";
import { expectIntact, query } from "../support/faults.ts";
import { repository } from "../support/operations.ts";
import { operator, standIn } from "../support/world.ts";

vi.setConfig({ testTimeout: 600_000 });

const atOnce = 3;
const tickets = Array.from({ length: 30 }, (_, at) => `T-${at + 1}`);

// Each agent first logs the tickets of all that are alive, its own included. One that asks prints meanwhile, so that a
// slow machine is no stall. The first three wait for each other, so that the queue is sure to be full once. Two wait for
// the kills, so that each kill is sure to find an agent at work.
const agent = `
echo $1 $2 $(ps -eo pgid=,args= | awk -v me="$0" '$2 == "sh" && $3 == me && $4 ~ /^T-/ { print $1, $4 }' | sort -u | cut -d' ' -f2) >> ~/starts
env >> ~/environments
chatter() { while :; do echo .; sleep 0.2; done; }
ask() { chatter & threadcase move $THREADCASE_TICKET "$@"; exit; }
until [ $(wc -l < ~/starts) -ge ${atOnce} ]; do echo .; sleep 0.2; done
case $1 in T-8 | T-20) [ -e ~/$1 ] || { touch ~/$1; chatter; } ;; esac
case $((\${1#T-} % 6)) in
  0) exit 1 ;;
  1) kill -s KILL $$ ;;
  2) ask blocked --reason 'The order number' --waits-on client ;;
  3) tail -f "$0" > /dev/null ;;
  4) exit 75 ;;
  5) ask needs_owner_decision --reason 'Refund?' ;;
esac`;
const endings = [
  "agent_exited",
  /agent_exited|interrupted/,
  "blocked",
  "stalled",
  // A kill that meets the last retry leaves no attempt to resume with.
  /rate_limited|crashed/,
  "needs_owner_decision",
];

test("30 tickets whose agents crash, hang and ask all come to rest, though serve is killed twice", async () => {
  const { slack, channel, seed } = await standIn();
  const { workspace, interactions } = slack;
  const secrets = { SLACK_BOT_TOKEN: slack.botToken, GITHUB_TOKEN: "our-github", THREADCASE_MODEL_KEY: "our-model" };
  const { start, home, folder } = cli({ ...secrets, SLACK_API_URL: slack.apiUrl });
  const command = `sh ${folder}/agent.sh $THREADCASE_TICKET $PPID`;
  const policy = {
    agent: { command, at_once: atOnce, stall_seconds: 3, retries: 2, retry_seconds: 0.05 },
    notify: "echo >> ~/notified",
    operators: [operator],
    owners: ["U0OWNER"],
    poll_seconds: 0,
    // Inside the wall, the agents could not count each other.
    run: { isolation: "off" },
  };
  writeFiles(folder, { "agent.sh": agent, starts: "" });
  const dotEnv = { SLACK_APP_TOKEN: slack.appToken, OTHER_KEY: "our-other", THREADCASE_REPOS: repository() };
  writeFiles(home, {
    "policy.yml": policy,
    ".env": Object.entries(dotEnv)
      .map((each) => each.join("="))
      .join("\n"),
  });
  const lines = (name: string) => readFileSync(join(folder, name), "utf8").trim().split("\n");
  const jobs = () => query(home, "SELECT job FROM tickets ORDER BY number").map((job) => JSON.parse(job));
  const until = (holds: () => unknown) => expect.poll(holds, { timeout: 500_000, interval: 200 }).toBeTruthy();

  let serve = start(["serve"]);
  await serve.says(/connected/);
  for (const [at, id] of tickets.entries()) {
    await interactions.shortcut(operator, channel, seed([`Export ${at} fails.`])[0]);
    await expect.poll(() => jobs().length).toBe(at + 1);
    await interactions.command(operator, channel, `/ticket work ${id}`);
  }
  await expect.poll(() => jobs().includes(null)).toBe(false);
  for (const id of ["T-8", "T-20"]) {
    await until(() => readdirSync(folder).includes(id));
    serve.child.kill("SIGKILL");
    await serve.exited;
    serve = start(["serve"]);
  }
  await until(() => jobs().every(({ state, untold }) => ["waiting", "ended"].includes(state) && !untold));

  for (const [at, { stop }] of jobs().entries()) expect(stop, tickets[at]).toMatch(endings[(at + 1) % 6]);
  const starts = lines("starts").map((line) => line.split(" "));
  for (const [id, , ...alive] of starts) expect(alive.filter((each) => each === id)).toEqual([id]);
  expect(Math.max(...starts.map(({ length }) => length - 2))).toBe(atOnce);
  // Only a kill or a rate limit earns a second start.
  const again = query(home, "SELECT result FROM events WHERE type = 'job.queued' AND result != 'asked'");
  expect(new Set(again)).toEqual(new Set(["crashed", "rate_limited"]));
  expect(again.filter((why) => why === "crashed").length).toBeLessThanOrEqual(2 * atOnce);
  expect(starts.length).toBeLessThanOrEqual(tickets.length + again.length);

  await expect.poll(() => execFileSync("ps", ["-eo", "args="], { encoding: "utf8" })).not.toContain(folder);
  await expect.poll(() => starts.filter(([, work]) => isAlive(work))).toEqual([]);
  expect(query(home, "SELECT ticket FROM shifts WHERE ended IS NULL")).toEqual([]);
  expect(new Set(lines("notified").map((line) => line.split(" ")[0]))).toEqual(new Set(tickets));
  expect(lines("environments").filter((line) => /=our-|xoxb-|xapp-/.test(line))).toEqual([]);
  expect(new Set(workspace.ephemerals.map(({ user }) => user))).toEqual(new Set([operator]));
  expect([workspace.publicEffects, slack.calls.filter(({ method }) => method === "chat.postMessage")]).toEqual([
    [],
    [],
  ]);
  expectIntact(home);
});
