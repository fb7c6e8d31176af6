// What the bot remembers of each dialog. A submit or a close says neither where the dialog came from nor, for a close,
// what it held. None of this is stored: typed text is not yet redacted, and a `Replier` holds a `response_url`.

import type { Replier } from "../../slack-api/replies/replier.ts";
import type { Submitted } from "../payloads.ts";

const remembered = 500;

/** Every dialog's metadata begins with its subject: one form on one ticket, or the id of a confirmation. */
export const subjectIn = (metadata: string): string => metadata.split(" ")[0] ?? "";

export class Dialog {
  readonly user: string;
  viewId: string | undefined;
  /** Empty while it shows a page, which takes no input. */
  subject = "";
  /** The card or the Home tab that it was opened from. `message` redraws the card. */
  origin: Readonly<{ ticket: string; message: Replier | undefined }> | undefined;
  /** Where the command that opened it was typed, for the answers that come once it has closed. */
  command: Readonly<{ reply: Replier; inChannel: string | undefined }> | undefined;
  /** Spares Slack a read for each double click. The database, and not this, decides who may post. */
  isSubmitting = false;
  #boxes: Map<string, Readonly<{ value: string; time: number }>> | "finished" = new Map();

  constructor(user: string) {
    this.user = user;
  }

  /** What has been typed into its boxes, and neither saved nor given up. */
  get typed(): Submitted["values"] {
    return this.#boxes === "finished"
      ? {}
      : Object.fromEntries([...this.#boxes].map(([name, { value }]) => [name, value]));
  }

  /** Slack's reports can overtake each other, so one that is older than its box, or comes after the finish, is ignored. */
  note(values: Submitted["values"], time?: number): void {
    if (this.#boxes === "finished") return;
    for (const [name, value] of Object.entries(values)) {
      const last = this.#boxes.get(name)?.time ?? 0;
      if ((time ?? last) >= last) this.#boxes.set(name, { value, time: time ?? last });
    }
  }

  /** Returns what was typed, and forgets it. */
  finish(): Submitted["values"] {
    const { typed } = this;
    this.#boxes = "finished";
    return typed;
  }

  /** Turns to a subject, with what the person left unsaved when they last had it open. */
  turnTo(subject: string, unsaved: Submitted["values"]): void {
    this.subject = subject;
    this.#boxes = new Map();
    this.note(unsaved);
  }
}

export class Dialogs {
  /** The oldest first. */
  readonly #all: Dialog[] = [];

  /** The dialog that this request has open. */
  shownIn(user: string, { dialogId }: Replier): Dialog {
    return this.#inView(dialogId) ?? Object.assign(this.#add(user), { viewId: dialogId });
  }

  originOf({ dialogId }: Replier): Dialog["origin"] {
    return this.#inView(dialogId)?.origin;
  }

  /** The dialog that a report, a submit or a close comes from. After a restart, nothing is known of it. */
  about(user: string, subject: string): Dialog {
    const known = this.#all.findLast((each) => each.user === user && each.subject === subject);
    return known ?? Object.assign(this.#add(user), { subject });
  }

  /** Call it before drawing a form or a confirmation in the open dialog. */
  open(user: string, reply: Replier, subject: string): Dialog {
    const earlier = this.#all.filter((each) => each.user === user && each.subject === subject);
    const unsaved = earlier.at(-1)?.typed ?? {};
    for (const each of earlier) each.turnTo("", {});
    const dialog = this.shownIn(user, reply);
    dialog.turnTo(subject, unsaved);
    return dialog;
  }

  /** Slack reports no close for a dialog that was lost to a reload, so what was typed into it is still here. */
  withTyping(user: string): Dialog[] {
    return this.#all.filter((each) => each.user === user && Object.keys(each.typed).length > 0);
  }

  #inView(id: string | undefined): Dialog | undefined {
    return id === undefined ? undefined : this.#all.findLast(({ viewId }) => viewId === id);
  }

  #add(user: string): Dialog {
    const dialog = new Dialog(user);
    if (this.#all.push(dialog) > remembered) this.#all.shift();
    return dialog;
  }
}
