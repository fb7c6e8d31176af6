// Looks words up in the repositories: in a file at the default branch, or in a commit's message.

import type { Unbacked } from "../../errors.ts";
import { headingsAbove } from "../../ticket/answer/headings.ts";
import { findPassage, nearestLine } from "../../ticket/answer/passages.ts";
import { isProse, publicAddress } from "../../ticket/answer/public-docs.ts";
import type { Source } from "../../ticket/types/sources.ts";
import { gitWith } from "../../worktree/git.ts";
import { commitIn, textsAt, wordsUnder } from "../../worktree/reading/history.ts";
import type { WorkContext } from "../core/work-context.ts";
import type { Citation, Input, Output } from "../core/workspace.ts";
import type { Place } from "./shelves.ts";
import { placesNamed, shelvesOf } from "./shelves.ts";

/** Tools print a place as `file:12` or `file#L12-L14`. */
const withLine = /^(.+?)(?:(?::|#L)(\d{1,6})(?:-L?\d+)?)?$/;

/** A repository's files are read in one go. */
export async function findQuotations(context: WorkContext, input: Input<"findQuotations">): Output<"findQuotations"> {
  const shelves = await shelvesOf(context, context.ledger.load(input.ticket));
  const asked = input.citations.map((citation) => {
    const [, name = "", line] = withLine.exec(citation.source) ?? [];
    return { ...citation, near: line === undefined ? undefined : Number(line), places: placesNamed(shelves, name) };
  });
  const read = shelves.map(async (shelf) => {
    const paths = asked.flatMap(({ places }) => places.flatMap((each) => (each.shelf === shelf ? each.path : [])));
    return [shelf, await textsAt(context.settings.childEnvironment, shelf.repo, shelf.commit, paths)] as const;
  });
  const texts = new Map(await Promise.all(read));
  const found = asked.map(async (each): Promise<Source | Unbacked> => {
    const files = each.places.flatMap((place) => {
      const text = texts.get(place.shelf)?.get(place.path);
      return text === undefined ? [] : { ...place, text };
    });
    return files.length > 0 ? inFiles(files, each) : inCommits(context, each);
  });
  return Promise.all(found);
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

export const notFound = ({ source, quote }: Citation, texts: readonly string[]): Unbacked => ({
  code: "quote_not_found",
  about: source,
  nearest: texts.map((text) => nearestLine(text, quote)).find(Boolean),
});

/** With no quotation, a commit's subject stands for it. */
async function inCommits({ settings }: WorkContext, asked: Asked): Promise<Source | Unbacked> {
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

export async function findPublicWords(
  context: WorkContext,
  { ticket, words }: Input<"findPublicWords">,
): Output<"findPublicWords"> {
  const git = gitWith(context.settings.childEnvironment);
  const found = (await shelvesOf(context, context.ledger.load(ticket))).map(async ({ repo, commit, docs }) => [
    ...words.filter((word) =>
      Object.values(docs).some((address) => `${word}/`.startsWith(address.replace(/\*.*/, ""))),
    ),
    ...(await wordsUnder(git, repo, commit, Object.keys(docs), words)),
  ]);
  return (await Promise.all(found)).flat();
}
