import * as z from "zod";
import { runCli } from "./cli/program.ts";
import { processEnvironment } from "./config.ts";

// zod compiles a parser for each object schema, which pays only in a process that parses thousands of them.
z.config({ jitless: true });

const env = processEnvironment();
// Bolt takes longer to load than most commands take to run.
const servers = () => import("./servers.ts");

void runCli(process.argv.slice(2), env, {
  serve: async () => (await servers()).serve(env),
  sandbox: async (options) => (await servers()).sandbox(options),
  up: async () => (await servers()).up(env),
}).then((status) => {
  process.exitCode = status;
});
