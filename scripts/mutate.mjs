// Mutates the guard and the gates, and prints what the fast tests miss. Usage: npm run mutate [-- gates.ts guard.ts]
// Stryker is installed in a throwaway copy, so it is no dependency and never touches the checkout.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

/** The lines of one top-level function, as Stryker names a range. */
function rangeOfFunction(file, name) {
  const lines = readFileSync(file, "utf8").split("\n");
  const start = lines.findIndex((line) => line.startsWith(`export function ${name}(`));
  if (start < 0) throw new Error(`${file} has no ${name}`);
  return `${file}:${start + 1}-${lines.indexOf("}", start) + 1}`;
}

const guard = ["access/permissions", "reply/confirmations", "reply/sends"];
const gates = [
  "workflow/gates",
  "workflow/status",
  "workflow/closing",
  "proof/before-and-after",
  "proof/fresh-proof",
  "proof/verification",
  "proof/current-verification",
  "claims/claims",
];
const wholeFiles = [
  "src/slack-api/guard.ts",
  "src/slack-api/private-routes.ts",
  ...[...guard, ...gates].map((name) => `src/ticket/${name}.ts`),
];
const post = "src/slack-api/post.ts";

const testFolders = ["test/ticket", "test/slack-api"];
// These need SQLite or the stand-in for Slack, and are too slow to run once for each mutant.
const slowTests = [
  "test/slack-api/guard.test.ts",
  "test/ticket/reading",
  "test/ticket/turn",
  "test/ticket/reply/drafts.test.ts",
];

// Stryker and Vitest skip a path that is gone, so a file that had moved would silently drop out of the score.
const missing = [...wholeFiles, post, ...testFolders, ...slowTests].filter((path) => !existsSync(path));
if (missing.length > 0) {
  console.error(`scripts/mutate.mjs names paths that do not exist. Update them: ${missing.join(", ")}`);
  process.exit(1);
}

const targets = [...wholeFiles, rangeOfFunction(post, "permitFor")];
const nameOf = (path) => basename(path).split(".")[0];
const asked = process.argv.slice(2).map(nameOf);
if (asked.some((name) => !targets.map(nameOf).includes(name))) {
  console.error(`Choose from: ${targets.map(nameOf).join(", ")}`);
  process.exit(2);
}

const locked = JSON.parse(readFileSync("package-lock.json", "utf8")).packages;
const files = {
  "package.json": {
    type: "module",
    dependencies: {
      "@stryker-mutator/core": "9.6.1",
      "@stryker-mutator/vitest-runner": "9.6.1",
      ...Object.fromEntries(
        ["vitest", "vite", "zod", "@slack/web-api"].map((name) => [name, locked[`node_modules/${name}`].version]),
      ),
    },
  },
  "vitest.config.js": {
    test: {
      include: testFolders.map((folder) => `${folder}/**/*.test.ts`),
      exclude: ["**/*.property.test.ts", ...slowTests.map((path) => (path.endsWith(".ts") ? path : `${path}/**`))],
      isolate: false,
    },
  },
  "stryker.config.json": {
    testRunner: "vitest",
    vitest: { related: false },
    mutate: targets.filter((target) => asked.length === 0 || asked.includes(nameOf(target))),
    concurrency: 1,
    disableTypeChecks: false,
    reporters: ["clear-text", "progress-append-only"],
    clearTextReporter: { logTests: false, reportTests: false },
  },
};

const copy = mkdtempSync(join(tmpdir(), "threadcase-mutate-"));
const run = (command, ...args) => execFileSync(command, args, { cwd: copy, stdio: "inherit" });
// Ignore Ctrl-C here. It still stops the child process, and this one can then remove the copy.
process.on("SIGINT", () => undefined);
try {
  for (const folder of ["src", "test"]) cpSync(folder, join(copy, folder), { recursive: true });
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(copy, name), `${name.endsWith(".js") ? "export default " : ""}${JSON.stringify(content)}`);
  run("npm", "install", "--prefix=.", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error");
  run("nice", "node_modules/.bin/stryker", "run", "--inPlace");
} finally {
  rmSync(copy, { recursive: true, force: true });
}
