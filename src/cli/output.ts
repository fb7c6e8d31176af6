import { exitStatus, problemIn } from "../errors.ts";
import type { Answer, Stream } from "../operations/operation.ts";
import { failureOf } from "../render/problems.ts";

export async function printAnswer({ json, text, stream }: Answer, asJson: boolean): Promise<void> {
  if (stream !== undefined)
    return printStream(json, stream, stream.form === undefined ? asJson : stream.form === "value");
  const output = asJson ? JSON.stringify(json) : text;
  if (output !== "") process.stdout.write(`${output}\n`);
}

async function printStream(json: object, { name, pages }: Stream, asOneValue: boolean): Promise<void> {
  // False once the reader has left, as `head` does.
  const write = (text: string): Promise<boolean> =>
    new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
  if (asOneValue) await write(JSON.stringify({ ...json, [name]: [] }).slice(0, -"]}".length));
  let lead = "";
  for await (const page of pages) {
    if (page.length === 0) continue;
    const values = page.map((value) => JSON.stringify(value));
    if (!(await write(asOneValue ? lead + values.join() : `${values.join("\n")}\n`))) return;
    lead = ",";
  }
  if (asOneValue) await write("]}\n");
}

/** Prints the error where its reader expects it, and returns the exit status. */
export function printError(error: unknown, asJson: boolean): number {
  const failure = failureOf(error);
  if (asJson) process.stdout.write(`${JSON.stringify({ error: failure })}\n`);
  else process.stderr.write(`${failure.message}\n`);
  const problem = problemIn(error);
  return problem === undefined ? 1 : exitStatus[problem.code];
}
