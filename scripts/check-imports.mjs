// Checks the import and layout rules of docs/architecture.md. Usage: node scripts/check-imports.mjs [FOLDER]
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";

const doors = ["bot", "cli", "mcp", "door", "runner", "evals", "hub", "worker"];
const middle = ["github", "intake", "model", "render", "store", "slack-api", "tracing", "worktree"];
const leaves = ["errors.ts", "free-port.ts", "log.ts", "loopback.ts", "package-files.ts", "text-file.ts"];
const wiring = ["main.ts", "startup", "app.ts", "config"];
const belowDoors = ["operations", ...middle, "ticket", "app.ts", "config", ...leaves];
const post = "slack-api/post.ts";
const [create, submits] = ["github/create.ts", "operations/github/submit.ts"];
const readsEnvironment = "config/process-environment.ts";
const mayFetch = ["github/guard.ts", "slack-api/guard.ts"];
const [types, readerRules] = ["ticket/types/", "ticket/reading/offline/"];
const mayRead = /^ticket\/(?:reading|model)\//;
const mostFilesInFolder = 13;

/** What each part of src/ may import besides itself. */
const mayImport = {
  ticket: ["errors.ts", "refusal-codes.ts"],
  render: ["ticket", "errors.ts"],
  sandbox: [],
  operations: [...middle, "ticket", "config", ...leaves],
  config: ["ticket", ...leaves],
  ...Object.fromEntries(middle.filter((part) => part !== "render").map((part) => [part, ["ticket", ...leaves]])),
  ...Object.fromEntries(doors.map((part) => [part, belowDoors])),
  // The command line starts the other doors, except the bot.
  cli: ["mcp", "door", "runner", "evals", "hub", "worker", ...belowDoors],
  evals: ["runner", ...belowDoors],
  // The runner gives each agent a door, which serves both the command line and MCP.
  runner: ["door", ...belowDoors],
  door: ["cli", "mcp", ...belowDoors],
  // The hub answers at the far end of that door, and a worker is a runner with no database.
  hub: ["door", "runner", ...belowDoors],
  worker: ["door", "runner", "hub", ...belowDoors],
  ...Object.fromEntries(leaves.map((part) => [part, ["ticket", "errors.ts"]])),
  "errors.ts": ["refusal-codes.ts"],
  "refusal-codes.ts": [],
  "app.ts": ["operations", ...middle, "ticket", "config", ...leaves],
  startup: ["bot", "cli", "door", "runner", "hub", "worker", "sandbox", ...belowDoors],
  "main.ts": ["cli", ...wiring, ...leaves],
};

/** Packages that only one part may import. */
const owners = {
  "@anthropic-ai/sandbox-runtime": "worktree",
  "@octokit/core": "github",
  "@slack/bolt": "bot",
  "@slack/web-api": "slack-api",
  "better-sqlite3": "store",
  "@modelcontextprotocol/server": "mcp",
};
const pure = ["ticket", "render"];
/** Functions of a word, with no I/O. */
const purePackages = ["@orama/stemmers/english", "@orama/stemmers/indonesian", "fastest-levenshtein"];

/** Every file and folder that a rule names. If one of them moved, its rule would stop applying and nobody would notice. */
const namedPaths = new Set([
  ...Object.entries(mayImport).flat(2),
  ...Object.values(owners),
  ...pure,
  ...mayFetch,
  post,
  create,
  submits,
  readsEnvironment,
  types,
  readerRules,
]);

/** All that a module imports, types and lazy imports too. */
const specifiersIn = (source) =>
  [...source.matchAll(/(?:\bfrom |^import |\b(?:import|require)\(\s*)"([^"]+)"/gm)].map(([, specifier]) => specifier);
const resolved = (file, specifier) => posix.join(posix.dirname(file), specifier);

function* faultsOf(file, source) {
  const [part] = file.split("/");
  if (!(part in mayImport)) yield "is in a part that has no import rule";
  for (const specifier of specifiersIn(source)) {
    const fault = specifier.startsWith(".")
      ? moduleFault(file, resolved(file, specifier))
      : packageFault(part, specifier);
    if (fault) yield `imports ${specifier}: ${fault}`;
  }
  if (pure.includes(part) && /\bDate\.now\(|new Date\(\)|Math\.random\(|\bprocess\./.test(source)) yield "must be pure";
  if (/\bprocess\.env\b(?!`)/.test(source) && file !== readsEnvironment)
    yield `reads process.env: only ${readsEnvironment} may`;
  if (doors.includes(part) && /\.(?:change|transact)\(/.test(source))
    yield "changes a ticket itself: only operations/ may";
  if (/(?<![\w.#])fetch\(/.test(source) && part !== "sandbox" && !mayFetch.includes(file))
    yield "calls fetch outside the guard";
}

function moduleFault(file, target) {
  const [part] = file.split("/");
  const [targetPart] = target.split("/");
  if (file.startsWith(types) && !target.startsWith(types)) return "the types lie below the rules";
  if (target.startsWith(readerRules) && !mayRead.test(file))
    return "show the stored reading, and do not read the thread again";
  if (target === post && part !== "bot") return "only bot/ may reach the post";
  if (target === create && file !== submits) return `only ${submits} may write to GitHub`;
  return targetPart === part || mayImport[part]?.includes(targetPart)
    ? undefined
    : `${part} may not import ${targetPart}`;
}

function packageFault(part, name) {
  if (pure.includes(part) && !purePackages.includes(name)) return `${part}/ is pure and may not import it`;
  return name in owners && owners[name] !== part ? `only ${owners[name]}/ may` : undefined;
}

function* layoutFaults(root, files) {
  for (const path of namedPaths) {
    if (!existsSync(join(root, path))) yield `${path} does not exist: update the rule that names it`;
  }
  const folders = files.map(posix.dirname);
  for (const folder of new Set(folders)) {
    const count = folders.filter((each) => each === folder).length;
    if (count > mostFilesInFolder) yield `${folder}/ holds ${count} files: split it, ${mostFilesInFolder} is the most`;
  }
}

/** Walks the imports depth first. An import of a module that is on the path already closes a circle. */
function* circlesAmong(sources) {
  const cleared = new Set();
  function* walk(file, path) {
    if (path.includes(file)) yield `an import circle: ${[...path.slice(path.indexOf(file)), file].join(" → ")}`;
    else if (sources.has(file) && !cleared.has(file)) {
      for (const specifier of new Set(specifiersIn(sources.get(file))))
        yield* walk(resolved(file, specifier), [...path, file]);
      cleared.add(file);
    }
  }
  for (const file of sources.keys()) yield* walk(file, []);
}

const root = process.argv[2] ?? "src";
const files = readdirSync(root, { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => statSync(join(root, file)).isFile());
const modules = files.filter((file) => file.endsWith(".ts"));
const sources = new Map(modules.map((file) => [file, readFileSync(join(root, file), "utf8")]));
const faults = [...sources].flatMap(([file, source]) => [...faultsOf(file, source)].map((fault) => `${file} ${fault}`));
if (modules.length === 0) faults.push(`${root} holds no modules`);
faults.push(...layoutFaults(root, files), ...circlesAmong(sources));

console.log(faults.length === 0 ? `The import rules hold in ${modules.length} modules.` : faults.join("\n"));
process.exitCode = faults.length === 0 ? 0 : 1;
