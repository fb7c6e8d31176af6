import { exitStatus, systemCode, ThreadcaseError } from "../errors.ts";
import type { Answer } from "../operations/operation.ts";
import { describeProblem, missingFor } from "../render/problems.ts";

export function printAnswer({ json, text }: Answer, asJson: boolean): void {
  const output = asJson ? JSON.stringify(json) : text;
  if (output !== "") process.stdout.write(`${output}\n`);
}

/** Prints the error where its reader expects it, and returns the exit status. */
export function printError(error: unknown, asJson: boolean): number {
  const problem = error instanceof ThreadcaseError ? error.problem : undefined;
  const message = problem === undefined ? unexpected(error) : describeProblem(problem, "cli");
  if (asJson)
    process.stdout.write(
      `${JSON.stringify({ error: { code: problem?.code ?? "unexpected", message, missing: missingFor(problem) } })}\n`,
    );
  else process.stderr.write(`${message}\n`);
  return problem === undefined ? 1 : exitStatus[problem.code];
}

function unexpected(error: unknown): string {
  const code = systemCode(error);
  if (code === "SQLITE_FULL" || code === "ENOSPC")
    return "The disk is full, so this was not saved. Free some space and try again.";
  return `Something unexpected went wrong: ${error instanceof Error ? (error.stack ?? error.message) : error}`;
}
