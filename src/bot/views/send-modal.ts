import type { types } from "@slack/bolt";
import { draftWarnings } from "../../render/draft.ts";
import { count } from "../../render/words.ts";
import { sendableDraft } from "../../ticket/confirmations.ts";
import { latestRevision, maxDraftLength, overclaims } from "../../ticket/drafts.ts";
import { changedSince } from "../../ticket/thread.ts";
import type { Message, Send, SendWarning, Ticket } from "../../ticket/ticket.ts";
import { type Block, escaped, linked, plain, section, warning, words } from "./blocks.ts";

export const confirmationId = "confirm_send";
export const replyField = "reply";

const newsShown = 8;

// The warnings about the draft itself are worded by `draftWarnings`, as in its preview.
const warnings: Partial<Record<SendWarning, string>> = {
  externally_shared: "This channel is shared externally. People outside your organisation will see this reply.",
  audience_unknown:
    "Threadcase could not check whether this channel is shared outside your organisation. Assume that it is.",
  repeats_sent: "The same text was already sent in this thread.",
};

/** A dialog with nothing to submit: while the thread is read, or when there is nothing to confirm. */
export const messageModal = (text: string): types.ModalView => ({
  type: "modal",
  title: plain("Send reply"),
  close: plain("Close"),
  blocks: [section(escaped(text, 3000))],
});

/** Carries only the confirmation's id. Everything that it shows is read from that row again on submit. */
export function confirmationModal(ticket: Ticket, send: Send, botName: string): types.ModalView {
  const draft = sendableDraft(ticket);
  const { text, threadVersion } = latestRevision(draft);
  const channel = `#${words(ticket.channelInfo.name ?? send.channel, 100)}`;
  const audience = ticket.channelInfo.private
    ? `every member of the private channel ${channel}`
    : `everyone who can read ${channel}`;
  const target = [
    `*To:* ${linked(ticket.permalink, `the thread of ${ticket.id}`)} in ${channel}`,
    `>${words(ticket.title, 200)}`,
    `*Seen by:* ${audience}`,
    `*From:* the app @${words(botName, 80)}, not your own account`,
  ];
  const unproven = overclaims(ticket, "fixed") ? " No fix is proven on this ticket, so don't promise one." : "";
  return {
    type: "modal",
    callback_id: confirmationId,
    private_metadata: send.id,
    notify_on_close: true,
    title: plain("Send reply"),
    submit: plain("Send to thread"),
    close: plain("Cancel"),
    blocks: [
      section(target.join("\n")),
      ...[...send.warnings.flatMap((each) => warnings[each] ?? []), ...draftWarnings(ticket, draft)].map(warning),
      ...(ticket.complete ? [] : [warning("Not all of the thread could be read, so it may hold newer messages.")]),
      ...news(changedSince(ticket, threadVersion)),
      {
        type: "input",
        block_id: replyField,
        label: plain(`Reply (${draft.id})`),
        hint: plain(`It is posted once, as it stands here. Mentions notify nobody.${unproven}`),
        element: {
          type: "plain_text_input",
          action_id: replyField,
          multiline: true,
          max_length: maxDraftLength,
          initial_value: text,
        },
      },
    ],
  };
}

function news(messages: readonly Message[]): Block[] {
  if (messages.length === 0) return [];
  const line = ({ author, text, files, deleted, earlier }: Message): string => {
    const what = deleted ? " (deleted)" : earlier.length > 0 ? " (edited)" : "";
    return `>*${words(author, 40)}*${what}: ${words(text || files.map(({ name }) => name).join(", "), 280)}`;
  };
  const part = messages.length > newsShown ? `; the last ${newsShown} are below` : "";
  const heading = `:warning: *${count(messages.length, "message")} new or changed since this draft*${part}`;
  return [section([heading, ...messages.slice(-newsShown).map(line)].join("\n"))];
}
