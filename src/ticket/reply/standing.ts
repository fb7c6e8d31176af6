import { sourcingOf, standingSources } from "../answer/standing-answer.ts";
import { withoutSourcedReleases } from "../answer/versions.ts";
import { isRetracted } from "../claims/evidence.ts";
import { evidenceOf } from "../lookup.ts";
import { currentVerification, isProven } from "../proof/current-verification.ts";
import { isClientsReply } from "../proof/verification.ts";
import { plainWords } from "../text.ts";
import { compareTs } from "../thread/identity.ts";
import { theirMessages, timeOf, unanswered, writtenIn } from "../turn/unanswered.ts";
import type { Overclaim } from "../types/permits.ts";
import type { Source } from "../types/sources.ts";
import type { Draft, Ticket } from "../types/ticket.ts";
import { reportsFault } from "./asks.ts";
import { type Assertion, assertions, assertionsIn, claimsMending } from "./wording/assertions.ts";

/** What the ledger shows, whatever a draft says. Every preview and confirmation states it. */
export type Standing = Readonly<{
  isProven: boolean;
  /** The version that a person recorded as released. */
  release: string | null;
  /** A person has recorded the client's word that it works, and the client has not written since. */
  clientConfirmed: boolean;
  awaitsOwner: boolean;
}>;

export function standingOf(ticket: Ticket): Standing {
  const { release = null } = currentVerification(ticket) ?? {};
  return {
    isProven: isProven(ticket),
    release: release?.version ?? null,
    clientConfirmed: clientsWord(ticket) !== undefined,
    awaitsOwner: ticket.hold?.status === "needs_owner_decision",
  };
}

/** Whether anyone not ours has written or edited since the close. */
export function wroteSinceClose(ticket: Ticket): boolean {
  const { closure } = ticket;
  return closure !== null && theirMessages(ticket).some((each) => writtenIn(each) > closure.threadVersion);
}

/** The client's word that it works, as a person recorded it, until the client writes again. `ts` is null if it was given elsewhere. */
export function clientsWord(ticket: Ticket): Readonly<{ ts: string | null }> | undefined {
  const { clientWord } = currentVerification(ticket) ?? {};
  if (!clientWord) {
    const cited = ticket.messages.find(({ ts }) => ts === ticket.closure?.message);
    return cited && isClientsReply(ticket, cited) && !wroteSinceClose(ticket) ? { ts: cited.ts } : undefined;
  }
  const evidence = evidenceOf(ticket, clientWord);
  const ts = evidence.origin.type === "message" ? evidence.origin.ts : null;
  const cameSince = theirMessages(ticket).some((each) => each.ts !== ts && timeOf(ticket, each) > evidence.time);
  const isFollowed = ts !== null && unanswered(ticket).some((each) => compareTs(each.ts, ts) > 0);
  return cameSince || isFollowed || isRetracted(ticket, evidence) ? undefined : { ts };
}

const overclaimOf: Record<Assertion, Overclaim> = {
  fixed: "unproven_fix",
  released: "unrecorded_release",
  confirmed: "unconfirmed_by_client",
  promised: "undecided_promise",
};

/** What the text tells the client that neither the ticket nor its `sources` back. */
export function overclaimsIn(ticket: Ticket, text: string, sources: readonly Source[] = []): Overclaim[] {
  const standing = standingOf(ticket);
  // These two endings are themselves the finding that some version already holds the change.
  const isInAVersion = currentVerification(ticket)?.outcome === "already_fixed" || Boolean(ticket.closure?.version);
  const isBacked: Record<Assertion, boolean> = {
    fixed: standing.isProven,
    released: standing.release !== null || isInAVersion,
    confirmed: standing.clientConfirmed,
    promised: !standing.awaitsOwner,
  };
  const unbacked = assertions.filter((assertion) => !isBacked[assertion]);
  const rest = withoutSourcedReleases(text, sources);
  const isSourced = (assertion: Assertion): boolean => {
    if (sources.length === 0 || assertion === "confirmed" || assertion === "promised") return false;
    // Where nothing was reported as broken, "you can now" tells of a feature and not of a fix.
    return assertion === "fixed" && !reportsFault(ticket)
      ? !claimsMending(rest)
      : assertionsIn(rest, [assertion]).length === 0;
  };
  return assertionsIn(text, unbacked).flatMap((assertion) => (isSourced(assertion) ? [] : overclaimOf[assertion]));
}

/** The same, for a draft's text or an edit of it. */
export const overclaimsOf = (ticket: Ticket, draft: Draft | undefined, text: string): Overclaim[] =>
  overclaimsIn(ticket, text, standingSources(ticket, draft && sourcingOf(draft)));

/** `authors` are actors, the latest last. A template has them only where it holds their words. */
export type Authorship = Readonly<{
  isTemplate: boolean;
  authors: readonly string[];
  /** The ticket whose answer a template holds. Whoever asked for it wrote none of it. */
  reusedFrom?: string | undefined;
}>;

/** A person's edit does not make an agent's sentences theirs, so everyone since the last template is named. */
export function authorshipOf(ticket: Ticket, { revisions }: Draft): Authorship {
  const built = revisions.findLastIndex(({ origin, gist }) => origin === "template" || gist === "reused");
  const writers = revisions.slice(built + 1).map(({ author }) => author);
  if (writers.length > 0) return { isTemplate: false, authors: writers };
  const { text = "", backing = [], reusedFrom } = revisions[built] ?? {};
  const quoted = recordedWords(ticket).filter(
    ({ id, words }) => backing.includes(id) && words !== null && spaced(text).includes(spaced(words)),
  );
  return { isTemplate: true, authors: quoted.map(({ actor }) => actor), reusedFrom };
}

const spaced = (text: string): string => ` ${plainWords(text).join(" ")} `;

/** What people and agents wrote into the ledger, and a template may pass on to the client. */
const recordedWords = (ticket: Ticket): Readonly<{ id: string; actor: string; words: string | null }>[] => [
  ...ticket.claims.flatMap(({ id, source, addedBy, text }) =>
    source.via === "work" ? { id, actor: addedBy, words: text } : [],
  ),
  ...ticket.evidence.map(({ id, actor, environment }) => ({ id, actor, words: environment })),
  ...ticket.verifications.flatMap(({ id, actor, explanation, remedy, untested }) =>
    [explanation, remedy, ...untested].map((words) => ({ id, actor, words })),
  ),
];
