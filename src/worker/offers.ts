import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import * as z from "zod";
import { beatsPerLease, type Offer, queuePrefix } from "../hub/protocol.ts";
import { connectRedis } from "../hub/redis.ts";
import { ticketId } from "../hub/schemas.ts";
import { Lease, type Machine } from "./lease.ts";
import { tellingOnce } from "./telling.ts";

const offerSchema = z.object({ ticket: ticketId, attempt: z.int() });
const [retryMs, timeToCloseMs] = [1000, 1000];

/** Works the offers in this worker's queue. Returns a function that hands its tickets back and disconnects. */
export function takeOffers(machine: Machine, url: string, concurrency: number): () => Promise<void> {
  const { queue, leaseMs } = machine.welcome;
  const leases = new Map<string, Lease>();
  let closing: Promise<void> | undefined;
  // Each running command listens for the signals that it must pass on.
  process.setMaxListeners(0);

  async function work(jobId: string, offer: Offer): Promise<void> {
    const earlier = [...leases.values()].filter((each) => each.offer.ticket === offer.ticket);
    if (closing || earlier.some((each) => each.offer.attempt >= offer.attempt)) return;
    // The hub offers a ticket only while nobody holds it.
    const lease = new Lease(
      machine,
      offer,
      Promise.all(earlier.map((each) => each.done)).then(() => undefined),
    );
    leases.set(jobId, lease);
    await lease.done;
    leases.delete(jobId);
  }

  const tell = tellingOnce(machine.say, "Redis");
  const connection = connectRedis(url, tell.of).on("ready", tell.isMended);
  const noteRenewal = (jobIds: readonly string[], hasSucceeded: boolean): void => {
    for (const id of jobIds) leases.get(id)?.noteRenewal(hasSucceeded);
  };
  const worker = new Worker(queue, ({ id = "", data }) => work(id, offerSchema.parse(data)), {
    ...{ connection, prefix: queuePrefix, concurrency, skipStalledCheck: true, runRetryDelay: retryMs },
    ...{ lockDuration: Math.ceil(leaseMs), lockRenewTime: Math.ceil(leaseMs / beatsPerLease) },
  })
    .on("locksRenewed", ({ jobIds }) => noteRenewal(jobIds, true))
    .on("lockRenewalFailed", (jobIds) => noteRenewal(jobIds, false))
    // A job that Redis has lost cannot be completed there. The ledger has its outcome.
    .on("error", () => undefined);

  async function close(): Promise<void> {
    for (const lease of leases.values()) lease.handBack();
    await Promise.all([...leases.values()].map(({ done }) => done));
    await Promise.race([worker.close(true), sleep(timeToCloseMs, undefined, { ref: false })]);
    connection.disconnect();
  }
  return () => {
    closing ??= close();
    return closing;
  };
}
