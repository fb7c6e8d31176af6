// Copying and removing a tree is most of what `verify` costs in a large repository, so several cores share that work.

import { lstatSync, mkdirSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { removeScratch } from "../clean-up.ts";
import type { ChildEnvironment } from "../git.ts";
import { system } from "../system.ts";

const [mostCores, manyEntries, longestList] = [4, 100, 1000];

/** Some of the entries of the folder `name`. */
type Share = Readonly<{ name: string; paths: string[] }>;

/** There are none for a file, a link or a small folder. */
function sharesOf(root: string, name: string): Share[] {
  const folder = join(root, name);
  // A folder that its owner cannot change is left to the tools as a whole.
  const found = lstatSync(folder);
  const entries = found.isDirectory() && (found.mode & 0o700) === 0o700 ? readdirSync(folder) : [];
  if (entries.length < manyEntries) return [];
  const length = Math.max(Math.min(availableParallelism(), mostCores), Math.ceil(entries.length / longestList));
  return Array.from({ length }, (_, share) => ({
    name,
    paths: entries.flatMap((entry, at) => (at % length === share ? join(folder, entry) : [])),
  }));
}

/** Copies these entries of one folder into another. */
export async function copyEntries(env: ChildEnvironment, from: string, names: readonly string[], to: string) {
  const shares = names.flatMap((name) => sharesOf(from, name));
  const whole = names.filter((name) => !shares.some((share) => share.name === name)).map((name) => join(from, name));
  const copies = [{ name: ".", paths: whole }, ...shares].map(({ name, paths }) => {
    mkdirSync(join(to, name), { recursive: true });
    return system(env, "cp", "-a", ...paths, join(to, name));
  });
  // No copy may still be writing when a failure has the folder removed.
  await Promise.allSettled(copies);
  await Promise.all(copies);
}

/** Removes the bulk of a folder. What is left is quick to remove. */
export async function thinOut(env: ChildEnvironment, folder: string): Promise<void> {
  const shares = readdirSync(folder).flatMap((name) => sharesOf(folder, name));
  await Promise.all(shares.map(({ paths }) => removeScratch(env, ...paths)));
}
