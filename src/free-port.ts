import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { systemCode } from "./errors.ts";

/**
 * A port on loopback for a server that starts later, or restarts. Port 0 would not do: once that is released, the system
 * may give it to the next program that asks. Linux and macOS hand out none below 32768.
 */
export async function freePort(): Promise<number> {
  const port = randomInt(20_000, 30_000);
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch (error) {
    if (systemCode(error) === "EADDRINUSE") return freePort();
    throw error;
  }
  await once(server.close(), "close");
  return port;
}
