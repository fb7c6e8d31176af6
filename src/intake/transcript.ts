import { createHash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { withoutTags } from "../ticket/marks.ts";
import { cutAt, oneLine, shorten } from "../ticket/text.ts";
import type { Transcript } from "../ticket/thread/capture.ts";
import { compareTs } from "../ticket/thread/identity.ts";
import type { ReadMessage } from "../ticket/thread/merge-messages.ts";
import { maxMessages, replyEventType } from "../ticket/thread/messages.ts";
import { type Part, partsOf } from "../ticket/thread/pasted-logs.ts";
import { type Participants, sidesOf } from "../ticket/thread/sides.ts";
import type { Message } from "../ticket/types/thread.ts";
import { claimProposer, type Unlabelled } from "./claims/extract.ts";
import { type Keep, keepAttached, type Tools } from "./files/attached.ts";
import { plainOutput } from "./log-file.ts";
import { type Content, contentOf } from "./messages/message-content.ts";
import { isByApp, nameIn, type RawThread, type SlackMessage } from "./messages/slack-message.ts";
import { differsOnlyInRedaction } from "./secrets/marks.ts";
import type { Redact } from "./secrets/redact.ts";

const maxMessageLength = 40_000;
const notice = /^(?:channel|group)_|^bot_(?:add|remove)$|^(?:un)?pinned_item$|^huddle_thread$|^sh_room_/;

/** What is known beyond the thread itself: our people, the sides that a person corrected, and the stored messages. */
type Known = Pick<Participants, "staff" | "operators" | "sides"> & Readonly<{ stored?: readonly Message[] }>;

export function toTranscript(
  raw: RawThread,
  redact: Redact,
  keep: Keep,
  known: Known = { staff: [], operators: [], sides: {} },
): Transcript {
  const steps = transcribing(raw, redact, keep, known);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/**
 * Like `toTranscript`, but lets other work run between messages. A long thread takes seconds, and Slack expects every
 * request to be acknowledged within three.
 */
export async function toTranscriptInTurns(
  raw: RawThread,
  redact: Redact,
  keep: Keep,
  known: Known,
): Promise<Transcript> {
  const steps = transcribing(raw, redact, keep, known);
  let turnEnds = 0;
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (performance.now() < turnEnds) continue;
    await nextTurn();
    turnEnds = performance.now() + 1;
  }
}

/** Turns Slack's JSON into what may be stored. Nothing else does, so every string is redacted here. */
function* transcribing(raw: RawThread, redact: Redact, keep: Keep, known: Known): Generator<void, Transcript> {
  // Pages come in any order and repeat the root.
  const unique = [...new Map(raw.messages.map((message) => [message.ts, message])).values()];
  const ordered = unique.sort((a, b) => compareTs(a.ts, b.ts));
  const labels = new Map<string, string>();
  // Cache the redacted names: they repeat, and redacting them each time would take as long as redacting the text.
  const label = (text: string): string =>
    labels.get(text) ?? labels.set(text, shorten(redact(oneLine(text)), 200)).get(text) ?? "";
  const stored = new Map(known.stored?.map((message) => [message.ts, message]));
  const unlabelled: Unlabelled[] = [];
  for (const message of ordered.slice(0, maxMessages)) {
    unlabelled.push(readMessage(message, raw, { redact, label, keep }, stored.get(message.ts)));
    yield;
  }

  // A label depends on its author's side, and sides depend on the whole thread.
  const live = raw.readBy !== null;
  const withClaims = claimProposer(sidesOf({ ...known, team: raw.team, live, messages: unlabelled }));
  const messages: ReadMessage[] = [];
  for (const message of unlabelled) {
    messages.push(withClaims(message));
    yield;
  }

  const root = ordered.find(({ ts }) => ts === raw.rootTs);
  const hasAll = root !== undefined && messages.length > (root.reply_count ?? 0) && messages.length === ordered.length;
  const { team, channel, rootTs, permalink, channelInfo } = raw;
  return {
    team,
    channel,
    rootTs,
    permalink,
    channelInfo: { ...channelInfo, name: channelInfo.name === null ? null : label(channelInfo.name) },
    live,
    complete: hasAll && !raw.truncated,
    messages,
  };
}

function readMessage(
  message: SlackMessage,
  { names, readBy, files: fetched }: RawThread,
  { redact, label, keep }: Tools,
  stored: Message | undefined,
): Unlabelled {
  const deleted = message.subtype === "tombstone";
  const content: Content = deleted ? { text: "", files: [], skipped: [] } : contentOf(message, names);
  const nameless = deleted || names.size === 0 ? content.text : contentOf(message, new Map()).text;
  const editedTs = message.edited?.ts ?? null;
  const unedited = stored?.editedTs === editedTs ? stored : undefined;
  const { redacted, fingerprint } = redactMessage(content.text, nameless, redact, unedited);
  // Redact before cutting. A cut could leave half a secret, which the redactor would not recognise.
  const text = cutAt(redacted, maxMessageLength);

  const silent = notice.test(message.subtype ?? "");
  const parts = partsOf(redacted);
  const pasted = parts.filter(({ type }) => type === "log").map((part) => part.text);
  const attached = content.files.map((file) => keepAttached(file, fetched.get(file.id ?? ""), { redact, label, keep }));

  const authorId = message.user ?? message.comment?.user ?? message.bot_id ?? message.username ?? "unknown";
  const author = message.username ?? nameIn(message.user_profile) ?? names.get(authorId) ?? nameIn(message.bot_profile);
  const team = message.user_team ?? message.team;
  const marked = message.metadata?.event_type === replyEventType;
  const own = message.bot_id !== undefined && (readBy === null ? marked : message.bot_id === readBy);
  return {
    ts: message.ts,
    authorId: label(authorId),
    author: label(content.sender ?? author ?? authorId),
    team: team === undefined ? null : label(team),
    postedBy: silent ? "slack" : isByApp(message) ? "app" : "person",
    text,
    fingerprint,
    editedTs,
    pastedTime: message.pastedTime ?? null,
    files: [
      ...attached.flatMap(({ files }) => files),
      ...pasted.map((log) => ({
        id: null,
        name: "pasted log",
        type: "text/plain",
        url: null,
        artifact: keep(log),
        unread: null,
      })),
    ],
    skipped: content.skipped.map(label),
    cut: text !== redacted,
    deleted,
    own,
    sendId: own && marked && readBy !== null ? (message.metadata?.event_payload?.send_id ?? null) : null,
    parts:
      own || silent
        ? []
        : [
            ...withinLimit(parts),
            ...attached.flatMap(({ logs }) => logs.map((log): Part => ({ type: "log", text: log }))),
          ],
  };
}

/**
 * Redacts a message's text, and fingerprints it without the names of the people it mentions. A message that earlier
 * rules redacted keeps its stored text, so that better rules do not look like an edit by its author.
 */
function redactMessage(
  text: string,
  nameless: string,
  redact: Redact,
  stored: Message | undefined,
): { redacted: string; fingerprint: string } {
  const original = plainOutput(text);
  const redacted = redact(original);
  const identity = nameless === text ? redacted : redact(plainOutput(nameless));
  if (stored === undefined) return { redacted, fingerprint: digest(identity) };

  // The end of a message that was cut is not stored, so a mark stands for it.
  const before = stored.cut ? `${stored.text.replace(/\[[\w ]{0,30}$/, "")}[redacted key]` : stored.text;
  const isKept = differsOnlyInRedaction(before, redacted, original);
  const isSame = isKept || stored.fingerprint === digest(withoutTags(identity));
  return {
    redacted: isKept && !stored.cut ? stored.text : redacted,
    fingerprint: isSame ? stored.fingerprint : digest(identity),
  };
}

/** A log is kept whole as an artifact. Sentences past the limit are not in the message, so they make no claims. */
function withinLimit(parts: readonly Part[]): Part[] {
  let room = maxMessageLength;
  return parts.map((part) => {
    const kept = part.type === "log" ? part : { ...part, text: cutAt(part.text, Math.max(0, room)) };
    room -= part.text.length;
    return kept;
  });
}

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** The users whose names a thread needs: its authors first, then whoever they mention. */
export function usersIn(messages: readonly SlackMessage[]): string[] {
  const authors = messages.flatMap(({ user, user_profile }) => (user_profile === undefined && user ? [user] : []));
  const mentions = JSON.stringify(messages).matchAll(/(?:<@|"user_id":")([UW][A-Z0-9]+)/g);
  return [...new Set([...authors, ...[...mentions].flatMap(([, id]) => id ?? [])])];
}
