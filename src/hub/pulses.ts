import type { Lease } from "../ticket/team/workers.ts";
import type { Usage } from "../ticket/types/agent-work.ts";

type Pulse = Readonly<{ at: number; usage: Usage | undefined }>;

const keyOf = ({ ticket, attempt }: Lease): string => `${ticket} ${attempt}`;

/** When the hub last heard of each lease, and what its agent had used by then. After a restart, each counts as just heard. */
export class Pulses {
  readonly #pulses = new Map<string, Pulse>();

  note(lease: Lease, usage = this.#pulses.get(keyOf(lease))?.usage): void {
    this.#pulses.set(keyOf(lease), { at: performance.now(), usage });
  }

  /** The agent has left, and what it used is on record. */
  forgetUsage(lease: Lease): void {
    this.#pulses.set(keyOf(lease), { at: performance.now(), usage: undefined });
  }

  of(lease: Lease): Readonly<{ silentMs: number; usage: Usage | undefined }> {
    if (!this.#pulses.has(keyOf(lease))) this.note(lease);
    const { at = 0, usage } = this.#pulses.get(keyOf(lease)) ?? {};
    return { silentMs: performance.now() - at, usage };
  }

  keepOnly(leases: readonly Lease[]): void {
    const kept = new Set(leases.map(keyOf));
    for (const key of this.#pulses.keys()) if (!kept.has(key)) this.#pulses.delete(key);
  }
}
