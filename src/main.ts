import "./startup/zod-settings.ts";
import type { Servers } from "./cli/commands.ts";
import { LocalInvocation } from "./cli/local-invocation.ts";
import { runCli } from "./cli/program.ts";
import { processEnvironment } from "./config/process-environment.ts";

const env = processEnvironment();

/** Loads a long-running command on demand, because Bolt takes longer to load than most commands take to run. */
async function loadServer<Module>(load: () => Promise<Module>): Promise<Module> {
  (await import("./startup/heap.ts")).keepHeapSmall();
  return load();
}

const servers: Servers = {
  serve: async () => (await loadServer(() => import("./startup/serve.ts"))).serve(env),
  sandbox: async (options) => (await loadServer(() => import("./startup/sandbox.ts"))).sandbox(options, env),
  worker: async (hub) => (await loadServer(() => import("./startup/worker.ts"))).worker(env, hub),
  up: async () => (await loadServer(() => import("./startup/sandbox.ts"))).up(env),
};

const invocation = new LocalInvocation(process.argv.slice(2), env);

void runCli(invocation, async (program) =>
  (await import("./cli/commands.ts")).addLocalCommands(program, invocation, servers),
).then((status) => {
  process.exitCode = status;
  // Exit as soon as all work is done. Left to itself, Node would first spend time freeing its memory.
  process.once("beforeExit", () => process.exit());
});
