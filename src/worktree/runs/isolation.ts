import { execFile } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail } from "../../errors.ts";
import type { RunRecord } from "../../ticket/types/ledger.ts";
import { makeScratch, removeScratch } from "../clean-up.ts";
import type { ChildEnvironment } from "../git.ts";
import { realPath } from "../paths.ts";
import { withPipefail } from "./command-line.ts";
import { type Command, type Execution, execute } from "./execute.ts";
import { type Folders, mountsFor, overlay } from "./mounts.ts";
import { lackedService, type Service, withServices } from "./services.ts";

/** The limits that the policy puts on every command that Threadcase runs for a ticket. */
export type Confinement = Readonly<{
  isolation: "auto" | "required" | "off";
  network: boolean;
  writable: readonly string[];
  hidden: readonly string[];
  /** Where the cache and each run's scratch folder go. */
  root: string;
}>;

export type Isolated = Execution & Pick<RunRecord, "isolation">;

const isolationFlags = [
  ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
  // `--cap-drop ALL` matters when Threadcase runs as root, who could otherwise mount the hidden folders again.
  ...["--unshare-pid", "--unshare-ipc", "--die-with-parent", "--cap-drop", "ALL"],
];

/** Tries bubblewrap for real, because it can be installed and still not be allowed to work, as in many containers. */
export const canIsolate = (env: ChildEnvironment, more: readonly string[] = []): Promise<boolean> =>
  new Promise((resolve) => {
    execFile("bwrap", [...isolationFlags, ...more, "/bin/sh", "-c", ":"], { env, timeout: 10_000 }, (error) =>
      resolve(error === null),
    );
  });

/** A command, and the services that start afresh for it from the tree at `root`. */
export type Served = Command & Readonly<{ services?: Readonly<{ root: string; list: readonly Service[] }> }>;

/** Runs the command with its services, under bubblewrap where that works, and says whether it did. */
export async function executeConfined(
  cwd: string,
  served: Served,
  rules: Confinement,
  folders: Folders,
): Promise<Isolated> {
  const { root = cwd, list = [] } = served.services ?? {};
  const command = await withServices({ ...served, argv: withPipefail(served.argv) }, list, root);
  const offline = rules.network ? [] : ["--unshare-net"];
  const isolates = rules.isolation !== "off" && (await canIsolate(command.env, offline));
  if (!isolates && (rules.isolation === "required" || !rules.network)) fail({ code: "no_isolation" });
  const ended = await (isolates ? executeIsolated(cwd, command, rules, folders) : executeOpenly(cwd, command, folders));
  // 141 is how a shell reports that the end of a pipe, such as `head`, cut the command short.
  if (ended.exitCode === 141) return { ...ended, ending: "signal" };
  return lackedService(ended.exitCode, ended.output) ? { ...ended, ending: "service_not_ready" } : ended;
}

/** Without isolation a copy cannot take a worktree's place, so the command is pointed at the copy. */
async function executeOpenly(cwd: string, command: Command, { own: [first], copies }: Folders): Promise<Isolated> {
  const inCopy = (text: string): string =>
    first === undefined || copies === undefined ? text : text.replaceAll(`${dirname(first)}/`, `${copies}/`);
  return { ...(await execute(inCopy(cwd), { ...command, argv: command.argv.map(inCopy) })), isolation: "none" };
}

async function executeIsolated(cwd: string, command: Command, rules: Confinement, folders: Folders): Promise<Isolated> {
  const cache = realPath(join(rules.root, ".cache"));
  mkdirSync(cache, { recursive: true, mode: 0o700 });
  const scratch = await makeScratch(rules.root);
  try {
    const { borrowed } = folders;
    const throwaway =
      borrowed !== undefined && (await canIsolate(command.env, overlay(borrowed))) ? borrowed : undefined;
    const mounts = mountsFor(command, folders, { ...rules, writable: [...rules.writable, cache], scratch, throwaway });
    const flags = [...isolationFlags, ...(rules.network ? [] : ["--unshare-net"]), ...mounts];
    const argv = ["bwrap", ...flags, "--chdir", cwd, "--json-status-fd", "3", "--", ...command.argv];
    const env = { ...command.env, ...tempAndCacheVariables(cache) };
    const execution = await execute(cwd, { ...command, argv, env }, true);
    return { ...execution, ...endingOf(execution), isolation: rules.network ? "files" : "files_and_network" };
  } finally {
    await removeScratch(command.env, scratch);
  }
}

/**
 * Works out how the command really ended. If bubblewrap cannot start it, bubblewrap exits 1 and its report has no exit
 * code. If a signal killed it, bubblewrap exits with 128 plus the signal's number, as a shell does.
 */
function endingOf({ ending, exitCode, report, output }: Execution): Partial<Execution> {
  if (ending !== "exit" || exitCode === null) return {};
  if (!report.includes('"exit-code"')) return { ending: "spawn_error", exitCode: null };
  // The command failed because isolation stopped a write. That says nothing about the code, so it must not count as the
  // failure before a fix.
  if (exitCode !== 0 && /EROFS|Read-only file system/i.test(output)) return { ending: "walled_in" };
  return exitCode > 128 && exitCode < 160 ? { ending: "signal" } : {};
}

const tempAndCacheVariables = (cache: string): ChildEnvironment => ({
  TMPDIR: "/tmp",
  TMP: "/tmp",
  TEMP: "/tmp",
  XDG_CACHE_HOME: cache,
  GOCACHE: join(cache, "go-build"),
  npm_config_cache: join(cache, "npm"),
});
