import * as z from "zod";
import { isLoopback } from "../loopback.ts";
import { bad, type Environment, parse, setting } from "./files.ts";

const redisUrl = z.url({ protocol: /^rediss?$/, error: "should be an address such as redis://127.0.0.1:6379" });

const listenExample = "should be a host and a port, such as 127.0.0.1:7400";
const listen = z
  .union([z.int().transform((port) => `127.0.0.1:${port}`), z.string().trim()], listenExample)
  .prefault(7400)
  .transform((address) => /^\[?(.*?)\]?:(\d+)$/.exec(address) ?? [])
  .transform(([, host, port]) => ({ host: host || "127.0.0.1", port: Number(port) }))
  .refine(({ port }) => port >= 0 && port <= 65_535, listenExample);

/** The policy's `workers`, which makes `serve` a hub. */
export const workersSchema = z
  .strictObject(
    { redis: redisUrl, listen, lease_seconds: z.number().min(1).max(600).default(30) },
    'should be as in `{ redis: "redis://127.0.0.1:6379", listen: "127.0.0.1:7400" }`',
  )
  .transform(({ lease_seconds, ...rest }) => ({ ...rest, leaseMs: lease_seconds * 1000 }));

export type WorkersPolicy = Readonly<z.output<typeof workersSchema>>;

export const tokenPrefix = "tcw_";

export type WorkerSettings = Readonly<{ hub: URL; token: string; redis: string }>;

const required = (env: Environment, name: string, whereToSet: string): string =>
  setting(env, name) ?? bad(`${name} is not set. ${whereToSet}`);

export const workersRedis = (env: Environment, whereToSet: string): string =>
  parse(redisUrl, required(env, "REDIS_URL", whereToSet), "REDIS_URL");

/** `whereToSet` tells the reader where a missing value would go. */
export function workerSettings(
  env: Environment,
  address: string,
  allowsHttp: boolean,
  whereToSet: string,
): WorkerSettings {
  const example = "should be the hub's address, such as https://hub.example.com or http://127.0.0.1:7400";
  const hub = new URL(parse(z.url({ protocol: /^https?$/, error: example }), address, "--hub").replace(/\/?$/, "/"));
  if (hub.protocol === "http:" && !isLoopback(hub.hostname) && !allowsHttp)
    bad(
      `Plain HTTP would show this worker's token and its tickets to the network on the way to ${hub.host}. Use https, or ` +
        "a tunnel to 127.0.0.1. If that network is private and encrypted, put `plain_http: true` in this machine's policy.yml",
    );
  const token = required(env, "THREADCASE_WORKER_TOKEN", whereToSet);
  if (!new RegExp(`^${tokenPrefix}[\\w-]+$`).test(token))
    bad(`THREADCASE_WORKER_TOKEN should be the token from \`threadcase worker add\`, which starts with ${tokenPrefix}`);
  return { hub, token, redis: workersRedis(env, whereToSet) };
}

/** An address as it may be shown: without its password. */
export const hostOf = (address: string | URL): string => new URL(address).host;
