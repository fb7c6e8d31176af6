// The people and channels that a ticket knows by name, for text that leaves Slack.

import { rewriteProse } from "../erasure.ts";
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

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

function anyOf(names: readonly string[], lead: string, flags: string): RegExp {
  const longestFirst = [...new Set(names)].sort((a, b) => b.length - a.length).map(literally);
  return new RegExp(
    `(?<![\\p{L}\\p{N}/_-])${lead}(?:${longestFirst.join("|") || "(?!)"})(?![\\p{L}\\p{N}_]|\\.\\w)`,
    flags,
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
  // Alone, a part of a name counts only with a capital, and a channel only if it is no plain word: "mark", "support".
  const parts = people.flatMap((name) => name.match(/\p{L}{3,}/gu) ?? []).map(capitalised);
  const replacements = [
    [anyOf(channels, "#", "giu"), "a channel"],
    [
      anyOf(
        channels.filter((name) => /[_-]/.test(name)),
        "",
        "giu",
      ),
      "a channel",
    ],
    [anyOf(people, "@", "giu"), "someone"],
    [
      anyOf(
        people.filter((name) => /\P{L}/u.test(name)),
        "",
        "giu",
      ),
      "someone",
    ],
    [anyOf([...people, ...parts], "", "gu"), "someone"],
  ] as const;
  return (text) => replacements.reduce((hidden, [names, standIn]) => hidden.replace(names, standIn), text);
}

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
