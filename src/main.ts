import * as z from "zod";
import { runCli } from "./cli/program.ts";
import { processEnvironment } from "./config.ts";

// zod compiles a parser for each object schema, which pays only in a process that parses thousands of them.
z.config({ jitless: true });

const env = processEnvironment();

/** Bolt takes longer to load than most commands take to run. */
async function server<Module>(load: () => Promise<Module>): Promise<Module> {
  (await import("./heap.ts")).keepHeapSmall();
  return load();
}

void runCli(process.argv.slice(2), env, {
  serve: async () => (await server(() => import("./serve.ts"))).serve(env),
  sandbox: async (options) => (await server(() => import("./try-out.ts"))).sandbox(options),
  up: async () => (await server(() => import("./try-out.ts"))).up(env),
}).then((status) => {
  process.exitCode = status;
});
