// Builds dist/. The program is bundled into one script, which starts far sooner than hundreds of modules do.
import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";

// These load from node_modules: the SQLite driver has a native addon, and only a few commands need the others.
const external = [
  "better-sqlite3",
  "@modelcontextprotocol/*",
  "@opentelemetry/*",
  "@slack/*",
  "bullmq",
  "dotenv",
  "ioredis",
  "openai",
  "pino",
  "tar-stream",
  "undici",
  "ws",
  "yauzl",
];
const forNode = { bundle: true, platform: "node", target: "node20.19", external };

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  ...forNode,
  entryPoints: ["src/main.ts"],
  outfile: "dist/program.js",
  metafile: true,
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: "none",
  loader: { ".json": "copy" },
  // The launcher runs the bundle as a function and hands it `require`, which also stands in for `import()`.
  banner: { js: '(function (require, __dirname) { "use strict";' },
  footer: { js: "})" },
  define: { "import.meta.dirname": "__dirname" },
  // Left to itself, esbuild would build each pattern with a `\p{…}` anew every time that it is used.
  supported: { "dynamic-import": false, "template-literal": false, "regexp-unicode-property-escapes": true },
});
await build({ ...forNode, entryPoints: ["src/startup/launcher.ts"], outfile: "dist/main.js", target: "node10" });
const keeper = await build({
  ...forNode,
  entryPoints: ["src/worktree/wall/keeper.ts"],
  outfile: "dist/wall.js",
  metafile: true,
  minify: true,
  legalComments: "none",
  banner: { js: 'const importMetaUrl = require("node:url").pathToFileURL(__filename).href;' },
  define: { "import.meta.dirname": "__dirname", "import.meta.url": "importMetaUrl" },
});
await build({ ...forNode, entryPoints: ["src/tracing/exporter.ts"], outfile: "dist/exporter.mjs", format: "esm" });
await build({
  entryPoints: ["main.ts", "page.css", "index.html"].map((file) => `src/sandbox/page/${file}`),
  outdir: "dist/page",
  bundle: true,
  format: "esm",
  loader: { ".html": "copy" },
});
escapeToAscii("dist/program.js");
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
chmodSync("dist/main.js", 0o755);
writeFileSync(
  "dist/THIRD-PARTY-LICENSES.txt",
  licencesOf(Object.keys({ ...metafile.inputs, ...keeper.metafile.inputs })),
);
fillCompileCache();

/**
 * Node loads a script faster when all of it is ASCII. With template literals turned off, esbuild escapes every string,
 * which leaves only regular expressions, where an escape means the same as the character.
 */
function escapeToAscii(file) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}

/** The licence of every package that one of the bundled files came from. */
function licencesOf(bundledFiles) {
  const packages = new Set(bundledFiles.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...packages].map((folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[sc]e/i.test(name));
    return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, licence), "utf8")}`;
  });
  return notices.join("\n\n");
}

/** A command saves its compile cache on its first run. That is done here, since dist/ may be read-only once installed. */
function fillCompileCache() {
  const home = mkdtempSync(join(tmpdir(), "threadcase-build-"));
  const run = (...args) =>
    execFileSync(process.execPath, ["dist/main.js", ...args], { env: { THREADCASE_HOME: home } });
  try {
    writeFileSync(join(home, "policy.yml"), "operators: [U0EXAMPLE]\nrepositories:\n  - shop # a comment\n");
    run("capture", "fixtures/threads/ongkir-dobel.json");
    // The same thread at another time, so that `show` has a similar ticket to find.
    const input = readFileSync("fixtures/threads/ongkir-dobel.json", "utf8").replaceAll('"177', '"176');
    execFileSync(process.execPath, ["dist/main.js", "capture", "-"], { env: { THREADCASE_HOME: home }, input });
    run("claim", "add", "T-1", "The fee is added twice");
    run("next", "T-1", "Read the checkout code");
    run("show", "T-1");
    run("list");
    run("inbox");
    run("search", "ongkirnya", "ditagih", "pesanann");
    run("similar", "T-1");
  } finally {
    rmSync(home, { recursive: true });
  }
}
