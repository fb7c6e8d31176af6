import { isPerson } from "./access/permissions.ts";
import { emptyLedger } from "./thread/capture.ts";
import type { Evidence, Signature } from "./types/ledger.ts";
import type { Source } from "./types/sources.ts";
import type { Closure, Draft, Revision, Ticket } from "./types/ticket.ts";

/** What is kept of a value that was redacted late: enough to recognise it, and not the value. */
export type BannedValue = Readonly<{
  length: number;
  hint: number;
  salt: string;
  digest: string;
  /** Null if it must match exactly. Else only its letters and digits count, in any case, with this many others between. */
  gaps: number | null;
  /** The root ts of the one thread that it is kept out of, or null for every thread. */
  thread: string | null;
}>;

/** What was removed for good, and must stay removed when a backup is restored. */
export type Removals = Readonly<{
  banned: readonly BannedValue[];
  erased: readonly Readonly<{ id: string; rootTs: string }>[];
}>;

/** `reply` takes the place of `text` for a reply that a person wrote. */
export type Rewrite = Readonly<{
  text(text: string): string;
  reply(text: string): string;
  artifact(hash: string): string;
}>;

/** Rewrites these fields of an object where they hold text. */
function prose<Item extends object>(item: Item, rewrite: Rewrite, ...fields: (keyof Item)[]): Item {
  const each = (value: unknown): unknown =>
    typeof value === "string" ? rewrite.text(value) : Array.isArray(value) ? value.map(each) : value;
  return {
    ...item,
    ...Object.fromEntries(fields.filter((field) => field in item).map((field) => [field, each(item[field])])),
  };
}

/** Like `prose`, for a union whose members have different fields. */
const proseOfAny = <Item extends object>(item: Item, rewrite: Rewrite, ...fields: string[]): Item =>
  prose(item, rewrite, ...(fields as (keyof Item)[]));

export function rewriteSource(source: Source, rewrite: (text: string) => string): Source {
  const quote = rewrite(source.quote);
  return source.of === "file"
    ? { ...source, quote, passage: rewrite(source.passage), headings: source.headings.map((each) => rewrite(each)) }
    : { ...source, quote };
}

