import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Delivery } from "./delivery.ts";
import { Faults, inflict, sendJson } from "./faults.ts";
import { GitHubStandIn } from "./github/stand-in.ts";
import { Grants } from "./grants.ts";
import { Interactions } from "./interactions.ts";
import { perform, sendAsset, streamScreen } from "./page-routes.ts";
import { RateLimits } from "./rate-limits.ts";
import { type Fields, methods } from "./web-api.ts";
import { Refusal, refuse, Workspace } from "./workspace.ts";

/** A call that reached the stand-in, and the error that it was given, if any. */
export type Call = { readonly method: string; readonly fields: Fields; error?: string };

export type Sandbox = Readonly<{
  url: string;
  apiUrl: string;
  botToken: string;
  appToken: string;
  workspace: Workspace;
  grants: Grants;
  delivery: Delivery;
  interactions: Interactions;
  github: GitHubStandIn;
  faults: Faults;
  rateLimits: RateLimits;
  calls: Call[];
  close(): Promise<void>;
}>;

/**
 * Starts stand-ins for Slack and GitHub on loopback. They share no code with the product, so that they cannot share its
 * mistakes.
 */
export async function startSandbox({ port, pageFolder }: { port: number; pageFolder: string }): Promise<Sandbox> {
  const server = createServer();
  await once(server.listen(port, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const workspace = new Workspace();
  const grants = new Grants(workspace, url);
  const delivery = new Delivery();
  const sandbox: Sandbox = {
    url,
    apiUrl: `${url}/api/`,
    botToken: `xoxb-sandbox-${randomUUID()}`,
    appToken: `xapp-sandbox-${randomUUID()}`,
    workspace,
    grants,
    delivery,
    interactions: new Interactions(workspace, grants, delivery),
    github: new GitHubStandIn(workspace, url),
    faults: new Faults(),
    rateLimits: new RateLimits(),
    calls: [],
    async close() {
      delivery.dropSockets();
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
  // An event that finds the app away is lost, as it is once Slack has given up retrying.
  workspace.on("message", (event: object) => void sandbox.interactions.sendEvent(event).catch(() => undefined));
  server.on("upgrade", (request, socket, head) => delivery.upgrade(request, socket, head));
  server.on("request", (request, response) => {
    route(sandbox, pageFolder, request, response).catch((error: unknown) => {
      sendJson(response, error instanceof Refusal ? 400 : 500, {
        ok: false,
        error: error instanceof Error ? error.message : "failed",
      });
    });
  });
  return sandbox;
}

async function route(
  sandbox: Sandbox,
  pageFolder: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  // Another web site must not reach the sandbox through the user's browser, either by pointing its own host name at
  // this address or by submitting a form.
  if (!/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(request.headers.host ?? "")) refuse("wrong_host");
  const url = new URL(request.url ?? "/", sandbox.url);
  const { pathname, searchParams } = url;
  if (pathname.startsWith("/repos/")) {
    const { method = "GET", headers } = request;
    const call = { method, url, authorization: headers.authorization, body: await readText(request) };
    return sendJson(response, ...sandbox.github.answer(call));
  }
  if (request.method === "GET") {
    if (pathname.startsWith("/files-pri/")) return sendFile(sandbox, pathname, request, response);
    if (pathname !== "/screen") return sendAsset(pageFolder, pathname, response);
    return streamScreen(sandbox.workspace, searchParams.get("user") ?? "", response);
  }
  const body = await readText(request);
  const [, area, name = ""] = pathname.split("/");
  if (area === "api") {
    const fields = Object.fromEntries(new URLSearchParams(body));
    return answer(sandbox, { method: name, fields }, response, () => callMethod(sandbox, name, fields, request));
  }
  if (request.headers["content-type"] !== "application/json") refuse("invalid_content_type");
  if (area === "response") {
    return answer(sandbox, { method: "response_url", fields: { body } }, response, () =>
      sandbox.grants.respond(name, JSON.parse(body)),
    );
  }
  await perform(sandbox, JSON.parse(body));
  sendJson(response, 200, { ok: true });
}

/** Without the token or the scope, Slack answers 200 with its sign-in page. */
function sendFile(
  { workspace, botToken, calls }: Sandbox,
  path: string,
  { headers }: IncomingMessage,
  response: ServerResponse,
): void {
  calls.push({ method: "file", fields: { path } });
  const allowed = headers.authorization === `Bearer ${botToken}` && workspace.scopes.includes("files:read");
  const location = workspace.fileRedirects.get(path);
  if (allowed && location !== undefined) return void response.writeHead(302, { location }).end();
  const content = allowed ? workspace.files.get(path) : undefined;
  response.writeHead(200, { "content-type": content === undefined ? "text/html" : "application/octet-stream" });
  response.end(content ?? "<html><body>Sign in</body></html>");
}

function callMethod(sandbox: Sandbox, method: string, fields: Fields, { headers }: IncomingMessage): object {
  const opensSocket = method === "apps.connections.open";
  const token = fields.token ?? headers.authorization?.replace("Bearer ", "") ?? refuse("not_authed");
  if (token !== (opensSocket ? sandbox.appToken : sandbox.botToken)) refuse("invalid_auth");
  if (opensSocket) return { url: sandbox.delivery.socketUrl(sandbox.url) };
  return (Object.hasOwn(methods, method) ? methods[method]?.(sandbox, fields) : undefined) ?? refuse("unknown_method");
}

async function answer(
  { faults, rateLimits, calls, workspace }: Sandbox,
  call: Call,
  response: ServerResponse,
  handle: () => unknown,
): Promise<void> {
  calls.push(call);
  const fault = faults.take(call.method);
  if (faults.latencyMs > 0) await sleep(faults.latencyMs);
  await fault?.before?.();
  const seconds = rateLimits.waitFor(call.method, workspace.now());
  if (seconds !== undefined) return inflict({ kind: "rate_limit", seconds }, response);
  if (fault?.failure !== undefined && !fault.afterEffect) return inflict(fault.failure, response);

  let body: object;
  try {
    body = Object.assign({ ok: true }, handle());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    call.error = error.message;
    body = { ok: false, error: error.message, ...error.details };
  }
  if (fault?.failure !== undefined) return inflict(fault.failure, response);
  // The Web API refuses with status 200. A `response_url` uses the status.
  const status = call.method === "response_url" && call.error !== undefined ? 404 : 200;
  sendJson(response, status, body, { "x-oauth-scopes": workspace.scopes.join(",") });
}
