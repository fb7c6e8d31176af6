import type { types } from "@slack/bolt";
import type { Ui } from "../../../render/slack/en.ts";
import { listed } from "../../../render/words.ts";
import { asPosted } from "../../../slack-api/markdown/as-posted.ts";
import type { Clock } from "../../../ticket/clock.ts";
import { isProven } from "../../../ticket/proof/current-verification.ts";
import { sendableDraft } from "../../../ticket/reply/confirmations.ts";
import { latestRevision, maxDraftLength } from "../../../ticket/reply/drafts.ts";
import { usualSequel } from "../../../ticket/reply/sends.ts";
import { type Overclaim, type Send, type Sequel, sequels } from "../../../ticket/types/permits.ts";
import type { Ticket } from "../../../ticket/types/ticket.ts";
import { type Block, footnote, linked, modal, option, plain, section, warning, watched, words } from "../blocks.ts";
import { fitsIn, latestMessages, type News, roomInDialog } from "../news.ts";
import { judgementBlocks, needBlocks, placeIn, previewBlocks, sourcedBlocks } from "./draft.ts";

export const confirmationId = "confirm_send";
export const replyField = "reply";
export const sequelField = "after";

/** A dialog carries its confirmation's id and, once it has asked a second time, what it warned of. */
export function confirmationIn(metadata: string): { id: string; warned: string[] } {
  const [id = "", ...warned] = metadata.split(" ");
  return { id, warned };
}

/** What was submitted, where that says more than the ticket backs and needs a second confirmation. */
type Again = Readonly<{ text: string; sequel: Sequel; overclaims: readonly Overclaim[] }>;

type Options = Readonly<{ botName: string; news: News; clock: Clock }>;

/** Everything that it shows is read from the confirmation's row again on submit. */
export function confirmationModal(
  ui: Ui,
  ticket: Ticket,
  send: Send,
  { botName, news, clock }: Options,
  again?: Again,
): types.ModalView {
  const say = ui.send;
  const draft = sendableDraft(ticket);
  const { text } = again ?? latestRevision(draft);
  const overclaims = again?.overclaims ?? [];
  const sequel = again?.sequel ?? usualSequel(ticket, draft);
  const place = placeIn(text);
  const sourced = sourcedBlocks(ui, ticket, draft, text);
  // Markdown can be longer than the box holds, and still short enough once it is converted.
  const fitsBox = text.length <= maxDraftLength;
  const channel = `#${words(ticket.channelInfo.name ?? send.channel, 100)}`;
  const target = [
    say.to(linked(ticket.permalink, say.threadOf(ticket.id)), channel),
    `>${words(ticket.title, 200)}`,
    say.seenBy(channel, ticket.channelInfo.private === true),
    say.from(words(botName, 80)),
  ];
  // The warnings about the draft itself are worded as in its preview.
  const aboutTarget = send.warnings.flatMap((each) =>
    each === "externally_shared" || each === "audience_unknown" || each === "repeats_sent" ? say[each] : [],
  );
  const blocks: Block[] = [
    ...(again ? [warning([...overclaims.map((each) => ui.caution[each](draft.id)), say.confirmAgain].join(" "))] : []),
    ...needBlocks(ui, ticket, clock, news.messages),
    ...(sourced ?? []),
    section(target.join("\n")),
    ...[...aboutTarget, ...(ticket.complete ? [] : [ui.card.incomplete])].map(warning),
    ...judgementBlocks(ui, ticket, draft),
    ...latestMessages(
      { ui, ticket, clock },
      `:warning: *${say.news(news.messages.length)}*`,
      news.messages,
      roomInDialog,
    ),
    // A button here would replace the dialog, and with it whatever was typed.
    ...(fitsIn(roomInDialog, news) ? [] : [footnote(ui.news.readRest(ticket.id))]),
    ...(sourced || (fitsBox && asPosted(text) === text) ? [] : [footnote(say.arrivesAs), ...previewBlocks(ui, text)]),
    {
      type: "input",
      block_id: sequelField,
      label: plain(say.afterSending),
      element: {
        type: "static_select",
        action_id: sequelField,
        options: sequels.map((each) => option(say.sequel[each], each)),
        initial_option: option(say.sequel[sequel], sequel),
      },
    },
    watched({
      type: "input",
      block_id: replyField,
      optional: !fitsBox,
      label: plain(say.label),
      hint: plain(
        listed(
          [
            place && ui.need.fillPlace(place),
            !fitsBox && say.tooLongToEdit,
            say.hint,
            !sourced && !isProven(ticket) && say.unprovenHint,
          ],
          " ",
        ),
      ),
      element: {
        type: "plain_text_input",
        multiline: true,
        max_length: maxDraftLength,
        initial_value: fitsBox ? text : undefined,
      },
    }),
  ];
  const carried = {
    callback_id: confirmationId,
    private_metadata: [send.id, ...overclaims].join(" "),
    notify_on_close: true,
  };
  return {
    ...modal(ui, say.title, blocks),
    ...carried,
    submit: plain(again ? say.submitAnyway : say.submit),
    close: plain(ui.cancel),
  };
}
