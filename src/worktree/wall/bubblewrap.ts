// What the wall adds on Linux to what the library makes.

import { chmodSync, readFileSync, rmSync, watchFile, writeFileSync } from "node:fs";
import { copyFile, rename } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { dirname, resolve } from "node:path";
import { isLoopback } from "./hosts.ts";
import type { Mount, Plan, Tunnel } from "./types.ts";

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

/** Socat would drop the sixth connection that waits, and an answer that comes half a second after the request has ended. */
const [patience, listening] = ["-t 60", "fork,reuseaddr,backlog=1024,nodelay"];

/** The library's second relay also moves off port 1080, which many test servers use. */
const withBetterRelays = (word: string): string =>
  word
    .replace(/(TCP-LISTEN:\d+),fork,reuseaddr/g, `${patience} $1,${listening}`)
    .replace(/(?<=localhost:|TCP-LISTEN:)1080\b/g, "3129");

/** Gives each host that has a tunnel the tunnel's address. */
function hostsMount(tunnels: readonly Tunnel[]): Step[] {
  const lines = new Set(tunnels.flatMap(({ address, host }) => (isLoopback(host) ? [] : `${address} ${host}\n`)));
  if (lines.size === 0) return [];
  writeFileSync("hosts", `${[...lines].join("")}${readFileSync("/etc/hosts", "utf8")}`);
  return [["--ro-bind", resolve("hosts"), "/etc/hosts"]];
}

/** Shell lines that open the tunnels. They end when those and the library's proxy listen. */
export function openTunnels(tunnels: readonly Tunnel[], proxyToken: string): string[] {
  const open = ({ address, host, port }: Tunnel): string =>
    "while read -r said && [[ $said != *listening* ]]; do :; done < <(exec socat -d -d " +
    `${patience} TCP4-LISTEN:${port},bind=${address},${listening} ` +
    `PROXY:localhost:${host}:${port},proxyport=3128,proxyauth=srt:${proxyToken},nodelay 2>&1 </dev/null >/dev/null)`;
  return [
    ...tunnels.map(open),
    "for _ in {1..1000}; do : 2>/dev/null </dev/tcp/127.0.0.1/3128 && break; sleep 0.001; done",
  ];
}

/**
 * Takes over the socket that leads from inside the wall to the proxy, and logs in for a client that does not, such as
 * Maven or a browser. The login only keeps the machine's other users out, and they cannot open the socket.
 */
export function logInToProxy(socket: string, port: number, token: string): void {
  const login = `\r\nProxy-Authorization: Basic ${btoa(`srt:${token}`)}\r\n`;
  rmSync(socket, { force: true });
  createServer({ allowHalfOpen: true }, (client) => {
    const proxy = connect({ port, host: "127.0.0.1", allowHalfOpen: true, noDelay: true });
    client.on("error", () => proxy.destroy()).on("end", () => proxy.end());
    proxy.on("error", () => client.destroy()).pipe(client);
    client.once("data", (start: Buffer) => {
      const text = start.toString("latin1");
      const lacksLogin = /^[A-Z]+ \S+ HTTP/.test(text) && !/^proxy-authorization:/im.test(text);
      proxy.write(lacksLogin ? text.replace("\r\n", login) : text, "latin1");
      client.pipe(proxy);
    });
  }).listen(socket);
  chmodSync(socket, 0o600);
}

/** Keeps a copy up to date. It is renamed into place, so that a link which the command put there leads nowhere. */
export function follow({ source, target }: Mount): void {
  const next = `${dirname(target)}.next`;
  watchFile(source, { interval: 100 }, () => {
    copyFile(source, next)
      .then(() => rename(next, target))
      .catch(() => undefined);
  });
}
