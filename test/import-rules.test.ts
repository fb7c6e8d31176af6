import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "./support/cli.ts";

test.each([
  ["cli/a.ts", 'import { a } from "../operations/a.ts";', 0, "rules hold in 1 modules"],
  ["cli/a.ts", 'const post = await import("../slack-api/post.ts");', 1, "only bot/ may reach the post"],
  ["slack-api/a.ts", 'export * from "./post.ts";', 1, "only bot/ may reach the post"],
  ["cli/a.ts", 'import { a } from "../bot/send.ts";', 1, "cli may not import bot"],
  ["store/a.ts", 'import type { A } from "../render/a.ts";', 1, "store may not import render"],
  ["sandbox/a.ts", 'import { a } from "../errors.ts";', 1, "sandbox may not import errors.ts"],
  ["operations/a.ts", 'import { App } from "@slack/bolt";', 1, "only bot/ may"],
  ["ticket/a.ts", 'import "node:fs";', 1, "pure"],
  ["ticket/a.ts", "const now = Date.now();", 1, "pure"],
  ["bot/a.ts", "await fetch(url);", 1, "outside the guard"],
  ["bot/a.ts", "const token = process.env.TOKEN;", 1, "only config.ts may"],
  ["notes.txt", "", 1, "holds no modules"],
])("the import check on %s with %j exits %i", (file, source, status, output) => {
  const folder = writeFiles(scratch(), { [file]: source });
  const result = spawnSync(process.execPath, ["scripts/check-imports.mjs", folder], { encoding: "utf8" });
  expect([result.status, result.stdout]).toEqual([status, expect.stringContaining(output)]);
});
