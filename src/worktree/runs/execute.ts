import { type ChildProcess, spawn } from "node:child_process";
import { Readable } from "node:stream";
import { systemCode } from "../../errors.ts";
import type { RunRecord } from "../../ticket/types/ledger.ts";
import type { ChildEnvironment } from "../git.ts";
import { type Echo, Output } from "./output.ts";

export type Command = Readonly<{
  argv: readonly string[];
  env: ChildEnvironment;
  timeoutMs: number;
  echo: Echo;
  /** Gets all of the output as it arrives, where `echo` gets only its beginning. `pipe` is the descriptor. */
  listen?(text: string, pipe: number): void;
  input?: string;
  cancelled?: AbortSignal | undefined;
  /** A unique value in its environment. With it, the processes that have left its group are found and ended too. */
  mark?: string;
}>;

export type Execution = Pick<RunRecord, "ending" | "exitCode" | "durationMs"> &
  Readonly<{
    output: string;
    /** What the program wrote to descriptor 3, up to about 8 MB. */
    report: string;
  }>;

const forwarded = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const timeToTidyUpMs = 2000;
const longestReport = 2 ** 23;

// A process that has left the group is still in the session, or at least still has the mark in its environment.
// The mark is empty if Threadcase was killed before it could pass it on, and would then match every process.
const killStrays = `pkill -KILL -s "$0"
[ -n "$mark" ] || exit
for file in $(grep -lsF "$mark" /proc/[0-9]*/environ); do file=\${file%/*}; kill -s KILL "\${file##*/}"; done
[ -d /proc ] || kill -s KILL $(ps -axEww -o pid= -o command= | awk -v mark="$mark" 'index($0, "=" mark " ") && !/awk/ { print $1 }')`;

/**
 * Starts a shell that kills what is left of the command when its input ends. The system ends that input even if
 * Threadcase dies first, by SIGKILL.
 */
function watchdogFor(group: number, mark: string | undefined): ChildProcess {
  const script = `read mark; read _; kill -s KILL -- "-$0"\n${mark === undefined ? "" : killStrays}`;
  const watchdog = spawn("/bin/sh", ["-c", script, String(group)], {
    detached: true,
    env: { PATH: "/usr/bin:/bin" },
    stdio: ["pipe", "ignore", "ignore"],
  });
  watchdog.stdin.on("error", () => undefined).write(`${mark ?? ""}\n`);
  return watchdog.on("error", () => undefined);
}

/** Runs a command without a shell, in its own process group, and kills whatever is left of the group at the end. */
export function execute(cwd: string, command: Command, wantsReport = false): Promise<Execution> {
  const { argv, env, timeoutMs, echo, input, cancelled, mark } = command;
  const [program = "", ...args] = argv;
  const started = performance.now();
  const output = new Output(echo);
  const stdio = [input === undefined ? "ignore" : "pipe", "pipe", "pipe", wantsReport ? "pipe" : "ignore"] as const;
  const child = spawn(program, args, { cwd, env, detached: true, stdio: [...stdio] });
  const watchdog = child.pid === undefined ? undefined : watchdogFor(child.pid, mark);
  const pipes = child.stdio.slice(1).filter((stream) => stream instanceof Readable);
  const timers: NodeJS.Timeout[] = [];
  let ending: Execution["ending"] | undefined;
  let report = "";

  const signalGroup = (signal: NodeJS.Signals): void => {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, signal);
    } catch {
      // The group has already ended.
    }
  };
  const stop = (reason: Execution["ending"]): void => {
    if (child.exitCode !== null) return;
    ending ??= reason;
    signalGroup("SIGTERM");
    timers.push(setTimeout(signalGroup, timeToTidyUpMs, "SIGKILL"));
  };
  const interrupt = (): void => stop("signal");
  timers.push(setTimeout(stop, timeoutMs, "timeout"));
  for (const signal of forwarded) process.on(signal, interrupt);
  cancelled?.addEventListener("abort", interrupt);
  if (cancelled?.aborted) interrupt();

  child.stdin?.on("error", () => undefined).end(input);
  for (const pipe of pipes) {
    pipe.setEncoding("utf8").on("data", (text: string) => {
      if (pipe !== child.stdio[3]) {
        command.listen?.(text, child.stdio.indexOf(pipe));
        output.add(text);
      } else if (report.length < longestReport) report += text;
    });
  }
  child.on("error", (error) => {
    ending = "spawn_error";
    output.add(`Cannot start ${program}: ${systemCode(error)}\n`);
  });
  child.on("exit", () => {
    signalGroup("SIGKILL");
    watchdog?.stdin?.end();
    // Stop waiting for output soon after the exit. A daemon that left the group, like Gradle's, never closes the pipes.
    timers.push(...pipes.map((pipe) => setTimeout(() => pipe.destroy(), timeToTidyUpMs)));
  });
  return new Promise((resolve) => {
    child.on("close", (code) => {
      for (const timer of timers) clearTimeout(timer);
      for (const signal of forwarded) process.off(signal, interrupt);
      cancelled?.removeEventListener("abort", interrupt);
      ending ??= code === null ? "signal" : "exit";
      const durationMs = Math.round(performance.now() - started);
      resolve({ ending, exitCode: ending === "exit" ? code : null, durationMs, output: output.finish(), report });
    });
  });
}
