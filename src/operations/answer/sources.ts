// Looks each quotation up in the file, the commit or the earlier reply that it is said to come from.

import type { Unbacked } from "../../errors.ts";
import { headingsAbove } from "../../ticket/answer/headings.ts";
import { findPassage, nearestLine } from "../../ticket/answer/passages.ts";
import { isProse, publicAddress } from "../../ticket/answer/public-docs.ts";
import { sourcesBehind } from "../../ticket/answer/standing-answer.ts";
import { rewriteSource } from "../../ticket/erasure.ts";
import { isFromPrivate, repliesOn } from "../../ticket/search/reuse.ts";
import type { Source } from "../../ticket/types/sources.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { gitWith } from "../../worktree/git.ts";
import { commitIn, textsAt } from "../../worktree/reading/history.ts";
import type { Context } from "../core/context.ts";
import { visibleAmong } from "../core/visibility.ts";
import type { Place, Shelf } from "./shelves.ts";
import { placesNamed } from "./shelves.ts";

/** `source` is `[REPO:]PATH`, `[REPO:]COMMIT` or a ticket's id. `isStored` marks a quotation that was checked before. */
type Citation = Readonly<{ source: string; quote: string; isStored?: boolean }>;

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

/** Tools print a place as `file:12` or `file#L12-L14`. */
const withLine = /^(.+?)(?:(?::|#L)(\d{1,6})(?:-L?\d+)?)?$/;

/** Each citation as a source, or what is wrong with it. A repository's files are read in one go. */
export async function checkCitations(
  context: Context,
  ticket: Ticket,
  shelves: readonly Shelf[],
  citations: readonly Citation[],
): Promise<(Source | Unbacked)[]> {
  const asked = citations.map((citation) => {
    const [, name = "", line] = withLine.exec(citation.source) ?? [];
    return { ...citation, near: line === undefined ? undefined : Number(line), places: placesNamed(shelves, name) };
  });
  const read = shelves.map(async (shelf) => {
    const paths = asked.flatMap(({ places }) => places.flatMap((each) => (each.shelf === shelf ? each.path : [])));
    return [shelf, await textsAt(context.settings.childEnvironment, shelf.repo, shelf.commit, paths)] as const;
  });
  const texts = new Map(await Promise.all(read));
  // An address in the docs is there to be passed on.
  const redact = await context.redactor({ keepContacts: true });
  const found = asked.map(async (each): Promise<Source | Unbacked> => {
    const files = each.places.flatMap((place) => {
      const text = texts.get(place.shelf)?.get(place.path);
      return text === undefined ? [] : { ...place, text };
    });
    if (files.length > 0) return inFiles(files, each);
    return /^T-\d+$/i.test(each.source) ? inReplies(context, ticket, shelves, each) : inCommits(context, each);
  });
  return (await Promise.all(found)).map((each) =>
    isSource(each)
      ? rewriteSource(each, redact)
      : { ...each, about: redact(each.about), nearest: each.nearest && redact(each.nearest) },
  );
}

type Asked = Citation & Readonly<{ near: number | undefined; places: readonly Place[] }>;

function inFiles(files: readonly (Place & { text: string | null })[], asked: Asked): Source | Unbacked {
  for (const { shelf, path, text } of files) {
    const found = text === null ? undefined : findPassage(text, asked.quote, asked);
    if (text === null || found === undefined) continue;
    const { repo, commit, docs } = shelf;
    const headings = isProse(path) ? headingsAbove(text, found.lines[0]) : [];
    return { type: "source", of: "file", repo, commit, path, ...found, headings, url: publicAddress(docs, path, text) };
  }
  const texts = files.flatMap(({ text }) => text ?? []);
  return texts.length === 0 ? { code: "unreadable_source", about: asked.source } : notFound(asked, texts);
}

const notFound = ({ source, quote }: Citation, texts: readonly string[]): Unbacked => ({
  code: "quote_not_found",
  about: source,
  nearest: texts.map((text) => nearestLine(text, quote)).find(Boolean),
});

/** With no quotation, a commit's subject stands for it. */
async function inCommits({ settings }: Context, asked: Asked): Promise<Source | Unbacked> {
  const { source: about, places } = asked;
  for (const { shelf, path: name } of places.filter(({ path }) => /^[\da-f]{7,64}$/i.test(path))) {
    const landed = await commitIn(gitWith(settings.childEnvironment), shelf.repo, shelf.commit, name);
    if (landed === undefined) continue;
    const { commit, message, tag, isMerged, isReverted } = landed;
    if (!isMerged || isReverted) return { code: isMerged ? "commit_reverted" : "commit_not_merged", about };
    const [subject = ""] = message.split("\n");
    const { quote } = findPassage(message, asked.quote || subject, asked) ?? {};
    if (quote === undefined) return { code: "quote_not_found", about, nearest: `1: ${subject}` };
    return { type: "source", of: "commit", repo: shelf.repo, commit, quote, tag };
  }
  return { code: "unknown_source", about };
}

async function inReplies(
  context: Context,
  ticket: Ticket,
  shelves: readonly Shelf[],
  asked: Asked,
): Promise<Source | Unbacked> {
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
  // A reply is only as good as what it rested on.
  const beneath = sourcesBehind(earlier, quote).filter(
    (each) => each.of !== "reply" && shelves.some(({ repo }) => repo === each.repo),
  );
  const isCurrent = (await checkCitations(context, ticket, shelves, beneath.map(citationOf))).every(isSource);
  return isCurrent
    ? { type: "source", of: "reply", ticket: earlier.id, quote }
    : { code: "outdated_reply", about: earlier.id };
}
