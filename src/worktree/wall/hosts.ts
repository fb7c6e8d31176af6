// A host is written `name`, `*.name` or `name:port`. The wall's proxy serves them all. On Linux the wall has a network
// of its own, so a program that knows no proxy, or a server on this machine, also needs a tunnel.

import { existsSync, readFileSync } from "node:fs";
import { isIP } from "node:net";
import { isLoopback } from "../../loopback.ts";
import type { Tunnel } from "./types.ts";

/** The host of each address in the text, with its port if it names one. */
export const hostsIn = (text: string): string[] =>
  [...text.matchAll(/https?:\/\/(?:[^\s/]*@)?([\w.-]+(?::\d+)?)/g)].map(([, host = ""]) => host.toLowerCase());

/** The ports on which this machine listens. Only Linux says, and only there does it matter. */
export function listeningPorts(): number[] {
  const tables = ["/proc/net/tcp", "/proc/net/tcp6"].filter(existsSync).map((path) => readFileSync(path, "utf8"));
  const ports = [...tables.join("").matchAll(/:([\dA-F]{4}) \S+ 0A /g)].map(([, hex = ""]) => Number.parseInt(hex, 16));
  return [...new Set(ports)];
}

const usualPorts = [80, 443, 1433, 3306, 5432, 6379, 27017];
/** Where the wall's proxy listens inside it. */
export const [proxyPort, socksPort] = [3128, 3129];
const isFree = (port: number): boolean => port !== proxyPort && port !== socksPort;

/**
 * With no port, a host that the policy lists means its web and database ports, and `localhost` all of its servers. A
 * tunnel accepts any connection, so a port of this machine on which nothing listens gets none.
 */
export function withPorts(entry: string): string[] {
  const [host = "", named] = entry.split(":");
  const at = (port: number): string => `${host}:${port}`;
  if (!isLoopback(host)) return named ? [entry] : usualPorts.map(at);
  return listeningPorts()
    .filter((port) => !named || port === Number(named))
    .map(at);
}

/** One for each entry that names a port. */
export function tunnelsTo(hosts: readonly string[]): Tunnel[] {
  const names = [...new Set(hosts.map((entry) => entry.split(":")[0]))];
  const tunnels = hosts.flatMap((entry): Tunnel[] => {
    const [host = "", port] = entry.split(":");
    if (!port || !isFree(Number(port)) || host.startsWith("*") || (isIP(host) && !isLoopback(host))) return [];
    const address = host === "localhost" ? "127.0.0.1" : isLoopback(host) ? host : `127.0.9.${names.indexOf(host) + 1}`;
    return [{ address, host, port: Number(port) }];
  });
  return [...new Map(tunnels.map((tunnel) => [`${tunnel.address}:${tunnel.port}`, tunnel])).values()];
}
