import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/cli.ts";

/** A copy of the built program that has no compile cache yet. */
function installed() {
  const folder = scratch();
  const dist = join(folder, "dist");
  cpSync("dist", dist, { recursive: true, filter: (path) => !path.includes(".cache") });
  for (const name of ["node_modules", "migrations", "package.json"]) symlinkSync(resolve(name), join(folder, name));
  const env = { THREADCASE_HOME: join(folder, "home") };
  return {
    run: (...args: string[]) => spawnSync(process.execPath, [join(dist, "main.js"), ...args], { env }).status,
    caches: () => readdirSync(dist).flatMap((name) => (name.endsWith(".cache") ? [join(dist, name)] : [])),
  };
}

test("a command saves a compile cache when it succeeds, and a mistyped one saves none", () => {
  const { run, caches } = installed();
  expect([run("lsit"), caches()]).toEqual([2, []]);
  expect([run("list"), caches()]).toEqual([0, [expect.stringContaining("/list-")]]);
});

test("a damaged compile cache is replaced, and one that cannot be written is done without", () => {
  const { run, caches } = installed();
  run("list");
  const [cache = ""] = caches();
  writeFileSync(cache, "damaged");
  expect(run("list")).toBe(0);
  expect(readFileSync(cache).length).toBeGreaterThan(1000);

  rmSync(cache);
  mkdirSync(cache);
  expect(run("list")).toBe(0);
});
