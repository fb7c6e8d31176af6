import type { types } from "@slack/bolt";
import type { Ui } from "../../render/slack/en.ts";
import { listed } from "../../render/words.ts";
import { sendableDraft } from "../../ticket/confirmations.ts";
import { latestRevision, maxDraftLength } from "../../ticket/drafts.ts";
import { isProven } from "../../ticket/standing.ts";
import { changedSince } from "../../ticket/thread.ts";
import type { Message, Send, Ticket } from "../../ticket/ticket.ts";
import { type Block, linked, modal, plain, section, warning, words } from "./blocks.ts";
import { cautionBlocks } from "./draft.ts";

export const confirmationId = "confirm_send";
export const replyField = "reply";

const newsShown = 8;

/** Carries only the confirmation's id. Everything that it shows is read from that row again on submit. */
export function confirmationModal(ui: Ui, ticket: Ticket, send: Send, botName: string): types.ModalView {
  const say = ui.send;
  const draft = sendableDraft(ticket);
  const { text, threadVersion } = latestRevision(draft);
  const channel = `#${words(ticket.channelInfo.name ?? send.channel, 100)}`;
  const target = [
    say.to(linked(ticket.permalink, say.threadOf(ticket.id)), channel),
    `>${words(ticket.title, 200)}`,
    say.seenBy(channel, ticket.channelInfo.private === true),
    say.from(words(botName, 80)),
  ];
  // The warnings about the draft itself are worded as in its preview.
  const aboutTarget = send.warnings.flatMap((each) =>
    each === "stale_draft" || each === "unproven_fix" ? [] : say[each],
  );
  const blocks: Block[] = [
    section(target.join("\n")),
    ...[...aboutTarget, ...(ticket.complete ? [] : [ui.card.incomplete])].map(warning),
    ...cautionBlocks(ui, ticket, draft),
    ...news(ui, changedSince(ticket, threadVersion)),
    {
      type: "input",
      block_id: replyField,
      label: plain(say.label(draft.id)),
      hint: plain(listed([say.hint, !isProven(ticket) && say.unprovenHint], " ")),
      element: {
        type: "plain_text_input",
        action_id: replyField,
        multiline: true,
        max_length: maxDraftLength,
        initial_value: text,
      },
    },
  ];
  const carried = { callback_id: confirmationId, private_metadata: send.id, notify_on_close: true };
  return { ...modal(ui, say.title, blocks), ...carried, submit: plain(say.submit), close: plain(ui.cancel) };
}

function news(ui: Ui, messages: readonly Message[]): Block[] {
  if (messages.length === 0) return [];
  const line = ({ author, text, files, deleted, earlier }: Message): string => {
    const what = deleted ? ` (${ui.send.deleted})` : earlier.length > 0 ? ` (${ui.send.edited})` : "";
    return `>*${words(author, 40)}*${what}: ${words(text || files.map(({ name }) => name).join(", "), 280)}`;
  };
  const part = messages.length > newsShown ? ` (${ui.some(newsShown, messages.length)})` : "";
  return [
    section(
      [`:warning: *${ui.send.news(messages.length)}*${part}`, ...messages.slice(-newsShown).map(line)].join("\n"),
    ),
  ];
}
