import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "./support/cli.ts";

function checkImports(folder: string) {
  const { status, stdout } = spawnSync(process.execPath, ["scripts/check-imports.mjs", folder], { encoding: "utf8" });
  return [status, stdout];
}

function copyOfSource() {
  const folder = scratch();
  cpSync("src", folder, { recursive: true });
  return folder;
}

test("the import check accepts a door that imports an operation", () => {
  const folder = writeFiles(copyOfSource(), { "mcp/a.ts": 'import { a } from "../operations/a.ts";' });
  const modules = readdirSync(folder, { recursive: true }).filter((file) => String(file).endsWith(".ts"));
  expect(checkImports(folder)).toEqual([0, expect.stringContaining(`rules hold in ${modules.length} modules`)]);
});

test.each([
  ["cli/a.ts", 'const post = await import("../slack-api/post.ts");', 1, "only bot/ may reach the post"],
  ["mcp/a.ts", 'import { createOnce } from "../github/create.ts";', 1, "may write to GitHub"],
  ["slack-api/a.ts", 'export * from "./post.ts";', 1, "only bot/ may reach the post"],
  ["cli/a.ts", 'import { a } from "../bot/send.ts";', 1, "cli may not import bot"],
  ["bot/a.ts", "await store.change(name, call, rule);", 1, "only operations/ may"],
  ["store/a.ts", 'import type { A } from "../render/a.ts";', 1, "store may not import render"],
  ["sandbox/a.ts", 'import { a } from "../errors.ts";', 1, "sandbox may not import errors.ts"],
  ["operations/a.ts", 'import { App } from "@slack/bolt";', 1, "only bot/ may"],
  ["ticket/a.ts", 'import "node:fs";', 1, "pure"],
  ["ticket/a.ts", "const now = Date.now();", 1, "pure"],
  ["bot/a.ts", "await fetch(url);", 1, "outside the guard"],
  ["bot/a.ts", "const token = process.env.TOKEN;", 1, "only config/process-environment.ts may"],
  ["bot/a.ts", 'import type { A } from "./a.ts";', 1, "an import circle: bot/a.ts → bot/a.ts"],
  ["ticket/types/a.ts", 'import type { A } from "../change.ts";', 1, "types lie below the rules"],
  ["render/a.ts", 'import { a } from "../ticket/reading/offline/title.ts";', 1, "show the stored reading"],
  ["notes.txt", "", 1, "holds no modules"],
])("the import check on %s with %j exits %i", (file, source, status, output) => {
  expect(checkImports(writeFiles(scratch(), { [file]: source }))).toEqual([status, expect.stringContaining(output)]);
});

test.each(["slack-api/post.ts", "slack-api/guard.ts", "config/process-environment.ts", "runner"])(
  "the import check fails when %s, which a rule names, is gone",
  (path) => {
    const folder = copyOfSource();
    rmSync(join(folder, path), { recursive: true });
    expect(checkImports(folder)).toEqual([1, `${path} does not exist: update the rule that names it\n`]);
  },
);

test("the import check finds a circle through a type and a lazy import", () => {
  const folder = writeFiles(copyOfSource(), {
    "mcp/a.ts": 'import type { B } from "./b.ts";',
    "mcp/b.ts": 'await import("./a.ts");',
  });
  expect(checkImports(folder)).toEqual([1, "an import circle: mcp/a.ts → mcp/b.ts → mcp/a.ts\n"]);
});

test("a folder may hold 13 files, and no more", () => {
  const folder = copyOfSource();
  for (let number = 1; number <= 13; number++) writeFiles(folder, { [`ticket/full/${number}.ts`]: "" });
  expect(checkImports(folder)[0]).toBe(0);
  writeFiles(folder, { "ticket/full/data.json": "" });
  expect(checkImports(folder)).toEqual([1, expect.stringContaining("ticket/full/ holds 14 files")]);
});

test("the mutation script finds every path that it names, and stops when one has moved", () => {
  const cwd = scratch();
  for (const path of ["src", "test", "scripts"]) cpSync(path, join(cwd, path), { recursive: true });
  // An unknown name ends the script before it installs anything.
  const mutate = () => spawnSync(process.execPath, ["scripts/mutate.mjs", "unknown"], { cwd, encoding: "utf8" });
  expect(mutate()).toMatchObject({ status: 2, stderr: expect.stringContaining("Choose from") });
  renameSync(join(cwd, "src/ticket/workflow/gates.ts"), join(cwd, "src/ticket/gates.ts"));
  expect(mutate()).toMatchObject({ status: 1, stderr: expect.stringContaining("src/ticket/workflow/gates.ts") });
});
