import type { Needs, WallRules } from "../wall/types.ts";
import { executeWalled, type Walled } from "../wall/wall.ts";
import { withPipefail } from "./command-line.ts";
import type { Command } from "./execute.ts";
import { lackedService, type Service, withServices } from "./services.ts";

/** A command, and the services that start afresh for it from the tree at `root`. */
export type Served = Command & Readonly<{ services?: Readonly<{ root: string; list: readonly Service[] }> }>;

/** Runs a repository's command with its services, all inside one wall. */
export async function executeServed(cwd: string, served: Served, rules: WallRules, needs: Needs): Promise<Walled> {
  const { root = cwd, list = [] } = served.services ?? {};
  const command = await withServices({ ...served, argv: withPipefail(served.argv) }, list, root);
  const ended = await executeWalled(cwd, command, rules, needs);
  // 141 is how a shell reports that the end of a pipe, such as `head`, cut the command short.
  if (ended.exitCode === 141) return { ...ended, ending: "signal" };
  return !ended.blocked && lackedService(ended.exitCode, ended.output)
    ? { ...ended, ending: "service_not_ready" }
    : ended;
}
