import { errorStrength } from "../../thread/error-lines.ts";
import { entriesOf, passagesIn } from "../../thread/exchange.ts";
import type { Block } from "../../thread/passages.ts";
import type { Quote } from "../../types/reading.ts";
import type { Ticket } from "../../types/ticket.ts";
import { laterClaims, quote, theirEntries } from "../report.ts";
import { environmentIn, type Mention } from "./platforms.ts";

/** Words that say where it runs, and whether they name a version or only a platform. */
export type Environment = Quote & Readonly<{ isVersion: boolean }>;

/** What those who are not ours said of versions, devices and platforms. Versions come first. */
export function environmentOf(ticket: Ticket): Environment[] {
  const found = theirEntries(ticket).flatMap((entry) =>
    passagesIn(entry).flatMap((passage): Environment[] => {
      const { ts } = entry;
      if (passage.type === "block")
        return versionLines(passage).map((line) => ({ ...quote(line, ts), isVersion: true }));
      const mentions = environmentIn(passage.text);
      if (mentions.length === 0) return [];
      return [{ ...quote(around(mentions, passage.text), ts), isVersion: mentions.some((each) => each.isVersion) }];
    }),
  );
  const labelled = laterClaims(ticket, "environment").map(({ text, source }) => quote(text, source.ts ?? ""));
  const more = [...labelled, ...bareVersions(ticket)]
    .filter((each, at, all) => [...found, ...all.slice(0, at)].every(({ ts }) => ts !== each.ts))
    .map((each) => ({ ...each, isVersion: /\d/.test(each.text) }));
  return [...found, ...more].sort((a, b) => Number(b.isVersion) - Number(a.isVersion));
}

/** A message such as "2.14", after one that asks for the version. */
const bareVersions = (ticket: Ticket): Quote[] =>
  entriesOf(ticket)
    .filter(({ text }, at, all) => /^\d+(?:\.\d+)+$/.test(text) && /\bversi/i.test(all[at - 1]?.text ?? ""))
    .map(({ text, ts }) => quote(text, ts));

function versionLines(passage: Block): string[] {
  const isListing = (line: string): boolean =>
    line.length < 100 &&
    /\b(?:v|version\W{1,3})\d+\.\d|^\W*[A-Za-z][\w .-]{1,30}[ :@]+\d+\.\d+\.\d+/i.test(
      line.replace(/\S*\/\S*\/\S*/g, ""),
    ) &&
    errorStrength(line) === 0;
  return passage.lines.slice(0, 200).filter(isListing).slice(0, 2);
}

/** The part of a long sentence from its first to its last word on the environment, with a few words around them. */
function around(mentions: readonly Mention[], sentence: string): string {
  if (sentence.length <= 60) return sentence;
  const [start, end] = [mentions[0]?.start ?? 0, mentions.at(-1)?.end ?? 0];
  const before = /(?:[^\s,]+ ){0,3}\S*$/.exec(sentence.slice(Math.max(0, start - 60), start))?.[0] ?? "";
  const after = /^\S*(?: (?:[A-Z(]\S+|\S*\d\S*)){0,3}/.exec(sentence.slice(end))?.[0] ?? "";
  return `${before}${sentence.slice(start, end)}${after}`.replace(/[,.]$/, "");
}
