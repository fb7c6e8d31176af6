#!/usr/bin/env node
import { runCli } from "./cli/program.ts";
import { processEnvironment } from "./config.ts";
import { systemCode } from "./errors.ts";

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error) => {
  if (systemCode(error) !== "EPIPE") throw error;
});

const env = processEnvironment();
// Bolt takes longer to load than most commands take to run.
const servers = () => import("./servers.ts");

process.exitCode = await runCli(process.argv.slice(2), env, {
  serve: async () => (await servers()).serve(env),
  sandbox: async (options) => (await servers()).sandbox(options),
  up: async () => (await servers()).up(env),
});
