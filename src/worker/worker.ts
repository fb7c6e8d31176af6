// `threadcase worker`: takes tickets from a hub, and runs this machine's agent on them.

import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { credentialsIn, whereToSet, withCredentials } from "../config/credentials.ts";
import { supervisorEnvironment } from "../config/environments.ts";
import { bad, type Environment } from "../config/files.ts";
import { loadSettings, type Settings } from "../config/settings.ts";
import { workerSettings } from "../config/team.ts";
import { fail, problemIn } from "../errors.ts";
import { beatsPerLease, type Welcome } from "../hub/protocol.ts";
import { recipeFor, wallRules } from "../operations/work/repositories.ts";
import { folderText } from "../render/team/workers.ts";
import { listed } from "../render/words.ts";
import { Locks } from "../store/files/locks.ts";
import type { Repository } from "../ticket/team/workers.ts";
import { originOf, pushAddress } from "../worktree/branch/remote.ts";
import { gitWith } from "../worktree/git.ts";
import { allowedRepository } from "../worktree/repositories.ts";
import { requireWall } from "../worktree/wall/wall.ts";
import { HubClient, resultOf } from "./client.ts";
import { takeOffers } from "./offers.ts";
import { tellingOnce } from "./telling.ts";
import { tidy } from "./tidy.ts";

const welcomeSchema = z.object({
  name: z.string(),
  queue: z.string(),
  leaseMs: z.number().positive(),
  slash: z.string(),
});
const [retryMs, timeToPartMs, tidyEveryMs] = [1000, 1000, 3_600_000];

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
  const toldOfHub = tellingOnce(say, "The hub");

  /** Undefined while the hub cannot be reached. Once it has answered, only its refusal of this worker is final. */
  async function greet(hasAnswered: boolean): Promise<Welcome | undefined> {
    try {
      const welcome = welcomeSchema.parse(resultOf(await client.send("hello", presence, stopping)));
      toldOfHub.isMended();
      return welcome;
    } catch (error) {
      const problem = problemIn(error);
      const isRefused = problem?.code === "bad_worker_token" || problem?.code === "other_version";
      if (problem === undefined || isRefused || (!hasAnswered && problem.code !== "hub_unreachable")) throw error;
      if (!stopping.aborted) toldOfHub.of(problem);
      return undefined;
    }
  }
  const pause = (ms: number): Promise<boolean> => sleep(ms, true, { signal: stopping }).catch(() => false);

  let close = async (): Promise<void> => undefined;
  // At once: the same signal ends the agents, and they must not count as having failed.
  stopping.addEventListener("abort", () => void close());
  try {
    let welcome = await greet(false);
    await requireWall(settings.childEnvironment, wallRules(settings));
    while (welcome === undefined && (await pause(retryMs))) welcome = await greet(false);
    if (welcome === undefined) return;
    const environment = supervisorEnvironment(callers, settings);
    const machine = { client, welcome, settings, credentials: credentialsIn(callers), environment, say };
    close = takeOffers(machine, redis, presence.atOnce);
    const names = listed(presence.repositories.map(({ path }) => folderText(path)));
    say(
      `The worker ${welcome.name} is connected to ${toHub.hub.host}, with ${names}. It takes ${presence.atOnce} at once.`,
    );
    for (let [wait, tidiedAt] = [0, 0]; await pause(wait); ) {
      const latest = await greet(true);
      wait = latest === undefined ? retryMs : latest.leaseMs / beatsPerLease;
      // Its lease must be the one by which the hub counts.
      if (latest && latest.leaseMs !== machine.welcome.leaseMs) {
        await close();
        machine.welcome = latest;
        close = takeOffers(machine, redis, presence.atOnce);
      }
      if (latest === undefined || Date.now() - tidiedAt < tidyEveryMs) continue;
      tidiedAt = Date.now();
      tidy(client, latest.name, settings, stopping).catch(() => undefined);
    }
    await client.send("goodbye", {}, AbortSignal.timeout(timeToPartMs)).catch(() => undefined);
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
