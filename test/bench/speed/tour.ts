// Takes a ticket through every command and every MCP tool: a short thread in an empty data folder, and a long one in a full one.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { sampleRepository } from "../../../src/sandbox/github/repository.ts";
import { sampleTarget, sampleToken } from "../../../src/sandbox/github/stand-in.ts";
import { startSandbox } from "../../../src/sandbox/server.ts";
import { imported } from "./commands.ts";
import { threadOf } from "./data.ts";
import { binary, envFor, percentile, scratch, Times, timed } from "./measure.ts";

const rounds = 3;
const sizes = [
  { name: "small", messages: 4, tickets: 0 },
  { name: "large", messages: 1000, tickets: 10_000 },
];

const asPerson = join(scratch, "terminal.cjs");
writeFileSync(
  asPerson,
  'require("fs").Stats.prototype.isCharacterDevice = () => true; require("tty").isatty = () => true;',
);

/** A data folder with a repository whose check fails, and a stand-in for GitHub. */
async function setUp(name: string, tickets: number) {
  const [folder, home, files] = ["", "/home", "/files"].map((end) => join(scratch, name + end));
  mkdirSync(files, { recursive: true });
  writeFileSync(join(files, "check.sh"), 'test "$(cat fee)" = 9\n');
  writeFileSync(join(files, "fee"), "18\n");
  if (tickets > 0) cpSync(imported(tickets).home, home, { recursive: true });
  else mkdirSync(home);
  const standIn = await startSandbox({ port: 0, pageFolder: "dist/page" });
  standIn.github.origin = sampleRepository(join(folder, "repositories"), files, envFor(""));
  const repo = join(folder, "repositories/shop");
  const policy = { operators: ["U0USER1"], owners: ["U0USER2"], submit: ["pr"], agent: "true", repositories: [repo] };
  writeFileSync(join(home, "policy.yml"), JSON.stringify({ ...policy, recipes: { [repo]: { github: sampleTarget } } }));
  const env = envFor(home, { GITHUB_API_URL: standIn.url, GITHUB_TOKEN: sampleToken, SLACK_API_URL: standIn.apiUrl });
  const threadFile = (round: number, messages: number) => {
    writeFileSync(join(folder, "thread.json"), JSON.stringify(threadOf(30_000 + round, messages)));
    return join(folder, "thread.json");
  };
  return { folder, env, threadFile, close: standIn.close };
}

const mend = (worktree: string) => writeFileSync(join(worktree, "fee"), "9\n");

/** Each is a command's name and the rest of its line. `T` stands for the ticket, and `C` for the cause. */
const beforeTheFix = `show|T; message|T 1-; list|; inbox|; search|the error; similar|T; draft|T; discard|T; replied|T;
  set|T --priority high; link|T TRACKER; next|T Retry; claim label|T C1 --kind symptom; claim list|T;
  claim supersede|T C2 --by C; undo|T C2; evidence add|T Seen; evidence show|T E1; withdraw|T E1 --reason Wrong;
  record|T --claims {"text":"Slow"}; move|T investigating; diagnose|T C --rival C2 --check Retry;
  work|T --queue; stop|T; run|T -- sh check.sh; confirm|T C --evidence E2; refute|T C1 --evidence E2; why|T C`;
const afterTheFix = `run|T -- sh check.sh; attest|T pass Fine --device Pixel --build 2; verify|T --outcome fixed --untested iOS;
  review|T V1 --accept; report|T; export|T pr; submit|T pr; follow|T; released|T 1.0; client-said|T Works;
  close|T; reopen|T --reason Again; request|T deploy --change Restart --check Ping --rollback Stop;
  redact|T; split|T Second --claim C2; dismiss|T; events|T; timeline|T; stats|; policy|;
  prune|--dry-run; backup|; dump|; erase|T`;

async function commandTour({ name, messages, tickets }, times: Times) {
  const { folder, env, threadFile, close } = await setUp(`commands-${name}`, tickets);
  async function run(command: string, rest: string[]) {
    const byAgent = ["run", "verify", "show"].includes(command);
    const args = [...(byAgent ? [] : ["--require", asPerson]), binary, ...command.split(" "), "--json", ...rest];
    const running = promisify(execFile)(process.execPath, args, { env, cwd: folder, maxBuffer: 2 ** 30 });
    running.child.stdin.on("error", () => undefined).end(command === "redact" ? `A${30_000 + round}Z` : "y\n");
    const { stdout } = await times
      .of(command, name, () => running)
      .catch((error) => Promise.reject(`${command}: ${error.stdout}`));
    return command === "dump" ? {} : JSON.parse(stdout);
  }
  let round = 0;
  for (; round < rounds; round++) {
    const T = (await run("capture", [threadFile(round, messages)])).tickets[0].id;
    const C = (await run("claim add", [T, "A retry adds the fee", "--kind", "hypothesis"])).claim.id;
    const walk = async (steps: string) => {
      for (const [command, rest] of steps.split(";").map((step) => step.trim().split("|")))
        await run(
          command,
          rest.match(/\S+/g)?.map((word) => ({ T, C, TRACKER: `ENG-${round + 1}` })[word] ?? word) ?? [],
        );
    };
    await walk(beforeTheFix);
    mend((await run("start", [T])).worktree);
    await walk(afterTheFix);
  }
  await close();
}

async function toolTour({ name, messages, tickets }, times: Times) {
  const { folder, env, threadFile, close } = await setUp(`tools-${name}`, tickets);
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [binary, "mcp"], env, cwd: folder }),
  );
  async function call(tool: string, input: object) {
    const answer = await times.of(tool, name, () => client.callTool({ name: tool, arguments: input }));
    if (answer.isError) throw new Error(`${tool}: ${answer.content[0].text}`);
    return answer.structuredContent;
  }
  for (let round = 0; round < rounds; round++) {
    const ticket = (await call("capture", { source: threadFile(round, messages) })).tickets[0].id;
    await call("inbox", {});
    await call("search", { words: "the error" });
    await call("show", { ticket });
    await call("look_up", { ticket, item: "1-" });
    await call("run", { ticket, command: ["sh", "check.sh"] });
    const cause = { claims: [{ text: "A retry adds the fee", kind: "hypothesis" }] };
    const { claims } = await call("record", { ticket, ...cause, confirm: [{ claim: "C+1", evidence: ["E1"] }] });
    await call("diagnose", { ticket, leading: claims[0].id, rival: ["C2"], check: "Retry" });
    mend((await call("start", { ticket })).worktree);
    await call("run", { ticket, command: ["sh", "check.sh"] });
    await call("verify", { ticket, outcome: "fixed", untested: ["iOS"] });
    await call("draft", { ticket });
    await call("export", { ticket, kind: "pr" });
    await call("move", { ticket, status: "blocked", reason: "A release" });
    await call("request", { ticket, what: "deploy", change: "Restart", check: "Ping", rollback: "Stop" });
  }
  await client.close();
  await close();
}

export async function tour() {
  const [commands, tools] = [new Times(), new Times()];
  for (const size of sizes) await commandTour(size, commands);
  const bare = Array.from({ length: 31 }, () => timed([process.execPath, "-e", ""], { env: envFor("") }).ms);
  commands.print(`Commands, in ms, where node -e "" takes ${percentile(bare, 0.5).toFixed(0)}`);
  for (const size of sizes) await toolTour(size, tools);
  tools.print("MCP tools, in ms");
}
