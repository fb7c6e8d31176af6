import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { onTestFinished } from "vitest";
import { scratch } from "./cli.ts";

/** Listens on loopback until the test ends, and returns the port. */
export async function listening(server) {
  const sockets = new Set<{ destroy(): void }>();
  server.on("connection", (socket) => {
    sockets.add(socket.on("error", () => {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return server.address().port as number;
}

let portsTried = randomInt(500);

/**
 * A port that stays free until its server starts, and while that restarts. The system and Threadcase hand out only
 * higher ones, and each of the test runner's workers has a range of its own.
 */
export async function freePort(): Promise<number> {
  const port = 11_000 + (Number(process.env.VITEST_POOL_ID ?? 0) % 18) * 500 + (portsTried++ % 500);
  const server = createServer().listen(port, "127.0.0.1");
  if (!(await once(server, "listening").catch(() => false))) return freePort();
  await once(server.close(), "close");
  return port;
}

function joinTo(port: number, socket) {
  const onward = connect(port, "127.0.0.1").on("error", () => socket.destroy());
  socket.on("error", () => onward.destroy()).on("close", () => onward.destroy());
  socket.pipe(onward).pipe(socket);
  return onward;
}

/** A certificate for 127.0.0.1. A process trusts it if NODE_EXTRA_CA_CERTS names `file`. */
export function certificate() {
  const folder = scratch();
  const [file, keyFile] = [join(folder, "certificate.pem"), join(folder, "key.pem")];
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-out", file, "-keyout", keyFile], { stdio: "ignore" });
  return { file, cert: readFileSync(file), key: readFileSync(keyFile) };
}

/** Puts TLS in front of a server on loopback. Returns its host and port, and counts its connections. */
export async function behindTls(url: string, { cert, key }) {
  const seen = { connections: 0 };
  const server = createTlsServer({ cert, key }, (socket) => joinTo(Number(new URL(url).port), socket));
  server.on("connection", () => seen.connections++);
  return Object.assign(seen, { host: `127.0.0.1:${await listening(server)}` });
}

/** A proxy that opens tunnels to these hosts on loopback and to no other. `silent` hosts get no answer at all. */
export async function proxy({ allowed = [] as string[], silent = [] as string[] }) {
  const asked: { host: string; login: string }[] = [];
  const tunnels = [];
  const server = createServer().on("connect", ({ url: host, headers }, socket) => {
    asked.push({ host, login: atob(headers["proxy-authorization"]?.replace("Basic ", "") ?? "") });
    if (silent.includes(host)) return;
    if (!allowed.includes(host)) return void socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    tunnels.push(socket, joinTo(Number(host.split(":")[1]), socket));
  });
  return {
    host: `127.0.0.1:${await listening(server)}`,
    asked,
    tunnelsTo: (host: string) => asked.filter((each) => each.host === host).length,
    /** Keeps every tunnel open, and carries nothing more. */
    stall() {
      for (const end of tunnels) end.unpipe().pause();
    },
  };
}
