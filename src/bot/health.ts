import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { Store } from "../store/store.ts";

export const healthPaths = ["/health", "/healthz"];

/** 200 while Slack's requests can arrive and the database answers, else 503. It tells nothing about any ticket. */
export function healthListener(store: Store, isConnected: () => boolean): RequestListener {
  const reads = (): boolean => {
    try {
      return store.isUsable();
    } catch {
      return false;
    }
  };
  return (_, response) => {
    const [slack, database] = [isConnected(), reads()];
    const ok = slack && database;
    response
      .writeHead(ok ? 200 : 503, { "content-type": "application/json" })
      .end(JSON.stringify({ ok, slack, database }));
  };
}

/** Socket Mode has no server of its own to put it on. */
export async function serveHealth(listener: RequestListener, port: number, host: string): Promise<Server> {
  const server = createServer((request, response) =>
    healthPaths.includes(request.url ?? "") ? listener(request, response) : response.writeHead(404).end(),
  );
  await once(server.listen(port, host), "listening");
  return server;
}
