/**
 * Lets one waiting piece of work begin in each turn of the event loop. Every request that arrives meanwhile is acked
 * first, so a burst delays the cards, which can wait, and not the acks, which cannot.
 */
export class Turns {
  readonly #waiting: (() => void)[] = [];

  next(): Promise<void> {
    return new Promise((resolve) => {
      if (this.#waiting.push(resolve) === 1) setImmediate(this.#admit);
    });
  }

  readonly #admit = (): void => {
    this.#waiting.shift()?.();
    if (this.#waiting.length > 0) setImmediate(this.#admit);
  };
}
