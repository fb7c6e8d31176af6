// A change can point a submodule at another commit, which travels with neither a pull request nor a pack.

import { join } from "node:path";
import { fail } from "../../errors.ts";
import type { Worktree } from "../../ticket/types/ledger.ts";
import type { Git } from "../git.ts";
import { isCheckedOut } from "../worktrees.ts";
import { withoutHooks } from "./remote.ts";

type Checkout = Pick<Worktree, "repo" | "path">;

/** The submodules that `to` adds or moves, and that are checked out. Only those have commits of their own. */
async function movedSubmodules(git: Git, { path }: Checkout, from: string, to: string) {
  const changes = await git(path, ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to]);
  return [...changes.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]+)\0/g)]
    .flatMap(([, mode, commit = "", name = ""]) => (mode === "160000" ? { name, commit } : []))
    .filter(({ name }) => isCheckedOut({ path: join(path, name) }));
}

/**
 * Nobody else could check out a change that names a commit which only this machine has. `git` is the one that can read
 * `to`, which may lie in a folder of objects apart, and `inSubmodule` is a plain one.
 */
export async function requirePublished(git: Git, checkout: Checkout, from: string, to: string, inSubmodule: Git) {
  const { repo, path } = checkout;
  for (const { name, commit } of await movedSubmodules(git, checkout, from, to)) {
    const args = ["for-each-ref", "--count=1", "--contains", commit, "refs/remotes", "refs/tags"];
    // A worktree's submodule is cloned from the main checkout's, which alone knows what was fetched last.
    const clones = [path, repo].map((each) => join(each, name)).filter((each) => isCheckedOut({ path: each }));
    const branches = await Promise.all(clones.map((each) => inSubmodule(each, args).catch(() => undefined)));
    if (branches.includes("") && !branches.some(Boolean))
      fail({
        code: "bad_repository",
        path,
        reason: `${name} is at a commit that its own remote lacks. Push that first`,
      });
  }
}

/** Gets the commits that `to` needs through the main checkout, so that no address in its files is used. */
export async function fetchMovedSubmodules(git: Git, checkout: Checkout, to: string): Promise<void> {
  const fetching = [...withoutHooks, "-c", "protocol.file.allow=always", "fetch", "--quiet", "--no-recurse-submodules"];
  for (const { name, commit } of await movedSubmodules(git, checkout, "HEAD", to)) {
    const source = join(checkout.repo, name);
    // Without one there, it was cloned from its own address just now.
    if (!isCheckedOut({ path: source })) continue;
    const fromMain = (): Promise<string> => git(join(checkout.path, name), [...fetching, source, commit]);
    // If it is nowhere to be had, the files differ from the proven ones, and the ledger says so.
    await fromMain()
      .catch(() => git(source, fetching).then(fromMain))
      .catch(() => undefined);
  }
}
