import type { Command } from "commander";
import type * as z from "zod";
import { loadSettings } from "../config/settings.ts";
import { addInput, compareInput, evalInput } from "../evals/inputs.ts";
import { authorised, parseInput } from "../operations/core/operation.ts";
import { commandFor, type Described } from "./flags.ts";
import type { LocalInvocation } from "./local-invocation.ts";
import { terminalDoor } from "./terminal.ts";

/** `eval` and `eval compare` are not defined as operations, because they never open the user's database. */
export function addEval(program: Command, invocation: LocalInvocation): void {
  const command = <Input extends z.ZodObject>(
    name: string,
    described: Described & { input: Input },
    handle: (input: z.output<Input>) => Promise<void>,
  ): Command =>
    commandFor(described, name, (raw) =>
      handle(parseInput(described.input, raw, described.example)),
    ).copyInheritedSettings(program);

  const evaluate = command(
    "eval",
    {
      summary: "Grade an agent on five known tickets, from the ledger and the repository. Exits 1 if any fails",
      example: "eval --agent claude --trials 3 --out before",
      input: evalInput,
      positional: [],
    },
    async (input) => {
      const { evaluate } = await import("../evals/evaluate.ts");
      await invocation.answer(await evaluate(await loadSettings(invocation.env), input, terminalDoor(invocation.env)));
    },
  );
  const compare = command(
    "compare",
    {
      summary: "Set two runs side by side, and name the regressions. Exits 1 if there are any",
      example: "eval compare before after",
      input: compareInput,
      positional: ["before", "after"],
    },
    async (input) => invocation.answer((await import("../evals/compare.ts")).compare(input)),
  );
  const add = command(
    "add",
    {
      summary: "Turn a closed ticket into a fixture, with names and secrets removed. It is shown before it is written",
      example: 'eval add T-12 --hide "Acme Foods"',
      input: addInput,
      positional: ["ticket"],
    },
    async (input) => {
      const { addFixture } = await import("../evals/fixtures/add.ts");
      await invocation.perform("eval add", (context) =>
        authorised(context, "data.keep", input.ticket, () => addFixture(context, input)),
      );
    },
  );
  program.addCommand(evaluate.addCommand(compare).addCommand(add));
}