/** Passes every word that anyone wrote on a ticket through `rewrite`. Ids, states and paths are left alone. */
export function rewriteProse(ticket: Ticket, rewrite: Rewrite): Ticket {
  const artifact = (hash: string | null): string | null => hash && rewrite.artifact(hash);
  const evidence = (each: Evidence): Evidence => ({
    ...prose(each, rewrite, "summary", "environment"),
    origin: {
      ...(each.origin.type === "source"
        ? rewriteSource(each.origin, rewrite.text)
        : proseOfAny(each.origin, rewrite, "argv", "name", "device", "build", "question")),
      ...(each.origin.type === "run" &&
        each.origin.blocked && { blocked: prose(each.origin.blocked, rewrite, "names") }),
      ...(each.origin.type === "run" &&
        each.origin.control && { control: prose(each.origin.control, rewrite, "wanted") }),
    },
    withdrawal: each.withdrawal && prose(each.withdrawal, rewrite, "reason"),
    artifact: artifact(each.artifact),
  });
  const revision = (each: Revision): Revision => ({
    ...prose(each, rewrite, "told"),
    ...(each.sourcing && {
      sourcing: {
        ...each.sourcing,
        sentences: each.sourcing.sentences.map((sentence) => prose(sentence, rewrite, "text")),
        open: each.sourcing.open && proseOfAny(each.sourcing.open, rewrite, "missing", "searched"),
      },
    }),
    text: each.origin === "written" && isPerson(each.author) ? rewrite.reply(each.text) : rewrite.text(each.text),
  });
  const draft = (each: Draft): Draft => ({
    ...each,
    revisions: [revision(each.revisions[0]), ...each.revisions.slice(1).map(revision)],
  });
  const hold = (each: Ticket["hold"]): Ticket["hold"] =>
    each && proseOfAny(each, rewrite, "missing", "waitsOn", "until", "question");
  const closure = (each: Closure): Closure => ({
    ...prose(each, rewrite, "reason", "version", "cause"),
    ...(each.before && { before: { ...each.before, hold: hold(each.before.hold) } }),
  });
  return {
    ...prose(ticket, rewrite, "title", "nextStep", "instructions"),
    sides: Object.fromEntries(Object.entries(ticket.sides).map(([author, side]) => [rewrite.text(author), side])),
    trackers: ticket.trackers.filter((tracker) => rewrite.text(tracker) === tracker),
    channelInfo: prose(ticket.channelInfo, rewrite, "name"),
    diagnosis: ticket.diagnosis && prose(ticket.diagnosis, rewrite, "check", "unrivalled"),
    reading: {
      ...prose(ticket.reading, rewrite, "title"),
      quotes: ticket.reading.quotes.map((quote) => prose(quote, rewrite, "text")),
      searchWords: prose(ticket.reading.searchWords, rewrite, "en", "id"),
    },
    hold: hold(ticket.hold),
    job: ticket.job && prose(ticket.job, rewrite, "instructions", "note"),
    closure: ticket.closure && closure(ticket.closure),
    messages: ticket.messages.map((message) => ({
      ...prose(message, rewrite, "text", "earlier", "author", "authorId", "skipped"),
      files: message.files.map((file) => ({
        ...prose(file, rewrite, "name", "type", "url", "inside"),
        artifact: artifact(file.artifact),
      })),
    })),
    claims: ticket.claims.map((claim) => ({
      ...prose(claim, rewrite, "text", "earlierText"),
      source: proseOfAny(claim.source, rewrite, "from"),
    })),
    evidence: ticket.evidence.map(evidence),
    verifications: ticket.verifications.map((each) => ({
      ...prose(each, rewrite, "untested", "explanation", "remedy"),
      release: each.release && prose(each.release, rewrite, "version"),
    })),
    reviews: ticket.reviews.map((review) => prose(review, rewrite, "note")),
    shifts: ticket.shifts.map((shift) => ({
      ...prose(shift, rewrite, "command"),
      ended: shift.ended && prose(shift.ended, rewrite, "lastWords", "outside", "early"),
    })),
    drafts: ticket.drafts.map(draft),
    submissions: ticket.submissions.map(({ progress, ...each }) => ({
      ...prose(each, rewrite, "title", "body", "note"),
      progress: progress && {
        ...prose(progress, rewrite, "unrun"),
        failed: progress.failed.map((check) => prose(check, rewrite, "name", "summary", "url")),
        ...(progress.remarks && {
          remarks: progress.remarks.map((one) => prose(one, rewrite, "author", "place", "text")),
        }),
      },
    })),
  };
}

export const artifactsOf = ({ evidence, messages }: Ticket): string[] =>
  [...evidence, ...messages.flatMap(({ files }) => files)].flatMap(({ artifact }) => artifact ?? []);

/** The value, and the pieces into which it was cut where its message was split into claims. */
export function formsOf(value: string): string[] {
  const pieces = value.split(/(?<=[.!?])\s+|\n/).map((piece) => piece.trim());
  return [...new Set([value, value.replace(/\s+/g, " "), ...pieces.filter(({ length }) => length >= 8)])];
}

/** A title or a summary may end in the first part of the value. A part shorter than `least` could be any word's. */
export function withoutCutValue(text: string, value: string, least: number): string {
  if (!text.endsWith("…")) return text;
  const kept = text.slice(0, -1);
  for (let length = Math.min(value.length, kept.length); length >= least; length--) {
    const before = kept.slice(0, -length);
    const isItsStart = kept.slice(-length).toLowerCase() === value.slice(0, length).toLowerCase();
    if (isItsStart && !/[a-z\d]$/i.test(before)) return `${before}[redacted]…`;
  }
  return text;
}

/** Only the id, where the thread was, and the fact of the erasure. The key is freed for a deliberate new capture. */
export const erasedTicket = (ticket: Ticket, erased: Signature): Ticket => ({
  ...ticket,
  ...emptyLedger,
  key: `${ticket.key}#erased-${ticket.id}`,
  title: "Erased",
  status: "closed",
  messages: [],
  sides: {},
  channelInfo: { ...ticket.channelInfo, name: null },
  erased,
});
