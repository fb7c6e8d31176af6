import { createHash } from "node:crypto";
import type { Reading } from "../ticket/capture.ts";
import { compareTs } from "../ticket/identity.ts";
import { languageOf } from "../ticket/language.ts";
import type { ReadMessage } from "../ticket/merge-messages.ts";
import { cutAt, oneLine, printable, shorten } from "../ticket/text.ts";
import { maxMessages, replyEventType } from "../ticket/thread.ts";
import { statementsIn } from "./extract.ts";
import { contentOf } from "./message-content.ts";
import type { Redact } from "./redact.ts";
import { nameIn, type RawThread, type SlackMessage } from "./slack-message.ts";
import { titleOf } from "./title.ts";

const maxMessageLength = 40_000;
const notice = /^(?:channel|group)_|^bot_(?:add|remove)$|^(?:un)?pinned_item$/;

/** The one way from Slack's JSON to something that may be stored: every string passes the redactor here (P6). */
export function toReading(raw: RawThread, redact: Redact): Reading {
  // Pages come in any order and repeat the root.
  const unique = [...new Map(raw.messages.map((message) => [message.ts, message])).values()];
  const ordered = unique.sort((a, b) => compareTs(a.ts, b.ts));
  const messages = ordered.slice(0, maxMessages).map((message) => readMessage(message, raw, redact));

  const root = ordered.find(({ ts }) => ts === raw.rootTs);
  const hasAll = root !== undefined && messages.length > (root.reply_count ?? 0) && messages.length === ordered.length;
  const spoken = messages.filter(({ own, text }) => !own && text !== "");
  const reporters = spoken.filter(({ authorId }) => authorId === spoken[0]?.authorId);
  const { team, channel, rootTs, permalink, channelInfo } = raw;
  return {
    team,
    channel,
    rootTs,
    permalink,
    channelInfo: { ...channelInfo, name: channelInfo.name === null ? null : label(channelInfo.name, redact) },
    live: raw.readBy !== null,
    complete: hasAll && !raw.truncated,
    title: titleOf(messages),
    language: languageOf(
      reporters.map(({ text }) => text),
      spoken.map(({ text }) => text),
    ),
    messages,
  };
}

const label = (text: string, redact: Redact): string => shorten(redact(oneLine(text)), 200);

function readMessage(message: SlackMessage, { names, readBy }: RawThread, redact: Redact): ReadMessage {
  const deleted = message.subtype === "tombstone";
  const content = deleted ? { text: "", files: [], skipped: [] } : contentOf(message, names);
  const redacted = redact(printable(content.text));
  // Cutting comes second, so that it cannot leave half a secret that the redactor no longer recognises.
  const text = cutAt(redacted, maxMessageLength);
  const nameless = deleted || names.size === 0 ? content.text : contentOf(message, new Map()).text;

  const authorId = message.user ?? message.comment?.user ?? message.bot_id ?? message.username ?? "unknown";
  const author = message.username ?? nameIn(message.user_profile) ?? names.get(authorId) ?? nameIn(message.bot_profile);
  const marked = message.metadata?.event_type === replyEventType;
  const own = message.bot_id !== undefined && (readBy === null ? marked : message.bot_id === readBy);
  return {
    ts: message.ts,
    authorId: label(authorId, redact),
    author: label(author ?? authorId, redact),
    text,
    fingerprint: digest(nameless === content.text ? redacted : redact(printable(nameless))),
    editedTs: message.edited?.ts ?? null,
    files: content.files.map(({ name, type, url }) => ({
      name: label(name, redact),
      type: label(type, redact),
      url: url === null ? null : redact(oneLine(url)),
    })),
    skipped: content.skipped.map((type) => label(type, redact)),
    cut: text !== redacted,
    deleted,
    own,
    sendId: own && marked && readBy !== null ? (message.metadata?.event_payload?.send_id ?? null) : null,
    statements: own || notice.test(message.subtype ?? "") ? [] : statementsIn(text),
  };
}

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** The users whose names a thread needs: its authors first, then whoever they mention. */
export function usersIn(messages: readonly SlackMessage[]): string[] {
  const authors = messages.flatMap(({ user, user_profile }) => (user_profile === undefined && user ? [user] : []));
  const mentions = JSON.stringify(messages).matchAll(/(?:<@|"user_id":")([UW][A-Z0-9]+)/g);
  return [...new Set([...authors, ...[...mentions].flatMap(([, id]) => id ?? [])])];
}
