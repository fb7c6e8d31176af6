import { setTimeout as sleep } from "node:timers/promises";
import type * as types from "@slack/web-api";
import { guardedClient, slackError } from "../client.ts";
import type { Connection } from "../connection.ts";
import { type Allows, guardedFetch } from "../guard.ts";
import { type Asker, privatelyTo } from "../private-routes.ts";
import { type ShownMenus, withEmptyMenus } from "./menus.ts";
import type { PrivateMessage } from "./message.ts";
import { SubmitAck } from "./submit-ack.ts";

/** The channel or thread that the asker has open. */
export type Place = Readonly<{
  channel: string;
  threadTs?: string | undefined;
  /** They clicked a message that shows in the channel and in this thread, and Slack does not say which they have open. */
  orThreadTs?: string | undefined;
}>;

const drawn = (view: types.ModalView): types.ModalView => ({ ...view, blocks: withEmptyMenus(view.blocks) });

/** Replies privately to one person. Its client rejects any request that someone else could see. */
export class Replier {
  readonly #connection: Connection;
  readonly #asker: Asker;
  #place: Place | undefined;
  readonly #views = new Set<string>();
  readonly #allows: Allows;
  readonly #menus: ShownMenus;
  #dialog: string | undefined;
  #submit: SubmitAck | undefined;
  #hasReplaced = false;
  /** A message that is still on its way, and must arrive before the next. */
  #earlier: Promise<unknown> | undefined;

  constructor(connection: Connection, asker: Asker, place: Place | undefined, menus: ShownMenus) {
    this.#menus = menus;
    this.#connection = connection;
    this.#asker = asker;
    this.#place = place;
    this.#dialog = asker.viewId;
    this.#allows = privatelyTo(asker, this.#views);
  }

