// An answer that was sent on one ticket, as a reply on another.

import { latestRevision } from "../reply/drafts.ts";
import { foreignNames, leavingOut, withoutGreeting } from "../search/names.ts";
import { theirMessages } from "../turn/unanswered.ts";
import type { Source } from "../types/sources.ts";
import type { Draft, Ticket } from "../types/ticket.ts";
import type { CheckedReply } from "./answer.ts";
import { backedBy, saidOn } from "./answer.ts";
import { publicLinks, withPublicLinks } from "./public-docs.ts";
import { withMarks, withoutMarks } from "./sentences.ts";
import { unbackedIn } from "./specifics.ts";
import { standingSources } from "./standing-answer.ts";

/** `sources` are its sources as they are today, by mark: undefined where one has changed. `product` holds words that are public. */
type Rechecked = Readonly<{ sources: readonly (Source | undefined)[]; product: string; hello: string }>;

/** Its words without the first client's names and numbers, and its marks without the sources that have changed. */
export function reusedAnswer(
  ticket: Ticket,
  from: Ticket,
  draft: Draft,
  { sources: today, product, hello }: Rechecked,
): Pick<CheckedReply, "text" | "sentences" | "sources"> {
  const { text: sent, sourcing } = latestRevision(draft);
  const [before, sources] = [standingSources(from, sourcing), today.filter((source) => source !== undefined)];
  const renumbered = (sourcing?.sentences ?? []).map(({ text, marks }) => ({
    text,
    marks: marks.flatMap((mark) => (today[mark - 1] ? today.slice(0, mark).filter(Boolean).length : [])),
  }));
  const ownWords = sent.split("\n").filter((line) => !publicLinks(before).includes(line));
  const marked = withMarks(ownWords.join("\n").trimEnd(), renumbered);
  const body = withoutGreeting(marked);
  const cited = [
    product,
    ...[...before, ...sources].flatMap((each) => (each.of === "reply" ? [] : backedBy(each))),
  ].join("\n");
  const clients = theirMessages(from)
    .map(({ text }) => text)
    .join("\n");
  const unbacked = (known: string): string[] => unbackedIn(withoutMarks(body).text, known).map(({ about }) => about);
  const notTheirs = unbacked(clients);
  const theirs = unbacked(`${cited}\n${saidOn(ticket)}`).filter((each) => !notTheirs.includes(each));
  const cleared = leavingOut(body, [...theirs, ...foreignNames(body, from, ticket, cited)], ticket.language);
  const reply = withoutMarks(body === marked ? cleared : `${hello}${/^\s/.test(body) ? "" : " "}${cleared}`);
  return { ...reply, text: withPublicLinks(reply, sources), sources };
}
