// Copying and removing a tree is most of what `verify` costs in a large repository, so several cores share that work.

import { lstatSync, mkdirSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { removeScratch } from "../clean-up.ts";
import type { ChildEnvironment } from "../git.ts";
import { system } from "../system.ts";

const [mostCores, manyEntries, longestList] = [4, 500, 1000];

/** Some of the entries of the folder `name`. */
type Share = Readonly<{ name: string; paths: string[] }>;

/** Whether there is much under a folder, at any depth. It stops counting once there is. */
function isLarge(folder: string): boolean {
  const unread = [folder];
  let seen = 0;
  for (const each of unread) {
    const entries = readdirSync(each, { withFileTypes: true });
    seen += entries.length;
    if (seen >= manyEntries) return true;
    unread.push(...entries.flatMap((entry) => (entry.isDirectory() ? join(each, entry.name) : [])));
  }
  return false;
}

/** None for a file, a link or a small folder. One that cannot be read is left to the tool, which says why. */
function entriesToShare(folder: string): string[] {
  try {
    return lstatSync(folder).isDirectory() && isLarge(folder) ? readdirSync(folder) : [];
  } catch {
    return [];
  }
}

function sharesOf(root: string, name: string): Share[] {
  const folder = join(root, name);
  const entries = entriesToShare(folder);
  const cores = Math.min(availableParallelism(), mostCores, entries.length);
  const length = Math.max(cores, Math.ceil(entries.length / longestList));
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
