import type { types } from "@slack/bolt";
import { fail } from "../../errors.ts";
import { draftCautions } from "../../render/draft.ts";
import type { Ui } from "../../render/slack/en.ts";
import { listed } from "../../render/words.ts";
import type { PrivateMessage } from "../../slack-api/replier.ts";
import { currentDraft, latestRevision } from "../../ticket/drafts.ts";
import { asPosted } from "../../ticket/slack-text.ts";
import type { Draft, Ticket } from "../../ticket/ticket.ts";
import {
  actions,
  type Block,
  button,
  type Control,
  footnote,
  header,
  literal,
  menu,
  section,
  warning,
  words,
} from "./blocks.ts";

export function cautionBlocks(ui: Ui, ticket: Ticket, draft: Draft): Block[] {
  const cautions = draftCautions(ticket, draft).map(({ code, about }) => ui.caution[code](about));
  return cautions.length === 0 ? [] : [warning(cautions.join(" "))];
}

/** The preview is the very markup that would be posted. */
export function draftBlocks(ui: Ui, ticket: Ticket, draft: Draft, canPost: boolean): Block[] {
  const { text, backing } = latestRevision(draft);
  const say = ui.draft;
  const way = ticket.live ? say.howToSend(ticket.id) : ui.problem({ code: "not_live", ticket: ticket.id });
  return [
    footnote(
      listed(
        [
          `*${say.heading(draft.id)}*`,
          say.kind[draft.kind],
          say.notSent,
          backing.length > 0 && say.restsOn(words(backing.join(", "), 100)),
        ],
        " · ",
      ),
    ),
    section(asPosted(text).slice(0, 3000)),
    ...cautionBlocks(ui, ticket, draft),
    footnote(canPost ? way : say.draftOnly),
  ];
}

/** Discarding and replying name the draft, so that an old card cannot act on a newer one. */
function draftControls({ draft: say }: Ui, { id }: Ticket, draft: Draft): Control[] {
  const other = draft.language === "en" ? "id" : "en";
  return [
    [say.switchTo[other], "language", id, other],
    [say.copy, "copy", id],
    ...(latestRevision(draft).origin === "written" || draft.state === "stale"
      ? [[say.rebuild, "rebuild", id] as const]
      : []),
    [say.replied, "replied", id, draft.id],
    [say.discard, "discard", id, draft.id],
  ];
}

export const draftMenu = (ui: Ui, ticket: Ticket, draft: Draft): types.StaticSelect =>
  menu("draft", ui.draft.menu, draftControls(ui, ticket, draft));

export const draftCard = (ui: Ui, ticket: Ticket, draft: Draft, canPost: boolean): PrivateMessage => ({
  text: ui.draft.title(draft.id, ticket.id),
  blocks: [
    header(`${ticket.id} ${ticket.title}`),
    ...draftBlocks(ui, ticket, draft, canPost),
    actions(...draftControls(ui, ticket, draft).map(button), button([ui.back, "status", ticket.id])),
  ],
});

/** An app cannot write to the clipboard, so this shows the bare text, with its asterisks, to be selected. */
export function copyView(ui: Ui, ticket: Ticket): PrivateMessage {
  const draft = currentDraft(ticket) ?? fail({ code: "no_draft", ticket: ticket.id });
  return {
    text: ui.draft.title(draft.id, ticket.id),
    blocks: [
      footnote(ui.draft.howToCopy),
      literal(latestRevision(draft).text.slice(0, 3000)),
      actions(button([ui.draft.replied, "replied", ticket.id, draft.id])),
    ],
  };
}
