// A worker's side of one lease: it claims the ticket, runs the attempt, and gives the ticket back.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { defaultDoor } from "../app.ts";
import type { Credentials } from "../config/credentials.ts";
import type { Environment } from "../config/files.ts";
import type { Settings } from "../config/settings.ts";
import { exitStatus, problemIn } from "../errors.ts";
import type { Offer, Welcome } from "../hub/protocol.ts";
import { createRedactor } from "../intake/secrets/redact.ts";
import { takeUpWorktrees } from "../operations/team/take-up.ts";
import { failureOf } from "../render/errors/problems.ts";
import { stopWords } from "../render/ledger/shifts.ts";
import { clearUpAfterAgent, type Supervising } from "../runner/agent.ts";
import { runAttempt } from "../runner/queue/attempt.ts";
import { usageSoFar } from "../runner/shift.ts";
import { Handoffs } from "../store/files/handoffs.ts";
import { hasStaleNotes } from "../ticket/team/moving.ts";
import type { Stop } from "../ticket/types/agent-work.ts";
import { isSamePath } from "../worktree/paths.ts";
import type { HubClient } from "./client.ts";
import { deskAtHub } from "./desk.ts";
import { HeldTicket } from "./held-ticket.ts";
import { sendWorktrees } from "./worktrees.ts";

/** `environment` is where an agent finds its login. It holds neither the token nor Redis's address. */
export type Machine = Readonly<{
  client: HubClient;
  welcome: Welcome;
  settings: Settings;
  credentials: Credentials;
  environment: Environment;
  say(line: string): void;
}>;

/** The hub gives a ticket away after a whole lease without a sign of life. The agent is stopped well before. */
const safeShare = 2 / 3;
/** A hub that is down is waited for this many leases. */
const patienceInLeases = 10;
const [timeToPartMs, retryMs] = [8000, 500];

export class Lease {
  readonly offer: Offer;
  readonly done: Promise<void>;
  readonly #machine: Machine;
  readonly #held: HeldTicket;
  /** Stops the agent. Its reason is the stop. */
  readonly #givenUp = new AbortController();
  /** Ends every request to the hub. */
  readonly #cutOff = new AbortController();
  /** By the wall clock, since only that goes on while a laptop sleeps. */
  #heard = { hub: Date.now(), redis: Date.now() };

