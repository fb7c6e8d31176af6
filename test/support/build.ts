import { execFileSync } from "node:child_process";
import { browserPath, hasBubblewrap, sharedData } from "./optional.ts";

/** Builds the binary that the command-line tests run, and says what will be skipped. */
export default function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
  if (browserPath === undefined) {
    if (process.env.REQUIRE_BROWSER) throw new Error("REQUIRE_BROWSER is set, and no Chromium was found.");
    console.warn("Skipping the browser tests: no Chromium on PATH. Install it, or set CHROMIUM_PATH.");
  }
  if (!hasBubblewrap) console.warn("Skipping the isolation tests: bubblewrap is missing or cannot start.");
  if (sharedData("") === undefined) console.warn("Skipping the tests on public data sets: ../shared/data is absent.");
}
