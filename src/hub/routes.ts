// What the hub does for a worker. All but `hello`, `goodbye`, `leftovers` and `claim` need the lease on a ticket.

import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import type { App } from "../app.ts";
import { answerRequest, type Requests } from "../door/desk.ts";
import { fail, problemIn } from "../errors.ts";
import type { Context } from "../operations/core/context.ts";
import { type Answer, parseInput } from "../operations/core/operation.ts";
import { budgetLeft } from "../operations/queue/progress.ts";
import { endLease, grantLease, recordFromWorker } from "../operations/team/leases.ts";
import { needsFor } from "../operations/team/needs.ts";
import { keepPack, packOf } from "../operations/team/packs.ts";
import { queueContext } from "../runner/queue/crew.ts";
import { isHeard, type Lease, namesOf, pathsFor, type Worker } from "../ticket/team/workers.ts";
import { actorOfShift, openShift } from "../ticket/workflow/shifts.ts";
import { leftoverOn } from "./leftovers.ts";
import { queueOf } from "./offers.ts";
import { beatMs, type News, type Reply, type Welcome } from "./protocol.ts";
import type { Pulses } from "./pulses.ts";
import * as schemas from "./schemas.ts";
import { withWorkspace } from "./workspace.ts";

export type Hub = Readonly<{
  app: App;
  leaseMs: number;
  pulses: Pulses;
  /** By a token's hash: from where it was last used to greet this process. */
  places: Map<string, string>;
  refreshThread(ticket: string): Promise<unknown>;
  stopping: AbortSignal;
}>;

/** One request. `id` is the same on each of its tries, and becomes the `run_id` of what it writes. */
export type Visit = Readonly<{ hub: Hub; worker: Worker; id: string; input: unknown; pack: Uint8Array }>;

type Route = (visit: Visit) => Promise<Reply>;

const leased = z.object({
  ticket: schemas.ticketId,
  attempt: z.int(),
  /** The last event that the worker has. */
  seq: z.int(),
  /** Present where the agent on that shift is asking. Otherwise its supervisor is. */
  shift: z.string().optional(),
  trigger: z.string().regex(/^(?:cli|mcp):[a-z_-]{1,40}$/),
});
type Leased = z.output<typeof leased>;

const leaseOf = ({ worker }: Visit, { ticket, attempt }: Leased): Lease => ({ ticket, attempt, worker: worker.name });

function requireLease({ hub, worker }: Visit, lease: Lease): void {
  const { team } = hub.app.store;
  if (team.withToken(worker.tokenHash)?.revokedAt !== null) fail({ code: "bad_worker_token", isRevoked: true });
  if (!team.isHeld(lease)) fail({ code: "lease_lost", ticket: lease.ticket });
}

/** A worker acts as the supervisor or as the agent of its ticket, with the repositories that it has for that ticket. */
function contextOf(visit: Visit, input: Leased): Context {
  const { hub, worker, id } = visit;
  const { store, settings } = hub.app;
  const { ticket, trigger } = input;
  const door = trigger.startsWith("mcp:") ? "mcp" : "cli";
  const shift = input.shift === undefined ? undefined : openShift(store.load(ticket));
  if (shift?.id !== input.shift) fail({ code: "outside_shift" });
  const actor = shift ? actorOfShift(ticket, shift, door) : ({ role: "agent", door, id: "cli", ticket } as const);
  const context = hub.app.context(actor, trigger);
  const repositories = pathsFor(worker, needsFor(context, store.head(ticket)), store.team.workers());
  const guard = (): void => requireLease(visit, leaseOf(visit, input));
  return {
    ...context,
    settings: { ...settings, policy: { ...settings.policy, repositories, routes: {} } },
    call: { ...context.call, runId: id, worker: worker.name, guard },
  };
}

function newsOf(context: Context, { ticket: id, seq: after }: Leased): News {
  const { store } = context;
  const seq = store.lastSeq(id);
  const events = store.events(id, { after });
  return { seq, events, budget: budgetLeft(context, id), ...(seq !== after && { ticket: store.load(id) }) };
}

/** A route for the worker that holds the ticket. Its answer, or its refusal, comes with the ticket as it is then. */
function forHolder<Shape extends z.ZodRawShape>(
  shape: Shape,
  work: (context: Context, input: z.output<z.ZodObject<Shape>> & Leased, visit: Visit) => Promise<unknown>,
): Route {
  const schema = z.object(shape);
  return async (visit) => {
    const held = parseInput(leased, visit.input);
    requireLease(visit, leaseOf(visit, held));
    visit.hub.pulses.note(leaseOf(visit, held));
    const context = contextOf(visit, held);
    try {
      const result = await work(context, { ...parseInput(schema, visit.input), ...held }, visit);
      return { result, news: newsOf(context, held) };
    } catch (error) {
      const problem = problemIn(error);
      if (problem === undefined) throw error;
      return problem.code === "lease_lost" ? { problem } : { problem, news: newsOf(context, held) };
    }
  };
}

/** An earlier try of this request wrote something, and the hub was killed before it could answer. */
const wasBegun = ({ store, call }: Context, ticket: string): boolean =>
  store.events(ticket, { run: call.runId }).some(({ type }) => type !== "action.refused");

