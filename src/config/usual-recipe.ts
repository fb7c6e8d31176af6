// A first guess at a repository's recipe, for a person to check. Threadcase never runs it by itself.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import * as z from "zod";

type Usual = Readonly<Partial<Record<"setup" | "build" | "check", string>> & { test: string }>;

/** `isInstalled` says whether a program is on this machine. */
type Guess = (repo: string, isInstalled: (program: string) => boolean) => Usual | undefined;

/** A manifest that cannot be read gives no hints. */
function read<Shape extends z.ZodType>(path: string, parse: (text: string) => unknown, shape: Shape): z.output<Shape> {
  try {
    return shape.parse(parse(readFileSync(path, "utf8")));
  } catch {
    return shape.parse({});
  }
}

const named = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value).default({});
const packageJson = z.object({ scripts: named(z.string()) });

const node =
  (manager: string, install: string): Guess =>
  (repo) => {
    const { scripts } = read(join(repo, "package.json"), JSON.parse, packageJson);
    const testing = `${scripts.pretest} ${scripts.test}`;
    // What the test script runs itself need not run twice.
    const extra = (name: string): string | undefined =>
      name in scripts && !new RegExp(String.raw`\b${name}(?![\w:-])`).test(testing)
        ? `${manager} run ${name}`
        : undefined;
    const test = manager === "bun" ? "bun run test" : `${manager} test`;
    const [build, check] = [extra("build"), extra("lint")];
    return { setup: `${manager} ${install}`, test, ...(build && { build }), ...(check && { check }) };
  };

const pyproject = z.object({
  project: z.object({ "optional-dependencies": named(z.unknown()) }).optional(),
  "dependency-groups": named(z.array(z.unknown())),
  "build-system": z.unknown().optional(),
});
const forTests = ["test", "tests", "testing", "dev"];

/** A virtual environment with the project, what it says that its tests need, and pytest, which runs unittest's too. */
const pip: Guess = (repo) => {
  const has = (name: string): boolean => existsSync(join(repo, name));
  const {
    project,
    "dependency-groups": groups,
    "build-system": system,
  } = read(join(repo, "pyproject.toml"), parseToml, pyproject);
  const setuptools = ["setup.py", "setup.cfg"].filter(has).map((name) => readFileSync(join(repo, name), "utf8"));
  const olderExtras = setuptools
    .join("\n")
    .split(/extras_require/i)
    .slice(1)
    .join("");
  const extra = forTests.find(
    (name) =>
      project?.["optional-dependencies"][name] !== undefined ||
      new RegExp(`["']${name}["'] *:|^${name} *=`, "m").test(olderExtras),
  );
  const group = forTests.map((name) => groups[name]).find(Boolean) ?? [];
  const lists = forTests.flatMap((name) => [
    `requirements-${name}.txt`,
    `${name}-requirements.txt`,
    `requirements/${name}.txt`,
  ]);
  const words = [
    ...(project || system || has("setup.py") ? [extra ? `-e '.[${extra}]'` : "-e ."] : []),
    ...["requirements.txt", lists.find(has) ?? ""].filter((name) => name && has(name)).map((name) => `-r ${name}`),
    ...group.flatMap((each) => (typeof each === "string" ? (/^[\w.-]+/.exec(each)?.[0] ?? []) : [])),
    "pytest",
  ];
  return {
    setup: `python3 -m venv .venv && .venv/bin/pip install ${[...new Set(words)].join(" ")}`,
    test: ".venv/bin/python -m pytest",
  };
};

const python =
  (program: string, setup: string): Guess =>
  (_, isInstalled) =>
    isInstalled(program) ? { setup, test: `${program} run pytest` } : undefined;

/** By the lock file or manifest that gives a toolchain away. The first that is present decides. */
const byFile: Readonly<Record<string, Guess>> = {
  "pnpm-lock.yaml": node("pnpm", "install --frozen-lockfile"),
  ".yarnrc.yml": node("yarn", "install --immutable"),
  "yarn.lock": node("yarn", "install --frozen-lockfile"),
  "bun.lock": node("bun", "install --frozen-lockfile"),
  "composer.json": () => ({ setup: "composer install --no-interaction", test: "vendor/bin/phpunit" }),
  Gemfile: () => ({
    setup: "bundle config set --local path vendor/bundle && bundle install",
    test: "bundle exec rake test",
  }),
  "package-lock.json": node("npm", "ci"),
  "Cargo.toml": () => ({ test: "cargo test --no-fail-fast" }),
  "go.mod": () => ({ test: "go test ./..." }),
  "uv.lock": python("uv", "uv sync --frozen"),
  "poetry.lock": python("poetry", "POETRY_VIRTUALENVS_IN_PROJECT=true poetry install"),
  "requirements.txt": pip,
  "pyproject.toml": pip,
  "setup.py": pip,
  gradlew: () => ({ test: "./gradlew test" }),
  mvnw: () => ({ test: "./mvnw test" }),
  "pom.xml": () => ({ test: "mvn test" }),
  "pubspec.yaml": () => ({ setup: "flutter pub get", test: "flutter test" }),
  "package.json": node("npm", "install --no-package-lock"),
  Makefile: () => ({ test: "make test" }),
};

export const usualRecipe: Guess = (repo, isInstalled) =>
  Object.entries(byFile)
    .filter(([file]) => existsSync(join(repo, file)))
    .map(([, guess]) => guess(repo, isInstalled))
    .find(Boolean);
