import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import type { App } from "../app.ts";
import type { WorkersPolicy } from "../config/team.ts";
import type { Problem } from "../errors.ts";
import { isDaySpent } from "../operations/queue/progress.ts";
import { closeAttempt, endLease } from "../operations/team/leases.ts";
import { needsFor } from "../operations/team/needs.ts";
import { type Crew, logging, queueContext, type Surroundings } from "../runner/queue/crew.ts";
import type { Lock } from "../store/files/locks.ts";
import { inLine } from "../ticket/queue/attempts.ts";
import { offersOf } from "../ticket/team/offers.ts";
import type { Lease, Worker } from "../ticket/team/workers.ts";
import type { TicketHead } from "../ticket/types/ticket.ts";
import { Offers, queueOf } from "./offers.ts";
import { Pulses } from "./pulses.ts";
import { connectRedis } from "./redis.ts";
import { openWorkersDoor, type WorkersDoor } from "./server.ts";

const [longestStepMs, refillEveryMs] = [2000, 1000];
/** How many leases the worker that has a ticket's worktree may take to be free for it. */
const headStartInLeases = 2;
const endOfTime = "9999";

/** Leaves the queued jobs to workers. The ledger says what should be in Redis, and who holds what. */
export class HubCrew implements Crew {
  readonly #app: App;
  readonly #around: Surroundings;
  readonly #leaseMs: number;
  readonly #door: WorkersDoor;
  readonly #pulses: Pulses;
  readonly #stopping: AbortController;
  readonly #redis: Redis;
  readonly #offers = new Map<string, Offers>();
  #withoutRedis: Lock | undefined;
  /** The step that talks to Redis, while it lasts. One that hangs holds up nothing but the next such step. */
  #step: Promise<unknown> | undefined;
  #offered = { state: "", at: 0 };

  /** `tell` is for the person who runs `serve`. */
  static async open(app: App, around: Surroundings, policy: WorkersPolicy, tell: (problem: Problem) => void) {
    const [pulses, stopping] = [new Pulses(), new AbortController()];
    const refreshThread = (id: string) => logging(around.log, id, () => around.slack.refreshThread(id));
    const hub = { app, leaseMs: policy.leaseMs, pulses, places: new Map(), refreshThread, stopping: stopping.signal };
    const door = await openWorkersDoor(hub, policy.listen, around.log);
    return new HubCrew(app, around, policy, { door, pulses, stopping, tell });
  }

  private constructor(
    app: App,
    around: Surroundings,
    policy: WorkersPolicy,
    parts: Readonly<{ door: WorkersDoor; pulses: Pulses; stopping: AbortController; tell(problem: Problem): void }>,
  ) {
    this.#app = app;
    this.#around = around;
    this.#leaseMs = policy.leaseMs;
    this.#door = parts.door;
    this.#pulses = parts.pulses;
    this.#stopping = parts.stopping;
    this.#redis = connectRedis(policy.redis, (problem) => {
      if (this.#withoutRedis !== undefined || this.#stopping.signal.aborted) return;
      this.#withoutRedis = app.store.locks.take("no-redis");
      parts.tell(problem);
    }).on("ready", () => this.#noteRedisIsBack());
    // Every queue listens to the one connection.
    this.#redis.setMaxListeners(0);
  }

  get address(): string {
    return this.#door.address;
  }

  /** A job that runs with no lease was left by the embedded queue, or by a hub that was killed as it began it. */
  async tend({ id, job }: TicketHead): Promise<void> {
    const { team, locks } = this.#app.store;
    if (job === null || team.leaseOn(id) !== undefined || locks.isHeld(id)) return;
    await closeAttempt(queueContext(this.#app), id, job.attempt, { stop: "restarted", note: "" });
  }

  async dispatch(): Promise<void> {
    const workers = this.#app.store.team.workers();
    const leases = this.#app.store.team.leases();
    this.#pulses.keepOnly(leases);
    for (const lease of leases.filter(({ worker }) => workers.some((each) => each.name === worker && each.revokedAt)))
      await this.#takeBack(lease);
    if (this.#redis.status !== "ready" || this.#step !== undefined) return;
    this.#step = logging(this.#around.log, undefined, async () => {
      await this.#takeBackLost(workers, leases);
      await this.#offer(workers);
    }).finally(() => {
      this.#step = undefined;
    });
  }

  /** The agents go on. Their workers wait for the next `serve`. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#door.close();
    const closing = Promise.resolve(this.#step).then(() =>
      Promise.all([...this.#offers.values()].map((each) => each.close())),
    );
    await Promise.race([closing, sleep(longestStepMs, undefined, { ref: false })]);
    this.#redis.disconnect();
    this.#noteRedisIsBack();
  }

  #noteRedisIsBack(): void {
    this.#withoutRedis?.release();
    this.#withoutRedis = undefined;
  }

  #offersTo(worker: Worker): Offers {
    const name = queueOf(worker);
    const offers = this.#offers.get(name) ?? new Offers(name, this.#redis, this.#leaseMs);
    this.#offers.set(name, offers);
    return offers;
  }

  /** An emptied Redis knows of no lease, so a worker that still speaks to the hub keeps its ticket. */
  async #takeBackLost(workers: readonly Worker[], leases: readonly Lease[]): Promise<void> {
    const isSilent = (lease: Lease): boolean => this.#pulses.of(lease).silentMs > this.#leaseMs;
    for (const lease of leases.filter(isSilent)) {
      const worker = workers.find(({ name }) => name === lease.worker);
      if (!(worker && (await this.#offersTo(worker).isActive(lease))) && isSilent(lease)) await this.#takeBack(lease);
    }
  }

  #takeBack(lease: Lease): Promise<boolean> {
    const parting = { stop: "worker_lost", note: "", usage: this.#pulses.of(lease).usage } as const;
    return logging(this.#around.log, lease.ticket, () => endLease(queueContext(this.#app), lease, parting));
  }

  async #offer(workers: readonly Worker[]): Promise<void> {
    const context = queueContext(this.#app);
    const { store } = context;
    const state = `${store.lastSeq()} ${store.team.leases().length} ${workers.map(({ onlineUntil }) => !onlineUntil)}`;
    if (state === this.#offered.state && performance.now() - this.#offered.at < refillEveryMs) return;
    this.#offered = { state, at: performance.now() };
    const now = context.call.now().toISOString();
    // Those that must wait are offered too, with a delay.
    const queued = isDaySpent(context) ? [] : inLine(store.jobs.unfinished(), endOfTime);
    const all = queued
      .filter(({ id }) => store.team.leaseOn(id) === undefined)
      .map((ticket) => ({ ticket, needs: needsFor(context, ticket), worktrees: store.team.worktreesOf(ticket.id) }))
      .flatMap((each) => offersOf(each, workers, now, headStartInLeases * this.#leaseMs));
    const known = workers.filter((worker) => worker.revokedAt === null || this.#offers.has(queueOf(worker)));
    await Promise.all(known.map((each) => this.#offersTo(each).keep(all.filter(({ worker }) => worker === each.name))));
  }
}
