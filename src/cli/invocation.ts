import type { Context } from "../operations/core/context.ts";
import type { Answer } from "../operations/core/operation.ts";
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

  protected abstract withContext(trigger: string, work: (context: Context) => Promise<void>): Promise<void>;

  async answer(answer: Answer): Promise<void> {
    await printAnswer(this.output, answer, this.#asJson);
    this.status = answer.status ?? 0;
  }

  /** Prints the error, and returns the exit status. */
  refuse(error: unknown): Promise<number> {
    return printError(this.output, error, this.#asJson, this.slashCommand);
  }

  /** Does the work as the caller, and prints its answer. */
  perform(name: string, work: (context: Context) => Promise<Answer>): Promise<void> {
    return this.withContext(`cli:${name.replace(" ", "_")}`, async (context) => this.answer(await work(context)));
  }
}