  /** `after` is this machine's earlier lease on the ticket, which must have ended first. */
  constructor(machine: Machine, offer: Offer, after: Promise<unknown>) {
    this.offer = offer;
    this.#machine = machine;
    this.#held = new HeldTicket(machine.client, { ...machine.welcome, ...machine }, offer, this.#cutOff.signal);
    const check = setInterval(() => this.#checkContact(), 100);
    this.done = after
      .then(() => this.#hold())
      .catch((error: unknown) => this.#say(this.#wordsFor(error)))
      .finally(() => {
        clearInterval(check);
        this.#cutOff.abort();
      });
  }

  /** What BullMQ said when it last tried to renew its lock. */
  noteRenewal(hasSucceeded: boolean): void {
    this.#heard.redis = hasSucceeded ? Date.now() : 0;
  }

  /** Stops the agent, and hands the ticket back for another worker to go on with. */
  handBack(): void {
    this.#givenUp.abort("restarted");
    setTimeout(() => this.#cutOff.abort(), timeToPartMs).unref();
  }

  /** The ticket is another's by now. */
  #lose(): void {
    this.#givenUp.abort("worker_lost");
    this.#cutOff.abort();
  }

  /** In doubt the agent stops. If the hub was only down, this worker can still hand over its edits once it is back. */
  #checkContact(): void {
    const { leaseMs } = this.#machine.welcome;
    const [hub, redis] = [Date.now() - this.#heard.hub, Date.now() - this.#heard.redis];
    if (hub > leaseMs * patienceInLeases) this.#lose();
    else if (Math.min(hub, redis) > leaseMs * safeShare) this.#givenUp.abort("worker_lost");
  }

  #say(line: string): void {
    this.#machine.say(`${this.offer.ticket}: ${line}`);
  }

  async #hold(): Promise<void> {
    const { ticket: id } = this.offer;
    const granted = await this.#held.claim(this.#contextWith([]));
    if (granted.length === 0) return;
    const context = this.#contextWith(granted);
    this.#heard.hub = Date.now();
    this.#say("started.");
    const watching = this.#watch(context);
    const parting = await this.#attempt(context).finally(() => context.handoffs.remove(id));
    if (this.#cutOff.signal.aborted) return this.#say("stopped, since this worker has lost it.");
    await this.#held.call(context, "release", parting).catch(() => undefined);
    this.#cutOff.abort();
    await watching;
    this.#say((parting.stop === "closed" && parting.note) || `${stopWords[parting.stop]}. ${parting.note}`.trim());
  }

  /** Returns why it ended, for the hub to record unless the attempt has done so itself. */
  async #attempt(context: Supervising): Promise<Readonly<{ stop: Stop; note: string }>> {
    const [held, { ticket: id, attempt }] = [this.#held, this.offer];
    const isLook = held.load().job?.look === true;
    if (hasStaleNotes(held.load(), held.events(id, { types: ["text.redacted"] }), this.#machine.welcome.name))
      context.handoffs.removeKept(id);
    let hasTakenUp = false;
    try {
      // This worker may have been killed during its last shift on the ticket.
      await clearUpAfterAgent(context, held.load());
      context.handoffs.remove(id);
      if (!isLook) await takeUpWorktrees(context, id);
      hasTakenUp = true;
      return { stop: (await runAttempt(context, id, attempt, this.#givenUp.signal)).stop, note: "" };
    } catch (error) {
      const problem = problemIn(error);
      if (this.#givenUp.signal.aborted) return { stop: this.#givenUp.signal.reason, note: "" };
      if (problem?.code === "ticket_erased") return { stop: "closed", note: this.#wordsFor(error) };
      // Another try would meet the same refusal. But a fetch may succeed then, or on another worker.
      const isRefusal = hasTakenUp && problem !== undefined && exitStatus[problem.code] !== 1;
      return { stop: isRefusal ? "not_started" : "crashed", note: this.#wordsFor(error) };
    } finally {
      // Unfinished work too, so that any worker can go on with it.
      if (!isLook && !this.#cutOff.signal.aborted)
        await sendWorktrees(held, context).catch((error: unknown) =>
          this.#say(`its edits stay on this machine. ${this.#wordsFor(error)}`),
        );
    }
  }

  #wordsFor(error: unknown): string {
    return failureOf(error, this.#machine.welcome.slash).message;
  }

  /** Keeps the copy of the ticket fresh, follows a `redact` at the hub, and shows the hub that this worker is alive. */
  async #watch(context: Supervising): Promise<void> {
    const { ticket: id } = this.offer;
    let after = this.#held.lastSeq();
    while (!this.#cutOff.signal.aborted) {
      try {
        await this.#held.call(context, "watch", { usage: usageSoFar(context, id) });
        this.#heard.hub = Date.now();
        if (this.#held.events(id, { types: ["text.redacted"], after }).length > 0)
          context.handoffs.removeCopiesOf([id]);
        after = this.#held.lastSeq();
      } catch (error) {
        const problem = problemIn(error);
        if (problem !== undefined && exitStatus[problem.code] === 3) this.#lose();
        // Any other trouble counts as silence.
        await sleep(retryMs, undefined, { signal: this.#cutOff.signal }).catch(() => undefined);
      }
    }
  }

  /** The hub chooses among this machine's repositories, and can add none. */
  #contextWith(granted: readonly string[]): Supervising {
    const { settings, credentials, environment, welcome } = this.#machine;
    const repositories = settings.policy.repositories.filter((own) => granted.some((each) => isSamePath(own, each)));
    const actor = { role: "agent", door: "cli", id: "cli" } as const;
    const now = (): Date => new Date();
    return {
      settings: {
        ...settings,
        policy: { ...settings.policy, repositories, workers: undefined, command: welcome.slash },
      },
      credentials,
      call: { actor, trigger: "cli:work", runId: randomUUID(), startedAt: now(), now, worker: welcome.name },
      door: { ...defaultDoor, folder: settings.home, environment },
      ledger: this.#held,
      handoffs: new Handoffs(settings.home),
      // For what the agent is shown at once. The hub redacts what is stored, with its own patterns too.
      redactor: async (options) => createRedactor(settings.policy.redact, [], options),
      deskFor: (agent) => deskAtHub(this.#held, agent),
    };
  }
}
