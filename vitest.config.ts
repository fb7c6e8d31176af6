import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    // Many tests wait for a child process or a timer, so one worker more than there are cores keeps every core busy.
    maxWorkers: availableParallelism() + 1,
    // No test mocks a module or changes a global, so a worker loads the source once for all of its files.
    isolate: false,
    // With room for short-lived objects, a worker spends far less time on collecting garbage.
    execArgv: ["--max-semi-space-size=64"],
    // Generous limits: they catch a hang, and are no measure of speed.
    testTimeout: 300_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
