import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const binary = resolve("dist/main.js");
export const scratch = mkdtempSync(join(tmpdir(), "threadcase-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A clean environment: a variable such as NODE_EXTRA_CA_CERTS would slow the baseline and flatter every ratio. */
export const envFor = (home: string, more = {}) => ({
  PATH: process.env.PATH,
  HOME: scratch,
  THREADCASE_HOME: home,
  ...more,
});

export function timed([program, ...args]: string[], options: object) {
  const started = performance.now();
  const { status, stderr } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28, ...options });
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return { ms: performance.now() - started, stderr };
}

const reportPeak = join(scratch, "peak.cjs");
writeFileSync(reportPeak, 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS));');

export function timedWithPeak(args: string[], home: string) {
  const { ms, stderr } = timed([process.execPath, "--require", reportPeak, binary, ...args], { env: envFor(home) });
  return { ms, peakMb: Number(/peak (\d+)/.exec(stderr)[1]) / 1024 };
}

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];

/** The median time of each command. They take turns, so that a slow moment on the machine falls on all alike. */
export function inTurns(commands: Record<string, (round: number) => { ms: number }>, rounds: number) {
  const times = Array.from({ length: rounds + 1 }, (_, round) =>
    Object.values(commands).map((run) => run(round).ms),
  ).slice(1);
  return Object.fromEntries(
    Object.keys(commands).map((name, at) => [
      name,
      percentile(
        times.map((round) => round[at]),
        0.5,
      ),
    ]),
  );
}

type Target = { atMost: number } | { atLeast: number };

export function report(what: string, value: number, baseline: number, unit: string, target?: Target) {
  const ratio = target && "atLeast" in target ? baseline / value : value / baseline;
  const met = target && ("atMost" in target ? ratio <= target.atMost : ratio >= target.atLeast);
  const goal = target && ("atMost" in target ? `at most ${target.atMost}×` : `at least ${target.atLeast}× faster`);
  const figures = `${value.toFixed(0).padStart(7)} ${unit} beside ${baseline.toFixed(0).padStart(6)} ${ratio.toFixed(2).padStart(7)}×`;
  console.log(`${what.padEnd(56)}${figures}${target ? `  ${met ? "meets" : "MISSES"} ${goal}` : ""}`);
}

/** The times of many kinds of work, each on a small and a large input. */
export class Times {
  samples = new Map<string, Record<string, number[]>>();

  add(what: string, size: string, ms: number) {
    if (!this.samples.has(what)) this.samples.set(what, { small: [], large: [] });
    this.samples.get(what)[size].push(ms);
  }

  async of<Result>(what: string, size: string, work: () => Promise<Result>) {
    const began = performance.now();
    const result = await work();
    this.add(what, size, performance.now() - began);
    return result;
  }

  /** The medians, the slowest on the large input first. */
  print(heading: string) {
    const rows = [...this.samples].map(([what, sizes]) => [
      what,
      ...Object.values(sizes).map((ms) => percentile(ms, 0.5)),
    ]);
    console.log(`${heading.padEnd(56)}   small   large`);
    for (const [what, ...times] of rows.sort((a, b) => (b[2] ?? 0) - (a[2] ?? 0)))
      console.log(`  ${what.padEnd(54)}${times.map((ms) => (ms?.toFixed(0) ?? "").padStart(8)).join("")}`);
  }
}
