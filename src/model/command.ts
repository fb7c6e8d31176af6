import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RunRecord } from "../ticket/types/ledger.ts";
import { shellLineFor } from "./presets.ts";
import type { Call, Outcome } from "./question.ts";

/** `report` is what the program wrote to descriptor 3, and `output` all else that it printed. */
type Ended = Pick<RunRecord, "ending" | "exitCode"> & Readonly<{ output: string; report: string }>;

export type Command = Readonly<{
  command: string;
  /** For a preset: the words that choose the user's provider. */
  provider: string;
  /** Runs a program in a folder, with the model's environment, and leaves none of its processes behind. */
  run(folder: string, argv: readonly string[], call: Call): Promise<Ended>;
}>;

/** Runs the command once in an empty folder, with the prompt on standard input. Its standard output is the answer. */
export async function askCommand({ command, provider, run }: Command, call: Call): Promise<Outcome<string>> {
  const folder = await mkdtemp(join(tmpdir(), "threadcase-model-"));
  const empty = join(folder, "empty");
  // `cat` makes standard input a real pipe. Node's is a socket, which a script cannot open as /dev/stdin.
  const shell = async (line: string, prompt = ""): Promise<Outcome<string>> =>
    outcomeOf(await run(empty, ["/bin/sh", "-c", 'cat | /bin/sh -c "$0" >&3', line], { ...call, prompt }));
  try {
    await mkdir(empty);
    const line = await shellLineFor(command, provider, { folder, shell });
    return "failure" in line ? line : await shell(line.answer, call.prompt);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function outcomeOf({ ending, exitCode, output, report }: Ended): Outcome<string> {
  if (exitCode === 0) return { answer: report };
  if (ending === "timeout") return { failure: "timeout" };
  if (ending === "signal") return { failure: "cancelled" };
  const detail = (report.trim() || output.trim()).split("\n").at(-1) ?? "";
  return { failure: exitCode === null || exitCode === 127 ? "not_found" : `exit_${exitCode}`, detail };
}
