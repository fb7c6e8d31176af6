// An agent's only way to Threadcase: a server on loopback that lasts for one shift. It serves the operations as MCP,
// and to the `threadcase` on the agent's PATH.

import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { HttpMcp } from "../mcp/server.ts";
import { serveCommandLine } from "./command-line.ts";
import type { ShiftDesk } from "./desk.ts";
import { paths } from "./protocol.ts";

export type OpenDoor = Readonly<{
  token: string;
  /** As `127.0.0.1:PORT`. */
  host: string;
  mcpUrl: string;
  /** Stops what the agent had asked for, and waits until that is on record. */
  close(): Promise<void>;
}>;

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Whoever brings the token is answered by this desk, as its agent. */
export async function openDoor(desk: ShiftDesk): Promise<OpenDoor> {
  const serving = new Set<Promise<unknown>>();
  let mcp: Promise<HttpMcp> | undefined;
  // Loaded on first use, since a script never needs it.
  const startMcp = async (): Promise<HttpMcp> => (await import("../mcp/server.ts")).mcpOverHttp(desk);

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    if (!timingSafeEqual(digest(request.headers.authorization ?? ""), digest(`Bearer ${token}`)))
      return response.writeHead(401, { "www-authenticate": "Bearer" }).end();
    if (request.url === paths.commandLine) return serveCommandLine(desk, request, response);
    if (request.url !== paths.mcp) return response.writeHead(404).end();
    mcp ??= startMcp();
    return (await mcp).handle(request, response);
  }

  // A request stays open for as long as its command runs.
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    const served = serve(request, response).catch(() => response.destroy());
    serving.add(served);
    void served.then(() => serving.delete(served));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const token = `${port}.${randomBytes(24).toString("hex")}`;
  return {
    token,
    host: `127.0.0.1:${port}`,
    mcpUrl: `http://127.0.0.1:${port}${paths.mcp}`,
    async close() {
      server.close().closeAllConnections();
      await Promise.all([...serving, mcp?.then(({ stop }) => stop())]);
    },
  };
}
