import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { ChildEnvironment } from "./git.ts";

/** Runs one of the system's own tools, which are several times as fast as Node's on a large tree. */
export const system = async (env: ChildEnvironment, program: string, ...args: string[]): Promise<string> =>
  (await promisify(execFile)(program, args, { env })).stdout;
