import type { FetchFunction } from "@slack/web-api";
import type { Log } from "../log.ts";

/** Where Slack is, and the only token that may be shown to it. */
export type Connection = Readonly<{ apiUrl: string; token: string; timeoutMs: number; log: Log }>;

/** A request as it is about to leave the process, after the SDK has had its say. */
export type Outgoing =
  | Readonly<{ to: "api"; method: string; fields: URLSearchParams }>
  | Readonly<{ to: "file"; url: string }>
  | Readonly<{ to: "elsewhere"; url: string; body: string }>;

export type Allows = (request: Outgoing) => boolean;

export const deniedError = "denied_by_threadcase";

const readMethods = new Set([
  "auth.test",
  "chat.getPermalink",
  "conversations.info",
  "conversations.members",
  "conversations.replies",
  "users.info",
]);

export const reading: Allows = (request) => request.to === "api" && readMethods.has(request.method);
export const openingSocket: Allows = (request) => request.to === "api" && request.method === "apps.connections.open";

/** A message can name any address as its file's. The token goes only to Slack's own file host. */
export const downloading =
  ({ apiUrl }: Connection): Allows =>
  (request) => {
    if (request.to !== "file" || !URL.canParse(request.url)) return false;
    const { origin, pathname } = new URL(request.url);
    const api = new URL(apiUrl);
    return [api.origin, `https://files.${api.host}`].includes(origin) && pathname.startsWith("/files-pri/");
  };

/** The one gate for all traffic to Slack. Whatever `allows` does not name is denied (P1). */
export function guardedFetch(
  { apiUrl, token, log }: Connection,
  allows: Allows,
): (...call: Parameters<FetchFunction>) => Promise<Response> {
  return async (input, init = {}) => {
    const url = String(input);
    const { body = "" } = init;
    const authorization = new Headers(init.headers).get("authorization");
    // The whole rest of the URL is the method, so `auth.test/../chat.postMessage` matches nothing.
    const method = url.startsWith(apiUrl) ? url.slice(apiUrl.length) : "";
    const toApi = authorization !== null && method !== "";

    if (init.method === "GET" && authorization === `Bearer ${token}` && allows({ to: "file", url })) {
      return fetch(url, { ...init, redirect: "manual" });
    }
    if (init.method === "POST" && typeof body === "string") {
      const fields = new URLSearchParams(body);
      const allowed = toApi
        ? authorization === `Bearer ${token}` && isUnambiguous(fields, token) && allows({ to: "api", method, fields })
        : authorization === null && allows({ to: "elsewhere", url, body });
      if (allowed) return fetch(url, { ...init, redirect: "manual" });
    }
    log.warn({ method: /^[\w.]{1,80}$/.test(method) ? method : "other" }, "guard denied a request");
    // The SDK retries a throw or an HTTP error, and fails at once on `ok: false`. `respond` looks only at the status.
    return Response.json({ ok: false, error: deniedError }, { status: toApi && init.method === "POST" ? 200 : 403 });
  };
}

/** A field given twice could be checked in one place and used in the other; a `token` field overrides the header. */
const isUnambiguous = (fields: URLSearchParams, token: string): boolean =>
  new Set(fields.keys()).size === fields.size && (fields.get("token") ?? token) === token;
