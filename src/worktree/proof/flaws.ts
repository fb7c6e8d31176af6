// What a change may hold that lets its tests pass here, and yet makes a pull request that does not work.

import { lstatSync, readlinkSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Flaw } from "../../ticket/types/ledger.ts";
import { type Compared, type Difference, textOf } from "./differences.ts";

const conflictMarker = /^(?:<{7}|>{7}) \S/m;

/** A database runs each numbered migration once, so an edit reaches only a new one, such as a test's. */
const migration = /(?:^|\/)migrat(?:ions?|e)\/V?\d/;

const assertionInComment = /^\s*(?:#|\/\/) *(?:(?:self\.)?assert[\w.!]*\(|assert .*==|expect\()/gm;

/** How test frameworks leave a test out for good, or all the others. */
const switchesOff =
  /^\s*(?:(?:it|test|describe|context)\.(?:skip|only)\(|[xf](?:it|describe)\(["'`]|@(?:pytest\.mark\.(?:skip|xfail)|unittest\.skip|Disabled|Ignore)\b|#\[ignore\b)/gm;

function flawIn(tree: Compared, { path, base, change }: Difference): Flaw["code"] | undefined {
  if (change === undefined) return undefined;
  const [was = "", is = ""] = [textOf(base), textOf(change)];
  const isLinkOut = lstatSync(change, { throwIfNoEntry: false })?.isSymbolicLink() && isAbsolute(readlinkSync(change));
  const isStrayClone =
    tree.now.get(path)?.startsWith("160000") && !textOf(join(tree.path, ".gitmodules"))?.includes(join(path, "."));
  if (isLinkOut || isStrayClone || is.includes(tree.path)) return "portable_file";
  if (conflictMarker.test(is) && !conflictMarker.test(was)) return "resolved_conflict";
  if (base !== undefined && migration.test(path) && !tree.isTest(path)) return "new_migration";
  const hasMore = (pattern: RegExp): boolean => (is.match(pattern)?.length ?? 0) > (was.match(pattern)?.length ?? 0);
  return hasMore(switchesOff) || (tree.isTest(path) && hasMore(assertionInComment)) ? "running_tests" : undefined;
}

/** How a generator marks its output. A lock file has the mark too, but is its own source. */
const isGenerated = ({ path, base }: Difference): boolean =>
  /DO NOT EDIT|@generated\b/.test(textOf(base)?.slice(0, 300) ?? "") && !/[.-]lock\b/.test(path);

export function flawsIn(tree: Compared, differences: readonly Difference[]): Flaw[] {
  const flaws = differences.flatMap((each) => {
    const code = flawIn(tree, each);
    return code === undefined ? [] : { code, path: each.path };
  });
  // If only a generator's output has changed, its next run takes the fix away.
  const code = differences.filter(({ control, change }) => control !== change);
  return code[0] && code.every(isGenerated) ? [...flaws, { code: "changed_source", path: code[0].path }] : flaws;
}
