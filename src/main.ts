import "./startup/zod-settings.ts";
import { runCli } from "./cli/program.ts";
import { processEnvironment } from "./config/settings.ts";

const env = processEnvironment();

// The servers load on demand, because Bolt takes longer to load than most commands take to run.
void runCli(process.argv.slice(2), env, {
  serve: async () => (await import("./startup/serve.ts")).serve(env),
  sandbox: async (options) => (await import("./startup/sandbox.ts")).sandbox(options, env),
  up: async () => (await import("./startup/sandbox.ts")).up(env),
}).then((status) => {
  process.exitCode = status;
  // Exit as soon as all work is done. Left to itself, Node would first spend time freeing its memory.
  process.once("beforeExit", () => process.exit());
});
