// The people and channels that a ticket knows by name, for text that leaves Slack.

import { rewriteProse } from "../erasure.ts";
import { honorific } from "../search/names.ts";
import { literally } from "../text.ts";
import { unknownId } from "../thread/identity.ts";
import type { Ticket } from "../types/ticket.ts";

const codeSpans = /```[\s\S]*?```|`[^`\n]*`/g;
const personMention = /(?<=(?<![\w/])@)\p{L}[\p{L}\p{N}._-]*[\p{L}\p{N}](?![\p{L}\p{N}/(_-])(?: \p{Lu}\p{Ll}+){0,2}/gu;
const channelMention = /(?<=(?<![\w&/])#)(?![\da-f]+\b)[\p{Ll}\d][\p{Ll}\d_-]+/gu;

/** In code, `@` and `#` start other things. */
const mentionsIn = ({ messages }: Ticket, mention: RegExp): string[] =>
  messages.flatMap(({ text }) => text.replace(codeSpans, " ").match(mention) ?? []);

/** Those who were mentioned, or heard from in a call. */
export const othersNamed = (ticket: Ticket): string[] => [
  ...mentionsIn(ticket, personMention),
  ...ticket.claims.flatMap(({ source }) => (source.via === "thread" ? [] : (source.from ?? []))),
];

const slackLink = /https?:\/\/(?:[\w-]+\.)*slack\.com\/(?:archives|client|team|files)[^\s)>`]*\w/g;

const folded = (word: string): string => word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const looseWord = /(?<![\p{L}\p{N}/_-])\p{L}{2,}(?![\p{L}\p{N}_]|\.\w)/gu;
/** Not in "MS Teams" or "300 ms". */
const title = String.raw`(?<!\d ?)\b(?:${honorific.replace(/\b\w/g, (first) => `[${first}${first.toUpperCase()}]`)})\.? `;
const afterTitle = new RegExp(`${title}$`);
/** A name that was found, as `\0`, with its title and the surname that may follow it. */
const wholeName = new RegExp(String.raw`(?:${title})?\0(?: \0| \p{Lu}\p{Ll}+(?!\p{L})){0,2}`, "gu");

function anyOf(names: readonly string[], lead = ""): RegExp {
  const longestFirst = [...new Set(names)].sort((a, b) => b.length - a.length).map(literally);
  return new RegExp(
    `(?<![\\p{L}\\p{N}/_-])${lead}(?:${longestFirst.join("|") || "(?!)"})(?![\\p{L}\\p{N}_]|\\.\\w)`,
    "giu",
  );
}

/** Returns a function that puts "someone" and "a channel" in place of the names. One that was only typed is not known. */
export function nameHider(ticket: Ticket): (text: string) => string {
  const { messages, channelInfo } = ticket;
  const authors = messages.filter(({ postedBy, own }) => postedBy === "person" && !own);
  const people = [...authors.flatMap(({ author, authorId }) => [author, authorId]), ...othersNamed(ticket)].filter(
    (name) => name.length >= 2 && name !== unknownId,
  );
  const channels = [...mentionsIn(ticket, channelMention), ...(channelInfo.name === null ? [] : [channelInfo.name])];
  // A plain word may mean something else: "mark", "support".
  const isTelling = (name: string): boolean => /\P{L}/u.test(name);
  const parts = new Set(people.flatMap((name) => name.match(/\p{L}{3,}/gu) ?? name).map(folded));
  const isName = (word: string, before: string): boolean => {
    const plain = folded(word);
    const isKnown = parts.has(plain) || parts.has(plain.replace(/nya$/, ""));
    const hasCapital = /^\p{Lu}/u.test(word);
    if (afterTitle.test(before)) return isKnown || hasCapital;
    return (isKnown && hasCapital) || (people.includes(word) && !/\b(?:the|an?) $/i.test(before));
  };
  const channelNames = [slackLink, anyOf(channels, "#"), anyOf(channels.filter(isTelling))];
  const fullNames = [anyOf(people, "@"), anyOf(people.filter(isTelling))];
  return (text) =>
    replaced(replaced(text, channelNames, "a channel"), fullNames, "\0")
      .replace(looseWord, (word, at: number, all: string) =>
        isName(word, all.slice(Math.max(0, at - 10), at)) ? "\0" : word,
      )
      .replace(wholeName, "someone");
}

const replaced = (text: string, patterns: readonly RegExp[], standIn: string): string =>
  patterns.reduce((rest, pattern) => rest.replace(pattern, standIn), text);

/** The ticket with those names hidden in all that it says. Its authors stay, so that the thread still reads the same. */
export function withoutNames(ticket: Ticket): Ticket {
  const hide = nameHider(ticket);
  const hidden = rewriteProse(ticket, { text: hide, reply: hide, artifact: (hash) => hash });
  const messages = ticket.messages.map((message) => ({
    ...message,
    text: hide(message.text),
    earlier: message.earlier.map(hide),
  }));
  return { ...hidden, messages, sides: ticket.sides };
}
