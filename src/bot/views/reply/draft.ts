import { fail } from "../../../errors.ts";
import { fromMrkdwn } from "../../../intake/messages/mrkdwn.ts";
import { answerView } from "../../../render/answer/view.ts";
import { draftCautions } from "../../../render/reply/preview.ts";
import { provenance } from "../../../render/reply/provenance.ts";
import type { Ui } from "../../../render/slack/en.ts";
import { listed } from "../../../render/words.ts";
import { asPosted } from "../../../slack-api/markdown/as-posted.ts";
import type { PrivateMessage } from "../../../slack-api/replies/message.ts";
import { answersFromOwners, newAnswer, type OwnersAnswer } from "../../../ticket/claims/owner-decisions.ts";
import type { Clock } from "../../../ticket/clock.ts";
import { answerPlace } from "../../../ticket/reply/answer-place.ts";
import { currentDraft, displacedText, latestRevision, maxDraftLength } from "../../../ticket/reply/drafts.ts";
import { nextMove } from "../../../ticket/reply/next-move.ts";
import { labelledLinks, unescapeSlack } from "../../../ticket/slack-text.ts";
import { unanswered } from "../../../ticket/turn/unanswered.ts";
import type { Message } from "../../../ticket/types/thread.ts";
import type { Draft, Ticket } from "../../../ticket/types/ticket.ts";
import type { ModelState } from "../../handlers/model-work.ts";
import {
  actions,
  type Block,
  button,
  type Control,
  footnote,
  header,
  literals,
  primary,
  sections,
  warning,
  words,
} from "../blocks.ts";
import { latestMessages, type News, newsBlocks, roomInMessage } from "../news.ts";
import { answerBlocks } from "../owner-answers.ts";
import { modelBlocks, sayButtons } from "./model.ts";
import { answerViewBlocks } from "./sources.ts";

/** The place that this text leaves for a person's answer, if it does. */
export const placeIn = (text: string): string | undefined =>
  Object.values(answerPlace).find((place) => text.includes(place));

/** An answer that whoever wrote the draft could not have known. */
function answerSinceDraft(ticket: Ticket): OwnersAnswer | undefined {
  const draft = currentDraft(ticket);
  return draft && answersFromOwners(ticket).findLast(({ time }) => time > latestRevision(draft).time);
}

/** What a reply has to take in: the messages that wait for it, less those that are `shown` already, and an owner's answer. */
export function needBlocks(ui: Ui, ticket: Ticket, clock: Clock, shown: readonly Message[] = []): Block[] {
  const waiting = unanswered(ticket).filter((message) => !message.deleted && !shown.includes(message));
  const answer = newAnswer(ticket) ?? answerSinceDraft(ticket);
  return [
    ...latestMessages({ ui, ticket, clock }, `*${ui.need.check}*`, waiting, roomInMessage),
    ...(answer === undefined ? [] : answerBlocks(ui, ticket, answer)),
  ];
}

/** What the operator needs in order to judge a draft: who wrote it, what is on record, and any warnings. */
export function judgementBlocks(ui: Ui, ticket: Ticket, draft: Draft): Block[] {
  const cautions = [...new Set(draftCautions(ticket, draft).map(({ code, about }) => ui.caution[code](about)))];
  const displaced = displacedText(ticket, draft);
  return [
    ...(displaced === undefined ? [] : [footnote(ui.draft.displaced), ...literals(displaced)]),
    footnote(words(provenance(ticket, draft, ui.provenance), 1000)),
    ...(cautions.length === 0 ? [] : [warning(cautions.join(" "))]),
  ];
}

/** The very markup that would be posted, and the address behind each link that shows a label. */
export function previewBlocks(ui: Ui, text: string): Block[] {
  const posted = asPosted(text);
  // An edit is kept when its dialog is closed, even one that is too long to send.
  if (posted.length > maxDraftLength)
    return [...literals(text), warning(ui.problem({ code: "draft_too_long", length: posted.length }))];
  return [...sections([posted]), ...linkBlocks(ui, posted)];
}

function linkBlocks(ui: Ui, posted: string): Block[] {
  const links = labelledLinks(posted).map(({ label, address }) => unescapeSlack(`${label} → ${address}`));
  // Plain text, so that no mark in a label can restyle or hide an address.
  return links.length === 0 ? [] : literals([ui.draft.links, ...new Set(links)].join("\n"));
}

/** An answer with its sources, or undefined for any other draft. `text` may be an edit that is not saved yet. */
export function sourcedBlocks(ui: Ui, ticket: Ticket, draft: Draft, text: string): Block[] | undefined {
  const view = answerView(ticket, draft, ui.sources, text);
  return view && [...answerViewBlocks(ui, view), ...linkBlocks(ui, asPosted(text))];
}

/** Discarding and replying name the draft, so that an old card cannot act on a newer one. */
function draftControls({ draft: say }: Ui, ticket: Ticket, draft: Draft): Control[] {
  const { id } = ticket;
  const { origin, wish } = latestRevision(draft);
  const other = draft.language === "en" ? "id" : "en";
  return [
    [say.switchTo[other], "language", id, other],
    [say.copy, "copy", id],
    ...(origin !== "template" || draft.state === "stale" || wish ? [[say.rebuild, "rebuild", id] as const] : []),
    ...(nextMove(ticket).move === "progress" || wish ? [] : [[say.holding, "holding", id] as const]),
    [say.replied, "replied", id, draft.id],
    [say.discard, "discard", id, draft.id],
  ];
}

/** `warnings` and `news` are what a person should read before the draft. */
type Shown = Readonly<{
  canPost: boolean;
  warnings: readonly Block[];
  news: News;
  model: ModelState | undefined;
  clock: Clock;
}>;

export function draftCard(
  ui: Ui,
  ticket: Ticket,
  draft: Draft,
  { canPost, warnings, news, model, clock }: Shown,
): PrivateMessage {
  const { id } = ticket;
  const { text } = latestRevision(draft);
  const say = ui.draft;
  const way = ticket.live ? say.howToSend(id) : ui.problem({ code: "not_live", ticket: id });
  return {
    text: say.title(id),
    blocks: [
      header(`${id} ${ticket.title}`),
      ...warnings,
      ...needBlocks(ui, ticket, clock, news.messages),
      ...newsBlocks(ui, ticket, clock, news),
      ...modelBlocks(ui, ticket, model),
      footnote(listed([`*${say.heading}*`, say.kind[draft.kind], say.notSent], " · ")),
      ...(sourcedBlocks(ui, ticket, draft, text) ?? previewBlocks(ui, text)),
      ...judgementBlocks(ui, ticket, draft),
      footnote(canPost ? way : say.draftOnly),
      actions(
        primary([ui.form.reply.title, "form", id, "reply"]),
        ...sayButtons(ui, ticket, model),
        ...draftControls(ui, ticket, draft).map(button),
        button([ui.back, "status", id]),
      ),
    ],
  };
}

/** An app cannot write to the clipboard, so this shows the bare text, with its asterisks, to be selected. */
export function copyView(ui: Ui, ticket: Ticket): PrivateMessage {
  const draft = currentDraft(ticket) ?? fail({ code: "no_draft", ticket: ticket.id });
  return {
    text: ui.draft.title(ticket.id),
    blocks: [
      footnote(ui.draft.howToCopy),
      ...literals(fromMrkdwn(asPosted(latestRevision(draft).text), new Map())),
      actions(button([ui.draft.replied, "replied", ticket.id, draft.id])),
    ],
  };
}
