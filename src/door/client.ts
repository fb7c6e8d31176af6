// What `threadcase` is during a shift: it hands the command line to the door, and prints what comes back.

import { request } from "node:http";
import { createInterface } from "node:readline";
import { type Call, type Frame, paths, portIn } from "./protocol.ts";

export function callDoor(token: string, args: readonly string[]): void {
  const options = {
    host: "127.0.0.1",
    port: portIn(token) || 1,
    path: paths.commandLine,
    method: "POST",
    agent: false,
  };
  const sending = request({ ...options, headers: { authorization: `Bearer ${encodeURIComponent(token)}` } });
  // A reader such as `head` may leave early, and a run must still be recorded.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
  let hasEnded = false;
  const end = (status: number): void => {
    hasEnded = true;
    process.stderr.write("", () => process.stdout.write("", () => process.exit(status)));
  };
  const shut = (): void => {
    if (hasEnded) return;
    const message =
      "The shift that THREADCASE_SHIFT names has ended, or this shell has no network. If you have Threadcase's MCP tools, use those.";
    if (args.includes("--json"))
      console.log(JSON.stringify({ error: { code: "outside_shift", message, missing: [] } }));
    else console.error(message);
    end(3);
  };
  sending.on("error", shut).on("response", (response) => {
    if (response.statusCode !== 200) return shut();
    const lines = createInterface({ input: response }).on("error", shut).on("close", shut);
    lines.on("line", (line) => {
      const frame: Frame = JSON.parse(line);
      if ("out" in frame) process.stdout.write(frame.out, (error) => error && !hasEnded && end(0));
      else if ("aside" in frame) process.stderr.write(frame.aside);
      else if ("status" in frame) end(frame.status);
      else process.stdin.pipe(sending);
    });
  });
  sending.write(`${JSON.stringify({ args, folder: process.cwd() } satisfies Call)}\n`);
}
