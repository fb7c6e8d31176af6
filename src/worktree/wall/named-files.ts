// A command may read the files that it names, as far as whoever wrote it could be trusted with them.

import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { ChildEnvironment } from "../git.ts";
import { homeOf, isInside, isPersonal, isUnder, realPath } from "../paths.ts";
import { installationOf, programOnPath } from "./toolchains.ts";
import type { WallRules } from "./types.ts";

/**
 * The `policy` may name any file, a `person` any but a secret, and an `agent` of the user's own any outside the home
 * folder. An agent on a `shift` is inside the wall itself, and may name none.
 */
export type Author = "policy" | "person" | "agent" | "shift";

/** The words of a command, and those of any shell line in it. */
export const wordsOf = (argv: readonly string[]): string[] =>
  argv.flatMap((line) => [
    line,
    ...[...line.matchAll(/'([^']*)'|"([^"]*)"|[^\s'";&|<>()=]+/g)].map(
      ([bare, single, double]) => single ?? double ?? bare,
    ),
  ]);

/** A script beside a package's manifest needs the rest of that package. */
function neededWith(file: string, home: string): string {
  const folder = dirname(file);
  const isPackage = ["package.json", "pyproject.toml"].some((name) => existsSync(join(folder, name)));
  const isScript = /\.(?:[cm]?[jt]s|py)$/.test(basename(file));
  return isScript && isPackage && !isUnder(folder, home) ? folder : installationOf(file, home);
}

const isWallsOwn = (path: string): boolean => /^\/(?:proc|dev)\//.test(path);

export function namedFiles(
  argv: readonly string[],
  env: ChildEnvironment,
  { hidden }: Pick<WallRules, "hidden">,
  author: Author,
): string[] {
  const home = homeOf(env);
  const mayName = (file: string): boolean => {
    if (author === "policy" || author === "shift") return author === "policy";
    if (hidden.some((folder) => isInside(folder, file))) return false;
    return author === "agent" ? !isUnder(home, file) : !isPersonal(home, file) || (statSync(file).mode & 0o100) > 0;
  };
  const words = wordsOf(argv).filter((word) => word.length < 1000);
  // A program in a system folder may be a link to one that is installed elsewhere.
  const programs = words.slice(0, 4).flatMap((word) => (/^\w[\w.-]*$/.test(word) && programOnPath(env, word)) || []);
  const paths = words.filter((word) => /^~?\//.test(word)).map((word) => resolve(word.replace(/^~/, home)));
  const files = paths.filter(
    (path) =>
      existsSync(path) &&
      !isWallsOwn(path) &&
      !isWallsOwn(realPath(path)) &&
      statSync(path).isFile() &&
      mayName(realPath(path)),
  );
  const withTarget = (path: string): string[] => [path, realPath(path)];
  return [
    ...programs.flatMap(withTarget).map((path) => installationOf(path, home)),
    ...files.flatMap(withTarget).map((path) => (author === "agent" ? path : neededWith(path, home))),
  ];
}
