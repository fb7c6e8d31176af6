import { credentialsIn } from "../../config/credentials.ts";
import type { Environment } from "../../config/files.ts";
import type { Settings } from "../../config/settings.ts";
import { hostOf, type WorkersPolicy } from "../../config/team.ts";
import { fail, problemIn } from "../../errors.ts";
import { describeProblem } from "../../render/errors/problems.ts";
import { queueInEnglish } from "../../render/slack/card/en-queue.ts";
import { type ShownWorker, workerText } from "../../render/team/workers.ts";
import { cloneOn, folderOf, isHeard, isOnline } from "../../ticket/team/workers.ts";
import type { Finding } from "./doctor-live.ts";

/** Returns its host. */
export async function checkRedis(url: string): Promise<string> {
  const trouble = await (await import("../../hub/redis.ts")).tryRedis(url);
  return trouble === undefined ? hostOf(url) : fail(trouble);
}

/** For a hub. */
export function workerFindings(
  { policy }: Settings,
  { listen }: WorkersPolicy,
  workers: readonly ShownWorker[],
): Finding[] {
  const clock = { now: new Date().toISOString(), zone: policy.timeZone };
  const current = workers.filter(({ revokedAt }) => revokedAt === null);
  const none = `No agent can start. ${queueInEnglish("").queue.workers.none}`;
  const unknown = [...new Set(Object.values(policy.routes).flat())].filter(
    (name) => !current.some((worker) => cloneOn(worker, name, workers)),
  );
  return [
    current.length === 0
      ? { check: "workers", state: "note", message: none }
      : { check: "workers", state: "ok", message: `they connect to ${listen.host}:${listen.port}` },
    ...current.map(
      (worker): Finding => ({
        check: `worker ${worker.name}`,
        state: isOnline(worker, clock.now) ? "ok" : isHeard(worker, clock.now) ? "problem" : "note",
        message: workerText(worker, clock),
      }),
    ),
    ...unknown.map((name): Finding => {
      const message = `No worker has ${folderOf(name)}, so its tickets would wait. Correct the name, or add it to a worker's \`repositories\`.`;
      return { check: "routes", state: "note", message };
    }),
  ];
}

/** Only where the policy lets anything go to GitHub. */
export async function githubFindings({ policy }: Settings, env: Environment): Promise<Finding[]> {
  const check = "GitHub token";
  if (policy.submit.length === 0) return [];
  try {
    const [connection, { loginOf }] = await Promise.all([
      credentialsIn(env).github(),
      import("../../github/client.ts"),
    ]);
    const { status, login } = await loginOf(connection);
    if (status === null) return [{ check, state: "problem", message: describeProblem({ code: "github_unreachable" }) }];
    // An app's token is refused this one question, and works all the same.
    if (status === 200 || status === 403)
      return [{ check, state: "ok", message: `${connection.host} accepts it${login && `, as ${login}`}` }];
    const message = `${connection.host} refused it (HTTP ${status}). Put a new one in GITHUB_TOKEN, or run \`gh auth login\` (see docs/github.md).`;
    return [{ check, state: "problem", message }];
  } catch (error) {
    const problem = problemIn(error);
    if (problem === undefined) throw error;
    return [{ check, state: "problem", message: describeProblem(problem) }];
  }
}
