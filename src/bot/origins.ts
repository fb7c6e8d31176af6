import type { Replier } from "../slack-api/replies/replier.ts";

const remembered = 200;

/** What a dialog was opened from. `message` replies to the click on an ephemeral. Without it, the click was on Home. */
export type Origin = Readonly<{ ticket: string; message: Replier | undefined }>;

/**
 * A submit does not say where its dialog came from, so that is kept here, to redraw it afterwards. It is never stored,
 * since it holds a `response_url`.
 */
export class Origins {
  readonly #byDialog = new Map<string | undefined, Origin>();

  /** `reply` is the one that has just opened the dialog. */
  remember(reply: Replier, origin: Origin): void {
    this.#byDialog.set(reply.dialogId, origin);
    const [oldest] = this.#byDialog.keys();
    if (this.#byDialog.size > remembered) this.#byDialog.delete(oldest);
  }

  of({ dialogId }: Replier): Origin | undefined {
    return dialogId === undefined ? undefined : this.#byDialog.get(dialogId);
  }
}
