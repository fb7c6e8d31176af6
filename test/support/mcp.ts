import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { binary, cli, thread, writeFiles } from "./cli.ts";
import { allowRuns } from "./home.ts";
import { report, repository } from "./operations.ts";

/** The official client, connected to the built server. `call` gives the structured answer. */
export async function mcp({ env, folder }) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [binary, "mcp"], env, cwd: folder }),
  );
  onTestFinished(() => client.close());
  const call = async (name: string, input = {}) =>
    (await client.callTool({ name, arguments: input })).structuredContent;
  return { client, call, onTicket: (name: string, input = {}) => call(name, { ticket: "T-1", ...input }) };
}

/** The same, with a repository and one captured ticket. */
export async function connected(messages = report, env = {}) {
  const threadcase = cli({ THREADCASE_REPOS: repository(), ...env });
  writeFiles(threadcase.folder, { "thread.json": thread(messages), "app.log": "ERROR two fee rows" });
  allowRuns(threadcase.home);
  const server = await mcp(threadcase);
  const captured = await server.call("capture", { source: "thread.json" });
  return { ...threadcase, ...server, captured };
}
