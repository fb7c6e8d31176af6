import { compareTs } from "../../ticket/thread/identity.ts";
import { maxMessages } from "../../ticket/thread/messages.ts";
import type { Channel } from "../../ticket/types/thread.ts";
import { type Names, type RawThread, rootTsOf, type SlackMessage } from "../messages/slack-message.ts";
import type { Uploads } from "./export-files.ts";

/** A channel's messages in parts, such as an export's day files, of which one at a time is held in memory. */
export type ArchivedChannel = Readonly<{
  team: string;
  id: string;
  info: Channel;
  parts: readonly (() => Promise<SlackMessage[]>)[];
}>;

export type Archive = Readonly<{
  names: Names;
  channels: readonly ArchivedChannel[];
  /** The source itself says that messages are missing. */
  truncated: boolean;
  /** Only for a paste: the kind of each line that is in no message. */
  setAside?: readonly string[];
  /** Only for an export: the attached files that it holds. */
  uploads?: Uploads;
  close(): void;
}>;

export type ArchivedThread = Readonly<{
  channel: ArchivedChannel;
  rootTs: string;
  replies: number;
  lastPart: number;
  /** Slack keeps the comments on a canvas as threads, in a channel named like "FC:F01ABC:Runbook". */
  onCanvas: boolean;
}>;

export const unknownChannel: Channel = { name: null, private: null, external: null, archived: false };

const maxLoneMessages = 100;
const maxWaitingThreads = 200;

/**
 * Reads everything once, so that a broken file stops an import before it stores anything. Returns the threads with
 * replies, or the one that holds the `wanted` message. If no thread has replies, it returns the first few messages.
 */
export async function survey(
  channels: readonly ArchivedChannel[],
  wanted?: string,
  progress?: (partsRead: number) => void,
): Promise<ArchivedThread[]> {
  let partsRead = 0;
  const threads: ArchivedThread[] = [];
  const lone: ArchivedThread[] = [];
  for (const channel of channels) {
    const found = new Map<string, ArchivedThread & { seen: number }>();
    // Unpacking a zip replaces the colons on some systems.
    const ofCanvas = /^FC[^A-Za-z\d]F[A-Z\d]+[^A-Za-z\d]/.test(channel.info.name ?? "");
    const commentRoots = new Set<string>();
    let wantedRoot: string | undefined;
    for (const [lastPart, part] of channel.parts.entries()) {
      progress?.(partsRead++);
      for (const message of await part()) {
        const rootTs = rootTsOf(message);
        const known = found.get(rootTs);
        const seen = (known?.seen ?? 0) + Number(message.ts !== rootTs);
        const replies = Math.max(seen, known?.replies ?? 0, message.ts === rootTs ? (message.reply_count ?? 0) : 0);
        if (wanted === message.ts || wanted === rootTs) wantedRoot = rootTs;
        if (message.subtype === "document_comment_root") commentRoots.add(rootTs);
        const onCanvas = ofCanvas || commentRoots.has(rootTs);
        const thread = { channel, rootTs, replies, lastPart, onCanvas, seen };
        if (replies > 0 || wantedRoot === rootTs) found.set(rootTs, thread);
        else if (lone.length < maxLoneMessages) lone.push(thread);
      }
    }
    const chosen = [...found.values()].filter(({ rootTs }) => wanted === undefined || rootTs === wantedRoot);
    for (const thread of chosen.sort((a, b) => compareTs(a.rootTs, b.rootTs))) threads.push(thread);
  }
  return threads.length > 0 || wanted !== undefined ? threads : lone;
}

/**
 * Yields each thread once its last part is read. A finished thread waits for earlier ones, to keep the order, unless
 * too many threads are being held in memory.
 */
export async function* readThreads(archive: Archive, threads: readonly ArchivedThread[]): AsyncGenerator<RawThread> {
  const { names, truncated } = archive;
  for (const channel of new Set(threads.map((thread) => thread.channel))) {
    const unfinished = new Map(threads.filter((each) => each.channel === channel).map((each) => [each.rootTs, each]));
    const open = new Map<string, SlackMessage[]>();
    for (const [index, part] of channel.parts.entries()) {
      if (unfinished.size === 0) break;
      for (const message of await part()) {
        const rootTs = rootTsOf(message);
        if (!unfinished.has(rootTs)) continue;
        const messages = open.get(rootTs) ?? [];
        // Keep up to twice the limit, so that a long thread is still seen to be over it once duplicates are removed.
        if (messages.length <= 2 * maxMessages || message.ts === rootTs) messages.push(message);
        open.set(rootTs, messages);
      }
      const tooManyWaiting = open.size > maxWaitingThreads;
      for (const [rootTs, messages] of open) {
        const finished = (unfinished.get(rootTs)?.lastPart ?? 0) <= index;
        if (!finished && !tooManyWaiting) break;
        if (!finished) continue;
        unfinished.delete(rootTs);
        open.delete(rootTs);
        const place = { team: channel.team, channel: channel.id, rootTs, channelInfo: channel.info, permalink: null };
        yield { ...place, names, truncated, messages, files: new Map(), readBy: null };
      }
    }
  }
}
