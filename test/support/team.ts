import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { expect, onTestFinished } from "vitest";
import { openApp } from "../../src/app.ts";
import { perform } from "../../src/operations/core/operation.ts";
import { operations } from "../../src/operations/team/workers.ts";
import { sampleTarget, sampleToken } from "../../src/sandbox/github/stand-in.ts";
import { cli, scratch, writeFiles } from "./cli.ts";
import { bareOrigin } from "./github.ts";
import { freePort } from "./network.ts";
import { actors, buggy, callers, check, git, openDoor, report, repository } from "./operations.ts";
import { hasWall, redisProgram } from "./optional.ts";
import { operator, standIn } from "./world.ts";

/** A real Redis on loopback that saves nothing, so each start is an empty one. */
export async function realRedis() {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  let child: ChildProcess;
  async function start() {
    child = spawn(redisProgram, ["--port", `${port}`, "--bind", "127.0.0.1", "--save", "", "--dir", scratch()]);
    for await (const said of child.stdout.iterator({ destroyOnReturn: false })) if (/Ready to accept/.test(said)) break;
    child.stdout.resume();
  }
  const stop = () => child.kill("SIGKILL") && once(child, "exit");
  async function using(work) {
    const client = new Redis(url);
    return work(client).finally(() => client.disconnect());
  }
  await start();
  onTestFinished(stop);
  return { url, start, stop, using };
}

const docs = { "docs/export.md": "# Export\n\nAn export holds at most 500 rows.\n" };
const person = (app, name: string, input = {}) =>
  perform(
    operations.find((each) => each.name === name),
    app.context(actors.person, "test", openDoor),
    input,
  );

