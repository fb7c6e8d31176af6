// The one way to start an agent, a set-up, a service or a run (P10).

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, type WallObstacle } from "../../errors.ts";
import { packageFile } from "../../package-files.ts";
import type { RunRecord } from "../../ticket/types/ledger.ts";
import { makeScratch, removeScratch } from "../clean-up.ts";
import type { ChildEnvironment } from "../git.ts";
import { realPath } from "../paths.ts";
import { type Command, type Execution, execute } from "../runs/execute.ts";
import { blockedIn, refusedHosts } from "./blocked.ts";
import { canMount, planWall, type View } from "./plan.ts";
import { programOnPath } from "./toolchains.ts";
import type { Needs, Report, WallRules } from "./types.ts";

export type Walled = Execution & Pick<RunRecord, "isolation" | "blocked">;

/** `onPlanned` learns what the command will see, before it starts. */
export type WalledCommand = Command & Readonly<{ onPlanned?(view: View): void }>;

/** Runs the command inside the wall, or refuses if none can be made. Only the policy can have it run outside. */
export async function executeWalled(
  cwd: string,
  command: WalledCommand,
  rules: WallRules,
  needs: Needs,
): Promise<Walled> {
  const canPlaceCopies = rules.isolation !== "off" && canMount;
  const inPlace = (text: string): string => (canPlaceCopies ? text : pointedAtCopy(text, needs));
  const [folder, pointed] = [inPlace(cwd), { ...command, argv: command.argv.map(inPlace) }];
  if (rules.isolation === "off") return { ...(await execute(folder, pointed)), isolation: "none" };

  requirePrograms(command.env);
  const scratch = realPath(await makeScratch(rules.root));
  try {
    const plan = await planWall(folder, pointed, rules, needs, scratch);
    command.onPlanned?.(plan);
    writeFileSync(join(scratch, "plan.json"), JSON.stringify(plan), { mode: 0o600 });
    const keeper = {
      argv: [process.execPath, packageFile("dist/wall.js")],
      env: { ...rules.proxy, PATH: command.env.PATH, HOME: command.env.HOME },
    };
    const execution = await execute(scratch, { ...command, ...keeper }, true);
    const ended = { ...execution, isolation: rules.network === false ? "files_and_network" : "files" } as const;
    const { ending, exitCode, output, report } = execution;
    if (ending !== "exit" || exitCode === null) return ended;
    const { stood, refused }: Report = report === "" ? { stood: false, refused: [] } : JSON.parse(report);
    const said = output.trim().split("\n").at(-1) ?? "";
    if (!stood) return refuse(obstacleBehind(said), said);
    // The wall reports a signal as a shell does.
    if (exitCode > 128 && exitCode < 160) return { ...ended, ending: "signal" };
    const blocked = refusedHosts(refused) ?? (exitCode === 0 ? undefined : blockedIn(output, plan, rules));
    // Such a failure says nothing about the code, so it must not count as the failure before a fix.
    return blocked === undefined ? ended : { ...ended, blocked, ending: exitCode === 0 ? "exit" : "walled_in" };
  } finally {
    await removeScratch(command.env, scratch);
  }
}

/** Refuses unless a command could run now. A wall can be installed and still not be allowed to stand. */
export async function requireWall(env: ChildEnvironment, rules: WallRules): Promise<void> {
  if (rules.isolation === "off") return;
  const command = { argv: ["true"], env, timeoutMs: 30_000, echo: () => undefined };
  await executeWalled("/", command, { ...rules, network: false }, { own: [] });
}

const pointedAtCopy = (text: string, { own: [first], copies }: Needs): string =>
  first === undefined || copies === undefined ? text : text.replaceAll(`${dirname(first)}/`, `${copies}/`);

const refuse = (obstacle: WallObstacle, detail: string): never => fail({ code: "no_isolation", obstacle, detail });

function requirePrograms(env: ChildEnvironment): void {
  if (!canMount && process.platform !== "darwin") refuse("unsupported", process.platform);
  const missing = (canMount ? ["bwrap", "socat", "bash", "which"] : []).filter((name) => !programOnPath(env, name));
  if (missing.length > 0) refuse("not_installed", missing.join(" ").replace("bwrap", "bubblewrap"));
}

/** The likeliest reason why an installed wall cannot stand. */
function obstacleBehind(said: string): WallObstacle {
  const apparmor = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
  if (!canMount) return "nested";
  if (!/namespace|permi|^$/i.test(said)) return "other";
  if (existsSync("/.dockerenv") || existsSync("/run/.containerenv")) return "container";
  return existsSync(apparmor) && readFileSync(apparmor, "utf8").trim() === "1" ? "apparmor" : "namespaces";
}
