import { isGrammarWord } from "../language.ts";
import { leftOutPlace } from "../reply/answer-place.ts";
import { sidesOf } from "../thread/sides.ts";
import type { Ticket } from "../types/ticket.ts";
import type { Ending, Statement } from "./ending.ts";

/** What a draft may take from another ticket. */
export type Answer = Readonly<{
  cause: Statement | undefined;
  remedy: Statement | undefined;
  version: string | null;
}>;

/** A client's words never pass to another thread, and neither does the note that was left on closing. */
export function answerIn({ cause, remedy, version }: Ending): Answer | undefined {
  const [why, how] = [cause, remedy].map((said) => (said === null || said.source === "client" ? undefined : said));
  return (why ?? how ?? version) === null ? undefined : { cause: why, remedy: how, version };
}

/** An agent may reuse what was recorded. Only a person carries words out of another thread, or out of a private channel. */
export const needsPerson = ({ cause, remedy }: Answer, from: Ticket, to: Ticket): boolean =>
  [cause, remedy].some((said) => said?.source === "us") ||
  (from.channelInfo.private === true && from.channel !== to.channel);

export const honorific = "kak|mas|mbak?|pak|bu|bapak|ibu|bang|ko|dok|mr|mrs|ms|dr";
const greeting = new RegExp(
  String.raw`^(?:(?:hi|hello|hey|dear|halo|hai|(?:good |selamat )?(?:morning|afternoon|pagi|siang|sore|malam)|${honorific})(?: [\p{L}@.'-]+){0,3}[,!] ?|oke?,? )+`,
  "iu",
);

/** A word, an id, an amount, or an address. */
const token = /(?:https?:\/\/\S*[^\s.,;:!?)`]|[@#]?[\p{L}\p{N}]+(?:[-_.][\p{L}\p{N}]+)*)/gu;
const tokensIn = (text: string): string[] => text.match(token) ?? [];
const partsOf = (name: string): string[] => name.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? [];

// Channels are named after the client, and after these.
const channelWords = [
  "support",
  "help",
  "client",
  "klien",
  "ext",
  "shared",
  "dev",
  "bug",
  "bugs",
  "project",
  "app",
  "team",
];

/** Who and what a thread is about: its people, its channel, and the names, numbers and addresses that its client wrote. */
function namesIn(ticket: Ticket): Set<string> {
  const { sideOf } = sidesOf(ticket);
  const theirs = ticket.messages.filter((message) => sideOf(message) !== "us").map(({ text }) => text);
  const prose = theirs.join("\n").replace(/```[\s\S]*?```|`[^`\n]*`/g, " ");
  return new Set([
    ...ticket.messages.flatMap(({ author }) => partsOf(author)),
    ...partsOf(ticket.channelInfo.name ?? "").filter((part) => !channelWords.includes(part)),
    ...(prose.match(/(?<=[\p{L}\p{N},] )\p{Lu}[\p{L}\p{N}]{2,}/gu) ?? []).map((name) => name.toLowerCase()),
    ...theirs.flatMap(tokensIn).flatMap((each) => (/\d{3}|^https?:|\w\.[a-z]{2}/.test(each) ? each.toLowerCase() : [])),
  ]);
}

/**
 * Words from one ticket as they may stand in another's draft. Each name of the first that the second does not share
 * becomes a place that a person must fill or delete before the draft can be sent.
 */
export function withoutNames(text: string, from: Ticket, to: Ticket): string {
  const names = namesIn(from);
  const known = [to.channelInfo.name ?? "", ...to.messages.map((message) => message.text)].join("\n").toLowerCase();
  const shared = new Set([...tokensIn(known), ...partsOf(known)]);
  const place = leftOutPlace[to.language];
  const isName = (word: string): boolean => {
    const lower = word.toLowerCase();
    // "Dan" is a name, and "dan" is not.
    if (word === lower && isGrammarWord(word)) return false;
    const pieces = lower.startsWith("http") ? partsOf(lower) : [lower, ...partsOf(lower)];
    const isForeign = (piece: string): boolean => names.has(piece) && !shared.has(piece);
    return (/^[@#]\p{L}|^[A-Z]{2,}-\d{4}/u.test(word) && !shared.has(lower)) || [lower, ...pieces].some(isForeign);
  };
  const marked = text.replace(greeting, "").replace(token, (word) => (isName(word) ? "\0" : word));
  return marked.replace(new RegExp(String.raw`(?:\b(?:${honorific})\.? )?\0(?: \0)*`, "gi"), place);
}
