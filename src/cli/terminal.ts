import { openSync } from "node:fs";
import { ReadStream } from "node:tty";
import type { Environment } from "../config/files.ts";
import type { Door } from "../operations/core/work-context.ts";
import { writeAside } from "./output.ts";

/** Questions and live output go to standard error, so that standard output holds the answer alone. */
export const terminalDoor = (env: Environment): Omit<Door, "canRead" | "whyUnchecked" | "isHiddenFrom"> => ({
  folder: process.cwd(),
  environment: env,
  async confirm(question) {
    const { createInterface } = await import("node:readline/promises");
    // After a value that was pasted and ended with Ctrl+D, the terminal has to be opened anew.
    const input = process.stdin.readableEnded ? new ReadStream(openSync("/dev/stdin", "r")) : process.stdin;
    const reader = createInterface({ input, output: process.stderr });
    const ended = new Promise<string>((resolve) => reader.once("close", () => resolve("")));
    const answer = await Promise.race([reader.question(`${question} [y/N] `).catch(() => ""), ended]);
    reader.close();
    if (input !== process.stdin) input.destroy();
    return /^(?:y|yes|ya)$/i.test(answer.trim());
  },
  echo: writeAside,
  input: () => process.stdin,
});
