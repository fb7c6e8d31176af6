// A card is a message that Slack never draws again by itself. One that shows the agent at work is redrawn as the job moves on.

import { setTimeout as sleep } from "node:timers/promises";
import { isWithAgent } from "../../ticket/queue/job.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";

/** Slack lets a message be replaced for this long after the click on it. */
const replaceableMs = 30 * 60_000;
const everyMs = 500;

type Card = Readonly<{ ticket: string; state: string | undefined; until: number; redraw(): Promise<unknown> }>;

export class LiveCards {
  readonly #cards = new Map<string, Card>();

  /** Takes the place of the card that this person last had of the ticket. */
  watch(user: string, { id, job }: TicketHead, redraw: () => Promise<unknown>): void {
    const card = { ticket: id, state: job?.state, until: performance.now() + replaceableMs, redraw };
    if (isWithAgent(job)) this.#cards.set(`${user} ${id}`, card);
  }

  /** The person has turned to another view of the ticket, which must not be drawn over. */
  forget(user: string, ticket: string): void {
    this.#cards.delete(`${user} ${ticket}`);
  }

  async redrawUntilStopped(
    headOf: (ticket: string) => TicketHead,
    onError: (error: unknown) => void,
    signal: AbortSignal,
  ): Promise<void> {
    while (await sleep(everyMs, true, { signal }).catch(() => false)) {
      for (const [key, card] of this.#cards)
        await this.#tend(key, card, headOf).catch((error: unknown) => {
          this.#cards.delete(key);
          onError(error);
        });
    }
  }

  async #tend(key: string, card: Card, headOf: (ticket: string) => TicketHead): Promise<void> {
    if (performance.now() > card.until) return void this.#cards.delete(key);
    const { job } = headOf(card.ticket);
    // Slack allows five replacements, so those in between are spent on the start alone.
    const hasStarted = card.state === "queued" && job?.state === "working";
    if (isWithAgent(job) && !hasStarted) return;
    if (hasStarted) this.#cards.set(key, { ...card, state: job.state });
    else this.#cards.delete(key);
    await card.redraw();
  }
}
