// Keeps one client's names, numbers and addresses out of a reply to another.

import { isGrammarWord } from "../language.ts";
import { leftOutPlace } from "../reply/answer-place.ts";
import { unknownId } from "../thread/identity.ts";
import { sidesOf } from "../thread/sides.ts";
import type { Language, Ticket } from "../types/ticket.ts";

export const honorific = "kak|mas|mbak?|pak|bu|bapak|ibu|bang|ko|dok|mr|mrs|ms|dr";
const greeting = new RegExp(
  String.raw`^(?:(?:hi|hello|hey|dear|halo|hai|(?:good |selamat )?(?:morning|afternoon|pagi|siang|sore|malam)|${honorific})(?: (?:[\p{L}@'-]|\.(?=\p{L}))+){0,3}[,!] ?|oke?,? )+`,
  "iu",
);

export const withoutGreeting = (text: string): string => text.replace(greeting, "");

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
    // A short paste may name its author only in its text.
    ...ticket.messages.flatMap(({ author, authorId, text }) =>
      partsOf(authorId === unknownId ? (/^\p{L}+(?=: )/u.exec(text)?.[0] ?? author) : author),
    ),
    ...partsOf(ticket.channelInfo.name ?? "").filter((part) => !channelWords.includes(part)),
    ...(prose.match(/(?<=[\p{L}\p{N},] )\p{Lu}[\p{L}\p{N}]{2,}/gu) ?? []).map((name) => name.toLowerCase()),
    ...theirs.flatMap(tokensIn).flatMap((each) => (/\d{3}|^https?:|\w\.[a-z]{2}/.test(each) ? each.toLowerCase() : [])),
  ]);
}

/** The names of `from` in the text that neither `to` nor the `product`'s own words share. */
export function foreignNames(text: string, from: Ticket, to: Ticket, product: string): string[] {
  const names = namesIn(from);
  const said = to.messages.map((message) => message.text);
  const known = [product, to.channelInfo.name ?? "", ...said].join("\n").toLowerCase();
  const shared = new Set([...tokensIn(known), ...partsOf(known)]);
  const isName = (word: string): boolean => {
    const lower = word.toLowerCase();
    // "Dan" is a name, and "dan" is not.
    if (word === lower && isGrammarWord(word)) return false;
    const pieces = lower.startsWith("http") ? partsOf(lower) : [lower, ...partsOf(lower)];
    const isForeign = (piece: string): boolean => names.has(piece) && !shared.has(piece);
    return (/^[@#]\p{L}|^[A-Z]{2,}-\d{4}/u.test(word) && !shared.has(lower)) || [lower, ...pieces].some(isForeign);
  };
  return [...new Set(tokensIn(text))].filter(isName);
}

export const isAuthorsName = ({ messages }: Ticket, word: string): boolean =>
  messages.some(({ author }) => partsOf(author).includes(word.toLowerCase()));

/** Each of these words becomes a place that a person must fill or delete before the draft can be sent. */
export function leavingOut(text: string, words: readonly string[], language: Language): string {
  const marked = text.replace(token, (word) =>
    words.includes(word) || words.includes(word.replace(/^v(?=\d)/, "")) ? "\0" : word,
  );
  return marked.replace(new RegExp(String.raw`(?:\b(?:${honorific})\.? )?\0(?: \0)*`, "gi"), leftOutPlace[language]);
}

/** Words from one ticket as they may stand in another's draft. */
export const withoutNames = (text: string, from: Ticket, to: Ticket, product = ""): string =>
  leavingOut(withoutGreeting(text), foreignNames(text, from, to, product), to.language);
