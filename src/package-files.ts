import { fileURLToPath } from "node:url";

/** A file that ships with Threadcase. Both `src/` and the bundle in `dist/` lie one folder below the package root. */
export const packageFile = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
