// The wall has a network of its own, and these relays carry its connections to the library's proxy outside.

import { chmodSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { proxyPort, socksPort } from "../hosts.ts";
import type { Tunnel } from "../types.ts";

/** By default, socat ends a connection half a second after one side has, and drops the sixth one that waits. */
const [patience, listening] = ["-t 60", "fork,reuseaddr,backlog=1024,nodelay"];

/** The library's second relay also moves off port 1080, which many test servers use. */
export const withBetterRelays = (word: string): string =>
  word
    .replace(/(TCP-LISTEN:\d+),fork,reuseaddr/g, `${patience} $1,${listening}`)
    .replace(/(?<=localhost:|TCP-LISTEN:)1080\b/g, String(socksPort));

/** Shell lines that open the tunnels. They end when those and the library's proxy listen. */
export function openTunnels(tunnels: readonly Tunnel[], proxyToken: string): string[] {
  const open = ({ address, host, port }: Tunnel): string =>
    "while read -r said && [[ $said != *listening* ]]; do :; done < <(exec socat -d -d " +
    `${patience} TCP4-LISTEN:${port},bind=${address},${listening} ` +
    `PROXY:localhost:${host}:${port},proxyport=${proxyPort},proxyauth=srt:${proxyToken},nodelay 2>&1 </dev/null >/dev/null)`;
  return [
    ...tunnels.map(open),
    `for _ in {1..1000}; do : 2>/dev/null </dev/tcp/127.0.0.1/${proxyPort} && break; sleep 0.001; done`,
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
