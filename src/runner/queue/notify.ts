import type { Environment } from "../../config/files.ts";
import type { Settings } from "../../config/settings.ts";
import type { Log } from "../../log.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";
import { execute } from "../../worktree/runs/execute.ts";

const timeoutMs = 10_000;

/** Runs the policy's `notify` command with one more argument, such as "T-12 draft_ready". It gets no word of the ticket. */
export async function notify(
  { home, policy }: Settings,
  env: Environment,
  { id, status }: Pick<TicketHead, "id" | "status">,
  log: Log,
): Promise<void> {
  if (policy.notify === undefined) return;
  const argv = ["/bin/sh", "-c", `${policy.notify} "$1"`, "notify", `${id} ${status}`];
  const { ending, exitCode } = await execute(home, { argv, env, timeoutMs, echo: () => undefined });
  if (exitCode !== 0) log.warn({ case_id: id, ending, exit_code: exitCode }, "the notify command failed");
}
