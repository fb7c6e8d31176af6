import { caseFile } from "../../render/case/case-file.ts";
import type { Surroundings } from "../../render/case/surroundings.ts";
import type { Ui } from "../../render/slack/en.ts";
import type { PrivateMessage } from "../../slack-api/replies/message.ts";
import type { Claim, Ticket } from "../../ticket/types/ticket.ts";
import { type Block, button, type Control, header, literal, paged, section } from "./blocks.ts";
import { claimQuoter } from "./quotes.ts";

const claimsPerPage = 15;
const partLength = 2900;

export function claimsPage(ui: Ui, ticket: Ticket, page: number): PrivateMessage {
  const { id } = ticket;
  const quote = claimQuoter(ui, ticket, 300);
  const { shown, foot } = paged(ui, ticket.claims, claimsPerPage, page, (label, to) => [label, "claims", id, to], [
    ui.back,
    "status",
    id,
  ]);
  const row = (claim: Claim): Block => {
    const { kind, state, supersededBy } = claim;
    const stands = supersededBy?.startsWith("T") ? ui.related.movedTo(supersededBy) : ui.claimState[state];
    const control: Control =
      state === "superseded"
        ? [ui.step.undoReplacement, "undo", id, claim.id]
        : [ui.card.review, "form", id, "claim", claim.id];
    return { ...section(`*${ui.kind[kind]}* · ${stands}\n${quote(claim)}`), accessory: button(control) };
  };
  return {
    text: id,
    blocks: [
      header(`${id} ${ticket.title}`),
      ...(shown.length > 0 ? shown.map(row) : [section(ui.card.noClaims)]),
      ...foot,
    ],
  };
}

/** A line that no part could hold goes on in the next one. A character may take two code units. */
const withinParts = (line: string): string[] =>
  line.length < partLength ? [line] : (line.match(new RegExp(`.{1,${partLength / 2 - 1}}`, "gu")) ?? []);

export function caseFilePage(ui: Ui, ticket: Ticket, surroundings: Surroundings, page: number): PrivateMessage {
  const parts = [""];
  for (const line of caseFile(ticket, surroundings).split("\n").flatMap(withinParts)) {
    if (`${parts.at(-1)}${line}`.length >= partLength) parts.push("");
    parts[parts.length - 1] += `${line}\n`;
  }
  const { shown, foot } = paged(ui, parts, 3, page, (label, to) => [label, "case", ticket.id, to], [
    ui.back,
    "status",
    ticket.id,
  ]);
  return { text: ticket.id, blocks: [...shown.map(literal), ...foot] };
}
