import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import type { Redis } from "ioredis";
import * as z from "zod";
import { hostOf } from "../config/team.ts";
import { beatMs, hubsMark, type Offer, queuePrefix } from "../hub/protocol.ts";
import { connectRedis } from "../hub/redis.ts";
import { ticketId } from "../hub/schemas.ts";
import { Lease, type Machine } from "./lease.ts";
import { type Telling, tellingOnce } from "./telling.ts";

const offerSchema = z.object({ ticket: ticketId, attempt: z.int() });
const secondMs = 1000;
/** The hub fills an emptied Redis within a second or two. */
const timeToRefillMs = 4000;

/** Works the offers in this worker's queue. */
export class OfferTaker {
  readonly #machine: Machine;
  readonly #address: string;
  readonly #tell: Telling;
  readonly #redis: Redis;
  readonly #worker: Worker;
  /** By the id of BullMQ's job. */
  readonly #leases = new Map<string, Lease>();
  #missingSince: number | undefined;
  /** Since when both Redis and the hub have answered, and yet the hub's mark is not there. */
  #unmarkedSince: number | undefined;
  #closing: Promise<void> | undefined;

  constructor(machine: Machine, url: string, concurrency: number) {
    const { queue, leaseMs } = machine.welcome;
    this.#machine = machine;
    this.#address = hostOf(url);
    this.#tell = tellingOnce(machine.say, "Redis");
    this.#redis = connectRedis(url, this.#tell.of);
    // Each running command listens for the signals that it must pass on.
    process.setMaxListeners(0);
    const noteRenewal = (jobIds: readonly string[], hasSucceeded: boolean): void => {
      for (const id of jobIds) this.#leases.get(id)?.noteRenewal(hasSucceeded);
    };
    this.#worker = new Worker(queue, ({ id = "", data }) => this.#take(id, offerSchema.parse(data)), {
      ...{ connection: this.#redis, prefix: queuePrefix, concurrency, skipStalledCheck: true, runRetryDelay: secondMs },
      ...{ lockDuration: Math.ceil(leaseMs), lockRenewTime: beatMs(leaseMs) },
    })
      .on("locksRenewed", ({ jobIds }) => noteRenewal(jobIds, true))
      .on("lockRenewalFailed", (jobIds) => noteRenewal(jobIds, false))
      // A job that Redis has lost cannot be completed there. The ledger has its outcome.
      .on("error", () => undefined);
  }

  /** Whether the hub's offers can arrive. A worker on some other Redis would look well, and wait for ever. */
  async checkQueue(isHubUp: boolean): Promise<"found" | "not_yet" | "missing"> {
    const isReady = this.#redis.status === "ready";
    const marks = isReady && this.#redis.exists(hubsMark(this.#machine.welcome.queue)).catch(() => undefined);
    const found = await Promise.race([marks, sleep(secondMs, undefined, { ref: false })]);
    const now = performance.now();
    this.#missingSince = found ? undefined : (this.#missingSince ?? now);
    this.#unmarkedSince = found === 0 && isHubUp ? (this.#unmarkedSince ?? now) : undefined;
    const isOverdue = (since: number | undefined): boolean => since !== undefined && now - since > timeToRefillMs;
    if (found) this.#tell.isMended();
    if (isOverdue(this.#unmarkedSince)) this.#tell.of({ code: "other_redis", address: this.#address });
    return found ? "found" : isOverdue(this.#missingSince) ? "missing" : "not_yet";
  }

  /** Hands its tickets back, and disconnects. */
  close(): Promise<void> {
    this.#closing ??= this.#handBack();
    return this.#closing;
  }

  async #handBack(): Promise<void> {
    for (const lease of this.#leases.values()) lease.handBack();
    await Promise.all([...this.#leases.values()].map(({ done }) => done));
    await Promise.race([this.#worker.close(true), sleep(secondMs, undefined, { ref: false })]);
    this.#redis.disconnect();
  }

  async #take(jobId: string, offer: Offer): Promise<void> {
    const earlier = [...this.#leases.values()].filter((each) => each.offer.ticket === offer.ticket);
    if (this.#closing || earlier.some((each) => each.offer.attempt >= offer.attempt)) return;
    const lease = new Lease(this.#machine, offer, Promise.all(earlier.map(({ done }) => done)));
    this.#leases.set(jobId, lease);
    await lease.done;
    this.#leases.delete(jobId);
  }
}
