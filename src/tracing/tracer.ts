import { type ChildProcessByStdio, spawn } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import type { Writable } from "node:stream";
import { packageFile } from "../package-files.ts";
import type { LoggedEvent } from "../ticket/change.ts";
import type { TicketHead } from "../ticket/types/ticket.ts";
import type { FinishedSpan } from "./span.ts";

/** One operation on one ticket. Everything in it is an id or a code, unless an event's `detail` was asked for. */
export type Traced = Readonly<{
  ticket: TicketHead;
  trigger: string;
  action: string;
  actor: string;
  runId: string;
  start: Date;
  end: Date;
  error: string | undefined;
  events: readonly LoggedEvent[];
}>;

// If the exporter falls this far behind, spans are dropped. Nothing is lost, since the event log has the same facts.
const mostUnsentBytes = 16 * 2 ** 20;

/**
 * Hands spans to a process of its own, which loads the SDK and talks to the collector. That process outlives this one,
 * so a command never waits for either.
 */
export class Tracer {
  readonly #env: NodeJS.ProcessEnv;
  #exporter: ChildProcessByStdio<Writable, null, null> | undefined;

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  record(traced: Traced): void {
    const { stdin } = this.#exporter ?? this.#start();
    if (stdin.writableLength > mostUnsentBytes) return;
    for (const span of spansOf(traced)) stdin.write(`${JSON.stringify(span)}\n`);
  }

  close(): void {
    this.#exporter?.stdin.end();
  }

  #start(): ChildProcessByStdio<Writable, null, null> {
    const exporter = spawn(process.execPath, [packageFile("dist/exporter.mjs")], {
      env: this.#env,
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    const forget = (): void => {
      if (this.#exporter === exporter) this.#exporter = undefined;
    };
    exporter.on("error", forget).on("exit", forget).unref();
    exporter.stdin.on("error", forget);
    this.#exporter = exporter;
    return exporter;
  }
}

function spansOf({ ticket, trigger, action, actor, runId, start, end, error, events }: Traced): FinishedSpan[] {
  // The ids are derived from the ticket, so spans from different processes join one trace without sharing any state.
  const digest = createHash("sha256").update(`${ticket.id} ${ticket.createdAt}`).digest("hex");
  const [traceId, rootId] = [digest.slice(0, 32), digest.slice(32, 48)];
  const during = { traceId, start: start.getTime(), end: end.getTime() };
  const operation: FinishedSpan = {
    ...during,
    spanId: randomBytes(8).toString("hex"),
    parentId: rootId,
    name: trigger,
    error,
    attributes: { case_id: ticket.id, run_id: runId, actor, action, stage: ticket.status },
    events: events.slice(-128).map(({ type, time, seq, subject, result, evidence_refs, detail }) => ({
      name: type,
      time: Date.parse(time),
      attributes: { seq, subject, result, evidence_refs: [...evidence_refs], ...(detail && { detail }) },
    })),
  };
  const root = {
    ...during,
    spanId: rootId,
    name: `ticket ${ticket.id}`,
    attributes: { case_id: ticket.id },
    events: [],
  };
  return events[0]?.time === ticket.createdAt ? [root, operation] : [operation];
}
