// `threadcase worker`: takes tickets from a hub, and runs this machine's agent on them.

import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import * as z from "zod";
import { credentialsIn, whereToSet, withCredentials } from "../config/credentials.ts";
import { supervisorEnvironment } from "../config/environments.ts";
import { bad, type Environment } from "../config/files.ts";
import { loadSettings, type Settings } from "../config/settings.ts";
import { workerSettings } from "../config/team.ts";
import { fail, type Problem, problemIn } from "../errors.ts";
import { beatsPerLease, type Offer, queuePrefix, type Welcome } from "../hub/protocol.ts";
import { connectRedis } from "../hub/redis.ts";
import { ticketId } from "../hub/schemas.ts";
import { recipeFor, wallRules } from "../operations/work/repositories.ts";
import { describeProblem } from "../render/errors/problems.ts";
import { folderText } from "../render/team/workers.ts";
import { listed } from "../render/words.ts";
import { Locks } from "../store/files/locks.ts";
import type { Repository } from "../ticket/team/workers.ts";
import { originOf, pushAddress } from "../worktree/branch/remote.ts";
import { gitWith } from "../worktree/git.ts";
import { allowedRepository } from "../worktree/repositories.ts";
import { requireWall } from "../worktree/wall/wall.ts";
import { HubClient, resultOf } from "./client.ts";
import { Lease, type Machine } from "./lease.ts";
import { tidy } from "./tidy.ts";

const offerSchema = z.object({ ticket: ticketId, attempt: z.int() });
const welcomeSchema = z.object({
  name: z.string(),
  queue: z.string(),
  leaseMs: z.number().positive(),
  slash: z.string(),
});
const [retryMs, timeToCloseMs, tidyEveryMs] = [1000, 1000, 3_600_000];

/** Runs until `stopping` is aborted, or until the hub refuses this worker. */
export async function runWorker(
  given: Environment,
  address: string,
  say: (line: string) => void,
  stopping: AbortSignal,
): Promise<void> {
  // `REDIS_URL` is a common name, and a policy that passes it on to tests means another Redis.
  const callers = { ...given, REDIS_URL: undefined };
  const [env, settings] = await Promise.all([withCredentials(given), loadSettings(callers)]);
  const { redis, ...toHub } = workerSettings(env, address, settings.policy.plainHttp, whereToSet(env, "team"));
  const presence = await presenceOf(settings);
  const lock = new Locks(settings.home).take("worker") ?? fail({ code: "already_working", home: settings.home });
  const client = new HubClient({ ...toHub, redis });
  const tell = tellingOnce(say);

  /** Undefined while the hub cannot be reached. */
  const greet = (): Promise<Welcome | undefined> =>
    client.send("hello", presence, stopping).then(
      (reply) => {
        const welcome = welcomeSchema.parse(resultOf(reply));
        tell.isMended("hub_unreachable", "The hub answers.");
        return welcome;
      },
      (error: unknown) => {
        const problem = problemIn(error);
        if (problem?.code !== "hub_unreachable") throw error;
        if (!stopping.aborted) tell.of(problem);
        return undefined;
      },
    );
  const pause = (ms: number): Promise<boolean> => sleep(ms, true, { signal: stopping }).catch(() => false);

  let close = async (): Promise<void> => undefined;
  // At once: the same signal ends the agents, and they must not count as having failed.
  stopping.addEventListener("abort", () => void close());
  try {
    let welcome = await greet();
    await requireWall(settings.childEnvironment, wallRules(settings));
    while (welcome === undefined && (await pause(retryMs))) welcome = await greet();
    if (welcome === undefined) return;
    const environment = supervisorEnvironment(callers, settings);
    const machine = { client, welcome, settings, credentials: credentialsIn(callers), environment, say };
    close = takeOffers(machine, redis, presence.atOnce, tell);
    const names = listed(presence.repositories.map(({ path }) => folderText(path)));
    say(
      `The worker ${welcome.name} is connected to ${toHub.hub.host}, with ${names}. It takes ${presence.atOnce} at once.`,
    );
    for (let [wait, tidiedAt] = [0, 0]; await pause(wait); ) {
      const latest = await greet();
      wait = latest === undefined ? retryMs : latest.leaseMs / beatsPerLease;
      // Its lease must be the one by which the hub counts.
      if (latest && latest.leaseMs !== machine.welcome.leaseMs) {
        await close();
        machine.welcome = latest;
        close = takeOffers(machine, redis, presence.atOnce, tell);
      }
      if (latest === undefined || Date.now() - tidiedAt < tidyEveryMs) continue;
      tidiedAt = Date.now();
      tidy(client, latest.name, settings, stopping).catch(() => undefined);
    }
    await client.send("goodbye", {}, AbortSignal.timeout(timeToCloseMs)).catch(() => undefined);
  } finally {
    await close();
    await client.close();
    lock.release();
  }
}

