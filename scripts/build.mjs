// Bundles the CLI for a quick start-up. What only some commands need stays in chunks that load on demand.
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

const bundled = new Set(["commander", "zod"]);
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { main: "src/main.ts", exporter: "src/tracing/exporter.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  external: Object.keys(dependencies).filter((name) => !bundled.has(name)),
  // Bundled CommonJS code calls `require`, which an ES module lacks.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
});
await build({
  entryPoints: ["main.ts", "page.css", "index.html"].map((file) => `src/sandbox/page/${file}`),
  outdir: "dist/page",
  bundle: true,
  format: "esm",
  loader: { ".html": "copy" },
});
chmodSync("dist/main.js", 0o755);
