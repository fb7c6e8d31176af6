import { type Dispatcher, fetch, type RequestInit, Response } from "undici";

/** A request in its final form. `path` is what follows `/repos/owner/name`, without the query. */
export type Outgoing = Readonly<{ method: string; path: string; body: string }>;
export type Allows = (request: Outgoing) => boolean;

const readPaths = new RegExp(
  `^(?:${[
    String.raw`|/issues|/pulls|/pulls/\d+(?:/reviews|/comments)?|/issues/\d+/comments`,
    String.raw`/commits/[\da-f]+/(?:check-runs|status)|/check-runs/\d+/annotations`,
    String.raw`/actions/runs(?:/\d+/jobs)?|/actions/jobs/\d+/logs`,
  ].join("|")})$`,
);

export const reading: Allows = ({ method, path }) => method === "GET" && readPaths.test(path);

/** Allows a single POST with exactly this content. The permit is used up before the request is sent. */
export function permitFor(path: "/issues" | "/pulls", content: object): Allows {
  let spent = false;
  return (request) => {
    if (spent) return false;
    spent = request.method === "POST" && request.path === path && request.body === JSON.stringify(content);
    return spent;
  };
}

/** Not `AbortSignal.timeout`: inside `any`, Node 20 may collect that as garbage, and the request would never end. */
export function deadline(timeoutMs: number, cancelled?: AbortSignal | null): AbortSignal {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), timeoutMs).unref();
  return AbortSignal.any([timeout.signal, ...(cancelled ? [cancelled] : [])]);
}

type Route = Readonly<{ repositoryUrl: string; timeoutMs: number; dispatcher?: Dispatcher | undefined }>;

/**
 * All requests to GitHub go through this `fetch`. It denies whatever is outside the one repository, or is not accepted
 * by `allows`. It follows no redirect, since that would repeat a request at an address that nobody confirmed.
 */
export function guardedFetch({ repositoryUrl, timeoutMs, dispatcher }: Route, allows: Allows) {
  const repository = new URL(repositoryUrl);
  return async (address: string, init: RequestInit = {}): Promise<Response> => {
    const { origin, pathname } = new URL(address);
    const { method = "GET", body = "" } = init;
    const isInside = origin === repository.origin && `${pathname}/`.startsWith(`${repository.pathname}/`);
    if (
      !isInside ||
      typeof body !== "string" ||
      !allows({ method, path: pathname.slice(repository.pathname.length), body })
    )
      return Response.json({ message: "Denied by Threadcase" }, { status: 403 });
    return fetch(address, { ...init, redirect: "manual", dispatcher, signal: deadline(timeoutMs, init.signal) });
  };
}
