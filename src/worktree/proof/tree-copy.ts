import { readdirSync } from "node:fs";
import { cp, lutimes, mkdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fail } from "../../errors.ts";
import { removeScratch } from "../clean-up.ts";
import type { ChildEnvironment, Git } from "../git.ts";
import { system } from "../system.ts";
import { type Compared, type Difference, layOut, liesIn, type Stage } from "./differences.ts";
import { copyEntries } from "./large-folders.ts";

/**
 * Which files beside its tree a copy gets, such as dependencies. With `only`, the recipe's set-up makes the rest afresh
 * for each stage, as on a new machine.
 */
export type Extras = "all" | Readonly<{ only: readonly string[] }>;

const withFolders = (paths: Iterable<string>): Set<string> => {
  const all = new Set<string>();
  for (let path of paths) for (; path !== "." && !all.has(path); path = dirname(path)) all.add(path);
  return all;
};

/**
 * A copy of one worktree, which can be turned into any stage, such as the control. The worktree is never
 * touched, and git is not run in the copy once a command has been there.
 */
export class TreeCopy {
  readonly differences: readonly Difference[];
  readonly folder: string;
  readonly #env: ChildEnvironment;
  /** Undefined where the extras stay. */
  readonly #kept: Kept | undefined;
  #changedAt = Date.now();

  private constructor(folder: string, env: ChildEnvironment, differences: Difference[], kept: Kept | undefined) {
    this.differences = differences;
    this.folder = folder;
    this.#env = env;
    this.#kept = kept;
  }

  /** The copy lies in `scratch`, under the worktree's own name. */
  static async make(git: Git, env: ChildEnvironment, tree: Compared, extras: Extras, scratch: string) {
    const folder = join(scratch, basename(tree.path));
    const kept = extras === "all" ? undefined : keptOf(tree, extras.only);
    const names = readdirSync(tree.path).filter((name) => kept?.paths.has(name) ?? true);
    await copyEntries(env, tree.path, names, folder).catch((error: { stderr?: string }) =>
      fail({
        code: "bad_repository",
        path: tree.path,
        reason: `it could not be copied for the control: ${error.stderr?.split("\n")[0]}`,
      }),
    );
    if (kept === undefined) await removeEmptyFolders(git, env, tree.path, folder);
    const differences = await layOut(git, tree, folder, join(scratch, ".versions", basename(tree.path)));
    return new TreeCopy(folder, env, differences, kept);
  }

  async remove(paths: readonly string[]): Promise<void> {
    for (const path of paths.filter((each) => liesIn(this.folder, each)))
      await rm(join(this.folder, path), { recursive: true, force: true });
  }

  /** With `isSameCode`, what was installed and built stays. */
  async turnInto(stage: Stage, isSameCode: boolean): Promise<void> {
    if (this.#kept !== undefined && !isSameCode) await this.#removeExtras(this.#kept);
    // Build tools notice a change by its time, some only to the second. So each stage gets a later second than the last.
    this.#changedAt = Math.max(Date.now(), this.#changedAt) + 1000;
    const time = new Date(this.#changedAt);
    await this.remove(this.differences.map(({ path }) => path));
    for (const { path, [stage]: source } of this.differences) {
      if (source === undefined || !liesIn(this.folder, path)) continue;
      const target = join(this.folder, path);
      // Another stage may have had a folder in its place.
      await rm(target, { recursive: true, force: true });
      await mkdir(dirname(target), { recursive: true });
      await cp(source, target, { recursive: true, verbatimSymlinks: true });
      await lutimes(target, time, time);
    }
  }

  async #removeExtras(kept: Kept): Promise<void> {
    const doomed: string[] = [];
    const walk = (inside: string): void => {
      for (const entry of readdirSync(join(this.folder, inside), { withFileTypes: true })) {
        const path = join(inside, entry.name);
        if (!kept.paths.has(path)) doomed.push(join(this.folder, path));
        else if (entry.isDirectory() && !kept.whole.has(path)) walk(path);
      }
    };
    walk(".");
    for (let at = 0; at < doomed.length; at += 500) await removeScratch(this.#env, ...doomed.slice(at, at + 500));
  }
}

/** Git keeps no empty folder. */
async function removeEmptyFolders(git: Git, env: ChildEnvironment, source: string, copy: string): Promise<void> {
  const untracked = await git(source, ["ls-files", "-z", "--others", "--exclude-standard", "--directory"]);
  const folders = untracked.split("\0").flatMap((path) => (path.endsWith("/") ? join(copy, path, ".") : []));
  for (const folder of folders) await system(env, "find", folder, "-type", "d", "-empty", "-delete");
}

/** `paths` are the files of the tree and their folders. All that lies under one of `whole` is kept too. */
type Kept = Readonly<{ paths: ReadonlySet<string>; whole: ReadonlySet<string> }>;

function keptOf({ now, old }: Compared, extras: readonly string[]): Kept {
  const submodules = [...now].flatMap(([path, id]) => (id.startsWith("160000") ? path : []));
  const whole = new Set([".git", ...submodules, ...extras].map((path) => path.replace(/\/$/, "")));
  return { paths: withFolders([...now.keys(), ...old.keys(), ...whole]), whole };
}