/** A real `serve` as the hub, on the stand-ins for Slack and GitHub. It has no clone and no agent of its own. */
export async function team({ policy = {}, leaseSeconds = 6, env = {} } = {}) {
  const [{ slack, channel, seed }, redis, port] = await Promise.all([standIn(), realRedis(), freePort()]);
  const { workspace, interactions } = slack;
  const files = { ...buggy, ...docs, "check.js": check, "threadcase.yml": `github: ${sampleTarget}\n` };
  const { bare } = bareOrigin(repository(files));
  git(bare, "symbolic-ref", "HEAD", "refs/heads/main");
  slack.github.origin = (...args) => git(bare, ...args);
  const hub = cli({
    ...{ SLACK_API_URL: slack.apiUrl, SLACK_BOT_TOKEN: slack.botToken, SLACK_APP_TOKEN: slack.appToken },
    ...{ GITHUB_API_URL: slack.url, GITHUB_TOKEN: sampleToken, THREADCASE_OPERATORS: operator, ...env },
  });
  const workers = { redis: redis.url, listen: `127.0.0.1:${port}`, lease_seconds: leaseSeconds };
  const own = typeof policy === "function" ? policy(channel) : policy;
  writeFiles(hub.home, { "policy.yml": { poll_seconds: 0, submit: ["pr"], workers, ...own } });
  const app = await openApp(hub.env);
  onTestFinished(() => app.close());
  const address = `http://127.0.0.1:${port}`;

  async function serve() {
    const serving = hub.start(["serve"]);
    await serving.says(/This is a hub/);
    return serving;
  }

  /** A machine with a home folder and a clone of its own. Its agent runs the script, and can leave files in `~/kept`. */
  async function machine(
    name: string,
    script: string,
    { folder = "shop", policy = {}, origin = bare, others = [] } = {},
  ) {
    const { token } = await person(app, "worker add", { name });
    const threadcase = cli({ THREADCASE_WORKER_TOKEN: token, REDIS_URL: redis.url });
    const repo = join(threadcase.folder, "code", folder);
    git(threadcase.folder, "clone", "--quiet", origin, repo);
    const run = { writable: ["~/kept"], ...(!hasWall && { isolation: "off" }) };
    const agent = { command: "sh agent.sh", grace_seconds: 1 };
    const kept = join(threadcase.folder, "kept");
    const agentDoes = (does: string) =>
      writeFiles(threadcase.home, {
        "agent.sh": `K=${kept}\ncat > $K/prompt\necho $THREADCASE_TICKET >> $K/starts\n${does}\n`,
      });
    writeFiles(kept, { starts: "" });
    writeFiles(agentDoes(script), { "policy.yml": { repositories: [repo, ...others], agent, run, ...policy } });
    return {
      ...{ ...threadcase, name, token, repo, agentDoes },
      kept: (file: string) => (existsSync(join(kept, file)) ? readFileSync(join(kept, file), "utf8") : ""),
      /** Lets an agent go on that waits with `waitFor`. */
      allow: (file: string) => writeFiles(kept, { [file]: "" }),
      async connect(hubAt = address) {
        const working = threadcase.start(["worker", "--hub", hubAt]);
        await working.says(/is connected to/);
        return working;
      },
    };
  }

  const ticket = (id = "T-1") => app.store.load(id);
  const modal = () => workspace.views.findLast((view) => view.user === operator);
  // All of them, since news of a job can arrive after the answer to a command.
  const told = () => JSON.stringify(workspace.ephemerals);
  const command = (text: string) => interactions.command(operator, channel, `/ticket ${text}`);
  const becomes = (fields: object, id = "T-1") =>
    expect.poll(() => ticket(id), { timeout: 90_000 }).toMatchObject(fields);

  /** Opens the dialog of a command, and confirms it. Returns what it showed. */
  async function confirm(text: string, dialog: string) {
    await command(text);
    await expect.poll(() => modal()?.definition.callback_id === dialog || JSON.stringify(modal()) + told()).toBe(true);
    const shown = JSON.stringify(modal());
    await interactions.submit(operator, modal(), {});
    return shown;
  }

  return {
    ...{ slack, workspace, channel, redis, hub, app, address, bare, serve, machine, ticket, told, command, becomes },
    ...callers(app),
    serving: await serve(),
    revoke: (name: string) => person(app, "worker revoke", { name }),
    async capture(messages = report) {
      const id = `T-${app.store.ids().length + 1}`;
      await interactions.shortcut(operator, channel, seed(messages)[0]);
      await expect.poll(() => app.store.find(id)).toBeDefined();
      return id;
    },
    /** Waits until the job has ended for this reason, and its worker has given the ticket back. */
    async ends(stop: string, id = "T-1") {
      await becomes({ job: { state: "ended" } }, id);
      expect(ticket(id).job, JSON.stringify(ticket(id).shifts)).toMatchObject({ stop });
      await expect.poll(() => app.store.team.leaseOn(id)).toBeUndefined();
    },
    async send(id = "T-1") {
      await confirm(`send ${id}`, "confirm_send");
      await expect.poll(() => ticket(id).sends.at(-1)?.state).toBe("sent");
    },
    async push(id = "T-1", repo = "") {
      const before = ticket(id).submissions.length;
      const shown = await confirm(`pr ${id} ${repo}`.trim(), "confirm_submit");
      await expect.poll(() => ticket(id).submissions[before]).toMatchObject({ state: "sent" });
      await expect.poll(() => modal()?.definition.callback_id).not.toBe("confirm_submit");
      if (modal()) await interactions.close(operator, modal());
      return shown;
    },
    async home() {
      workspace.homes.delete(operator);
      await interactions.openHome(operator);
      await expect.poll(() => workspace.homes.get(operator)).toBeDefined();
      return JSON.stringify(workspace.homes.get(operator));
    },
  };
}

export const waitFor = (file: string) => `until [ -e $K/${file} ]; do sleep 0.1; done`;

export const answers = `threadcase answer $THREADCASE_TICKET --text "An export holds at most 500 rows [1]." \\
  --source docs/export.md --quote "An export holds at most 500 rows."`;

/** A process with all that it has started. */
export function family(pid: number): number[] {
  const children = spawnSync("pgrep", ["-P", `${pid}`], { encoding: "utf8" })
    .stdout.split("\n")
    .filter(Boolean);
  return [pid, ...children.flatMap((child) => family(Number(child)))];
}
