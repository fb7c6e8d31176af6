import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A file that ships with Threadcase. Both `src/` and the bundle in `dist/` lie one folder below the package root. */
export const packageFile = (path: string): string => join(import.meta.dirname, "..", path);

/** Starts this same Threadcase, whatever the PATH holds. */
export const selfCommand: readonly [program: string, script: string] = [process.execPath, packageFile("dist/main.js")];

export const packageInfo = (): { version: string; description: string } =>
  JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
