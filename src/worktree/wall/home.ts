// The home folder inside the wall. It starts with settings that hold no secret and links to the caches. Whatever else
// a command writes there is thrown away.

import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { ChildEnvironment } from "../git.ts";
import { isUnder, outermost } from "../paths.ts";
import { packageSettings } from "./registries.ts";

/** Where package managers keep their downloads. The user's own are never written to: they later run outside the wall. */
const packageCaches = [".cargo/registry", ".cargo/git", ".m2/repository", "go/pkg", ".nuget/packages", ".pub-cache"];
const otherCaches = [".m2/wrapper", ".gradle/caches", ".gradle/wrapper", ".yarn/berry", ".bun/install/cache"];

export const usersCaches = (home: string): string[] => packageCaches.map((name) => join(home, name)).filter(existsSync);

/** These would point a tool at a folder that the wall closes. Without them it uses the home folder. */
const movesHome = /^(?:CARGO_HOME|GRADLE_USER_HOME|GOPATH|GOMODCACHE|XDG_(?:CONFIG|DATA)_HOME)$/;

export const withCaches = (
  env: ChildEnvironment,
  cache: string,
  canWrite: (path: string) => boolean,
): ChildEnvironment => ({
  ...Object.fromEntries(Object.entries(env).filter(([name, value = ""]) => !movesHome.test(name) || canWrite(value))),
  XDG_CACHE_HOME: cache,
  GOCACHE: join(cache, "go-build"),
  npm_config_cache: join(cache, "npm"),
  pnpm_config_store_dir: join(cache, "pnpm-store"),
});

type Furnishing = Readonly<{
  realHome: string;
  cache: string;
  gitSettings: Readonly<Record<string, string>>;
  /** What the command may see of the machine. It appears in the home folder as it is, and nothing may cover it. */
  open: readonly string[];
  /** False where the folder cannot take the real home's place, and so needs a link to each of `open`. */
  standsIn: boolean;
}>;

/** Fills the folder. Returns the folders in the cache that its links lead to. */
export function furnishHome(folder: string, { realHome, cache, gitSettings, open, standsIn }: Furnishing): string[] {
  const inHome = open.filter((path) => isUnder(realHome, path) && path !== realHome);
  const isVacant = (name: string): boolean =>
    !inHome.some((path) => isUnder(path, join(realHome, name)) || isUnder(join(realHome, name), path));
  const place = (name: string): string => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    return join(folder, name);
  };
  const files = {
    ...packageSettings(realHome),
    ...gitSettings,
    ".config/pnpm/rc": `store-dir=${join(cache, "pnpm-store")}\n`,
  };
  for (const [name, text] of Object.entries(files)) if (isVacant(name)) writeFileSync(place(name), text);
  for (const path of standsIn ? [] : outermost(inHome)) symlinkSync(path, place(relative(realHome, path)));
  return [...packageCaches, ...otherCaches].filter(isVacant).map((name) => {
    symlinkSync(join(cache, name), place(name));
    return join(cache, name);
  });
}