/** A stream of pages cannot be sent as JSON, so it is read to its end. */
async function whole(answer: unknown): Promise<unknown> {
  const { stream } = (answer ?? {}) as Partial<Answer>;
  if (stream === undefined) return answer;
  const pages = [];
  for await (const page of stream.pages) pages.push(page);
  return { ...(answer as Answer), stream: { ...stream, pages } };
}

const presence = z.object({
  place: z.string().max(64),
  atOnce: z.int().min(0).max(20),
  repositories: z.array(schemas.repository).max(200),
});
const requestName = z.enum(Object.keys(schemas.requests) as (keyof Requests)[]);
const done = z.record(z.string(), z.union([z.object({ problem: schemas.problem }), z.object({ result: z.unknown() })]));
const watchEveryMs = 100;

export const routes: Readonly<Record<string, Route>> = {
  async hello({ hub: { app, leaseMs, places }, worker, input }) {
    const { place, ...offered } = parseInput(presence, input);
    const now = new Date();
    const times = { seenAt: now.toISOString(), onlineUntil: new Date(now.getTime() + leaseMs).toISOString() };
    // Two machines under one name would share a queue, and each would be handed the other's paths.
    if (isHeard(worker, times.seenAt) && (places.get(worker.tokenHash) ?? place) !== place)
      fail({ code: "token_in_use", name: worker.name });
    places.set(worker.tokenHash, place);
    await app.store.team.notePresence(worker.name, { ...offered, ...times });
    const slash = app.settings.policy.command;
    return { result: { name: worker.name, queue: queueOf(worker), leaseMs, slash } satisfies Welcome };
  },

  async goodbye({ hub, worker }) {
    await hub.app.store.team.notePresence(worker.name, { onlineUntil: null });
    return {};
  },

  /** The input is the tickets for which the worker keeps files. */
  async leftovers({ hub, worker, input }) {
    const ids = parseInput(z.array(schemas.ticketId).max(10_000), input);
    return { result: ids.flatMap((id) => leftoverOn(hub.app.store, worker.name, id) ?? []) };
  },

  /** The result is the repositories that the worker may use, with their names. With none, it has not got the ticket. */
  async claim(visit) {
    const { hub, worker } = visit;
    const input = parseInput(leased, visit.input);
    const context = queueContext(hub.app);
    const paths = hub.stopping.aborted ? [] : await grantLease(context, worker, leaseOf(visit, input));
    const result = paths.map((path) => ({ path, names: namesOf(path, context.store.team.workers()) }));
    if (result.length === 0) return { result };
    await hub.refreshThread(input.ticket);
    hub.pulses.note(leaseOf(visit, input));
    return { result, news: newsOf(context, input) };
  },

  /** Waits until the ticket changes, but at most for one beat. */
  watch: forHolder({ usage: schemas.usage.optional() }, async ({ store }, input, visit) => {
    const { pulses, leaseMs, stopping } = visit.hub;
    if (input.usage !== undefined) pulses.note(leaseOf(visit, input), input.usage);
    const until = performance.now() + beatMs(leaseMs);
    while (store.lastSeq(input.ticket) === input.seq && performance.now() < until && !stopping.aborted) {
      await sleep(watchEveryMs);
      requireLease(visit, leaseOf(visit, input));
    }
  }),

  record: forHolder({ entry: schemas.entry }, async (context, input, visit) => {
    if (!wasBegun(context, input.ticket)) await recordFromWorker(context, input.ticket, input.entry);
    if (input.entry.type === "shift_began") visit.hub.pulses.forgetUsage(leaseOf(visit, input));
  }),

  briefing: forHolder({ role: z.enum(["agent", "verifier", "reader"]) }, (context, { ticket, role }) =>
    context.ledger.briefing(context, ticket, role),
  ),

  output: forHolder({ evidence: z.string() }, (context, { ticket, evidence }) =>
    context.ledger.output(context, ticket, evidence),
  ),

  /** A command or an MCP request of the agent. */
  ask: forHolder({ name: requestName, input: z.unknown(), done }, (context, asked) => {
    const { name, ticket, shift } = asked;
    if (shift === undefined) fail({ code: "outside_shift" });
    if (wasBegun(context, ticket)) fail({ code: "outcome_unknown", ticket });
    const input = parseInput(schemas.requests[name], asked.input);
    return withWorkspace(asked.done, (workspace) => answerRequest({ ...context, workspace }, name, input).then(whole));
  }),

  upload: forHolder({ repo: z.string(), commit: schemas.hash, tree: schemas.hash }, (context, input, { pack }) =>
    keepPack(context, input.ticket, { repo: input.repo, commit: input.commit, tree: input.tree }, pack),
  ),

  download: forHolder({ repo: z.string() }, (context, { ticket, repo }) => packOf(context, ticket, repo)),

  release: forHolder({ stop: schemas.stop, note: z.string() }, (context, input, visit) => {
    const lease = leaseOf(visit, input);
    return endLease(context, lease, { stop: input.stop, note: input.note, usage: visit.hub.pulses.of(lease).usage });
  }),
};