  /** A replier for the same person that uses ephemeral messages, for when their dialog has closed. */
  withoutDialog(place = this.#place): Replier {
    return new Replier(this.#connection, { ...this.#asker, viewId: undefined }, place, this.#menus);
  }

  /** A replier for the channel alone. If the person may have a thread open instead, `note` is shown there first. */
  async inChannelWith(note: PrivateMessage): Promise<Replier> {
    if (this.#place?.orThreadTs === undefined) return this;
    const inChannel = this.withoutDialog({ channel: this.#place.channel });
    inChannel.#earlier = this.#postEphemeral(note, this.#place.orThreadTs);
    // Long enough for the request to leave. The caller then builds its answer while Slack handles the note.
    await sleep(5);
    return inChannel;
  }

  /** A submitted dialog does not say where its person is. This names a place for when the dialog has gone. */
  fallBackTo(place: Place): void {
    this.#place ??= place;
  }

  get dialogId(): string | undefined {
    return this.#dialog;
  }

  /** Whether the submitted dialog will close if the work ends now and draws nothing in it. */
  get canCloseDialog(): boolean {
    return this.#submit?.isOpen ?? false;
  }

  get hasDialog(): boolean {
    return this.#dialog !== undefined;
  }

  /**
   * Shows an ephemeral message by whichever route works. `response_url` needs no scope or channel membership, but works
   * only five times. Only `chat.postEphemeral` can show the message inside a thread.
   */
  async tell(message: PrivateMessage): Promise<void> {
    await this.#earlier;
    const { threadTs, orThreadTs } = this.#place ?? {};
    if (orThreadTs !== undefined) await this.#postEphemeral(message, orThreadTs);
    const routes = [() => this.#respond(message, false), () => this.#postEphemeral(message, threadTs)];
    if (threadTs !== undefined) routes.reverse();
    for (const route of routes) if (await route()) return;
    this.#connection.log.warn({ user: this.#asker.user }, "no private route reached the user");
  }

  /** Whether an ephemeral message reaches the person in that channel. Slack refuses one for someone who is not in it. */
  reaches(channel: string, message: PrivateMessage): Promise<boolean> {
    return this.withoutDialog({ channel }).#postEphemeral(message, undefined);
  }

  /** Replaces the ephemeral message whose button was clicked, or shows a new one. */
  async replace(message: PrivateMessage): Promise<void> {
    if (!(await this.redraw(message))) await this.tell(message);
  }

  /** Replaces the ephemeral message whose button was clicked. False if there is none, or Slack no longer allows it. */
  async redraw(message: PrivateMessage): Promise<boolean> {
    this.#hasReplaced = this.#asker.onEphemeral && (await this.#respond(message, true));
    return this.#hasReplaced;
  }

  /** Draws the clicked message again as it was, to empty the menu in that block, unless it has been replaced already. */
  async emptyMenu(blockId: string): Promise<void> {
    const message = this.#menus.find(this.#asker.user, blockId);
    if (message !== undefined && this.#asker.onEphemeral && !this.#hasReplaced) await this.#respond(message, true);
  }

  /** Does the work of a submitted dialog, and acks with the view that comes of it. With no view, the dialog closes. */
  async answerSubmit(
    work: () => Promise<void>,
    meanwhile: types.ModalView,
    ack: (view: types.ModalView | undefined) => Promise<void>,
  ): Promise<void> {
    this.#submit = new SubmitAck();
    const working = work();
    const view = await this.#submit.viewAfter(working, meanwhile);
    // An ack is lost when the socket has just closed. What was saved must still be shown.
    await Promise.all([working, ack(view).catch(() => view && view !== meanwhile && this.update(view))]);
  }

  /** Opens a dialog. Returns false if Slack refuses, which it does once three seconds have passed since the click. */
  async open(dialog: types.ModalView): Promise<boolean> {
    const view = drawn(dialog);
    const trigger_id = this.#asker.triggerId ?? "";
    this.#dialog = (await this.#attempt((client) => client.views.open({ trigger_id, view })))?.view?.id;
    if (this.#dialog !== undefined) this.#views.add(this.#dialog);
    return this.hasDialog;
  }

  /** Changes the dialog that this request opened or came from. False when there is none, or it is gone. */
  async update(dialog: types.ModalView): Promise<boolean> {
    const [view_id, view] = [this.#dialog, drawn(dialog)];
    if (view_id === undefined) return false;
    if (await this.#submit?.carries(view)) return true;
    return (await this.#attempt((client) => client.views.update({ view_id, view }))) !== undefined;
  }

  /** Sets this person's own Home tab. */
  async publish(blocks: types.KnownBlock[]): Promise<void> {
    await this.#attempt((client) =>
      client.views.publish({ user_id: this.#asker.user, view: { type: "home", blocks: withEmptyMenus(blocks) } }),
    );
  }

  async #postEphemeral(message: PrivateMessage, threadTs: string | undefined): Promise<boolean> {
    if (this.#place === undefined) return false;
    const to = { channel: this.#place.channel, thread_ts: threadTs, user: this.#asker.user };
    const shown = this.#menus.prepare(to.user, message);
    return (await this.#attempt((client) => client.chat.postEphemeral({ ...to, ...shown }))) !== undefined;
  }

  async #respond(message: PrivateMessage, replace: boolean): Promise<boolean> {
    if (this.#asker.responseUrl === undefined) return false;
    const shown = this.#menus.prepare(this.#asker.user, message);
    const answer = await guardedFetch(this.#connection, this.#allows)(this.#asker.responseUrl, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ ...shown, response_type: "ephemeral", replace_original: replace }),
      signal: AbortSignal.timeout(this.#connection.timeoutMs),
    }).catch(() => undefined);
    // An unread body would hold its connection open.
    await answer?.text().catch(() => undefined);
    return answer?.ok ?? false;
  }

  async #attempt<Answer>(call: (client: types.WebClient) => Promise<Answer>): Promise<Answer | undefined> {
    try {
      return await call(guardedClient(this.#connection, this.#allows));
    } catch (error) {
      this.#connection.log.warn({ error: slackError(error) ?? "transport" }, "a private reply failed");
      return undefined;
    }
  }
}
