// Each worker has a queue of its own in BullMQ, and a ticket is offered in those of all the workers that can take it.
// The first to claim it at the hub gets it. BullMQ orders the offers, delays them, and keeps the lease of the one taken.

import { Queue, Worker as StalledCheck } from "bullmq";
import type { Redis } from "ioredis";
import type { Offer as Wanted } from "../ticket/team/offers.ts";
import type { Lease, Worker } from "../ticket/team/workers.ts";
import { beatMs, hubsMark, type Offer, queuePrefix } from "./protocol.ts";

/** With a part of its token's hash, so that two hubs can share one Redis. */
export const queueOf = ({ name, tokenHash }: Worker): string => `${name}-${tokenHash.slice(0, 8)}`;

const stemOf = ({ ticket, attempt }: Offer): string => `${ticket}_${attempt}_`;

/** An offer whose priority or time has changed is another offer. */
const idOf = (offer: Wanted): string => `${stemOf(offer)}${offer.priority}_${Date.parse(offer.from)}`;

/** One worker's queue. It remembers nothing, so whatever Redis has lost is put back by the next `keep`. */
export class Offers {
  readonly #redis: Redis;
  readonly #queue: Queue<Offer>;
  /** A worker that has died cannot notice that itself, so the hub runs BullMQ's check for it. */
  readonly #stalled: StalledCheck;

  constructor(name: string, connection: Redis, leaseMs: number) {
    this.#redis = connection;
    const shared = { connection, prefix: queuePrefix };
    const ignore = (): undefined => undefined;
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.#queue = new Queue<Offer>(name, { ...shared, defaultJobOptions, streams: { events: { maxLen: 100 } } });
    this.#stalled = new StalledCheck(name, null, {
      ...shared,
      autorun: false,
      stalledInterval: Math.ceil(beatMs(leaseMs) / 2),
    });
    // The connection reports its own trouble.
    this.#queue.on("error", ignore);
    this.#stalled.on("error", ignore).startStalledCheckTimer().catch(ignore);
  }

  /** Leaves exactly these offers waiting. */
  async keep(wanted: readonly Wanted[]): Promise<void> {
    await this.#redis.set(hubsMark(this.#queue.name), 1, "EX", 86_400);
    const waiting = await this.#queue.getRanges(["waiting", "prioritized", "delayed"], 0, -1);
    const [has, ids] = [new Set(waiting), new Set(wanted.map(idOf))];
    await Promise.all(waiting.filter((id) => !ids.has(id)).map((id) => this.#queue.remove(id)));
    const jobs = wanted
      .filter((offer) => !has.has(idOf(offer)))
      .map((offer) => ({
        name: "work",
        data: { ticket: offer.ticket, attempt: offer.attempt },
        opts: { jobId: idOf(offer), priority: offer.priority, delay: Math.max(0, Date.parse(offer.from) - Date.now()) },
      }));
    if (jobs.length > 0) await this.#queue.addBulk(jobs);
  }

  /** Whether the worker still renews BullMQ's lock on this attempt. */
  async isActive(lease: Lease): Promise<boolean> {
    return (await this.#queue.getRanges(["active"], 0, -1)).some((id) => id.startsWith(stemOf(lease)));
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#stalled.close(true), this.#queue.close()]);
  }
}
