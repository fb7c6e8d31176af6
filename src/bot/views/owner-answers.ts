import type { Ui } from "../../render/slack/en.ts";
import { listed } from "../../render/words.ts";
import type { PrivateMessage } from "../../slack-api/replies/message.ts";
import { answersFromOwners, type OwnersAnswer } from "../../ticket/claims/owner-decisions.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { type Block, footnote, header, literals, paged, section, words } from "./blocks.ts";

/** Slack shows a mention as the person's name. In a private view it notifies nobody. */
export function nameOf(ticket: Ticket, id: string): string {
  const name = ticket.messages.find(({ authorId }) => authorId === id)?.author;
  return name === undefined && /^[UW][A-Z0-9]+$/.test(id) ? `<@${id}>` : words(name ?? id, 40);
}

/** Never cut: a condition at the end of an answer can turn its yes into a no. */
export function answerBlocks(ui: Ui, ticket: Ticket, answer: OwnersAnswer): Block[] {
  const { question, text, owner, retracted } = answer;
  const byline = [ui.owner.answeredBy(nameOf(ticket, owner)), retracted && `*${ui.news.evidenceChanged}*`];
  return [
    section(ui.owner.heading),
    ...(question === undefined ? [] : [footnote(ui.owner.asked), ...literals(question)]),
    footnote(listed(byline, " · ")),
    ...literals(text),
  ];
}

export function answersPage(ui: Ui, ticket: Ticket, page: number): PrivateMessage {
  const { id } = ticket;
  const answers = answersFromOwners(ticket).reverse();
  const { shown, foot } = paged(ui, answers, 3, page, (label, to) => [label, "answers", id, to], [
    ui.back,
    "status",
    id,
  ]);
  return {
    text: id,
    blocks: [header(`${id} ${ticket.title}`), ...shown.flatMap((answer) => answerBlocks(ui, ticket, answer)), ...foot],
  };
}
