type Thread = Readonly<{ channel: string; ts: string }>;

const keyOf = ({ channel, ts }: Thread): string => `${channel} ${ts}`;

/** Lets one piece of work at a time have a thread, in the order of asking. */
export class ThreadTurns {
  readonly #last = new Map<string, Promise<unknown>>();

  take<Result>(thread: Thread, work: () => Promise<Result>): Promise<Result> {
    const result = this.free(thread).then(work);
    const ended: Promise<unknown> = Promise.allSettled([result]).then(
      () => this.#last.get(keyOf(thread)) === ended && this.#last.delete(keyOf(thread)),
    );
    this.#last.set(keyOf(thread), ended);
    return result;
  }

  /** Resolves when all the work that has asked for the thread so far is done. */
  async free(thread: Thread): Promise<void> {
    await this.#last.get(keyOf(thread));
  }
}
