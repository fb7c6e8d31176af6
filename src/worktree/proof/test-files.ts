import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import * as z from "zod";

const testFolder =
  /(?:^|\/)(?:tests?|specs?|e2e|cypress|test[-_]?(?:data|utils|support)|fixtures?|samples|goldens?|expected|snapshots|mocks?|stubs|fakes|integration_test|__\w+__|\w+Tests?)\//;
const testName =
  /(?:^|[._-])(?:tests?|spec|cy|mocks?|fixtures?)[._-]|(?:Tests?|Spec)\.\w+$|^Mock[A-Z]|\.(?:snap|golden|expected|feature|bats)$/;
const configName = new RegExp(
  `^(?:${[
    String.raw`conftest\.py|pytest\.ini|tox\.ini|phpunit\.xml.*|\.mocharc.*|\.rspec|\.gitignore`,
    String.raw`(?:vitest|vite|jest|karma|playwright|cypress|ava)\.(?:config|conf|setup|workspace)\..+`,
  ].join("|")})$`,
);
const interpreter = "node|tsx|ts-node|deno(?: run)?|bun(?: run)?|(?:ba|z|da)?sh|python[\\d.]*|ruby|php|perl";
const script = new RegExp(
  String.raw`(?:\b(?:${interpreter})(?: +-\S+)* +|(?:^|[;&|(\t]|-c) *)["']?(?=([\w./@-]+))`,
  "gm",
);
/** A program whose output is captured or compared is what is tested, and not the test. */
const examined = /\$\([^()]*\)|(?<=^|-c |[;&|])[^;&|\n]*\| *(?:diff|cmp)\b/gm;
const packageJson = z.object({ scripts: z.record(z.string(), z.string()) });

/**
 * Tells the files that decide what a command checks from the code that it checks: tests and their configuration by
 * their usual names, and whichever script the command runs, directly or through package.json, a Makefile or a shell script.
 */
export function testFilesOf(root: string, folder: string, argv: readonly string[]): (path: string) => boolean {
  const cwd = join(root, folder);
  const line = argv.map((word) => word.replaceAll(`${cwd}/`, "./")).join(" ");
  const scripts = new Set<string>();
  const unread = [line, ...indirect(cwd, line)];
  for (const lines of unread) {
    for (const [, name = ""] of lines.replace(examined, "").matchAll(script)) {
      const path = resolve(cwd, name);
      if (scripts.has(relative(root, path))) continue;
      scripts.add(relative(root, path));
      const wrapper = shellScript(path);
      unread.push(wrapper, ...indirect(cwd, wrapper));
    }
  }
  return (path) => scripts.has(path) || hasTestName(path);
}

export const hasTestName = (path: string): boolean =>
  testFolder.test(path) || testName.test(basename(path)) || configName.test(basename(path));

/** A file that says which tests run, as opposed to one that prepares them. */
export const isRunnerConfig = (path: string): boolean =>
  /^(?:package\.json|pyproject\.toml)$/.test(basename(path)) ||
  (configName.test(basename(path)) && !/conftest|\.setup\./.test(path));

function indirect(cwd: string, line: string): string[] {
  const read = (name: string): string => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), "utf8") : "");
  if (/\bmake\b/.test(line)) return [read("Makefile")];
  if (!/\b(?:npm|pnpm|yarn|bun)\b/.test(line)) return [];
  try {
    const words = line.split(/[\s"']+/).flatMap((word) => [word, `pre${word}`, `post${word}`]);
    const { scripts } = packageJson.parse(JSON.parse(read("package.json")));
    return Object.entries(scripts).flatMap(([name, command]) =>
      words.includes(name) || name.startsWith("test") ? [command] : [],
    );
  } catch {
    // If package.json cannot be read, the command will fail with an error of its own, so none is needed here.
    return [];
  }
}

/** The text of a shell script, or "" for any other file. The files that a test script runs count as tests too. */
function shellScript(path: string): string {
  try {
    const text = statSync(path).size < 100_000 ? readFileSync(path, "utf8") : "";
    return /\.(?:ba|z)?sh$/.test(path) || /^#!.*sh\b/.test(text) ? text : "";
  } catch {
    return "";
  }
}
