import { sentAnswer } from "../answer/standing-answer.ts";
import { languageOf } from "../language.ts";
import { type Brief, briefOf } from "../reading/brief.ts";
import { reportOf } from "../reading/report.ts";
import { isSlackChannel, parsePermalink, parseTrackerId } from "../thread/identity.ts";
import type { Language, Ticket } from "../types/ticket.ts";
import { languages } from "../types/ticket.ts";
import { signatureOf } from "./signature.ts";
import { termsOf, withPartsOfNames } from "./terms.ts";

/** A ticket as the index holds it. Each field is terms with spaces between them. */
export type IndexEntry = Readonly<{
  title: string;
  /** What the brief says goes wrong, and a model's other words for it. */
  problem: string;
  /** The signature of each error, one to a line. */
  errors: string;
  /** Everything that was said. */
  thread: string;
  /** What was recorded, and the names under which the ticket is filed. */
  ledger: string;
  /** `is_X` for each name of its own, and `to_X` for each that its thread mentions. */
  links: string;
}>;

// Past these, more text finds a ticket no better and only slows its saving. Exact search still reads every word.
const [mostCharacters, mostTerms] = [300_000, 5000];

/** What people wrote in the thread. */
export const threadTexts = ({ messages }: Ticket): string[] =>
  messages.flatMap(({ author, text, files }) => [author, text, ...files.map(({ name }) => name)]);

/** What was recorded beside the thread: claims, causes, remedies, the answer, search words, ids and the channel's name. */
export function ledgerTexts(ticket: Ticket): string[] {
  const { claims, verifications, closure, trackers, channel, channelInfo, reading } = ticket;
  return [
    ...claims.filter(({ source }) => source.via !== "thread").map(({ text }) => text),
    ...verifications
      .filter(({ voided }) => voided === null)
      .flatMap(({ explanation, remedy, release }) => [explanation, remedy, release?.version]),
    ...[closure?.as, closure?.cause, closure?.reason, closure?.version],
    sentAnswer(ticket)?.revisions.at(-1)?.text,
    ...Object.values(reading.searchWords).map((words) => words.join(", ")),
    ...trackers,
    channelInfo.name,
    isSlackChannel(channel) && channel,
  ].flatMap((text) => text || []);
}

/** Indonesian threads quote English errors and code, so their words are stemmed both ways. */
function allTerms(texts: readonly string[], language: Language): string {
  const english = withPartsOfNames(texts.join("\n").slice(0, mostCharacters));
  const indonesian = texts.filter((text) => language === "id" || languageOf([text], []) === "id");
  const terms = [...termsOf(indonesian.join("\n").slice(0, mostCharacters), "id"), ...termsOf(english, "en")];
  return [...new Set(terms)].slice(0, mostTerms).join(" ");
}

const withoutAddresses = (text: string): string =>
  text.replace(/https?:\S+|(?<![\w`])@[A-Z][\w.-]*(?: [A-Z]\w+)?/g, " ");

/** The brief's account of the problem, then what else the first report says. Its errors count apart from this. */
function problemText(ticket: Ticket, { problem, errors }: Brief): string {
  const report = reportOf(ticket).slice(0, 12);
  const told = [...problem, ...report].map(({ text }) => text.slice(0, 500)).join("\n");
  return errors.reduce((rest, { text }) => rest.replaceAll(text, " "), withoutAddresses(told));
}

function briefFieldsOf(ticket: Ticket): Pick<IndexEntry, "problem" | "errors"> {
  const brief = briefOf(ticket);
  // The search words come first, since only the first terms of a long problem are compared.
  const retold = languages.flatMap((language) => termsOf(ticket.reading.searchWords[language].join("\n"), language));
  return {
    problem: [...new Set([...retold, ...termsOf(problemText(ticket, brief), ticket.language)])].join(" "),
    errors: brief.errors.map(({ text }) => signatureOf(text).join(" ")).join("\n"),
  };
}

const mostMentions = 20;
const mention = /https?:\/\/[^\s<>|)]{1,300}|\b[A-Z][A-Z0-9]{1,15}-\d+\b|\b[\w.-]{1,60}\/[\w.-]{1,60}#\d+/g;

/** A thread is named by its root's ts alone, since an import may not know its channel. */
function linksOf({ rootTs, trackers, messages }: Ticket): string {
  const mentioned = messages
    .filter(({ deleted }) => !deleted)
    .flatMap(({ text }) => text.match(mention) ?? [])
    .flatMap((text) => parsePermalink(text)?.rootTs ?? parseTrackerId(text) ?? []);
  const term = (prefix: string) => (name: string) => `${prefix}_${name.toLowerCase().replace(/[^a-z0-9]/g, "_")}`;
  const others = [...new Set(mentioned)].slice(0, mostMentions);
  return [...[rootTs, ...trackers].map(term("is")), ...others.map(term("to"))].join(" ");
}

/** The ticket before a change, with its entry. */
type Earlier = Readonly<{ ticket: Ticket; entry: IndexEntry }>;

/** The fields that come from the thread and its reading cost far more than the others, so they are kept while those stay. */
export function indexEntryOf(ticket: Ticket, earlier?: Earlier): IndexEntry {
  const keptWhile = (part: "messages" | "reading"): IndexEntry | undefined =>
    earlier?.ticket[part] === ticket[part] && earlier.ticket.language === ticket.language ? earlier.entry : undefined;
  const sameThread = keptWhile("messages");
  const { problem, errors } = (sameThread && keptWhile("reading")) ?? briefFieldsOf(ticket);
  return {
    title: termsOf(ticket.title, ticket.language).join(" "),
    problem,
    errors,
    thread: sameThread?.thread ?? allTerms(threadTexts(ticket), ticket.language),
    ledger: allTerms(ledgerTexts(ticket), ticket.language),
    links: linksOf(ticket),
  };
}

export const termsIn = (field: string): string[] => field.split(/\s/).filter(Boolean);

export const holds = (field: string, term: string): boolean => ` ${field} `.replaceAll("\n", " ").includes(` ${term} `);
