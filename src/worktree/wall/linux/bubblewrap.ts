// What the wall adds to the command line that the library makes for bubblewrap.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { isLoopback } from "../../../loopback.ts";
import type { Mount, Plan, Tunnel } from "../types.ts";
import { withBetterRelays } from "./relays.ts";

/** The library shares this folder with Claude Code outside the wall, if it exists. */
const librarysTemp = "/tmp/claude";

type Step = readonly string[];

/** Each of the library's mounts is a flag, perhaps a source, and then its place. */
function stepsIn(words: readonly string[]): Step[] {
  const steps: Step[] = [];
  for (let at = 0; at < words.length; at += steps.at(-1)?.length ?? 0)
    steps.push(words.slice(at, at + (words[at] === "--tmpfs" ? 2 : 3)));
  return steps;
}

export function withMounts(
  words: readonly string[],
  { standIns, copies, git, throwaway, links, tunnels }: Plan["linux"],
): string[] {
  // From its first empty folder on, the library hides the machine and brings back what is allowed.
  const [start, end] = [words.indexOf("--tmpfs"), words.lastIndexOf("--dev")];
  if (start < 0) throw new Error("The policy allows more paths than one command line can hold");
  const given = stepsIn(words.slice(start, end)).filter((step) => step.at(-1) !== librarysTemp);
  const bind = ({ source, target }: Mount): Step => ["--bind", source, target];
  const steps = [
    ...given.filter(([flag]) => flag === "--tmpfs"),
    ...standIns.map(bind),
    ...git.shown.map((path) => ["--ro-bind-try", path, path]),
    ...given.filter(([flag]) => flag !== "--tmpfs"),
    ...[...copies, ...git.covers].map(bind),
    ...throwaway.map((path) => ["--overlay-src", path, "--tmp-overlay", path]),
    ...links.map(({ source, target }) => ["--symlink", source, target]),
    ...hostsMount(tunnels),
    ["--dir", "/var/tmp"],
  ];
  // A folder comes before what lies inside it, or a readable repository would cover its own writable parts. Of two
  // mounts in one place, the later wins.
  const ordered = steps.sort((a, b) => (a.at(-1)?.length ?? 0) - (b.at(-1)?.length ?? 0)).flat();
  const added = [...ordered, "--unshare-ipc", "--json-status-fd", "3"];
  // This holds only on the wall's own network. It must come after the library's `--cap-drop`.
  const lowPorts = tunnels.some(({ port }) => port < 1024) ? ["--cap-add", "CAP_NET_BIND_SERVICE"] : [];
  const command = words.indexOf("--", end);
  return [...words.slice(0, start), ...added, ...words.slice(end, command), ...lowPorts, ...words.slice(command)].map(
    withBetterRelays,
  );
}

/** Gives each host that has a tunnel the tunnel's address. */
function hostsMount(tunnels: readonly Tunnel[]): Step[] {
  const lines = new Set(tunnels.flatMap(({ address, host }) => (isLoopback(host) ? [] : `${address} ${host}\n`)));
  if (lines.size === 0) return [];
  writeFileSync("hosts", `${[...lines].join("")}${readFileSync("/etc/hosts", "utf8")}`);
  return [["--ro-bind", resolve("hosts"), "/etc/hosts"]];
}
