import type { Ticket } from "../ticket/ticket.ts";

export const literally = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

export type Anonymiser = Readonly<{ text(text: string): string; id(user: string): string; name(user: string): string }>;

/**
 * Replaces the people that the ticket knows, by each part of their name and by id, with "Person 1" and so on, and every
 * web address's host with an example's. Any other name is beyond code, which is why a person reads the result.
 */
export function anonymiserFor(
  { messages, claims, channelInfo, trackers }: Ticket,
  hide: readonly string[],
): Anonymiser {
  const users = [...new Set(messages.map(({ authorId }) => authorId))];
  const number = (user: string): number => (users.includes(user) ? users.indexOf(user) : users.push(user) - 1) + 1;
  const name = (user: string): string => `Person ${number(user)}`;

  const substitutes = new Map<string, string>();
  const add = (known: string, substitute: string): void => {
    const parts = known.split(/[^\p{L}\p{N}]+/u).filter(({ length }) => length >= 3);
    for (const each of [known, ...parts])
      if (each.length >= 2 && !substitutes.has(each.toLowerCase())) substitutes.set(each.toLowerCase(), substitute);
  };
  for (const { author, authorId } of messages) for (const known of [author, authorId]) add(known, name(authorId));
  const mentioned = messages.flatMap(
    ({ text }) => text.match(/(?<=(?<![\w/])@)\p{L}[\p{L}\p{N}._-]*[\p{L}\p{N}](?: \p{Lu}\p{Ll}+)?/gu) ?? [],
  );
  const heardFrom = claims.flatMap(({ source }) => (source.via === "thread" ? [] : (source.from ?? [])));
  for (const known of [...mentioned, ...heardFrom]) if (!substitutes.has(known.toLowerCase())) add(known, name(known));
  for (const [at, known] of hide.entries()) substitutes.set(known.toLowerCase(), `Name ${at + 1}`);
  if (channelInfo.name !== null) substitutes.set(`#${channelInfo.name}`.toLowerCase(), "#support");
  for (const tracker of trackers) substitutes.set(tracker.toLowerCase(), "TRACKER-1");

  const longestFirst = [...substitutes.keys()].sort((a, b) => b.length - a.length).map(literally);
  const known = new RegExp(`(?<![\\p{L}\\p{N}])(?:${longestFirst.join("|")})(?![\\p{L}\\p{N}])`, "giu");
  return {
    name,
    id: (user) => `U0PERSON${number(user)}`,
    text: (text) =>
      text
        .replace(/https?:\/\/[\w.-]*slack\.com\S*/gi, "https://example.com/slack")
        .replace(/(?<=https?:\/\/)[\w.-]+/gi, "example.com")
        .replace(known, (found) => substitutes.get(found.toLowerCase()) ?? "Person")
        .replace(/\b[UW](?=[A-Z]*\d)[A-Z0-9]{8,11}\b/g, "someone"),
  };
}
