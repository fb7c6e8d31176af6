import type { Needs, WallRules } from "../wall/types.ts";
import { executeWalled, type Walled } from "../wall/wall.ts";
import { shellLine, withPipefail } from "./command-line.ts";
import type { Command } from "./execute.ts";
import { type Backing, unreadyEnding, withServices } from "./services.ts";

/** A line of a recipe, and the tree in which it runs. */
export type Step = Readonly<{ root: string; line: string }>;

/** A command, the steps that must succeed before it, and what starts afresh for it. */
export type Served = Command & Readonly<{ steps?: readonly Step[]; backing?: Backing }>;

/** Runs a repository's command with its services, all inside one wall. Each step before it gets a wall of its own. */
export async function executeServed(cwd: string, served: Served, rules: WallRules, needs: Needs): Promise<Walled> {
  const { steps = [], backing, ...plain } = served;
  for (const { root, line } of steps) {
    served.echo(`Preparing: ${line}\n`);
    const ended = await executeServed(root, { ...plain, argv: shellLine(line), echo: () => undefined }, rules, needs);
    if (ended.ending === "exit" && ended.exitCode === 0) continue;
    const output = `[\`${line}\` failed, so the command was not run.]\n${ended.output}`;
    served.echo(`${output.slice(-4000)}\n`);
    return { ...ended, output, ending: ended.ending === "exit" ? "not_prepared" : ended.ending };
  }
  const command = await withServices({ ...plain, argv: withPipefail(served.argv) }, backing, rules);
  const ended = await executeWalled(cwd, command, rules, needs);
  // 141 is how a shell reports that the end of a pipe, such as `head`, cut the command short.
  if (ended.exitCode === 141) return { ...ended, ending: "signal" };
  return { ...ended, ending: (ended.blocked ? undefined : unreadyEnding(ended)) ?? ended.ending };
}
