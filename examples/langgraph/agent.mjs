// What `threadcase work --agent` starts. It connects the graph to a model, to Threadcase and to its checkpoints.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { HumanMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { MCPAdapter } from "@langchain/mcp-adapters";
import { ChatOpenAICompletions } from "@langchain/openai";
import { fileTools } from "./files.mjs";
import { buildGraph, finished } from "./graph.mjs";

const { THREADCASE_TICKET: ticket, THREADCASE_HOME: home, OPENAI_BASE_URL, OPENAI_MODEL, OPENAI_API_KEY } = process.env;
if (!ticket || !OPENAI_BASE_URL || !OPENAI_MODEL) {
  console.error('Set OPENAI_BASE_URL and OPENAI_MODEL, then run: threadcase work T-1 --agent "node agent.mjs"');
  process.exit(2);
}

const model = new ChatOpenAICompletions({
  model: OPENAI_MODEL,
  // The client insists on a key, even for a local server that wants none.
  apiKey: OPENAI_API_KEY || "none",
  configuration: { baseURL: OPENAI_BASE_URL },
});

// The environment carries THREADCASE_SHIFT, by which the server knows this agent.
const threadcase = new MCPAdapter({
  servers: { threadcase: { command: "threadcase", args: ["mcp"], env: { ...process.env } } },
  prefixToolNameWithServerName: false,
  // A test run can take far longer than the usual minute.
  defaultToolTimeout: 3_600_000,
});

// THREADCASE_HOME is this ticket's own folder, which lasts from one shift to the next.
const folder = join(home, "langgraph");
mkdirSync(folder, { recursive: true, mode: 0o700 });
const checkpointer = SqliteSaver.fromConnString(join(folder, "checkpoints.db"));

try {
  const tools = [...(await threadcase.listTools()), ...fileTools];
  const graph = buildGraph({ model, tools, checkpointer, readTicket: () => readTicket(tools) });
  const thread = { configurable: { thread_id: ticket }, recursionLimit: 200, durability: "sync" };

  const prompt = new HumanMessage(await text(process.stdin));
  const input = { messages: [prompt], status: (await readTicket(tools)).status, objections: 0 };
  const isInterrupted = (await graph.getState(thread)).next.includes("wait");
  if (isInterrupted) console.log("Resuming from the interrupt.");
  const { status } = await graph.invoke(isInterrupted ? new Command({ resume: input }) : input, thread);

  // The checkpoints quote the thread, so they are kept no longer than they are of use.
  if (finished.includes(status)) rmSync(folder, { recursive: true });
} catch (error) {
  // `work` reports an agent's last words, and tells a rate limit by them.
  console.error(error.message);
  process.exitCode = 1;
} finally {
  await threadcase.close();
}

/** The ticket's `status`, and its case.md as `text`. */
async function readTicket(tools) {
  const show = tools.find(({ name }) => name === "show");
  const answer = await show.invoke({ type: "tool_call", id: "show", name: "show", args: { ticket } });
  if (answer.status === "error") throw new Error(answer.text);
  return answer.artifact.find(({ type }) => type === "mcp_structured_content").data;
}
