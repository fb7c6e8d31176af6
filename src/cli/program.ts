import { Command, CommanderError } from "commander";
import { ThreadcaseError } from "../errors.ts";
import { catalogue, operationsIn, operationsNamed } from "../operations/core/catalogue.ts";
import { type Operation, send } from "../operations/core/operation.ts";
import { packageInfo } from "../package-files.ts";
import { commandFor, withExample } from "./flags.ts";
import type { Invocation } from "./invocation.ts";
import { shortHelp } from "./short-help.ts";

/** Runs one command line and returns its exit status. `addOthers` adds the commands that are no operations. */
export async function runCli(invocation: Invocation, addOthers: (program: Command) => Promise<void>): Promise<number> {
  const { args, output } = invocation;
  const { version, description } = packageInfo();
  const wantsShortHelp = args.every((word) => word === "help" || (word.startsWith("-") && word !== "--all"));
  // Only the full help and suggestions need every command, and building them all is a tenth of a short command's time.
  const named = wantsShortHelp ? [] : await operationsNamed(args.find((word) => word !== "--json"));
  // The program's own flags count anywhere on the line, so this one gives way to a command that takes a version.
  const takesVersion = named.some(({ input }) => "version" in input.shape);
  const program = new Command("threadcase")
    .description(description)
    .usage("[options] [command]")
    .version(version, takesVersion ? "-V" : "-V, --version", "print Threadcase's version")
    .option("--json", "print one JSON value")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => void output.write(text),
      writeErr: output.writeAside,
      outputError: () => undefined,
    })
    .exitOverride();

  for (const operation of named) addOperation(program, operation, invocation);
  if (wantsShortHelp)
    program
      .addHelpText("after", shortHelp)
      .allowExcessArguments()
      .action(() => program.help({ error: !args.includes("help") }));
  else if (named.length === 0) {
    await addCatalogue(program, invocation);
    await addOthers(program);
  }

  try {
    await program.parseAsync(args, { from: "user" });
    return invocation.status;
  } catch (error) {
    if (!(error instanceof CommanderError)) return invocation.refuse(error);
    if (error.exitCode === 0) return 0;
    const cause =
      error.code === "commander.help" ? "Name a command" : error.message.replace(/^error: /, "").replace(/\.$/, "");
    return invocation.refuse(
      new ThreadcaseError({ code: "bad_usage", reason: `${cause}\nAdd --help to see the usage and an example.` }),
    );
  }
}

async function addCatalogue(program: Command, invocation: Invocation): Promise<void> {
  for (const [group, loaders] of Object.entries(catalogue)) {
    program.commandsGroup(`${group}:`);
    for (const operation of await operationsIn(loaders)) addOperation(program, operation, invocation);
  }
  program
    .command("send [ticket]", { hidden: true })
    .allowUnknownOption()
    .allowExcessArguments()
    .action((ticket?: string) => invocation.operate(send, { ticket }));
}

/** An operation named "claim add" becomes `add` under `claim`. */
export function addOperation(program: Command, operation: Operation, invocation: Invocation): void {
  const [first = "", second] = operation.name.split(" ");
  const known = program.commands.find((each) => each.name() === first);
  const parent = second === undefined ? program : (known ?? withExample(program.command(first), operation.example));
  const handle = (input: Record<string, unknown>): Promise<void> => invocation.operate(operation, input);
  parent.addCommand(commandFor(operation, second ?? first, handle).copyInheritedSettings(program));
  if (parent !== program) parent.description(`Subcommands: ${parent.commands.map((each) => each.name()).join(", ")}`);
}
