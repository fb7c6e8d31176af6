import type { App } from "../../app.ts";
import { type Log, loggable } from "../../log.ts";
import { needsReading, readWithModel } from "../../operations/capture/model-reading.ts";
import type { Context } from "../../operations/core/context.ts";
import { draftWithModel } from "../../operations/reply/model-draft.ts";
import { type DraftFailure, readingFailure } from "../../ticket/model/failure.ts";
import { wantsModelDraft } from "../../ticket/model/reply.ts";
import { replyBasis } from "../../ticket/model/reply-basis.ts";
import { unanswered } from "../../ticket/turn/unanswered.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";

/** What a card says of the model. `failure` is why it did not write this draft. */
export type ModelState = Readonly<{ isWorking: boolean; failure: DraftFailure | undefined }>;

const failuresKept = 1000;

/** The bot's calls to the model. No request waits for them, and a ticket has one at a time. */
export class ModelWork {
  readonly #app: App;
  readonly #log: Log;
  readonly #stopping: AbortSignal;
  readonly #byTicket = new Map<string, Promise<void>>();
  /** What failed is not tried again until the ticket changes, or somebody captures or refreshes it. */
  readonly #failed = new Map<string, Readonly<{ basis: string; ofDraft?: DraftFailure }>>();
  /** The run id of each person's last request. */
  readonly #lastRequests = new Map<string, string>();
  #polled = Promise.resolve();

  constructor(app: App, log: Log, stopping: AbortSignal) {
    this.#app = app;
    this.#log = log;
    this.#stopping = stopping;
  }

  isDue(context: Context, ticket: Ticket): boolean {
    const isOver = ticket.closure !== null && unanswered(ticket).length === 0;
    if (this.#app.settings.policy.model === undefined || isOver || this.#failureOn(ticket)) return false;
    return needsReading(context, ticket) || wantsModelDraft(ticket);
  }

  /** Undefined where the policy names no model. */
  stateOf(ticket: Ticket, isWorking = false): ModelState | undefined {
    return this.#app.settings.policy.model && { isWorking, failure: this.#failureOn(ticket)?.ofDraft };
  }

  tryAgain(id: string): void {
    this.#failed.delete(id);
  }

  noteRequest({ call }: Context): void {
    if (call.actor.role === "operator") this.#lastRequests.set(call.actor.id, call.runId);
  }

  /** Whether the person has done nothing since, so that what they are looking at may be drawn over. */
  isLastRequest({ call }: Context): boolean {
    return this.#lastRequests.get(call.actor.id) === call.runId;
  }

  /** Has the model read the ticket and write its draft, as far as either is due. `then` follows, unless the answer came too late. */
  start(context: Context, id: string, then?: () => Promise<void>): Promise<void> {
    const stoppable = { ...context, door: { ...context.door, cancelled: this.#stopping } };
    const work = (this.#byTicket.get(id) ?? Promise.resolve())
      .then(() => this.#consult(stoppable, id))
      .then((isNews) => (isNews && !this.#stopping.aborted ? then?.() : undefined))
      .catch((error: unknown) =>
        this.#log.warn({ case_id: id, ...loggable(error) }, "could not apply a model's answer"),
      )
      .finally(() => this.#byTicket.get(id) === work && this.#byTicket.delete(id));
    this.#byTicket.set(id, work);
    return work;
  }

  /** For a reply that a poll found. Nobody is looking, so these tickets take turns. */
  queue(context: Context, id: string): void {
    this.#polled = this.#polled.then(() => this.start(context, id));
  }

  async idle(): Promise<void> {
    await this.#polled;
    while (this.#byTicket.size > 0) await Promise.all(this.#byTicket.values());
  }

  async #consult(context: Context, id: string): Promise<boolean> {
    const { model } = context.settings.policy;
    if (model === undefined || this.#stopping.aborted) return false;
    const asked = context.store.load(id);
    if (!this.isDue(context, asked)) return true;
    const read = await readWithModel(context, id);
    if (replyBasis(read) !== replyBasis(asked)) return false;
    const hasFailed = needsReading(context, read);
    if (hasFailed) this.#fail(read);
    // A model that could not give a reading in the right shape may still write. One that is down will not.
    if ((hasFailed && readingFailure(read) !== "invalid_answer") || !wantsModelDraft(read)) return true;
    const { failure } = await draftWithModel(context, model, read);
    if (failure !== undefined && failure !== "outdated") this.#fail(read, failure);
    return failure !== "outdated";
  }

  #fail(ticket: Ticket, ofDraft?: DraftFailure): void {
    if (this.#failed.size >= failuresKept) this.#failed.clear();
    this.#failed.set(ticket.id, { basis: replyBasis(ticket), ...(ofDraft && { ofDraft }) });
  }

  #failureOn(ticket: Ticket): Readonly<{ ofDraft?: DraftFailure }> | undefined {
    const failed = this.#failed.get(ticket.id);
    return failed !== undefined && failed.basis === replyBasis(ticket) ? failed : undefined;
  }
}
