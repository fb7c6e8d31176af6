import { actorName } from "./access/permissions.ts";
import type { Actor } from "./types/actor.ts";
import type { EventType } from "./types/events.ts";
import type { Signature } from "./types/ledger.ts";
import type { Status } from "./types/status.ts";
import type { Ticket } from "./types/ticket.ts";

/** Who acts, when, through what and on which worker, if any. Rules get the time from here and never from a clock. */
export type Stamp = Readonly<{
  actor: Actor;
  trigger: string;
  runId: string;
  time: string;
  worker?: string | undefined;
}>;

export const signed = ({ actor, time }: Stamp): Signature => ({ actor: actorName(actor), time });

export type NewEvent = Readonly<{
  type: EventType;
  subject: string;
  /** A code. The default is "ok". */
  result?: string;
  evidence?: readonly string[];
  /** The default is the ticket's status after the change. */
  stage?: Status;
  /** The only place for prose. It can be erased, and exports leave it out. */
  detail?: string;
}>;

/** What a rule returns: the new state, and an event for everything that differs. */
export type Change = Readonly<{ ticket: Ticket; events: readonly NewEvent[] }>;
export type Rule = (ticket: Ticket) => Change;

/** A rule that records who applied it, and when. */
export type StampedRule = (ticket: Ticket, stamp: Stamp) => Change;

export const unchanged: Rule = (ticket) => ({ ticket, events: [] });

/** Applies rules one after another, as one change. */
export function chain(ticket: Ticket, ...rules: readonly Rule[]): Change {
  return rules.reduce((before, rule) => {
    const after = rule(before.ticket);
    return { ticket: after.ticket, events: [...before.events, ...after.events] };
  }, unchanged(ticket));
}

/** Leaves every other item the same object, which is how the store knows what to write. */
export function patch<Item extends { id: string }>(items: readonly Item[], id: string, fields: Partial<Item>): Item[] {
  return items.map((item) => (item.id === id ? { ...item, ...fields } : item));
}

/** An event as it is exported: ids and codes, without the prose in `detail`. */
export type LoggedEvent = Readonly<{
  seq: number;
  case_id: string | null;
  run_id: string;
  time: string;
  stage: Status | null;
  type: EventType;
  subject: string;
  actor: string;
  trigger: string;
  evidence_refs: readonly string[];
  result: string;
  duration_ms: number;
  /** Only where the reader asked for it. */
  detail?: string | null;
}>;
