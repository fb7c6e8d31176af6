import type { Environment } from "../config/files.ts";
import { runWorker } from "../worker/worker.ts";

export async function worker(env: Environment, hub: string): Promise<void> {
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());
  await runWorker(env, hub, (line) => void process.stdout.write(`${line}\n`), stopping.signal);
}
