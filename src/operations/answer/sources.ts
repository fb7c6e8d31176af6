// Looks each quotation up in the file, the commit or the earlier reply that it is said to come from.

import type { Unbacked } from "../../errors.ts";
import { findPassage } from "../../ticket/answer/passages.ts";
import { type Ground, sourcesBehind } from "../../ticket/answer/standing-answer.ts";
import { rewriteSource } from "../../ticket/erasure.ts";
import { isFromPrivate, repliesOn } from "../../ticket/search/reuse.ts";
import type { Source } from "../../ticket/types/sources.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { visibleAmong } from "../core/visibility.ts";
import type { Citation } from "../core/workspace.ts";
import { notFound } from "../workspace/quotations.ts";

/** A stored source, to be looked up again. */
export function citationOf(source: Source): Citation {
  const stored = { quote: source.quote, isStored: true };
  if (source.of === "reply") return { ...stored, source: source.ticket };
  return {
    ...stored,
    source: `${source.repo}:${source.of === "file" ? `${source.path}:${source.lines[0]}` : source.commit}`,
  };
}

export const isSource = (found: Source | Unbacked): found is Source => "type" in found;

/** Each citation as a source, or what is wrong with it. */
export async function checkCitations(
  context: Context,
  ticket: Ticket,
  citations: readonly Citation[],
): Promise<(Source | Unbacked)[]> {
  if (citations.length === 0) return [];
  const inRepositories = await context.workspace(context, "findQuotations", { ticket: ticket.id, citations });
  // An address in the docs is there to be passed on.
  const redact = await context.redactor({ keepContacts: true });
  const found = citations.map(async (citation, at): Promise<Source | Unbacked> => {
    const each = inRepositories[at] ?? { code: "unknown_source", about: citation.source };
    const isReply = !isSource(each) && each.code === "unknown_source" && /^T-\d+$/i.test(citation.source);
    return isReply ? inReplies(context, ticket, citation) : each;
  });
  return (await Promise.all(found)).map((each) =>
    isSource(each)
      ? rewriteSource(each, redact)
      : { ...each, about: redact(each.about), nearest: each.nearest && redact(each.nearest) },
  );
}

async function inReplies(context: Context, ticket: Ticket, asked: Citation): Promise<Source | Unbacked> {
  const { store, call } = context;
  const head = store.find(asked.source);
  const [visible] = await visibleAmong(context, head === undefined || head.id === ticket.id ? [] : [head]);
  if (visible === undefined) return { code: "unknown_source", about: asked.source };
  const earlier = store.load(visible.id);
  if (isFromPrivate(earlier, ticket) && call.actor.role !== "operator")
    return { code: "private_reply", about: earlier.id };
  const replies = repliesOn(earlier);
  const { quote } = replies.map((reply) => findPassage(reply, asked.quote, asked)).find(Boolean) ?? {};
  if (quote === undefined) return notFound(asked, replies);
  // A reply is only as good as what it rested on, and what cannot be looked up again does not count as standing.
  const source: Source = { type: "source", of: "reply", ticket: earlier.id, quote };
  const grounds = groundsOf(context, source);
  const beneath = grounds.flatMap((each) => (each.of === "lapsed" ? [] : citationOf(each)));
  const isCurrent =
    beneath.length === grounds.length && (await checkCitations(context, ticket, beneath)).every(isSource);
  return isCurrent ? source : { code: "outdated_reply", about: earlier.id };
}

/** What a source rests on in the end: itself, or for a reply what that cited. Two tickets may cite each other. */
export function groundsOf(
  context: Context,
  source: Ground,
  seen = new Set<string>(),
): Exclude<Ground, { of: "reply" }>[] {
  if (source.of !== "reply") return [source];
  const { ticket, quote } = source;
  if (seen.has(`${ticket} ${quote}`)) return [];
  seen.add(`${ticket} ${quote}`);
  return sourcesBehind(context.store.load(ticket), quote).flatMap((each) => groundsOf(context, each, seen));
}
