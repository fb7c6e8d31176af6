// The ledger as a worker has it: a copy of the one ticket, which every answer from the hub brings up to date.

import { join } from "node:path";
import * as z from "zod";
import type { Settings } from "../config/settings.ts";
import { fail } from "../errors.ts";
import type { News, Offer } from "../hub/protocol.ts";
import { hash, worktree as worktreeSchema } from "../hub/schemas.ts";
import type { Briefing, Ledger, WorkContext } from "../operations/core/work-context.ts";
import type { LoggedEvent } from "../ticket/change.ts";
import type { Budget } from "../ticket/queue/budget.ts";
import type { Entry } from "../ticket/team/entry.ts";
import { isAmong } from "../ticket/team/workers.ts";
import type { Shift } from "../ticket/types/agent-work.ts";
import type { Worktree } from "../ticket/types/ledger.ts";
import type { Ticket } from "../ticket/types/ticket.ts";
import type { Pack } from "../worktree/branch/packs.ts";
import { isSamePath, isUnder, realPath } from "../worktree/paths.ts";
import { type HubClient, resultOf } from "./client.ts";

/** JSON has no infinity, and writes null for it. */
const limit = z
  .number()
  .nullable()
  .transform((left) => left ?? Number.POSITIVE_INFINITY);
const spending = z.object({ usd: limit, tokens: limit, shifts: limit });
const budgetSchema = z.object({ ticket: spending, day: spending }).optional();
const grantSchema = z.array(z.object({ path: z.string(), names: z.array(z.string()) }));
const packSchema = z.object({ commit: hash, tree: hash, content: z.instanceof(Uint8Array) }).optional();

/** This worker, by the name that the hub has for it. */
type Holder = Readonly<{ name: string; settings: Settings }>;

/**
 * A worktree as this worker may use it, if its repository is one of the policy's. An agent can write to a worktree, so
 * the hub's word makes no folder into one unless it lies where this worker keeps the ticket's.
 */
export function asSeenHere({ name, settings }: Holder, ticket: string, given: Worktree): Worktree[] {
  const { data: worktree } = worktreeSchema.safeParse(given);
  if (!worktree || !settings.policy.repositories.some((each) => isSamePath(each, worktree.repo))) return [];
  const folder = join(realPath(settings.worktrees), ticket);
  const path = realPath(worktree.path);
  return worktree.worker === name && path !== folder && isUnder(folder, path)
    ? [{ ...worktree, worker: null }]
    : [{ ...worktree, worker: worktree.worker ?? "hub", path: join(folder, ".elsewhere") }];
}

export class HeldTicket implements Ledger {
  readonly #client: HubClient;
  readonly #holder: Holder;
  readonly #offer: Offer;
  readonly #cutOff: AbortSignal;
  readonly #events: LoggedEvent[] = [];
  #granted: z.output<typeof grantSchema> = [];
  #ticket: Ticket | undefined;
  #budget: Budget | undefined;
  #seq = 0;

  /** Each request is tried again until `cutOff` is aborted. */
  constructor(client: HubClient, holder: Holder, offer: Offer, cutOff: AbortSignal) {
    this.#client = client;
    this.#holder = holder;
    this.#offer = offer;
    this.#cutOff = cutOff;
  }

  /** Asks the hub about this ticket: as the context's agent if it has one, and else as the supervisor. */
  async call({ call }: Pick<WorkContext, "call">, name: string, input: object, pack?: Uint8Array): Promise<unknown> {
    const shift = call.actor.ticket && call.actor.id;
    const held = { ...this.#offer, seq: this.#seq, trigger: call.trigger, shift };
    const reply = await this.#client.insist(name, { ...input, ...held }, this.#cutOff, call.runId, pack);
    if (reply.news !== undefined) this.#take(reply.news);
    return resultOf(reply);
  }

  /** Returns the repositories that the hub lets this worker use for the ticket. With none, it has not got it. */
  async claim(context: Pick<WorkContext, "call">): Promise<string[]> {
    this.#granted = grantSchema.parse(await this.call(context, "claim", {}));
    return this.#granted.map(({ path }) => path);
  }

  /** Answers can overtake one another, so older news is dropped. */
  #take({ seq, ticket, events, budget }: News): void {
    this.#budget = budgetSchema.parse(budget);
    if (ticket === undefined || seq <= this.#seq) return;
    const { ticket: id } = this.#offer;
    for (const event of events) if (event.seq > this.#seq) this.#events.push(event);
    this.#ticket = {
      ...ticket,
      id,
      worktrees: ticket.worktrees.flatMap((each) => asSeenHere(this.#holder, id, each)),
    };
    this.#seq = seq;
  }

  /** The hub has checked that a name means this ticket, before it asks for any task. */
  load(): Ticket {
    return this.#ticket ?? fail({ code: "lease_lost", ticket: this.#offer.ticket });
  }

  head(): Ticket {
    return this.load();
  }

  events(_: string, { types, after = 0 }: Parameters<Ledger["events"]>[1]): LoggedEvent[] {
    const isWanted = (type: string): boolean => types?.some((each) => `${type}.`.startsWith(`${each}.`)) ?? true;
    return this.#events.filter(({ seq, type }) => seq > after && isWanted(type));
  }

  lastSeq(): number {
    return this.#seq;
  }

  isCalled(repo: string, given: string): boolean {
    return this.#granted.some(({ path, names }) => isSamePath(path, repo) && isAmong(names, given));
  }

  budgetLeft(): Budget | undefined {
    return this.#budget;
  }

  async output(context: WorkContext, _: string, evidence: string): Promise<string> {
    return z.string().parse(await this.call(context, "output", { evidence }));
  }

  async briefing(context: WorkContext, _: string, role: Shift["role"]): Promise<Briefing> {
    return (await this.call(context, "briefing", { role })) as Briefing;
  }

  async pack(context: WorkContext, _: string, repo: string): Promise<Pack | undefined> {
    return packSchema.parse(await this.call(context, "download", { repo }));
  }

  async record(context: WorkContext, _: string, entry: Entry): Promise<Ticket> {
    await this.call(context, "record", { entry });
    return this.load();
  }
}
