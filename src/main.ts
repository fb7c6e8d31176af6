import "./startup/zod-settings.ts";
import { runCli } from "./cli/program.ts";
import { processEnvironment } from "./config/settings.ts";

const env = processEnvironment();

/** Loads a long-running command on demand, because Bolt takes longer to load than most commands take to run. */
async function loadServer<Module>(load: () => Promise<Module>): Promise<Module> {
  (await import("./startup/heap.ts")).keepHeapSmall();
  return load();
}

void runCli(process.argv.slice(2), env, {
  serve: async () => (await loadServer(() => import("./startup/serve.ts"))).serve(env),
  sandbox: async (options) => (await loadServer(() => import("./startup/sandbox.ts"))).sandbox(options, env),
  up: async () => (await loadServer(() => import("./startup/sandbox.ts"))).up(env),
}).then((status) => {
  process.exitCode = status;
  // Exit as soon as all work is done. Left to itself, Node would first spend time freeing its memory.
  process.once("beforeExit", () => process.exit());
});
