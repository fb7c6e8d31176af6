import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openApp } from "../../../src/app.ts";
import { freePort } from "../../../src/free-port.ts";
import { perform } from "../../../src/operations/core/operation.ts";
import { operations } from "../../../src/operations/team/workers.ts";
import { redisProgram } from "../../support/optional.ts";
import { binary, envFor, percentile, report, scratch } from "./measure.ts";
import { started } from "./serving.ts";

const [tickets, waitSeconds, clicks] = [200, 5, 10];
const agent = `cat > /dev/null; touch ${scratch}/starts/$THREADCASE_TICKET; sleep ${waitSeconds}
threadcase answer $THREADCASE_TICKET --text "An export holds 500 rows [1]." --source export.md --quote "An export holds 500 rows."`;

const git = (...args: string[]) =>
  execFileSync("git", ["-c", "user.name=B", "-c", "user.email=b@example.com", ...args]);

function homeWith(name: string, policy: object) {
  const home = join(scratch, name);
  mkdirSync(home, { mode: 0o700 });
  writeFileSync(join(home, "policy.yml"), JSON.stringify(policy));
  return home;
}

async function until(holds: () => unknown) {
  while (!holds()) await sleep(50);
}

/** A real Redis, hub and workers, each worker with its own clone and wall. `/ticket status` is asked all the while. */
async function withWorkers(count: number, origin: string) {
  const [redisPort, port] = [await freePort(), await freePort()];
  const redis = `redis://127.0.0.1:${redisPort}`;
  const children = [
    spawn(redisProgram, ["--port", `${redisPort}`, "--bind", "127.0.0.1", "--save", ""], { cwd: scratch }),
  ];
  await once(children[0].stdout, "data");
  const home = homeWith(`hub-${count}`, { poll_seconds: 0, workers: { redis, listen: port } });
  const [hub, app] = [await started(home), await openApp(envFor(home))];
  const person = app.context({ role: "operator", door: "cli", id: "local" }, "bench", { confirm: async () => true });
  for (let number = 0; number < count; number++) {
    const name = `worker-${count}-${number}`;
    const { token } = await perform(operations[0], person, { name });
    const repo = join(scratch, `${name}-code`, "shop");
    git("clone", "--quiet", origin, repo);
    const own = homeWith(name, { repositories: [repo], agent, run: { writable: [join(scratch, "starts")] } });
    const env = envFor(own, { THREADCASE_WORKER_TOKEN: token, REDIS_URL: redis });
    children.push(spawn(process.execPath, [binary, "worker", "--hub", `http://127.0.0.1:${port}`], { env }));
    await once(children.at(-1).stdout, "data");
  }
  for (let number = 0; number < tickets + clicks; number++) await hub.capture(10).then(() => hub.answered("capture"));
  const isIdle = () => app.store.jobs.unfinished().length + app.store.team.leases().length === 0;

  const starts = [];
  for (let number = tickets + 1; number <= tickets + clicks; number++) {
    await sleep(number * 37 - tickets * 37);
    const clicked = Date.now();
    await hub.work(number);
    await until(() => app.store.head(`T-${number}`).job && isIdle());
    starts.push(statSync(join(scratch, "starts", `T-${number}`)).mtimeMs - clicked);
  }

  const [acks, began] = [[], performance.now()];
  for (let number = 1; number <= tickets; number++) acks.push(await hub.work(number));
  await until(() => app.store.head(`T-${tickets}`).job);
  while (!isIdle()) acks.push(await sleep(200).then(() => hub.status(1 + (acks.length % tickets))));
  const seconds = (performance.now() - began) / 1000;

  const wrong = app.store
    .ids()
    .filter((id) => app.store.head(id).status !== "draft_ready" || app.store.load(id).shifts.length !== 1);
  if (wrong.length > 0) throw new Error(`Not answered in one shift: ${wrong}`);
  for (const child of children.toReversed()) await (child.kill() && once(child, "exit"));
  await hub.stop();
  app.close();
  const ms = (values: number[], share: number) => percentile(values, share).toFixed(0);
  console.log(
    `${count} at work: ${seconds.toFixed(0)} s. From the click to the agent: ${ms(starts, 0.5)} ms, at worst ${ms(starts, 1)}. ` +
      `Of ${acks.length} acks, 99% took under ${ms(acks, 0.99)} ms, the slowest ${ms(acks, 1)}.`,
  );
  return seconds;
}

export async function team() {
  if (redisProgram === undefined) return console.log("team: skipped, with no redis-server or valkey-server on PATH");
  const origin = join(scratch, "origin");
  mkdirSync(join(scratch, "starts"));
  git("init", "--quiet", "--initial-branch=main", origin);
  writeFileSync(join(origin, "export.md"), "An export holds 500 rows.\n");
  git("-C", origin, "add", ".");
  git("-C", origin, "commit", "--quiet", "-m", "Start");
  const [eight, one] = [await withWorkers(8, origin), await withWorkers(1, origin)];
  report(`${tickets} tickets, 8 workers beside one`, eight, one, "s", { atLeast: 7 });
}
