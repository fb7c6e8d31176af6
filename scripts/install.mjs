// Installs the locked dependencies when they are missing or out of date, so that a fresh clone needs only Node.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function installed() {
  if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) return false;
  // The SQLite addon is built for one version of Node, and the build tools are development dependencies.
  const probe = "require.resolve('esbuild'); new (require('better-sqlite3'))(':memory:')";
  return spawnSync(process.execPath, ["-e", probe]).status === 0;
}

if (!installed()) {
  console.error("Installing dependencies. SQLite compiles for a few minutes where no ready build can be downloaded.");
  const { status } = spawnSync("npm ci --include=dev", {
    shell: true,
    stdio: ["ignore", 2, 2],
    env: { JOBS: "max", ...process.env },
  });
  process.exitCode = status ?? 1;
}