/** What this machine offers. A policy that could do no work is refused now, and not with the first ticket. */
async function presenceOf(settings: Settings): Promise<{ atOnce: number; repositories: Repository[] }> {
  const { policy, policyPath, childEnvironment: env } = settings;
  if (policy.agent?.command === undefined)
    bad(`A worker runs its own agent. Add \`agent: claude\`, or another, to ${policyPath}`);
  if (policy.repositories.length === 0)
    bad(`A worker works in its own clones. List them under \`repositories\` in ${policyPath}`);
  const git = gitWith(env);
  const repositories = policy.repositories.map(async (listed): Promise<Repository> => {
    const path = await allowedRepository(git, policy.repositories, listed);
    const url = (await pushAddress(git, path).catch(() => undefined))?.split(", ")[0] ?? null;
    const [origin = null, { github = null }] = await Promise.all([originOf(env, git, path), recipeFor(settings, path)]);
    return { path, url, origin, github };
  });
  return { atOnce: policy.agent?.atOnce ?? 1, repositories: await Promise.all(repositories) };
}

type Telling = ReturnType<typeof tellingOnce>;

/** Says each trouble when it begins and when it ends, and not on every try. */
function tellingOnce(say: (line: string) => void) {
  const troubles = new Set<Problem["code"]>();
  return {
    of(problem: Problem): void {
      if (!troubles.has(problem.code)) say(`${describeProblem(problem)} This worker keeps trying.`);
      troubles.add(problem.code);
    },
    isMended(code: Problem["code"], line: string): void {
      if (troubles.delete(code)) say(line);
    },
  };
}

/** Works the offers in this worker's queue. Returns a function that hands its tickets back and disconnects. */
function takeOffers(machine: Machine, url: string, concurrency: number, tell: Telling): () => Promise<void> {
  const { queue, leaseMs } = machine.welcome;
  const leases = new Map<string, Lease>();
  let closing: Promise<void> | undefined;
  // Each running command listens for the signals that it must pass on.
  process.setMaxListeners(0);

  async function work(jobId: string, offer: Offer): Promise<void> {
    const earlier = [...leases.values()].filter((each) => each.offer.ticket === offer.ticket);
    if (closing || earlier.some((each) => each.offer.attempt >= offer.attempt)) return;
    // The hub offers a ticket only while nobody holds it.
    const lease = new Lease(
      machine,
      offer,
      Promise.all(earlier.map((each) => each.done)).then(() => undefined),
    );
    leases.set(jobId, lease);
    await lease.done;
    leases.delete(jobId);
  }

  const connection = connectRedis(url, tell.of).on("ready", () => tell.isMended("redis_unreachable", "Redis answers."));
  const noteRenewal = (jobIds: readonly string[], hasSucceeded: boolean): void => {
    for (const id of jobIds) leases.get(id)?.noteRenewal(hasSucceeded);
  };
  const worker = new Worker(queue, ({ id = "", data }) => work(id, offerSchema.parse(data)), {
    ...{ connection, prefix: queuePrefix, concurrency, skipStalledCheck: true, runRetryDelay: retryMs },
    ...{ lockDuration: Math.ceil(leaseMs), lockRenewTime: Math.ceil(leaseMs / beatsPerLease) },
  })
    .on("locksRenewed", ({ jobIds }) => noteRenewal(jobIds, true))
    .on("lockRenewalFailed", (jobIds) => noteRenewal(jobIds, false))
    // A job that Redis has lost cannot be completed there. The ledger has its outcome.
    .on("error", () => undefined);

  async function close(): Promise<void> {
    for (const lease of leases.values()) lease.handBack();
    await Promise.all([...leases.values()].map(({ done }) => done));
    await Promise.race([worker.close(true), sleep(timeToCloseMs, undefined, { ref: false })]);
    connection.disconnect();
  }
  return () => {
    closing ??= close();
    return closing;
  };
}
