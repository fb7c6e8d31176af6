import { Octokit } from "@octokit/core";
import { EnvHttpProxyAgent, fetch as fetchPlainly } from "undici";
import * as z from "zod";
import { type Allows, deadline, guardedFetch } from "./guard.ts";

/** GitHub's API address, the only token that may be sent to it, and the way there. */
export type Connection = Readonly<{
  apiUrl: string;
  token: string;
  timeoutMs: number;
  proxy: Readonly<{ httpsProxy: string; httpProxy: string; noProxy: string }> | undefined;
  /** Abandons a read, as when `serve` stops. */
  signal?: AbortSignal | undefined;
}>;

/** `status` is null if no answer came. `data` is GitHub's JSON, and `message` its explanation of a refusal. */
export type Reply = Readonly<{
  status: number | null;
  data: unknown;
  message: string;
  /** Where a redirect leads, and how many seconds a rate limit lasts. */
  location?: string | undefined;
  limitedFor?: number | undefined;
}>;

export const text = z.string().catch("");

/** GitHub has two kinds of limit, and for the second may give no time. It then asks for a minute. */
function limitIn(status: number, headers: Readonly<Record<string, unknown>>, message: string): number | undefined {
  if (status !== 429 && status !== 403) return undefined;
  if (headers["retry-after"] !== undefined) return Number(headers["retry-after"]) || 60;
  const untilReset = Math.ceil(Number(headers["x-ratelimit-reset"]) - Date.now() / 1000);
  if (headers["x-ratelimit-remaining"] === "0") return untilReset > 0 ? untilReset : 60;
  return status === 429 || /rate limit/i.test(message) ? 60 : undefined;
}

const refusal = z.object({
  response: z.object({
    status: z.number(),
    headers: z.record(z.string(), z.unknown()).catch({}),
    data: z
      .object({ message: z.string(), errors: z.array(z.object({ message: z.string().optional() })).catch([]) })
      .catch({ message: "", errors: [] }),
  }),
});

/** Makes one request under `/repos/owner/name`. `@octokit/core` has no retries, and none may be added. */
export async function requestOnce(
  { apiUrl, token, timeoutMs, proxy, signal }: Connection,
  allows: Allows,
  target: string,
  { method, path, fields }: Readonly<{ method: "GET" | "POST"; path: string; fields: object }>,
): Promise<Reply> {
  const repositoryUrl = `${apiUrl}/repos/${target}`;
  const dispatcher = proxy && new EnvHttpProxyAgent(proxy);
  const fetch = guardedFetch({ repositoryUrl, timeoutMs, dispatcher }, allows);
  const octokit = new Octokit({ auth: token, baseUrl: apiUrl, userAgent: "threadcase", request: { fetch, signal } });
  try {
    const { status, data, headers } = await octokit.request({ method, url: repositoryUrl + path, ...fields });
    return { status, data, message: "", location: headers.location };
  } catch (error) {
    const { response } = refusal.safeParse(error).data ?? {};
    if (response === undefined) return { status: null, data: undefined, message: "" };
    const { message, errors } = response.data;
    const said = [message, ...errors.map((each) => each.message)].filter(Boolean).join(": ");
    const { status, headers } = response;
    return { status, data: undefined, message: said, limitedFor: limitIn(status, headers, said) };
  } finally {
    await dispatcher?.destroy();
  }
}

/** Whose token it is. `status` is null if no answer came. */
export async function loginOf({
  apiUrl,
  token,
  timeoutMs,
  proxy,
}: Connection): Promise<{ status: number | null; login: string }> {
  const [url, dispatcher] = [`${apiUrl}/user`, proxy && new EnvHttpProxyAgent(proxy)];
  const get = guardedFetch(
    { repositoryUrl: url, timeoutMs, dispatcher },
    ({ method, path }) => method === "GET" && path === "",
  );
  try {
    const response = await get(url, { headers: { authorization: `token ${token}`, "user-agent": "threadcase" } });
    const { login } = z
      .object({ login: text })
      .catch({ login: "" })
      .parse(await response.json().catch(() => undefined));
    return { status: response.status, login };
  } catch {
    return { status: null, login: "" };
  } finally {
    await dispatcher?.destroy();
  }
}

const longestLog = 2 ** 18;

/** The end of a log to which GitHub has redirected. The address is signed, so the token does not go there. */
export async function downloadEnd({ apiUrl, timeoutMs, proxy, signal }: Connection, address: string): Promise<string> {
  if (!URL.canParse(address) || ![new URL(apiUrl).protocol, "https:"].includes(new URL(address).protocol)) return "";
  const dispatcher = proxy && new EnvHttpProxyAgent(proxy);
  const cutOff = deadline(timeoutMs, signal);
  try {
    const { ok, body } = await fetchPlainly(address, { dispatcher, redirect: "error", signal: cutOff });
    let end = "";
    if (ok && body)
      for await (const piece of body.pipeThrough(new TextDecoderStream())) end = (end + piece).slice(-longestLog);
    return end;
  } catch {
    return "";
  } finally {
    await dispatcher?.destroy();
  }
}

export const openedShape = z.object({ number: z.number().int(), html_url: z.url({ protocol: /^https?$/ }) });
