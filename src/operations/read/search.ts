import * as z from "zod";
import type { SearchJson, SimilarJson } from "../../render/cli/json-shapes.ts";
import { type Found, matchJson, searchText, similarText } from "../../render/cli/matches.ts";
import { hasAnswer, type SimilarTickets } from "../../ticket/search/match.ts";
import { searchWords, termsOf } from "../../ticket/search/terms.ts";
import type { Context } from "../core/context.ts";
import { limit, ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { progressOf } from "../core/progress.ts";
import { listing, visibleAmong } from "../core/visibility.ts";

const mostNear = 5;
/** Indexes the tickets that an upgrade left for later. That may take minutes, so only an answer that needs them all waits. */
const catchUp = (context: Context): Promise<void> =>
  context.store.search.catchUp(progressOf(context, "tickets indexed for search"));

export const search = defineOperation({
  name: "search",
  summary: "Find the tickets that hold all of these words, then those that come near, and how each ended",
  example: "search ongkir retry",
  action: "ticket.read",
  input: z.strictObject({
    words: z.string().trim().min(1).max(10_000).describe("words as you remember them, or their beginnings"),
    limit,
  }),
  positional: ["words..."],
  async handle(context, { words, limit: shown }): Promise<Found> {
    const index = context.store.search;
    if (index.backlog(1) > 0 && index.exact(words, 1).length === 0) await catchUp(context);
    const complete = index.backlog(1) === 0;
    const { tickets, more } = await listing(context, shown, (count) => index.exact(words, count));
    // Near matches would only lengthen a list that is already cut short.
    const found = more ? { tickets: [], terms: [] } : index.near(words);
    const others = found.tickets.filter(
      ({ id }) => id !== context.call.actor.ticket && !tickets.some((exact) => exact.id === id),
    );
    const near = await visibleAmong(context, others, Math.min(shown, mostNear));
    const typed = searchWords(words).slice(0, 30);
    const telling = [...typed.filter((word) => near.length > 0 && termsOf(word, "en").length > 0), ...found.terms];
    return {
      tickets: tickets.map((match) => index.withSnippet(match, typed)),
      more,
      near: near.map((match) => index.withSnippet(match, telling)),
      complete,
    };
  },
  answer: (found, { call }) => ({
    json: { ...found, tickets: found.tickets.map(matchJson), near: found.near.map(matchJson) } satisfies SearchJson,
    text: searchText(found, call.actor.ticket),
  }),
});

/** The similar tickets that the caller may see, as case.md and the card show them. It only reads, so it never works off a backlog. */
export async function similarTickets(context: Context, name: string, most = 3): Promise<SimilarTickets> {
  const { store } = context;
  const complete = store.search.backlog(1) === 0;
  return { tickets: await visibleAmong(context, store.search.similar(store.head(name)), most), complete };
}

export const similar = defineOperation({
  name: "similar",
  summary: "Find the tickets about the same problem, with their cause and remedy",
  example: "similar T-1",
  action: "ticket.read",
  input: z.strictObject({ ticket: ticketName, limit: limit.unwrap().default(5).describe("show at most this many") }),
  positional: ["ticket"],
  async handle(context, { ticket, limit: shown }) {
    const { id } = context.store.head(ticket);
    await catchUp(context);
    return { id, ...(await similarTickets(context, id, shown)) };
  },
  answer({ id, tickets }) {
    const reusable = tickets.find(hasAnswer);
    return {
      json: { tickets: tickets.map(matchJson) } satisfies SimilarJson,
      text: similarText(id, tickets),
      next: reusable && `to offer ${reusable.id}'s answer, \`threadcase draft ${id} --from ${reusable.id}\`.`,
    };
  },
});

export const operations = [search, similar];
