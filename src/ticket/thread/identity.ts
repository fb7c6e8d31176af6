import type { ThreadAddress } from "../types/thread.ts";
import type { TicketHead } from "../types/ticket.ts";

/** The placeholder in a thread key for a team or channel id that an imported file lacks. */
export const unknownId = "unknown";

export const isSlackChannel = (channel: string): boolean => /^[A-Z][A-Z0-9_]+$/.test(channel);

export const threadKey = ({ team, channel, rootTs }: ThreadAddress): string => `${team}:${channel}:${rootTs}`;

/** Orders Slack timestamps without turning them into floats, which cannot hold all their digits. */
export function compareTs(a: string, b: string): number {
  const wholeDigits = (ts: string): number => `${ts}.`.indexOf(".");
  return wholeDigits(a) - wholeDigits(b) || (a < b ? -1 : Number(a > b));
}

/**
 * Returns the ticket that a transcript belongs to, followed by any split from it. An exact key match wins; otherwise an
 * import can match a live capture of the same thread. `candidates` share the root ts and come oldest first.
 */
export function ticketsFor(
  transcript: ThreadAddress & { live: boolean },
  candidates: readonly TicketHead[],
): TicketHead[] {
  const fits = (a: string, b: string): boolean => a === b || a === unknownId || b === unknownId;
  // An export's team is guessed from its authors, so ignore the team when matching an import with a live transcript.
  const sameThread = (ticket: TicketHead): boolean =>
    fits(ticket.channel, transcript.channel) && (fits(ticket.team, transcript.team) || ticket.live !== transcript.live);
  const first = candidates.find((ticket) => threadKey(ticket) === threadKey(transcript)) ?? candidates.find(sameThread);
  return candidates.filter((ticket) => first !== undefined && threadKey(ticket) === threadKey(first));
}

/** Normalises a tracker id or an issue's URL to the form `ENG-123` or `org/repo#45`. */
export function parseTrackerId(text: string): string | undefined {
  const [, repo, number] =
    /^(?:<?https:\/\/github\.com\/)?([\w.-]+\/[\w.-]+)(?:#|\/issues\/|\/pull\/)(\d+)\b/.exec(text) ?? [];
  if (repo !== undefined) return `${repo.toLowerCase()}#${number}`;
  return /^(?:<?https:\/\/\S+\/(?:browse|issue)\/)?([A-Z][A-Z0-9_]{1,15}-\d+)(?:$|[/?|>])/i
    .exec(text)?.[1]
    ?.toUpperCase();
}

export type Permalink = Readonly<{ channel: string; ts: string; rootTs: string }>;

export function parsePermalink(text: string): Permalink | undefined {
  const link = /^<?https?:\/\/[^\s/]+\/archives\/(\w+)\/p(\d+)(\d{6})(\S*)/i.exec(text.trim());
  if (link === null) return undefined;
  const [, channel = "", seconds, micros, query = ""] = link;
  const ts = `${seconds}.${micros}`;
  return { channel: channel.toUpperCase(), ts, rootTs: /thread_ts=(\d+\.\d+)/.exec(query)?.[1] ?? ts };
}

export function messagePermalink({ permalink, channel, rootTs }: TicketHead, ts: string): string | null {
  if (permalink === null || ts === rootTs) return permalink;
  return `${new URL(permalink).origin}/archives/${channel}/p${ts.replace(".", "")}?thread_ts=${rootTs}&cid=${channel}`;
}

export type TicketName =
  | Readonly<{ by: "id"; id: string }>
  | Readonly<{ by: "permalink"; link: Permalink }>
  | Readonly<{ by: "tracker"; tracker: string }>
  | Readonly<{ by: "key"; key: string }>;

/** People type `T-12`, `t12` and `12`, or paste a link to any message of the thread. */
export function parseTicketName(name: string): TicketName {
  const number = /^(?:t\p{Pd}?|#)?0*(\d+)$/iu.exec(name.trim())?.[1];
  if (number !== undefined) return { by: "id", id: `T-${number}` };
  const link = parsePermalink(name);
  if (link !== undefined) return { by: "permalink", link };
  const tracker = parseTrackerId(name.trim());
  return tracker === undefined ? { by: "key", key: name.trim() } : { by: "tracker", tracker };
}
