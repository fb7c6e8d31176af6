// The versions that a source gives, and those that the client has named.

import { claimsFix } from "../reply/wording/assertions.ts";
import { theirMessages } from "../turn/unanswered.ts";
import type { Source } from "../types/sources.ts";
import type { Ticket } from "../types/ticket.ts";
import { firstSectionOf } from "./headings.ts";
import { sentencesIn } from "./sentences.ts";

/** Such as 2.4.1, without a "v". An IP address and a date are none. */
const versionsIn = (text: string): string[] => [
  ...new Set(text.match(/(?<![\d.])(?!\d\d?\.\d\d?\.20\d\d)\d+\.\d+(?:\.\d+)?(?!\.?\d)/g)),
];

/**
 * The versions in which a source puts a change. A commit's is its tag, and a note's is in its nearest heading or its
 * path. Where there is one, another in the quotation is of something else, such as a dependency.
 */
export function releasesOf(source: Source): string[] {
  const placed = placedIn(source);
  const quoted = source.of === "commit" ? [] : versionsIn(firstSectionOf(source.quote));
  return placed.length === 0 ? quoted : [...placed, ...quoted.filter((each) => placed.some(isSeriesOf(each)))];
}

function placedIn(source: Source): string[] {
  const places = source.of === "file" ? [source.path, ...source.headings] : source.of === "commit" ? [source.tag] : [];
  return places.map((place) => versionsIn(place ?? "")).findLast((versions) => versions.length > 0) ?? [];
}

const isSeriesOf =
  (version: string) =>
  (series: string): boolean =>
    `${version}.`.startsWith(`${series}.`);

/** A sentence names an older version than its source's, and the reply never gives that. It would pass for the right one. */
export function releaseLeftOut(sentence: string, reply: string, source: Source): string | undefined {
  const placed = placedIn(source);
  const [release] = placed;
  if (release === undefined || versionsIn(reply).some((each) => placed.some(isSeriesOf(each)))) return undefined;
  const named = versionsIn(sentence).filter((each) => !versionsIn(source.quote).includes(each));
  return named.some((each) => isOlder(each, release) && distance(each, release) <= 1) ? release : undefined;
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

/** How unlikely two versions are to be of one product: by their majors, and then by their form. */
function distance(one: string, other: string): number {
  const [[major = 0, ...rest], [its = 0, ...others]] = [partsOf(one), partsOf(other)];
  return Math.abs(its - major) + (others.length === rest.length ? 0 : 1.5);
}

function isOlder(one: string, other: string): boolean {
  const own = partsOf(one);
  const differences = partsOf(other).map((part, at) => (own[at] ?? 0) - part);
  return (differences.find(Boolean) ?? 0) < 0;
}

/** Of the client's versions, the likeliest to be of the same product. */
const clientsVersionLike = (ticket: Ticket, version: string): string | undefined =>
  clientsVersions(ticket)
    .filter((each) => distance(each, version) <= 3)
    .sort((a, b) => distance(a, version) - distance(b, version))[0];

/** The client's version, if it is no older than this one. To tell them to upgrade to it would then be wrong. */
export function clientAlreadyHas(ticket: Ticket, version: string): string | undefined {
  const theirs = clientsVersionLike(ticket, version);
  return theirs === undefined || isOlder(theirs, version) ? undefined : theirs;
}

export const namesVersionTheyHave = (ticket: Ticket, text: string): boolean =>
  versionsIn(text).some((version) => clientAlreadyHas(ticket, version));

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
