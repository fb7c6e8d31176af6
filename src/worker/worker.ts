// `threadcase worker`: takes tickets from a hub, and runs this machine's agent on them.

import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { credentialsIn, whereToSet, withCredentials } from "../config/credentials.ts";
import { supervisorEnvironment } from "../config/environments.ts";
import type { Environment } from "../config/files.ts";
import { loadSettings } from "../config/settings.ts";
import { workerSettings } from "../config/team.ts";
import { fail, type Problem, problemIn } from "../errors.ts";
import { beatMs, type Welcome } from "../hub/protocol.ts";
import { wallRules } from "../operations/work/repositories.ts";
import { folderText } from "../render/team/workers.ts";
import { listed } from "../render/words.ts";
import { Locks } from "../store/files/locks.ts";
import { requireWall } from "../worktree/wall/wall.ts";
import { HubClient, resultOf } from "./client.ts";
import type { Machine } from "./lease.ts";
import { OfferTaker } from "./offers.ts";
import { type Presence, presenceOf } from "./presence.ts";
import { type Telling, tellingOnce } from "./telling.ts";
import { removeCutShifts, tidy } from "./tidy.ts";

const welcomeSchema = z.object({
  name: z.string(),
  queue: z.string(),
  leaseMs: z.number().positive(),
  slash: z.string(),
});
const refusals: readonly Problem["code"][] = ["bad_worker_token", "token_in_use", "other_version"];
const [retryMs, timeToPartMs, tidyEveryMs] = [1000, 1000, 30_000];

type Link = Readonly<{ client: HubClient; presence: Presence; tell: Telling; stopping: AbortSignal }>;

/** Returns false if the worker is to stop. */
const pause = ({ stopping }: Link, ms: number): Promise<boolean> =>
  sleep(ms, true, { signal: stopping }).catch(() => false);

/** Runs until `stopping` is aborted, or until the hub refuses this worker. */
export async function runWorker(
  given: Environment,
  address: string,
  say: Machine["say"],
  stopping: AbortSignal,
): Promise<void> {
  // `REDIS_URL` is a common name, and a policy that passes it on to tests means another Redis.
  const callers = { ...given, REDIS_URL: undefined };
  const [env, settings] = await Promise.all([withCredentials(given), loadSettings(callers)]);
  const connection = workerSettings(env, address, settings.policy.plainHttp, whereToSet(env, "team"));
  const presence = await presenceOf(settings);
  await requireWall(settings.childEnvironment, wallRules(settings));
  const lock = new Locks(settings.home).take("worker") ?? fail({ code: "already_working", home: settings.home });
  const client = new HubClient(connection);
  const link = { client, presence, tell: tellingOnce(say, "The hub"), stopping };
  try {
    await removeCutShifts(settings);
    let welcome = await greet(link, false);
    while (welcome === undefined && (await pause(link, retryMs))) welcome = await greet(link, false);
    if (welcome === undefined) return;
    const names = listed(presence.repositories.map(({ path }) => folderText(path)));
    say(
      `The worker ${welcome.name} is connected to ${connection.hub.host}, with ${names}. It takes ${presence.atOnce} at once.`,
    );
    const machine = {
      client,
      settings,
      credentials: credentialsIn(callers),
      environment: supervisorEnvironment(callers, settings),
      say,
    };
    while (welcome !== undefined) welcome = await work(link, { ...machine, welcome }, connection.redis);
  } finally {
    await client.close();
    lock.release();
  }
}

/** Undefined while the hub cannot be reached. Once it has answered, only its refusal of this worker is final. */
async function greet({ client, presence, tell, stopping }: Link, hasAnswered: boolean): Promise<Welcome | undefined> {
  try {
    const welcome = welcomeSchema.parse(resultOf(await client.send("hello", presence, stopping)));
    tell.isMended();
    return welcome;
  } catch (error) {
    const problem = problemIn(error);
    const isRefused = refusals.some((code) => code === problem?.code);
    if (problem === undefined || isRefused || (!hasAnswered && problem.code !== "hub_unreachable")) throw error;
    if (!stopping.aborted) tell.of(problem);
    return undefined;
  }
}

/** Takes offers, and greets the hub on every beat. If the hub comes to count by another lease, returns its new welcome. */
async function work(link: Link, machine: Machine, redis: string): Promise<Welcome | undefined> {
  const { client, presence, stopping } = link;
  const { welcome } = machine;
  const judged = new Set<string>();
  const taker = new OfferTaker(machine, redis, presence.atOnce);
  // At once: the same signal ends the agents, and they must not count as having failed.
  stopping.addEventListener("abort", () => void taker.close());
  try {
    let latest: Welcome | undefined = welcome;
    for (let [wait, tidiedAt] = [0, 0]; await pause(link, wait); ) {
      const queue = await taker.checkQueue(latest !== undefined);
      latest = await greet(
        { ...link, presence: { ...presence, atOnce: queue === "missing" ? 0 : presence.atOnce } },
        true,
      );
      wait = Math.min(beatMs(welcome.leaseMs), latest && queue === "found" ? Number.POSITIVE_INFINITY : retryMs);
      if (latest === undefined) continue;
      if (latest.leaseMs !== welcome.leaseMs) return latest;
      if (Date.now() - tidiedAt < tidyEveryMs) continue;
      tidiedAt = Date.now();
      tidy(machine, judged, stopping).catch(() => undefined);
    }
    await client.send("goodbye", {}, AbortSignal.timeout(timeToPartMs)).catch(() => undefined);
    return undefined;
  } finally {
    await taker.close();
  }
}
