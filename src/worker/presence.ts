import { createHash } from "node:crypto";
import { hostname } from "node:os";
import { bad } from "../config/files.ts";
import type { Settings } from "../config/settings.ts";
import { describeRepositories } from "../operations/work/repositories.ts";
import type { Repository } from "../ticket/team/workers.ts";
import { realPath } from "../worktree/paths.ts";
import { system } from "../worktree/system.ts";

/** `place` tells this machine and data folder from any other, and names neither. */
export type Presence = Readonly<{ place: string; atOnce: number; repositories: readonly Repository[] }>;

/** What this machine offers. A policy that could do no work is refused now, and not with the first ticket. */
export async function presenceOf(settings: Settings): Promise<Presence> {
  const { policy, policyPath } = settings;
  if (policy.agent?.command === undefined)
    bad(`A worker runs its own agent. Add \`agent: claude\`, or another, to ${policyPath}`);
  if (policy.repositories.length === 0)
    bad(`A worker works in its own clones. List them under \`repositories\` in ${policyPath}`);
  for (const command of [policy.agent?.command, policy.agent?.verifier]) await requireProgram(settings, command ?? "");
  const place = createHash("sha256")
    .update(`${hostname()} ${realPath(settings.home)}`)
    .digest("hex");
  return { place, atOnce: policy.agent?.atOnce ?? 1, repositories: await describeRepositories(settings) };
}

/** A worker whose agent cannot start would take ticket after ticket from the team, and fail each. */
async function requireProgram({ childEnvironment, policyPath }: Settings, command: string): Promise<void> {
  const program = /^[\w.-]+(?=\s|$)/.exec(command)?.[0];
  // An agent is given its own `threadcase`.
  if (program === undefined || program === "threadcase") return;
  await system(childEnvironment, "sh", "-c", 'command -v "$0"', program).catch(() =>
    bad(`The agent \`${program}\` is not on the PATH. Install it, or correct \`agent\` in ${policyPath}`),
  );
}
