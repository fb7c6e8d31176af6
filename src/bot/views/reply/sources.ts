import type { AnswerView } from "../../../render/answer/view.ts";
import type { Ui } from "../../../render/slack/en.ts";
import { listed } from "../../../render/words.ts";
import { asPosted } from "../../../slack-api/markdown/as-posted.ts";
import { maxDraftLength } from "../../../ticket/reply/drafts.ts";
import { oneLine, shorten } from "../../../ticket/text.ts";
import type { Block } from "../blocks.ts";
import { footnote, literals, sections, words } from "../blocks.ts";

/** A message has room for about this much of all its quotations together. */
const roomForQuotations = 5000;

export const openBlocks = (open: AnswerView["open"]): Block[] =>
  sections(open.map(([label, text]) => `*${label}:* ${words(text, 700)}`));

/** The reply with its marks, each quotation with its place, and what was checked. */
export function answerViewBlocks(ui: Ui, { marked, isUnsourced, sources, open, notes }: AnswerView): Block[] {
  const posted = asPosted(marked);
  const length = Math.min(1500, Math.floor(roomForQuotations / sources.length));
  return [
    ...(isUnsourced ? [] : [footnote(ui.sources.reply)]),
    ...(posted.length > maxDraftLength ? literals(marked) : sections([posted])),
    // Plain text, so that a quotation shows as its file has it and can pass for nothing else.
    ...literals(
      sources
        .map((each) =>
          listed([shorten(oneLine(each.place), 200), each.words && `“${shorten(each.words, length)}”`], "\n"),
        )
        .join("\n\n"),
    ),
    ...openBlocks(open),
    ...(notes === "" ? [] : [footnote(words(notes, 1000))]),
  ];
}
