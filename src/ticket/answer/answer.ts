import type { Unbacked, UnbackedCode } from "../../refusal-codes.ts";
import { isPerson } from "../access/permissions.ts";
import type { Change, Stamp } from "../change.ts";
import { chain, unchanged } from "../change.ts";
import { addEvidence } from "../claims/evidence.ts";
import { currentVerification } from "../proof/current-verification.ts";
import { currentDraft, writeDraft } from "../reply/drafts.ts";
import { overclaimsIn } from "../reply/standing.ts";
import { oneLine, shorten } from "../text.ts";
import { unreadReplies } from "../thread/exchange.ts";
import { textWithFiles } from "../thread/messages.ts";
import type { Evidence } from "../types/ledger.ts";
import type { Overclaim } from "../types/permits.ts";
import type { Open, Source, Sourcing } from "../types/sources.ts";
import type { Ticket } from "../types/ticket.ts";
import { advance, putOnHold, unblock } from "../workflow/status.ts";
import { privateIn, publicLinks } from "./public-docs.ts";
import type { MarkedText } from "./sentences.ts";
import { marksOf, sentencesIn } from "./sentences.ts";
import { durationsIn, unbackedIn } from "./specifics.ts";
import { standingAnswer } from "./standing-answer.ts";
import { releaseLeftOut, releasesOf } from "./versions.ts";

/** A reply whose sources have been found. `text` is what the client gets. */
export type CheckedReply = Pick<Sourcing, "sentences" | "open" | "changed"> &
  Readonly<{ text: string; sources: readonly Source[]; reusedFrom?: string | undefined }>;

/** All that a reply may repeat without a source: the thread, and what an operator has told the agent. */
export const saidOn = (ticket: Ticket): string =>
  [
    ...ticket.messages.flatMap((message) => (message.deleted ? [] : [message.author, textWithFiles(message)])),
    ...unreadReplies(ticket).map(({ text }) => text),
    ...ticket.claims
      .filter((claim) => isPerson(claim.addedBy) && claim.source.via !== "thread")
      .map(({ text }) => text),
    ...ticket.instructions,
    ...(ticket.job?.instructions ?? []),
    ticket.promised ?? "",
  ].join("\n");

/** What a source backs: its quotation, and what Threadcase derives from its place. */
export const backedBy = (source: Source): string[] => [
  source.quote,
  ...(source.of === "file" ? source.headings : []),
  ...releasesOf(source),
  ...publicLinks([source]),
];

/** All in a reply's own words that nothing backs, or that a client must not see. `more` also counts as said. */
export function faultsInReply(ticket: Ticket, text: string, sources: readonly Source[], more: string): Unbacked[] {
  const thread = saidOn(ticket);
  const said = `${thread}\n${more}`;
  const hidden = privateIn(text, sources, said);
  const unbacked = unbackedIn(text, [said, ...durationsIn(thread), ...sources.flatMap(backedBy)].join("\n"));
  return [...unbacked.filter(({ about }) => !hidden.some((each) => each.about === about)), ...hidden];
}

const faultOf: Record<Overclaim, UnbackedCode> = {
  unproven_fix: "fix_claim",
  unrecorded_release: "fix_claim",
  unconfirmed_by_client: "clients_word",
  undecided_promise: "promise",
};

/** The sentences that say more than the ticket, or the sources that they themselves cite, bear out. */
export const overclaimingIn = (
  ticket: Ticket,
  reply: MarkedText,
  byMark: readonly (Source | undefined)[],
): Unbacked[] =>
  sentencesIn(reply.text).flatMap(({ text }): Unbacked[] => {
    // A reply with no mark at all rests on its sources as a whole.
    const own = reply.sentences.length === 0 ? byMark : marksOf(text, reply.sentences).map((mark) => byMark[mark - 1]);
    const cited = own.filter((source) => source !== undefined);
    const [overclaim] = overclaimsIn(ticket, text, cited);
    if (overclaim !== undefined) return [{ code: faultOf[overclaim], about: text }];
    const release = cited.map((source) => releaseLeftOut(text, reply.text, source)).find(Boolean);
    return release === undefined ? [] : [{ code: "older_version", about: release }];
  });

/**
 * Records the sources, and makes the reply the draft. The ticket is then answered, or waits for what is `open`. Its
 * status stays as it is where it is closed, has a proof, or is on a hold that is not an agent's to lift.
 */
export function recordAnswer(ticket: Ticket, reply: CheckedReply, stamp: Stamp): Change {
  const { text, sources, reusedFrom, sentences, open, changed } = reply;
  const ids = (next: Ticket): string[] => sources.flatMap((source) => evidenceFor(next, source)?.id ?? []);
  const write = (next: Ticket): Change => {
    const { language, threadVersion } = next;
    const sourcing = { sources: ids(next), sentences, open, changed, time: stamp.time, threadVersion };
    const kind = open?.on === "client" ? "question" : "update";
    const gist = reusedFrom && "reused";
    return writeDraft(
      next,
      { kind, language, text, origin: "written", backing: [], sourcing, reusedFrom, gist },
      stamp,
    );
  };
  const result = open === null ? "answered" : `open:${open.on}`;
  return chain(
    ticket,
    ...sources.map((source) => (next: Ticket) => cite(next, source, stamp)),
    write,
    (next) => ({
      ticket: next,
      events: [{ type: "answer.recorded", subject: currentDraft(next)?.id ?? next.id, result, evidence: ids(next) }],
    }),
    (next) => (keepsStatus(next) ? unchanged(next) : settle(next, open, stamp)),
  );
}

const evidenceFor = ({ evidence }: Ticket, source: Source): Evidence | undefined =>
  evidence.find(({ origin, state }) => state === "valid" && JSON.stringify(origin) === JSON.stringify(source));

const cite = (ticket: Ticket, source: Source, stamp: Stamp): Change =>
  evidenceFor(ticket, source)
    ? unchanged(ticket)
    : addEvidence(ticket, { kind: "source", origin: source, summary: shorten(oneLine(source.quote), 400) }, stamp);

function keepsStatus(ticket: Ticket): boolean {
  const { closure, hold } = ticket;
  const isPersonsHold = hold?.status === "blocked" && !hold.clientWrote && isPerson(hold.asked?.actor ?? "operator:");
  return (
    closure !== null ||
    isPersonsHold ||
    hold?.status === "needs_owner_decision" ||
    currentVerification(ticket) !== undefined
  );
}

function settle(ticket: Ticket, open: Open | null, stamp: Stamp): Change {
  if (open === null)
    return chain(ticket, unblock, (next) => (standingAnswer(next) ? advance(next, "draft_ready") : unchanged(next)));
  const [waitsOn, until] = open.on === "client" ? ["client", "they send it"] : ["the operator", "a person decides"];
  return putOnHold(ticket, { status: "blocked", missing: open.missing, waitsOn, until }, stamp);
}
