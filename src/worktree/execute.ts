import { spawn } from "node:child_process";
import { systemCode } from "../errors.ts";
import type { RunRecord } from "../ticket/ledger.ts";
import type { ChildEnvironment } from "./git.ts";

export type Command = Readonly<{
  argv: readonly string[];
  env: ChildEnvironment;
  timeoutMs: number;
  /** Gets the output as it comes, in whole lines where there are any. */
  echo(text: string): void;
}>;

export type Execution = Pick<RunRecord, "ending" | "exitCode" | "durationMs"> & Readonly<{ output: string }>;

const keptAtEachEnd = 2 ** 20;
const forwarded = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The first and the last megabyte of what a command printed, in constant memory. */
class Output {
  #head = "";
  #tail = "";
  #dropped = 0;
  #echoed = 0;
  readonly #echo: Command["echo"];

  constructor(echo: Command["echo"]) {
    this.#echo = echo;
  }

  add(text: string): void {
    const room = keptAtEachEnd - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail += text.slice(room);
    if (room > 0) this.#echoTo(this.#head.lastIndexOf("\n") + 1);
    if (room > 0 && text.length >= room)
      this.#echo("[More output follows. Its last megabyte is recorded, but not shown here.]\n");
    if (this.#tail.length > 2 * keptAtEachEnd) this.#trim();
  }

  finish(): string {
    if (this.#tail === "") this.#echoTo(this.#head.length);
    this.#trim();
    if (this.#dropped === 0) return this.#head + this.#tail;
    // Half a secret is one that the redactor would miss, so the word on each side of the cut goes too.
    const head = this.#head.slice(0, -4096) + this.#head.slice(-4096).replace(/(?<!\S)\S*$/, "");
    return `${head}\n[about ${this.#dropped.toLocaleString("en")} characters left out]\n${this.#tail.replace(/^[^\n]{0,4096}/, "")}`;
  }

  #echoTo(end: number): void {
    if (end > this.#echoed) this.#echo(this.#head.slice(this.#echoed, end));
    this.#echoed = Math.max(end, this.#echoed);
  }

  #trim(): void {
    this.#dropped += Math.max(0, this.#tail.length - keptAtEachEnd);
    this.#tail = this.#tail.slice(-keptAtEachEnd);
  }
}

/** Runs a command without a shell, in a process group of its own, and leaves none of that group behind. */
export function execute(
  cwd: string,
  { argv: [program = "", ...args], env, timeoutMs, echo }: Command,
): Promise<Execution> {
  const started = performance.now();
  const output = new Output(echo);
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  let ending: Execution["ending"] | undefined;

  const killGroup = (): void => {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group has already ended.
    }
  };
  const stop = (reason: Execution["ending"]): void => {
    ending ??= reason;
    killGroup();
  };
  const interrupt = (): void => stop("signal");
  const timer = setTimeout(stop, timeoutMs, "timeout");
  for (const signal of forwarded) process.on(signal, interrupt);
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text: string) => output.add(text));

  child.on("error", (error) => {
    ending = "spawn_error";
    output.add(`Cannot start ${program}: ${systemCode(error)}\n`);
  });
  child.on("exit", () => {
    clearTimeout(timer);
    killGroup();
    // A daemon that left the group, as Gradle's does, would hold the pipes open for ever.
    setTimeout(() => {
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
    }, 2000).unref();
  });
  return new Promise((resolve) => {
    child.on("close", (code) => {
      clearTimeout(timer);
      for (const signal of forwarded) process.off(signal, interrupt);
      ending ??= code === null ? "signal" : "exit";
      resolve({
        ending,
        exitCode: ending === "exit" ? code : null,
        durationMs: Math.round(performance.now() - started),
        output: output.finish(),
      });
    });
  });
}
