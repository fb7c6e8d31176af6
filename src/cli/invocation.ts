import type { Answer, Operation } from "../operations/core/operation.ts";
import { type Output, printAnswer, printError } from "./output.ts";

/** One command line as it runs, and how it ends. A subclass knows who typed it. */
export abstract class Invocation {
  readonly args: readonly string[];
  readonly output: Output;
  readonly #asJson: boolean;
  status = 0;
  /** What the workspace calls `/ticket`, once the policy has been read. */
  protected slashCommand = "/ticket";

  constructor(args: readonly string[], output: Output) {
    this.args = args;
    this.output = output;
    // Known before parsing, so that a usage error is JSON too. What follows `--` belongs to another program.
    this.#asJson = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).includes("--json");
  }

  /** Has the operation done as the caller, and prints its answer. */
  abstract operate(operation: Operation, input: unknown): Promise<void>;

  async answer(answer: Answer): Promise<void> {
    await printAnswer(this.output, answer, this.#asJson);
    this.status = answer.status ?? 0;
  }

  /** Prints the error, and returns the exit status. */
  refuse(error: unknown): Promise<number> {
    return printError(this.output, error, this.#asJson, this.slashCommand);
  }
}

export const triggerOf = (command: string): string => `cli:${command.replace(" ", "_")}`;
