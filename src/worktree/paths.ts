import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";

/**
 * The one spelling of a path, so that two can be compared. The system resolves it, because only it knows that on macOS
 * `~/Code` is `~/code` and `/tmp` is `/private/tmp`. A part that does not exist yet is kept as it was given.
 */
export function realPath(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) ? realpathSync.native(whole) : join(realPath(dirname(whole)), basename(whole));
}

export const isSamePath = (a: string, b: string): boolean => realPath(a) === realPath(b);

/** Compares the spellings only, for paths that are resolved already. */
export const isUnder = (folder: string, path: string): boolean => relative(folder, path).split(sep)[0] !== "..";

export const isInside = (folder: string, path: string): boolean => isUnder(realPath(folder), realPath(path));

/** The paths, less those that lie inside another of them. */
export const outermost = (paths: readonly string[]): string[] =>
  [...new Set(paths)].filter((path, _, all) => !all.some((other) => path.startsWith(`${other}${sep}`)));

export const homeOf = ({ HOME }: Readonly<Record<string, string | undefined>>): string =>
  realPath(HOME ?? "/nonexistent");

/** Where programs keep their settings and logins: under a name that starts with a dot, in the home folder. */
export const isPersonal = (home: string, path: string): boolean =>
  isUnder(home, path) && /(?:^|\/)\./.test(relative(home, path));
