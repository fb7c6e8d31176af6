// The versions that a source gives, and those that the client has named.

import { claimsFix } from "../reply/wording/assertions.ts";
import { theirMessages } from "../turn/unanswered.ts";
import type { Source } from "../types/sources.ts";
import type { Ticket } from "../types/ticket.ts";
import { sentencesIn } from "./sentences.ts";

/** Such as 2.4.1, without a "v". An IP address and a date are none. */
export const versionsIn = (text: string): string[] => [
  ...new Set(text.match(/(?<![\d.])(?!\d\d?\.\d\d?\.20\d\d)\d+\.\d+(?:\.\d+)?(?!\.?\d)/g)),
];

/**
 * The versions in which a source puts a change. A commit's is its tag, and a note's is in its nearest heading or its
 * path. Where there is one, another in the quotation is of something else, such as a dependency.
 */
export function releasesOf(source: Source): string[] {
  if (source.of === "commit") return versionsIn(source.tag ?? "");
  const places = source.of === "file" ? [source.path, ...source.headings] : [];
  const placed = places.map(versionsIn).findLast((versions) => versions.length > 0);
  const quoted = versionsIn(source.quote);
  if (placed === undefined) return quoted;
  return [...placed, ...quoted.filter((each) => placed.some((series) => each.startsWith(`${series}.`)))];
}

/** The latest first. Whether each is of our product or of something else, only a reader can tell. */
export const clientsVersions = (ticket: Ticket): string[] =>
  versionsIn(
    theirMessages(ticket)
      .filter(({ deleted }) => !deleted)
      .map(({ text }) => text.slice(0, 4000))
      .reverse()
      .join("\n"),
  );

const partsOf = (version: string): number[] => version.split(".").map(Number);

/** Of the client's versions, the likeliest to be of the same product: the nearest major, and then the same form. */
export function clientsVersionLike(ticket: Ticket, version: string): string | undefined {
  const [major = 0, ...rest] = partsOf(version);
  const distance = (other: string): number => {
    const [its = 0, ...others] = partsOf(other);
    return Math.abs(its - major) + (others.length === rest.length ? 0 : 1.5);
  };
  return clientsVersions(ticket)
    .filter((each) => distance(each) <= 3)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** The client's version, if it is no older than this one. To tell them to upgrade to it would then be wrong. */
export function clientAlreadyHas(ticket: Ticket, version: string): string | undefined {
  const theirs = clientsVersionLike(ticket, version);
  if (theirs === undefined) return undefined;
  const own = partsOf(theirs);
  const difference = partsOf(version)
    .map((part, at) => (own[at] ?? 0) - part)
    .find(Boolean);
  return (difference ?? 0) >= 0 ? theirs : undefined;
}

/** The reply less each sentence that names a version which a source gives. Such a sentence may speak of a fix or a release. */
export function withoutSourcedReleases(text: string, sources: readonly Source[]): string {
  const given = sources.flatMap(releasesOf);
  const isBacked = (version: string): boolean => given.some((each) => each === version || each === `${version}.0`);
  return sentencesIn(text)
    .filter((sentence) => versionsIn(sentence.text).some(isBacked))
    .reduce((rest, sentence) => rest.replace(sentence.text, ""), text);
}

/** The versions that a source gives and the reply names, in any sentence or only in those that `say` something. */
function versionsNamed(text: string, sources: readonly Source[], say = (_: string): boolean => true): string[] {
  const given = sources.flatMap(releasesOf);
  const named = sentencesIn(text).flatMap((sentence) => (say(sentence.text) ? versionsIn(sentence.text) : []));
  return named.filter((each) => given.includes(each));
}

/** The versions that a reply gives as holding a fix: a cited commit's tag, and any of which it says "fixed". */
export function versionsWithFix(text: string, sources: readonly Source[]): string[] {
  const tags = sources.flatMap((source) => (source.of === "commit" ? releasesOf(source) : []));
  return [...new Set([...tags, ...versionsNamed(text, sources, claimsFix)])];
}

/** Whether an answer pointed its own client to a newer version, which this ticket's client has already. */
export const isOutdatedFor = (ticket: Ticket, from: Ticket, text: string, sources: readonly Source[]): boolean =>
  [
    ...versionsWithFix(text, sources),
    ...versionsNamed(text, sources).filter((each) => !clientAlreadyHas(from, each)),
  ].some((version) => clientAlreadyHas(ticket, version));
