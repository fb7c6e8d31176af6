import { execFileSync } from "node:child_process";
import { browserPath, hasWall, redisProgram, sharedData } from "./optional.ts";

/** Builds the binary that the command-line tests run, and says what will be skipped. */
export default function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
  const missing = [
    browserPath === undefined && "the browser tests: no Chromium on PATH. Install it, or set CHROMIUM_PATH",
    !hasWall && "the tests of the wall and of a full disk: bubblewrap or socat is missing or cannot start",
    redisProgram === undefined && "the tests of a hub and its workers: no redis-server or valkey-server on PATH",
  ].filter(Boolean);
  if (missing.length > 0 && process.env.REQUIRE_TOOLS) throw new Error(`Cannot run ${missing.join("; ")}.`);
  for (const each of missing) console.warn(`Skipping ${each}.`);
  if (sharedData("") === undefined) console.warn("Skipping the tests on public data sets: ../shared/data is absent.");
}
