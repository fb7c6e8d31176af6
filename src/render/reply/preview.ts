import { reportable } from "../../ticket/proof/current-verification.ts";
import { hasOpenPlace } from "../../ticket/reply/answer-place.ts";
import { displacedText, latestRevision } from "../../ticket/reply/drafts.ts";
import { isReplyDue } from "../../ticket/reply/next-move.ts";
import { overclaimsOf } from "../../ticket/reply/standing.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import { numberOf, textWithFiles } from "../../ticket/thread/messages.ts";
import { unanswered } from "../../ticket/turn/unanswered.ts";
import type { Message } from "../../ticket/types/thread.ts";
import type { Draft, Ticket } from "../../ticket/types/ticket.ts";
import { answerCautions } from "../answer/cautions.ts";
import { answerView, sourceLines } from "../answer/view.ts";
import { sourcesInEnglish } from "../answer/words.ts";
import { inert, quoted } from "../markdown.ts";
import { count, listed } from "../words.ts";
import { type Caution, cautionText, doubtsAbout, isOvertaken, ownersQuoted } from "./cautions.ts";
import { mixesLanguages } from "./client-words.ts";
import { phrasebooks } from "./compose.ts";
import { provenance } from "./provenance.ts";
import { reason } from "./report.ts";

function causeLeftOut(ticket: Ticket, draft: Draft): boolean {
  const verification = reportable(ticket);
  const { origin, gist = draft.kind } = latestRevision(draft);
  if (!verification?.cause || gist !== "report" || origin !== "template") return false;
  return reason({ ticket, verification, language: draft.language, say: phrasebooks[draft.language] }) === undefined;
}

/** What the operator should know about a draft before sending it. */
export function draftCautions(ticket: Ticket, draft: Draft): Caution[] {
  const { text, reusedFrom, sourcing } = latestRevision(draft);
  const own = {
    stale: draft.state === "stale",
    overtaken: isOvertaken(ticket),
    no_cause: causeLeftOut(ticket, draft),
    redacted: text.includes("[redacted"),
  };
  const codes = (Object.keys(own) as (keyof typeof own)[]).filter((code) => own[code]);
  return [
    ...ownersQuoted(ticket, latestRevision(draft)),
    ...(reusedFrom === undefined ? [] : [{ code: "reused", about: reusedFrom } as const]),
    ...(reusedFrom !== undefined && sourcing === undefined && mixesLanguages(text, draft.language)
      ? [{ code: "other_language", about: reusedFrom } as const]
      : []),
    ...answerCautions(ticket, draft),
    ...[...overclaimsOf(ticket, draft, text), ...codes].map((code) => ({ code, about: draft.id })),
    ...doubtsAbout(ticket),
  ];
}

const [messagesShown, longestShown] = [10, 2000];

/** The last of these messages under a heading, or nothing if there are none. */
export function unansweredText(ticket: Ticket, messages: readonly Message[], heading: string): string | undefined {
  const standing = messages.filter(({ deleted }) => !deleted);
  if (standing.length === 0) return undefined;
  const earlier = standing.length - messagesShown;
  const lines = standing.slice(-messagesShown).map((message) => {
    const words = shorten(oneLine(textWithFiles(message)), longestShown);
    return quoted(`${oneLine(message.author)}: ${words} (message ${numberOf(ticket, message.ts)})`);
  });
  return listed([heading, earlier > 0 && `(${count(earlier, "earlier message")} left out)`, ...lines], "\n");
}

function needText(ticket: Ticket): string | undefined {
  const waiting = unansweredText(ticket, unanswered(ticket).slice(-3), "Check that the draft answers this:");
  return waiting ?? (isReplyDue(ticket) ? undefined : "Nobody has written since our last reply.");
}

/** What to do with the draft. `slash` is what the workspace calls `/ticket`. */
export function afterDraft({ id, live }: Ticket, draft: Draft, slash: string): string {
  if (hasOpenPlace(latestRevision(draft).text)) return `write the reply with \`threadcase draft ${id} --text TEXT\`.`;
  return live
    ? `an operator types ${slash} send ${id} in Slack and confirms.`
    : `copy it into the thread, or use "Capture as ticket" on the thread in Slack and then ${slash} send ${id}.`;
}

/** What `answer` says it has done. */
export function answerReceipt(ticket: Ticket, draft: Draft): string {
  const view = answerView(ticket, draft);
  return [
    `The reply, ${draft.id}, is checked and saved. Calling \`answer\` again replaces it. The operator sees it as below, and the client without any marks:`,
    ...(view === undefined ? [] : [quoted(view.marked), ...view.sources.map(({ place }) => `- ${inert(place, 400)}`)]),
    ...draftCautions(ticket, draft).map((each) => `Warning: ${cautionText(each)}`),
  ].join("\n");
}

/** `asShown` gives a reply's text as this reader should see it. */
type Shown = Readonly<{ asShown(text: string): string; untranslated: boolean }>;

export function draftPreview(ticket: Ticket, draft: Draft, { asShown, untranslated }: Shown): string {
  const { text, backing } = latestRevision(draft);
  const view = answerView(ticket, draft);
  const displaced = displacedText(ticket, draft);
  const heading = `${ticket.id} ${draft.id}, revision ${draft.revisions.length} (${draft.kind}, ${draft.language}). Not sent.`;
  const notes = [
    ...(view && !view.isUnsourced ? [sourcesInEnglish.reply, asShown(view.marked), ""] : []),
    ...(view ? [...sourceLines(view, 1300), view.notes] : []),
    provenance(ticket, draft),
    ...(untranslated
      ? ["Written wording is kept, and is not translated. `--rebuild` replaces it with the template in this language."]
      : []),
    ...(displaced === undefined ? [] : [`Written before the ticket moved on, and set aside:\n${quoted(displaced)}`]),
    ...(backing.length > 0 ? [`Rests on: ${backing.join(", ")}`] : []),
    ...draftCautions(ticket, draft).map((each) => `Warning: ${cautionText(each)}`),
  ];
  return [`${listed([needText(ticket), heading, asShown(text)], "\n\n")}\n`, ...notes].join("\n");
}
