import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { openApp } from "../app.ts";
import { cliActor, type Environment, loadSettings } from "../config.ts";
import { ThreadcaseError } from "../errors.ts";
import { catalogue } from "../operations/catalogue.ts";
import { type Operation, performOn } from "../operations/operation.ts";
import { packageFile } from "../package-files.ts";
import type { Actor } from "../ticket/permissions.ts";
import { commandFor } from "./flags.ts";
import type { InitOptions } from "./init.ts";
import { printAnswer, printError } from "./output.ts";
import { terminalFor } from "./terminal.ts";

export type SandboxOptions = Readonly<{ port?: string; load?: string }>;

/** The long-running commands. They are handed in, so that nothing here can reach the code that posts. */
export type Servers = Readonly<{
  serve(): Promise<void>;
  sandbox(options: SandboxOptions): Promise<void>;
  up(): Promise<void>;
}>;

/** Runs one command line and returns its exit status. */
export async function runCli(args: readonly string[], env: Environment, servers: Servers): Promise<number> {
  // Known before parsing, so that a usage error is JSON too. What follows `--` belongs to another program.
  const asJson = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).includes("--json");
  const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
  const program = new Command("threadcase")
    .description(description)
    .version(version, "-V, --version")
    .option("--json", "print one JSON value")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => undefined })
    .exitOverride();

  for (const [group, operations] of Object.entries(catalogue)) {
    program.commandsGroup(`${group}:`);
    for (const operation of operations)
      addOperation(program, operation, (input) => runOperation(operation, input, env, asJson));
  }
  let status = 0;
  addSetUp(program, env, asJson, () => {
    status = 2;
  });
  addServers(program, servers);

  try {
    await program.parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    if (!(error instanceof CommanderError)) return printError(error, asJson);
    if (error.exitCode === 0) return 0;
    const cause =
      error.code === "commander.help" ? "Name a command" : error.message.replace(/^error: /, "").replace(/\.$/, "");
    return printError(
      new ThreadcaseError({ code: "bad_usage", reason: `${cause}\nAdd --help to see the usage and an example.` }),
      asJson,
    );
  }
}

/** An operation named "claim add" becomes `add` under `claim`. */
function addOperation(
  program: Command,
  operation: Operation,
  run: (input: Record<string, unknown>) => Promise<void>,
): void {
  const [first = "", second] = operation.name.split(" ");
  const parent =
    second === undefined ? program : (program.commands.find((each) => each.name() === first) ?? program.command(first));
  parent.addCommand(commandFor(operation, second ?? first, run).copyInheritedSettings(program));
  if (parent !== program) parent.description(`Subcommands: ${parent.commands.map((each) => each.name()).join(", ")}`);
}

async function runOperation(
  operation: Operation,
  input: Record<string, unknown>,
  env: Environment,
  asJson: boolean,
): Promise<void> {
  const app = await openApp(await loadSettings(env));
  try {
    const actor = actorIn(env);
    const context = app.context(actor, `cli:${operation.name.replace(" ", "_")}`, terminalFor(env));
    printAnswer(operation.answer(await performOn(operation, context, input)), asJson);
  } finally {
    app.store.close();
  }
}

const example = (line: string): ["after", string] => ["after", `\nExample:\n  threadcase ${line}`];
const actorIn = (env: Environment): Actor => cliActor(env, Boolean(process.stdin.isTTY && process.stderr.isTTY));

/** These two are no operations, because they must work where the policy or the database does not yet. */
function addSetUp(program: Command, env: Environment, asJson: boolean, onUnhealthy: () => void): void {
  program.commandsGroup("Set up:");
  program
    .command("init")
    .description("Walk through set-up: the Slack app, its tokens, the operator, channels and repositories")
    .option("--draft-only", "leave out chat:write, so that Slack itself keeps the bot from posting")
    .option("--files", "add files:read, to keep attached logs")
    .addHelpText(...example("init"))
    .action(async (options: InitOptions) =>
      printAnswer(await (await import("./init.ts")).init(env, options, actorIn(env).role === "operator"), asJson),
    );
  program
    .command("doctor")
    .description(
      "Check the policy, database, tokens, scopes and channels, and say how to mend each. Exits 2 on a problem",
    )
    .option("--live <link>", "also check how Slack reads this thread. Nothing is posted")
    .addHelpText(...example("doctor"))
    .action(async ({ live }: { live?: string }) => {
      const answer = await (await import("./doctor.ts")).doctor(env, live);
      printAnswer(answer, asJson);
      if (!answer.healthy) onUnhealthy();
    });
}

function addServers(program: Command, servers: Servers): void {
  program.commandsGroup("Run the bot:");
  program
    .command("serve")
    .description("Connect to Slack with the tokens in the environment or in the data folder's .env")
    .addHelpText(...example("serve"))
    .action(servers.serve);
  program
    .command("sandbox")
    .description("Try the bot in your browser against a local stand-in for Slack, with a throwaway data folder")
    .option("--port <number>", "listen on this port and not on any free one")
    .option("--load <source>", "also show the threads of this export or JSON file")
    .addHelpText(...example("sandbox --load export.zip"))
    .action(servers.sandbox);
  program
    .command("up")
    .description("serve if any Slack token is set, else sandbox. This is what `npm start` runs")
    .addHelpText(...example("up"))
    .action(servers.up);
}
