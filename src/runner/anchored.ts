import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { shellWords } from "../render/words.ts";

/** Makes the path of a script absolute. The user gave it from their own folder, but the agent starts in the worktree. */
export const anchored = (command: string, folder: string, worktree: string): string =>
  command.replace(/(?<=^|\s)(?:'([^']+)'|"([^"$`]+)"|([\w./-]+))(?=\s|$)/g, (word, single, double, bare) => {
    const path: string = single ?? double ?? bare;
    const isScript = /[./]/.test(path);
    return isScript && existsSync(resolve(folder, path)) && !existsSync(resolve(worktree, path))
      ? shellWords([resolve(folder, path)])
      : word;
  });
