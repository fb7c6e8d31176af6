import { once } from "node:events";
import type { Command } from "commander";
import { loadSettings } from "../config/settings.ts";
import { fail } from "../errors.ts";
import { operations as workerOperations } from "../operations/team/workers.ts";
import { work } from "../runner/work.ts";
import { isGranted } from "../ticket/access/permissions.ts";
import { addEval } from "./eval.ts";
import { withExample } from "./flags.ts";
import type { LocalInvocation } from "./local-invocation.ts";
import { addOperation } from "./program.ts";
import type { InitOptions } from "./set-up/init.ts";

// The commands that are no operations: they keep running, or must work where the database does not yet.

export type SandboxOptions = Readonly<{ port?: string; load?: string; keep?: string }>;

/** The bot's commands. They are handed in, so that nothing here can reach the code that posts. */
export type Servers = Readonly<{
  serve(): Promise<void>;
  sandbox(options: SandboxOptions): Promise<void>;
  up(): Promise<void>;
  worker(hub: string): Promise<void>;
}>;

const add = (program: Command, example: string, description: string): Command =>
  withExample(program.command(example.split(" ")[0] ?? "").description(description), example);

export async function addLocalCommands(program: Command, invocation: LocalInvocation, servers: Servers): Promise<void> {
  // A reader such as `head` may leave before a server has announced itself.
  process.stdout.on("error", () => undefined);
  addOperation(program, work, invocation);
  addRestore(program, invocation);
  add(program, "mcp", "Serve the same operations to a coding agent over MCP, on standard input and output").action(() =>
    invocation.withApp(async (app) => {
      const { serveMcp } = await import("../mcp/server.ts");
      // A client may send a signal after it has closed the pipe. That must not end the process before a run is recorded.
      const stopped = Promise.race(["SIGINT", "SIGTERM", "SIGHUP"].map((name) => once(process, name)));
      const { localDesk } = await import("../door/desk.ts");
      const agent = app.context({ role: "agent", door: "mcp", id: "mcp" }, "mcp", { folder: process.cwd() });
      await serveMcp(localDesk(agent), { input: process.stdin, output: process.stdout, stopped });
    }),
  );
  addEval(program, invocation);
  addSetUp(program, invocation);
  addServers(program, servers);
  addWorker(program, invocation, servers);
}

function addRestore(program: Command, invocation: LocalInvocation): void {
  add(
    program,
    "restore ~/backups/threadcase",
    "Bring a backup back. Over existing tickets, a person only, and they are kept aside",
  )
    .helpGroup("Look after the data:")
    .argument("<backup>", "a backup, a folder of them (for the newest), or a single database")
    .action(async (source: string) => (await import("./restore.ts")).restore(invocation, source));
}

function addSetUp(program: Command, invocation: LocalInvocation): void {
  const { env } = invocation;
  program.commandsGroup("Set up:");
  add(program, "init", "Walk through set-up: the Slack app, its tokens, the operator, channels and repositories")
    .option("--draft-only", "leave out chat:write, so that Slack itself keeps the bot from posting")
    .option("--files", "add files:read, to read attached logs and bundles of them")
    .option("--images", "the same, and keep screenshots too, which cannot be redacted")
    .option("--agent", "in a repository: print the MCP settings and the AGENTS.md section for coding agents instead")
    .option("--write", "with --agent: merge them into the repository's files")
    .action(async ({ agent, write = false, ...options }: InitOptions & { agent?: boolean; write?: boolean }) => {
      await invocation.answer(
        agent || write
          ? await (await import("./set-up/init-agent.ts")).initAgent(await loadSettings(env), write)
          : await (await import("./set-up/init.ts")).init(env, options, isGranted(invocation.actor, "policy.change")),
      );
    });
  add(
    program,
    "doctor",
    "Check the policy, database, tokens, socket, scopes and channels, and say how to mend each. Exits 2 on a problem",
  )
    .option("--live <link>", "also check how Slack reads this thread. Nothing is posted")
    .action(async ({ live }: { live?: string }) =>
      invocation.answer(await (await import("./set-up/doctor.ts")).doctor(env, live)),
    );
}

function addServers(program: Command, servers: Servers): void {
  program.commandsGroup("Run the bot:");
  add(program, "serve", "Connect to Slack with the tokens in the environment or in the data folder's .env").action(
    servers.serve,
  );
  add(program, "sandbox --load export.zip", "Try the bot in your browser against local stand-ins for Slack and GitHub")
    .option("--port <number>", "listen on this port and not on any free one")
    .option("--load <source>", "also show the threads of this export or JSON file")
    .option("--keep <folder>", "keep its threads and tickets in this folder, and go on from them the next time")
    .action(servers.sandbox);
  add(program, "up", "serve if any Slack token is set, else sandbox. This is what `npm start` runs").action(servers.up);
}

function addWorker(program: Command, invocation: LocalInvocation, servers: Servers): void {
  const description = "Run this machine's agent on a hub's tickets. On the hub: add, revoke and list its workers";
  const worker = add(program, "worker --hub https://hub.example.com", description)
    .option("--hub <url>", "the hub's address. THREADCASE_WORKER_TOKEN and REDIS_URL must be set")
    .action(({ hub }: { hub?: string }) =>
      servers.worker(
        hub ??
          fail({ code: "bad_usage", reason: "Give the hub's address with --hub, or one of add, revoke and list." }),
      ),
    );
  for (const operation of workerOperations) addOperation(program, operation, invocation);
  worker.description(description);
}
