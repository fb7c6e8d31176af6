// What the wall adds on Linux to the command line that the library gives it.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { isUnder } from "../paths.ts";
import { isLoopback } from "./hosts.ts";
import type { Plan, Tunnel } from "./types.ts";

/** The library shares this folder with Claude Code outside the wall, if it exists. */
const librarysTemp = "/tmp/claude";

export function withMounts(
  given: readonly string[],
  { standIns, copies, throwaway, links, tunnels }: Plan["linux"],
): string[] {
  const isShared = (at: number): boolean => given[at] === "--bind" && given[at + 1] === librarysTemp;
  const words = given.filter((_, at) => ![at, at - 1, at - 2].some(isShared));
  // A stand-in goes right after the empty folder that hides its place, so that what is allowed is mounted inside it.
  // Of two that go in one place the later comes first, so /tmp is last: a home folder may lie inside it.
  for (const { source, target } of standIns.toReversed()) {
    const at = words.findLastIndex((word, each) => words[each - 1] === "--tmpfs" && isUnder(word, target));
    if (at >= 0) words.splice(at + 1, 0, "--bind", source, target);
  }
  const last = [
    ...copies.flatMap(({ source, target }) => ["--bind", source, target]),
    ...throwaway.flatMap((path) => ["--overlay-src", path, "--tmp-overlay", path]),
    ...links.flatMap(({ source, target }) => ["--symlink", source, target]),
    ...hostsMount(tunnels),
    ...["--dir", "/var/tmp", "--unshare-ipc", "--json-status-fd", "3"],
  ];
  return words.toSpliced(words.lastIndexOf("--dev"), 0, ...last);
}

/** Gives each host that has a tunnel the tunnel's address. */
function hostsMount(tunnels: readonly Tunnel[]): string[] {
  const lines = new Set(tunnels.flatMap(({ address, host }) => (isLoopback(host) ? [] : `${address} ${host}\n`)));
  if (lines.size === 0) return [];
  writeFileSync("hosts", `${[...lines].join("")}${readFileSync("/etc/hosts", "utf8")}`);
  return ["--ro-bind", resolve("hosts"), "/etc/hosts"];
}

/** Shell lines that open the tunnels, and wait until those and the library's two proxy ports listen. */
export function openTunnels(tunnels: readonly Tunnel[], proxyToken: string): string[] {
  const open = ({ address, host, port }: Tunnel): string =>
    `(socat TCP4-LISTEN:${port},bind=${address},fork,reuseaddr,nodelay ` +
    `PROXY:localhost:${host}:${port},proxyport=3128,proxyauth=srt:${proxyToken},nodelay </dev/null >/dev/null 2>&1 &)`;
  return [
    ...tunnels.map(open),
    `for _ in {1..1000}; do (($(cat /proc/net/tcp* | grep -c ' 0A ') >= ${tunnels.length + 2})) && break; sleep 0.002; done`,
  ];
}
