// Installs the locked dependencies when they are missing or out of date, so that a fresh clone needs only Node.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});

function installed() {
  const present = packagesIn("node_modules/.package-lock.json");
  const wanted = Object.entries(packagesIn("package-lock.json")).filter(([path, { optional }]) => path && !optional);
  if (wanted.some(([path, { version }]) => present[path]?.version !== version)) return false;
  // The SQLite addon is built for one version of Node, and the build tools are development dependencies.
  const probe = "require.resolve('esbuild'); new (require('better-sqlite3'))(':memory:')";
  return spawnSync(process.execPath, ["-e", probe]).status === 0;
}

if (!installed()) {
  console.error("Installing dependencies. SQLite compiles for a few minutes where no ready build can be downloaded.");
  // A global install from git comes through here too, and its settings would send these packages elsewhere.
  const { status } = spawnSync("npm ci --include=dev --global=false --prefix=.", {
    shell: true,
    stdio: ["ignore", 2, 2],
    env: { JOBS: "max", ...process.env },
  });
  process.exitCode = status ?? 1;
}
