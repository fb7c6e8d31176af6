// The door for workers: it checks the token, the version and the size of each request before it reads the body.

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import * as z from "zod";
import type { WorkersPolicy } from "../config/team.ts";
import { exitStatus, fail, type Problem, problemIn, systemCode } from "../errors.ts";
import { type Log, loggable } from "../log.ts";
import { parseInput } from "../operations/core/operation.ts";
import { hashOfToken } from "../operations/team/workers.ts";
import { packageInfo } from "../package-files.ts";
import { headers, isPack, mostMegabytes, type Reply } from "./protocol.ts";
import { type Hub, routes } from "./routes.ts";

export type WorkersDoor = Readonly<{ address: string; close(): Promise<void> }>;

const statuses: Partial<Record<Problem["code"], number>> = {
  bad_worker_token: 401,
  lease_lost: 409,
  upload_too_large: 413,
  other_version: 426,
  storage_busy: 503,
};

const statusOf = ({ problem }: Reply): number =>
  problem === undefined ? 200 : (statuses[problem.code] ?? (exitStatus[problem.code] === 3 ? 403 : 400));

/** These change the ticket. If the answer to one is lost on the way, the next try gets the same answer. */
const doneOnce = ["claim", "record", "ask", "upload"];

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return fail({ code: "bad_usage", reason: "The request is not JSON." });
  }
}

export async function openWorkersDoor(
  hub: Hub,
  { host, port }: WorkersPolicy["listen"],
  log: Log,
): Promise<WorkersDoor> {
  const { version } = packageInfo();
  const answers = new Map<string, Promise<Reply>>();
  const serving = new Set<Promise<unknown>>();

  async function answer(request: IncomingMessage): Promise<Reply> {
    const header = (name: string): string => String(request.headers[name] ?? "");
    const worker = hub.app.store.team.withToken(hashOfToken(header("authorization").replace(/^Bearer /, "")));
    if (worker?.revokedAt !== null) fail({ code: "bad_worker_token", isRevoked: worker !== undefined });
    const name = request.url?.slice(1) ?? "";
    const megabytes = mostMegabytes[name === "upload" ? "pack" : "json"];
    // A body of no stated length could be of any.
    if (!(Number(header("content-length") || Number.NaN) <= megabytes * 2 ** 20))
      fail({ code: "upload_too_large", megabytes });
    if (header(headers.version) !== version)
      fail({ code: "other_version", hub: version, worker: header(headers.version) });
    const route =
      (request.method === "POST" && Object.hasOwn(routes, name) && routes[name]) ||
      fail({ code: "bad_usage", reason: "The hub has no such request." });
    const id = parseInput(z.string().regex(/^[\da-f.-]{36,60}$/), header(headers.request));
    const body = await buffer(request);
    const input = jsonIn(name === "upload" ? decodeURIComponent(header(headers.json)) : body.toString());
    const key = `${worker.tokenHash} ${id}`;
    const answered = answers.get(key) ?? route({ hub, worker, id, input, pack: body });
    if (doneOnce.includes(name) && !answers.has(key)) {
      answers.set(key, answered);
      const forget = (): boolean => answers.delete(key);
      // One that found the database busy has done nothing, and is tried again.
      answered.then((reply) => (statusOf(reply) === 503 ? forget() : setTimeout(forget, hub.leaseMs).unref()), forget);
    }
    return answered;
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const reply = await answer(request).catch((error: unknown): Reply | undefined => {
      const problem = problemIn(error);
      if (problem === undefined) log.warn(loggable(error), "a worker's request failed");
      return problem && { problem };
    });
    // The rest of a body that was refused is not worth reading.
    if (!request.complete) response.setHeader("connection", "close");
    if (reply === undefined) response.writeHead(500).end();
    else if (isPack(reply.result)) {
      const { content, ...packed } = reply.result;
      response
        .writeHead(200, { "content-type": "application/x-git-pack", [headers.json]: JSON.stringify(packed) })
        .end(content);
    } else response.writeHead(statusOf(reply), { "content-type": "application/json" }).end(JSON.stringify(reply));
  }

  const server = createServer((request, response) => {
    const served = serve(request, response).finally(() => serving.delete(served));
    serving.add(served);
  });
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    const reason = `${host}:${port} cannot be used (${systemCode(error)}). Set \`workers.listen\` in policy.yml to another`;
    fail({ code: "bad_settings", reason });
  });
  return {
    address: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      // What has begun is finished and answered, so that no worker is left in doubt.
      const impatience = setTimeout(() => server.closeAllConnections(), 5000);
      while (serving.size > 0) {
        await Promise.all(serving);
        server.closeIdleConnections();
      }
      clearTimeout(impatience);
      server.closeAllConnections();
    },
  };
}
