import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Readable, Writable } from "node:stream";
import { createMcpHandler, McpServer, ResourceTemplate, type ServerContext } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { fail } from "../errors.ts";
import { show } from "../operations/read/show.ts";
import { packageInfo } from "../package-files.ts";
import { agentBrief, quotationNote, toolsNote } from "../render/case/agent-instructions.ts";
import { failureOf } from "../render/errors/problems.ts";
import { type Caller, Connection } from "./connection.ts";
import { Work } from "./jobs.ts";
import type { Desk } from "./requests.ts";
import { toolList } from "./tool-list.ts";
import { tools } from "./tools.ts";

type Pipes = Readonly<{ input: Readable; output: Writable; stopped: Promise<unknown> }>;

const instructions =
  `Threadcase keeps a support thread as claims, facts and a status. ` +
  `Call show first, and follow each answer's next step. It is in the text only when it changes. ` +
  `A ticket is named by its id (T-12), a tracker id, its key or a link to its thread. Only a person can send a reply. ` +
  `${toolsNote} ${quotationNote}`;

const heartbeatMs = 2000;

/** Serves one client on a pair of pipes. When it leaves, whatever still runs is stopped and recorded. */
export async function serveMcp(desk: Desk, { input, output, stopped }: Pipes): Promise<void> {
  const work = new Work();
  const transport = new StdioServerTransport(input, output);
  const handle = serveStdio(() => createServer(desk, work, new Connection(work)), { transport });
  await Promise.race([once(input, "end"), stopped]).catch(() => undefined);
  await handle.close();
  await work.stop();
}

export type HttpMcp = Readonly<{
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  stop(): Promise<void>;
}>;

/** Serves one agent over HTTP. Each request gets a new server, so its jobs and pages are kept here. */
export async function mcpOverHttp(desk: Desk): Promise<HttpMcp> {
  const { toNodeHandler } = await import("@modelcontextprotocol/node");
  const work = new Work();
  const connection = new Connection(work);
  const handler = createMcpHandler(() => createServer(desk, work, connection));
  const handle = toNodeHandler(handler);
  return {
    handle: (request, response) => handle(request as Parameters<typeof handle>[0], response),
    async stop() {
      await handler.close();
      await work.stop();
    },
  };
}

function createServer(desk: Desk, work: Work, connection: Connection): McpServer {
  const mcp = new McpServer({ name: "threadcase", version: packageInfo().version }, { instructions });

  /** Does the work of one request as the agent. A client that asked for progress hears that it is alive, even if quiet. */
  function serve<Result>(
    trigger: string,
    { mcpReq }: ServerContext,
    task: (caller: Caller) => Promise<Result>,
  ): Promise<Result> {
    const beat = progressOf(mcpReq);
    const door: Caller["door"] = {
      echo: beat,
      input: () => fail({ code: "bad_usage", reason: "Over MCP, standard input is the protocol's. Name a file." }),
      cancelled: mcpReq.signal,
    };
    const heartbeat = setInterval(beat, heartbeatMs);
    return work.track(task({ desk, trigger: `mcp:${trigger}`, door })).finally(() => clearInterval(heartbeat));
  }

  /** The resource or the prompt: a ticket's case.md, in whatever `wrap` puts around it. */
  const caseText = (
    trigger: string,
    request: ServerContext,
    name: string,
    wrap = (_id: string, text: string) => text,
  ) =>
    serve(trigger, request, async (caller) => {
      const { id, text } = await desk.ask("caseFile", { ticket: name }, caller).catch((error: unknown) => {
        throw new Error(connection.firstPageOf(failureOf(error, desk.slash).message));
      });
      return connection.firstPageOf(wrap(id, text), id);
    });

  // Not `registerTool`: its own check of the input would answer in free text, and before `perform` could.
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler("tools/list", () => ({ tools: toolList() }));
  mcp.server.setRequestHandler("tools/call", ({ params: { name, arguments: input = {} } }, request) =>
    serve(tools.some((tool) => tool.name === name) ? name : "unknown", request, (caller) =>
      connection.call(caller, name, input),
    ),
  );

  const uriOf = (ticket: string): string => `threadcase://tickets/${ticket}/case.md`;
  const recent = async (request: ServerContext) => {
    const tickets = await serve("resources", request, (caller) => desk.ask("recent", null, caller));
    return { resources: tickets.map(({ id, status }) => ({ uri: uriOf(id), name: `${id} (${status})` })) };
  };
  mcp.registerResource(
    "case.md",
    new ResourceTemplate(uriOf("{ticket}"), { list: recent }),
    {
      description: "A ticket's hand-off: what is confirmed, what is not, and the next step",
      mimeType: "text/markdown",
    },
    async ({ href }, { ticket: name }, request) => {
      const text = await caseText("resource", request, String(name));
      return { contents: [{ uri: href, mimeType: "text/markdown", text }] };
    },
  );
  mcp.registerPrompt(
    "work",
    { description: "The method for working a ticket, with its case.md", argsSchema: show.input },
    async ({ ticket: name }, request) => {
      const text = await caseText("prompt", request, name, (ticket, file) => agentBrief({ ticket, caseFile: file }));
      return { messages: [{ role: "user", content: { type: "text", text } }] };
    },
  );
  return mcp;
}

/** Says only that a call is alive. A run's output comes with the answer, marked as a quotation. */
function progressOf({ _meta, notify }: ServerContext["mcpReq"]): () => void {
  const progressToken = _meta?.progressToken;
  let progress = 0;
  return () => {
    progress += 1;
    if (progressToken !== undefined)
      notify({ method: "notifications/progress", params: { progressToken, progress } }).catch(() => undefined);
  };
}
