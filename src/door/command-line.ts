// The door's end of the `threadcase` on an agent's PATH.

import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { type Readable, Writable } from "node:stream";
import type { Command } from "commander";
import * as z from "zod";
import { Invocation, triggerOf } from "../cli/invocation.ts";
import { runCli } from "../cli/program.ts";
import type { Operation } from "../operations/core/operation.ts";
import type { Door } from "../operations/core/work-context.ts";
import { outsideShift, type ShiftDesk } from "./desk.ts";
import type { Call, Frame } from "./protocol.ts";

const callSchema = z.strictObject({ args: z.array(z.string()), folder: z.string().startsWith("/") });
const longestCall = 2 ** 21;

/** These need the data folder or the machine. They are known here only so that a refusal can say why. */
const refused = ["work", "worker", "eval", "restore", "init", "doctor", "serve", "sandbox", "up"];

async function readCall(request: IncomingMessage): Promise<Call> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    chunks.push(chunk);
    size += chunk.length;
    if (chunk.includes("\n") || size > longestCall) break;
  }
  return callSchema.parse(JSON.parse(Buffer.concat(chunks).toString()));
}

class ShiftInvocation extends Invocation {
  readonly #desk: ShiftDesk;
  readonly #door: Pick<Door, "folder" | "echo"> & Readonly<{ input(): Readable; cancelled: AbortSignal }>;

  constructor(desk: ShiftDesk, { args, folder }: Call, request: IncomingMessage, response: ServerResponse) {
    const left = new AbortController();
    response.on("close", () => left.abort());
    const send = (frame: Frame): boolean => left.signal.aborted || response.write(`${JSON.stringify(frame)}\n`);
    super(args, {
      async write(out) {
        if (!send({ out })) await once(response, "drain", left).catch(() => undefined);
        return !left.signal.aborted;
      },
      writeAside: (aside) => void send({ aside }),
    });
    this.slashCommand = desk.slash;
    this.#desk = desk;
    this.#door = {
      folder,
      echo: this.output.writeAside,
      cancelled: left.signal,
      input() {
        send({ wantsInput: true });
        return request;
      },
    };
  }

  async operate({ name }: Operation, input: unknown): Promise<void> {
    await this.answer(await this.#desk.ask("command", { name, input }, { trigger: triggerOf(name), door: this.#door }));
  }

  /** For a client that starts `threadcase mcp` itself. */
  async serveMcp(): Promise<void> {
    const { serveMcp } = await import("../mcp/server.ts");
    const { folder, input, cancelled } = this.#door;
    const output = new Writable({
      write: (chunk, _, done) => void this.output.write(String(chunk)).then(() => done()),
    });
    const ask: ShiftDesk["ask"] = (name, asked, { trigger, door }) =>
      this.#desk.ask(name, asked, { trigger, door: { ...door, folder } });
    await serveMcp(
      { ...this.#desk, ask },
      {
        input: input(),
        output,
        stopped: cancelled.aborted ? Promise.resolve() : once(cancelled, "abort"),
      },
    );
  }
}

export async function serveCommandLine(
  desk: ShiftDesk,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const invocation = new ShiftInvocation(desk, await readCall(request), request, response);
  const addOthers = async (program: Command): Promise<void> => {
    program
      .command("mcp")
      .description("Serve the same operations over MCP")
      .action(() => invocation.serveMcp());
    for (const name of refused) {
      program
        .command(name, { hidden: true })
        .allowUnknownOption()
        .allowExcessArguments()
        .action(() => invocation.operate(outsideShift(name), {}));
    }
  };
  const status = await runCli(invocation, addOthers);
  response.end(`${JSON.stringify({ status } satisfies Frame)}\n`);
}
