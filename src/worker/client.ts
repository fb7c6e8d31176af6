import { randomBytes, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, request } from "undici";
import * as z from "zod";
import { hostOf, type WorkerSettings } from "../config/team.ts";
import { fail, type Problem, problemIn, systemCode } from "../errors.ts";
import { headers, mostMegabytes, type News, type Reply } from "../hub/protocol.ts";
import { problem } from "../hub/schemas.ts";
import { packageInfo } from "../package-files.ts";

const retryMs = 500;
/** A connection can die without a sign, as when a laptop changes its network. The request is then sent again. */
const silenceMs = 10_000;
/** A proxy answers with these while the hub is down. */
const passingStatuses = [502, 503, 504];

// The hub runs this same version, so a ticket is taken as it comes. `HeldTicket` checks whatever names a file.
const reply = z.object({
  result: z.unknown().optional(),
  problem: problem.optional(),
  news: z.custom<News>().optional(),
});

/** A worker's way to its hub. It follows no redirect, which could take the token elsewhere. */
export class HubClient {
  readonly #settings: WorkerSettings;
  readonly #version = packageInfo().version;
  readonly #dispatcher = new Agent({ connectTimeout: 5000, headersTimeout: silenceMs });

  constructor(settings: WorkerSettings) {
    this.#settings = settings;
  }

  /**
   * Tries until the hub answers or `signal` is aborted. The hub does the request once, however often it arrives. What it
   * writes gets a `run_id` that starts with `runId`.
   */
  async insist(name: string, input: unknown, signal: AbortSignal, runId: string, pack?: Uint8Array): Promise<Reply> {
    const id = `${runId}.${randomBytes(6).toString("hex")}`;
    for (;;) {
      try {
        return await this.send(name, input, signal, pack, id);
      } catch (error) {
        if (problemIn(error)?.code !== "hub_unreachable" || signal.aborted) throw error;
        await sleep(retryMs);
      }
    }
  }

  /** One try. */
  async send(
    name: string,
    input: unknown,
    signal: AbortSignal,
    pack?: Uint8Array,
    id: string = randomUUID(),
  ): Promise<Reply> {
    const { hub, token } = this.#settings;
    const unreachable = (reason: string): never => fail({ code: "hub_unreachable", address: hostOf(hub), reason });
    const body = pack ?? Buffer.from(JSON.stringify(input));
    const tooLarge: Problem = { code: "upload_too_large", megabytes: mostMegabytes[pack ? "pack" : "json"] };
    if (body.length > tooLarge.megabytes * 2 ** 20) fail(tooLarge);
    const sent = {
      authorization: `Bearer ${token}`,
      [headers.version]: this.#version,
      [headers.request]: id,
      ...(pack && { [headers.json]: encodeURIComponent(JSON.stringify(input)) }),
    };
    const options = { method: "POST", headers: sent, body, signal, dispatcher: this.#dispatcher } as const;
    const {
      statusCode,
      headers: said,
      bytes,
    } = await request(new URL(name, hub), options)
      .then(async (got) => ({ ...got, bytes: await got.body.bytes() }))
      .catch((error: unknown) => unreachable(systemCode(error) ?? "no answer"));
    const type = said["content-type"];
    if (type === "application/x-git-pack")
      return { result: { ...JSON.parse(String(said[headers.json])), content: bytes } };
    if (passingStatuses.includes(statusCode)) unreachable(`HTTP ${statusCode}`);
    if (type === "application/json") return reply.parse(JSON.parse(Buffer.from(bytes).toString()));
    // What is left comes from a proxy, from some other server, or from a fault in the hub.
    if (statusCode === 413) fail({ ...tooLarge, megabytes: Math.floor(body.length / 2 ** 20) });
    return fail({ code: "hub_failed", address: hostOf(hub), status: statusCode });
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }
}

export const resultOf = ({ result, problem }: Reply): unknown => (problem === undefined ? result : fail(problem));
