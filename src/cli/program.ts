import { Command, CommanderError } from "commander";
import type { Environment } from "../config/files.ts";
import { ThreadcaseError } from "../errors.ts";
import { catalogue, operationsIn, operationsNamed } from "../operations/core/catalogue.ts";
import { answerTo, type Operation } from "../operations/core/operation.ts";
import { packageInfo } from "../package-files.ts";
import type { Servers } from "./commands.ts";
import { commandFor, withExample } from "./flags.ts";
import { Invocation } from "./invocation.ts";
import { write, writeAside } from "./output.ts";
import { shortHelp } from "./short-help.ts";

/** Runs one command line and returns its exit status. */
export async function runCli(args: readonly string[], env: Environment, servers: Servers): Promise<number> {
  // Known before parsing, so that a usage error is JSON too. What follows `--` belongs to another program.
  const asJson = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).includes("--json");
  const invocation = new Invocation(env, asJson);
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
    .configureOutput({ writeOut: (text) => void write(text), writeErr: writeAside, outputError: () => undefined })
    .exitOverride();

  for (const operation of named) addOperation(program, operation, invocation);
  if (wantsShortHelp)
    program
      .addHelpText("after", shortHelp)
      .allowExcessArguments()
      .action(() => program.help({ error: !args.includes("help") }));
  else if (named.length === 0) await addEverything(program, invocation, servers);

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

async function addEverything(program: Command, invocation: Invocation, servers: Servers): Promise<void> {
  // A reader such as `head` may leave before a server has announced itself.
  process.stdout.on("error", () => undefined);
  const { addAgentCommands, addRestore, addServers, addSetUp } = await import("./commands.ts");
  const { addEval } = await import("./eval.ts");
  for (const [group, loaders] of Object.entries(catalogue)) {
    program.commandsGroup(`${group}:`);
    for (const operation of await operationsIn(loaders)) addOperation(program, operation, invocation);
  }
  addOperation(program, (await import("../runner/work.ts")).work, invocation);
  addRestore(program, invocation);
  addAgentCommands(program, invocation);
  addEval(program, invocation);
  addSetUp(program, invocation);
  addServers(program, servers);
}

/** An operation named "claim add" becomes `add` under `claim`. */
function addOperation(program: Command, operation: Operation, invocation: Invocation): void {
  const [first = "", second] = operation.name.split(" ");
  const known = program.commands.find((each) => each.name() === first);
  const parent = second === undefined ? program : (known ?? withExample(program.command(first), operation.example));
  const handle = (input: Record<string, unknown>): Promise<void> =>
    invocation.perform(operation.name, (context) => answerTo(operation, context, input));
  parent.addCommand(commandFor(operation, second ?? first, handle).copyInheritedSettings(program));
  if (parent !== program) parent.description(`Subcommands: ${parent.commands.map((each) => each.name()).join(", ")}`);
}
