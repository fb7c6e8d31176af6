import { setTimeout as sleep } from "node:timers/promises";
import type { ModalView } from "@slack/web-api";

// Slack waits three seconds for an ack. Half of that is left for the way there and back.
const holdMs = 1500;
const deadlineMs = 3000;

/**
 * Slack can apply a `views.update` before the ack of the submit that caused it, and the ack then overwrites it. So the
 * result of a submit travels in the ack itself. If it comes too late for that, it waits until the ack can no longer apply.
 */
export class SubmitAck {
  readonly #submittedAt = performance.now();
  #isOpen = true;
  #view: ModalView | undefined;

  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** Returns true if the ack will carry this view. Otherwise returns false once a `views.update` is safe. */
  async carries(view: ModalView): Promise<boolean> {
    if (this.#isOpen) {
      this.#view = view;
      return true;
    }
    await sleep(Math.max(0, this.#submittedAt + deadlineMs - performance.now()));
    return false;
  }

  /** The view for the ack: the latest that `work` drew, else `meanwhile` if it is still busy, else none. */
  async viewAfter(work: Promise<unknown>, meanwhile: ModalView): Promise<ModalView | undefined> {
    const ended = Promise.allSettled([work]).then(() => undefined);
    const otherwise = await Promise.race([ended, sleep(holdMs, meanwhile, { ref: false })]);
    this.#isOpen = false;
    return this.#view ?? otherwise;
  }
}
