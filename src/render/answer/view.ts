import { withMarks } from "../../ticket/answer/sentences.ts";
import { sourcesByMark, standingSources } from "../../ticket/answer/standing-answer.ts";
import { clientsVersions, versionsWithFix } from "../../ticket/answer/versions.ts";
import { latestRevision } from "../../ticket/reply/drafts.ts";
import { oneLine } from "../../ticket/text.ts";
import type { Open, Source } from "../../ticket/types/sources.ts";
import type { Draft, Ticket } from "../../ticket/types/ticket.ts";
import { inert, item } from "../markdown.ts";
import { lastPart, listed } from "../words.ts";
import type { SourceWords } from "./words.ts";
import { sourcesInEnglish } from "./words.ts";

/** Such as `shop · docs/jobs.md:41`. */
export function placeOf(source: Source, say = sourcesInEnglish): string {
  if (source.of === "reply") return say.sentOn(source.ticket);
  const repo = lastPart(source.repo);
  if (source.of === "commit")
    return `${repo} · ${say.commit(source.commit.slice(0, 7))}, ${source.tag === null ? say.untagged : say.firstIn(source.tag)}`;
  const [first, last] = source.lines;
  return `${repo} · ${source.path}:${first}${last > first ? `-${last}` : ""} ${say.at(source.commit.slice(0, 7))}`;
}

/** An answer as the operator judges it, in plain text that each door escapes in its own way. */
export type AnswerView = Readonly<{
  /** The reply, with a mark after every sentence. */
  marked: string;
  /** It never cited anything, as a plain question does not, so it has no marks. */
  isUnsourced: boolean;
  sources: readonly Readonly<{ place: string; words: string }>[];
  /** What the agent left open, each with its label. */
  open: readonly (readonly [label: string, words: string])[];
  notes: string;
}>;

/** Undefined for a draft that `answer` did not check. `text` may be an edit that is not saved yet. */
export function answerView(
  ticket: Ticket,
  draft: Draft,
  say = sourcesInEnglish,
  text = latestRevision(draft).text,
): AnswerView | undefined {
  const { sourcing } = latestRevision(draft);
  if (sourcing === undefined) return undefined;
  const byMark = sourcesByMark(ticket, sourcing);
  const standing = standingSources(ticket, sourcing);
  const sentences = sourcing.sentences.map((each) => ({
    ...each,
    marks: each.marks.filter((mark) => byMark[mark - 1]),
  }));
  const isEdited = draft.revisions.find((each) => each.time === sourcing.time && each.text === text) === undefined;
  const versions = versionsWithFix(text, standing);
  const isUnsourced = byMark.length === 0 && sourcing.changed.length === 0;
  return {
    marked: isUnsourced ? text : withMarks(text, sentences, say.noSource),
    isUnsourced,
    sources: byMark.map((source, at) => {
      if (source === undefined) return { place: `[${at + 1}] ${say.withdrawn}`, words: "" };
      const section = source.of === "file" && source.headings.slice(-3).join(" › ");
      const words = source.of === "file" ? source.passage : oneLine(source.quote);
      const isUnlinked = source.of === "file" && source.url === null;
      return {
        place: listed([`[${at + 1}] ${placeOf(source, say)}`, section, isUnlinked && say.unlinked], " · "),
        words,
      };
    }),
    open: openLines(sourcing.open, say),
    notes: listed(
      [
        versions.length > 0 && say.versions(versions.join(", "), clientsVersions(ticket).slice(0, 4).join(", ")),
        isUnsourced ? say.unsourced : standing.length > 0 && say.checked(standing.length),
        isEdited && say.edited,
      ],
      " ",
    ),
  };
}

export function openLines(open: Open | null | undefined, say: SourceWords): AnswerView["open"] {
  if (!open) return [];
  return open.on === "client"
    ? [[say.needs, open.missing]]
    : [
        [say.decide, open.missing],
        [say.searched, open.searched],
      ];
}

/** For a terminal, an agent and case.md. */
export const sourceLines = ({ sources, open }: AnswerView, length: number): string[] => [
  ...sources.flatMap(({ place, words }) => item(inert(place, 400), words, length)),
  ...open.flatMap(([label, words]) => item(`${label}:`, words, 600)),
];
