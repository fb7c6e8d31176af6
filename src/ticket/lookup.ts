import { fail } from "../errors.ts";
import { parsePermalink } from "./thread/identity.ts";
import type { Evidence, HoldReason, Verification, Worktree } from "./types/ledger.ts";
import type { Message } from "./types/thread.ts";
import type { Claim, Ticket } from "./types/ticket.ts";

// Ids are numbered per ticket, so it is impossible to refer to another ticket's evidence.
function byId<Item extends { id: string }>(ticket: Ticket, items: readonly Item[], name: string): Item {
  return items.find(({ id }) => id === name.toUpperCase()) ?? fail({ code: "not_on_ticket", ticket: ticket.id, name });
}

export const claimOf = (ticket: Ticket, id: string): Claim => byId(ticket, ticket.claims, id);
export const evidenceOf = (ticket: Ticket, id: string): Evidence => byId(ticket, ticket.evidence, id);
export const verificationOf = (ticket: Ticket, id: string): Verification => byId(ticket, ticket.verifications, id);

export const changedWorktrees = ({ worktrees }: Ticket): Worktree[] =>
  worktrees.filter(({ tree, baseTree }) => tree !== baseTree);

export const hasChangedCode = (ticket: Ticket): boolean => changedWorktrees(ticket).length > 0;

/** Finds a message by its number in the thread, its ts or its link. */
export function messageOf(ticket: Ticket, name: string): Message {
  const ts = parsePermalink(name)?.ts ?? name;
  const found = /^\d{1,4}$/.test(name)
    ? ticket.messages[Number(name) - 1]
    : ticket.messages.find((each) => each.ts === ts);
  return found ?? fail({ code: "not_on_ticket", ticket: ticket.id, name: `message ${name}` });
}

/** `3-7`, or `3-` for all from the third. */
const range = /^(\d{1,9})\s*-\s*(\d{0,9})$/;

export const isRange = (name: string): boolean => range.test(name);

/** The messages in a range of numbers, which may reach past the last one, or the one message that `name` names. */
export function messagesOf(ticket: Ticket, name: string): Message[] {
  const [, from, to] = range.exec(name) ?? [];
  if (from === undefined) return [messageOf(ticket, name)];
  const [first, last] = [Number(from), to ? Number(to) : Number.POSITIVE_INFINITY];
  if (first < 1 || last < first)
    fail({
      code: "bad_usage",
      reason: "A range of messages counts upwards from 1, as in 3-7, or 3- for all from the third.",
    });
  const found = ticket.messages.slice(first - 1, last);
  return found.length > 0 ? found : fail({ code: "not_on_ticket", ticket: ticket.id, name: `message ${first}` });
}

/** The number in an id such as `E3`. Ids are issued in order, so a higher number is newer. */
export const ordinal = (id: string): number => Number(id.slice(1));

/** The item that a rule has just added. */
export function newest<Item>(items: readonly Item[]): Item {
  const item = items.at(-1);
  if (item === undefined) throw new Error("Nothing was added");
  return item;
}

/** What a hold waits for: the thing that is missing, or the owner's question. */
export const awaitedIn = (hold: HoldReason): string => (hold.status === "blocked" ? hold.missing : hold.question);

export const isSplitOff = ({ related }: Ticket): boolean => related.some(({ type }) => type === "split_from");
