// Git writes beside its settings even to rebase or stash, and tools such as husky write to the settings themselves. So on
// Linux a command gets a stand-in for the repository's git folder, which is thrown away. The real one shows through it,
// read-only, except for the user's stash and any credential in the settings.

import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  watchFile,
  writeFileSync,
} from "node:fs";
import { copyFile, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { commonFolderOf } from "../git-folders.ts";
import { isReserved } from "../places.ts";
import type { GitStandIns, Mount } from "./types.ts";

const ownEntries = ["config", "packed-refs", "packed-refs.new", "refs", "logs"];

const withoutCredentials = (settings: string): string =>
  settings.replace(/(?<=https?:\/\/)[^\s/]*@/g, "").replace(/^\s*extraheader\s*=.*$/gim, "");

const settingsIn = (common: string): string =>
  existsSync(join(common, "config")) ? readFileSync(join(common, "config"), "utf8") : "";

const entriesOf = (folder: string, except: readonly string[]): string[] =>
  readdirSync(folder).flatMap((name) => (except.includes(name) || name.endsWith(".lock") ? [] : join(folder, name)));

function standInFor(common: string, writable: readonly string[], scratch: string): Mount {
  const source = mkdtempSync(join(scratch, "git-"));
  mkdirSync(join(source, "refs"));
  // `git prune` would take the user's stash, which it cannot see, for rubbish.
  const precious = writable.includes(join(common, "objects")) ? "\n[extensions]\npreciousObjects = true\n" : "";
  writeFileSync(join(source, "config"), withoutCredentials(settingsIn(common)) + precious);
  if (existsSync(join(common, "packed-refs"))) copyFileSync(join(common, "packed-refs"), join(source, "packed-refs"));
  return { source, target: common };
}

/** A repository that the command only reads needs no stand-in, but its settings may. */
function coverSettings(common: string, scratch: string): Mount[] {
  const settings = settingsIn(common);
  const shown = withoutCredentials(settings);
  if (shown === settings) return [];
  const source = join(mkdtempSync(join(scratch, "git-")), "config");
  writeFileSync(source, shown);
  return [{ source, target: join(common, "config") }];
}

type Checkouts = Readonly<{
  worktrees: readonly string[];
  repositories: readonly string[];
  /** Folders in a worktree that a tool fills with hooks. Each gets an empty stand-in. */
  hooks: readonly string[];
  writable: readonly string[];
}>;

export function gitStandIns({ worktrees, repositories, hooks, writable }: Checkouts, scratch: string): GitStandIns {
  const commons = [...new Set(worktrees.filter((path) => !isReserved(path)).map(commonFolderOf))].filter(existsSync);
  const standIns = commons.map((common) => standInFor(common, writable, scratch));
  const others = repositories.map(commonFolderOf).filter((common) => !commons.includes(common));
  const emptyAt = (target: string): Mount => ({ source: mkdtempSync(join(scratch, "empty-")), target });
  return {
    covers: [
      ...standIns,
      ...others.flatMap((common) => coverSettings(common, scratch)),
      // `git gc` would move the branches into the stand-in's `packed-refs`, and so lose them. This stands in its way.
      ...commons.map((common) => emptyAt(join(common, "packed-refs.new"))),
      ...hooks.map(emptyAt),
    ],
    shown: commons.flatMap((common) => [
      ...entriesOf(common, ownEntries),
      ...entriesOf(join(common, "refs"), ["stash"]),
    ]),
    followed: standIns.map(({ source, target }) => ({
      source: join(target, "packed-refs"),
      target: join(source, "packed-refs"),
    })),
  };
}

/** Keeps a copy up to date. It is renamed into place, so that a link which the command put there leads nowhere. */
export function follow({ source, target }: Mount): void {
  const next = `${dirname(target)}.next`;
  watchFile(source, { interval: 100 }, () => {
    copyFile(source, next)
      .then(() => rename(next, target))
      .catch(() => undefined);
  });
}
