import { fail } from "../errors.ts";
import { authorise } from "./access/permissions.ts";
import { type Change, type NewEvent, type Stamp, unchanged } from "./change.ts";
import { messageOf } from "./lookup.ts";
import type { Message, Side } from "./types/thread.ts";
import type { Relation, Ticket } from "./types/ticket.ts";

export type Details = Partial<Pick<Ticket, "title" | "language" | "priority" | "promised" | "waitingOn">>;

export function setDetails(ticket: Ticket, details: Details): Change {
  const changed = Object.entries(details).filter(
    ([field, value]) => value !== undefined && value !== ticket[field as keyof Details],
  );
  const events = changed.map(
    ([subject, value]): NewEvent =>
      subject === "title"
        ? { type: "ticket.updated", subject, detail: `${ticket.title} → ${value}` }
        : { type: "ticket.updated", subject, result: value ?? "none" },
  );
  const titleBy = details.title === undefined ? ticket.titleBy : "person";
  return { ticket: { ...ticket, ...Object.fromEntries(changed), titleBy }, events };
}

/** An author by their id, by their name, or by one of their messages. Threadcase's own posts are always ours. */
function authorOf(ticket: Ticket, name: string): Message {
  const written = ticket.messages.filter(({ own }) => !own);
  const wanted = name.replace(/^@/, "").toLowerCase();
  const byId = written.find(({ authorId }) => authorId.toLowerCase() === wanted);
  const named = written.filter(({ author }) => author.toLowerCase() === wanted);
  if (byId === undefined && new Set(named.map(({ authorId }) => authorId)).size > 1)
    fail({
      code: "bad_usage",
      reason: "Several authors have that name. Give the number of a message by the one you mean.",
    });
  const found = byId ?? named[0] ?? (/^(?:[\d.]+$|https?:)/.test(name) ? messageOf(ticket, name) : undefined);
  if (found === undefined) fail({ code: "not_on_ticket", ticket: ticket.id, name: `author ${name}` });
  return found.own ? fail({ code: "bad_usage", reason: "Threadcase's own posts are always on our side." }) : found;
}

/** A person says which side an author is on. With null, the policy and the thread decide again. */
export function setSide(ticket: Ticket, name: string, side: Side | null, { actor }: Stamp): Change {
  authorise(actor, "evidence.vouch");
  const { authorId, author } = authorOf(ticket, name);
  const sides = new Map(Object.entries(ticket.sides));
  if ((sides.get(authorId) ?? null) === side) return unchanged(ticket);
  if (side === null) sides.delete(authorId);
  else sides.set(authorId, side);
  return {
    ticket: { ...ticket, sides: Object.fromEntries(sides) },
    // In a paste an author's id is their name, so it goes where prose may.
    events: [{ type: "ticket.updated", subject: "side", result: side ?? "none", detail: author }],
  };
}

export function linkTracker(ticket: Ticket, tracker: string, linked: boolean): Change {
  if (ticket.trackers.includes(tracker) === linked) return unchanged(ticket);
  const trackers = linked ? [...ticket.trackers, tracker] : ticket.trackers.filter((each) => each !== tracker);
  return {
    ticket: { ...ticket, trackers },
    events: [{ type: linked ? "tracker.linked" : "tracker.unlinked", subject: ticket.id, detail: tracker }],
  };
}

const isSame = (a: Relation, b: Relation): boolean => a.type === b.type && a.ticket === b.ticket;

export function unrelate(ticket: Ticket, relation: Relation): Change {
  const related = ticket.related.filter((each) => !isSame(each, relation));
  if (related.length === ticket.related.length) return unchanged(ticket);
  return {
    ticket: { ...ticket, related },
    events: [{ type: "ticket.unrelated", subject: relation.ticket, result: relation.type }],
  };
}

export function relate(ticket: Ticket, relation: Relation): Change {
  if (ticket.related.some((each) => isSame(each, relation))) return unchanged(ticket);
  return {
    ticket: { ...ticket, related: [...ticket.related, relation] },
    events: [{ type: "ticket.related", subject: relation.ticket, result: relation.type }],
  };
}
