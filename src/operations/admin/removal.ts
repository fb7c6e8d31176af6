// What `redact`, `erase` and the sweep share: taking text out of tickets for good.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fail } from "../../errors.ts";
import { count, listed } from "../../render/words.ts";
import type { Transaction } from "../../store/store.ts";
import { chain, signed, unchanged } from "../../ticket/change.ts";
import { artifactsOf, erasedTicket, type Rewrite, rewriteProse } from "../../ticket/erasure.ts";
import { readThread } from "../../ticket/reading/follow.ts";
import { imagesOf } from "../../ticket/thread/attachments.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";

export type Cleaning = Omit<Rewrite, "artifact">;

export const filesOf = (ticket: Ticket): string[] => [
  ...artifactsOf(ticket),
  ...imagesOf(ticket).map(({ artifact }) => artifact),
];

/** Whether cleaning would change the ticket, one of its events or one of its files. */
export function wouldChange({ store }: Context, ticket: Ticket, cleaning: Cleaning): boolean {
  const texts = [
    ...store.maintenance.eventDetails(ticket.id),
    ...artifactsOf(ticket).map((hash) => store.artifacts.read(hash) ?? ""),
  ];
  const cleaned = rewriteProse(ticket, { ...cleaning, artifact: (hash) => hash });
  return !isDeepStrictEqual(cleaned, ticket) || texts.some((text) => cleaning.text(text) !== text);
}

/** Rewrites the ticket, its events and its files. Returns the files that it no longer names. */
export async function cleanTicket({ store, call }: Context, id: string, cleaning: Cleaning): Promise<string[]> {
  const copies = new Map<string, string>();
  for (const hash of artifactsOf(store.load(id))) {
    const text = store.artifacts.read(hash) ?? "";
    const cleaned = cleaning.text(text);
    if (cleaned !== text) copies.set(hash, store.artifacts.put(cleaned));
  }
  await store.transact(call, ({ load, save, rewriteDetails }) => {
    const before = load(id);
    rewriteDetails(id, cleaning.text);
    const change = chain(
      rewriteProse(before, { ...cleaning, artifact: (hash) => copies.get(hash) ?? hash }),
      (ticket) => ({ ticket, events: [{ type: "text.redacted", subject: id }] }),
      // A quotation may hold a piece of a value that is too short to recognise, so the thread is read again.
      (ticket) => unchanged(readThread(ticket).ticket),
    );
    save(before, change);
  });
  return [...copies.keys()];
}

export function eraseTicket({ load, save, deleteContent, stamp }: Transaction, id: string): void {
  const ticket = load(id);
  deleteContent(id);
  save(ticket, { ticket: erasedTicket(ticket, signed(stamp)), events: [{ type: "ticket.erased", subject: id }] });
}

/** The last step of `redact` and `erase`, and the only one that can be left undone. Running the command again finishes it.
 * Returns the folders that may still hold a copy. */
export async function finishRemoval(
  { store, settings }: Context,
  tickets: readonly string[],
  artifacts: readonly string[],
): Promise<string[]> {
  const undone = await store.maintenance.removeLeftovers(tickets, artifacts);
  if (undone !== undefined) fail({ code: "removal_unfinished", left: undone });
  // Someone chose to make each of these, so only they remove them.
  return [settings.backups, join(settings.home, "replaced"), join(settings.home, "evals")].filter(existsSync);
}

export const copiesLines = (copies: readonly string[]): string[] =>
  copies.map((path) => `Left as it is, and may hold a copy: ${path}`);

const mostNamed = 20;

/** Such as "2 tickets (T-1, T-4)". */
export const ticketsNamed = (ids: readonly string[], noun = "ticket"): string =>
  `${count(ids.length, noun)} (${listed([...ids.slice(0, mostNamed), ids.length > mostNamed && "…"])})`;
