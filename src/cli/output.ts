import { writeSync } from "node:fs";
import { exitStatus, problemIn, systemCode } from "../errors.ts";
import { type Answer, type Stream, wholeText } from "../operations/core/operation.ts";
import { failureOf } from "../render/errors/problems.ts";

/** A command's standard output and standard error. `write` returns false once the reader has gone. */
export type Output = Readonly<{ write(text: string): Promise<boolean>; writeAside(text: string): void }>;

export async function printAnswer(output: Output, answer: Answer, asJson: boolean): Promise<void> {
  const { json, text, stream } = answer;
  if (stream !== undefined && (asJson || text === ""))
    return printStream(output, json, stream, stream.form === undefined ? asJson : stream.form === "value");
  const whole = asJson ? JSON.stringify(json) : wholeText(answer);
  if (whole !== "") await output.write(`${whole}\n`);
}

/**
 * Returns false if the reader has closed the pipe, as `head` does. Writes straight to the file descriptor, because
 * `process.stdout` is slow to set up, and uses the stream only when the pipe is full.
 */
export async function write(text: string): Promise<boolean> {
  let rest = Buffer.from(text);
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(1, rest));
    return true;
  } catch (error) {
    if (systemCode(error) === "EPIPE") return false;
    if (systemCode(error) !== "EAGAIN") throw error;
  }
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => undefined);
  return new Promise((resolve) => process.stdout.write(rest, (error) => resolve(!error)));
}

/** Writes to standard error. A run must still be recorded when its reader goes away, as `head` does. */
export function writeAside(text: string): void {
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => undefined);
  process.stderr.write(text);
}

async function printStream(
  { write }: Output,
  json: object,
  { name, pages }: Stream,
  asOneValue: boolean,
): Promise<void> {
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

/** Prints the error, as JSON on stdout or as text on stderr, and returns the exit status. */
export async function printError(
  { write, writeAside }: Output,
  error: unknown,
  asJson: boolean,
  slash: string,
): Promise<number> {
  const failure = failureOf(error, slash);
  if (asJson) await write(`${JSON.stringify({ error: failure })}\n`);
  else writeAside(`${failure.message}\n`);
  const problem = problemIn(error);
  if (problem === undefined && error instanceof Error) writeAside(`${error.stack}\n`);
  return problem === undefined ? 1 : exitStatus[problem.code];
}
