import { loggable } from "../log.ts";
import { type MessageAddress, refresh } from "../operations/capture/capture-live.ts";
import { headsOf } from "../operations/capture/transcribe.ts";
import { authorised } from "../operations/core/operation.ts";
import { type Services, system } from "./request.ts";

/**
 * Slack's message events. One says only which thread to read now, so a repeat, or events out of order, change nothing.
 * An event for any other thread leaves no trace.
 */
export class ThreadEvents {
  readonly #services: Services;
  /** The threads for which a read is about to begin. It will bring whatever a further event tells of. */
  readonly #queued = new Set<string>();

  constructor(services: Services) {
    this.#services = services;
  }

  /** `thread.ts` is that of its first message. */
  async take(thread: MessageAddress): Promise<void> {
    const key = `${thread.channel} ${thread.ts}`;
    if (this.#queued.has(key)) return;
    this.#queued.add(key);
    // A read that is under way may have missed this message. It may also be the thread's first capture.
    await this.#services.slack.turns.free(thread);
    this.#queued.delete(key);
    await this.#read(thread);
  }

  async #read({ channel, ts: rootTs }: MessageAddress): Promise<void> {
    const { app, slack, connection, modelWork } = this.#services;
    const context = app.context(system, "event");
    const { channels } = app.settings.policy;
    const { id } =
      headsOf(context, { team: slack.identity.team, channel, rootTs }, true).find(
        ({ live, erased }) => live && erased === null,
      ) ?? {};
    if (id === undefined || (channels.length > 0 && !channels.includes(channel))) return;
    const now = context.call.now().toISOString();
    try {
      await app.store.polls.noteEvent(id, now);
      const read = () => refresh(context, slack, id, { onlyIfChanged: true });
      if ((await authorised(context, "thread.read", id, read)).changed > 0) modelWork.queue(context, id);
      await app.store.polls.tried(id, now, true);
    } catch (error) {
      connection.log.warn(
        { case_id: id, ...loggable(error) },
        "could not read a thread that changed. It is polled next",
      );
    }
  }
}
