// An answer is a draft with sources. It is no verification, so nothing that speaks of proof can take it for one.

import { evidenceOf, hasChangedCode } from "../lookup.ts";
import { currentVerification } from "../proof/current-verification.ts";
import { theirMessages, writtenIn } from "../turn/unanswered.ts";
import type { Outcome } from "../types/ledger.ts";
import type { Open, Source, Sourcing } from "../types/sources.ts";
import type { Draft, Ticket } from "../types/ticket.ts";
import { findPassage } from "./passages.ts";

export const sourcingOf = ({ revisions }: Draft): Sourcing | undefined => revisions.at(-1)?.sourcing;

/** The sources in the order of their marks. One that was withdrawn leaves a hole. */
export const sourcesByMark = (ticket: Ticket, sourcing: Sourcing | undefined): (Source | undefined)[] =>
  (sourcing?.sources ?? []).map((id) => {
    const { origin, state } = evidenceOf(ticket, id);
    return origin.type === "source" && state === "valid" ? origin : undefined;
  });

export const standingSources = (ticket: Ticket, sourcing: Sourcing | undefined): Source[] =>
  sourcesByMark(ticket, sourcing).filter((source) => source !== undefined);

const isWhole = (ticket: Ticket, sourcing: Sourcing): boolean =>
  sourcing.open === null && sourcing.changed.length === 0 && sourcesByMark(ticket, sourcing).every(Boolean);

export const wroteSince = (ticket: Ticket, { threadVersion }: Sourcing): boolean =>
  theirMessages(ticket).some((message) => writtenIn(message) > threadVersion);

/** The draft that answers the ticket, sent or not, until the client writes again or the work takes another turn. */
export function standingAnswer(ticket: Ticket): Draft | undefined {
  const { drafts, diagnosis, verifications } = ticket;
  const draft = drafts.findLast((each) => (each.state === "open" || each.state === "sent") && sourcingOf(each));
  const sourcing = draft && sourcingOf(draft);
  if (sourcing === undefined || !isWhole(ticket, sourcing) || wroteSince(ticket, sourcing)) return undefined;
  const isBeingFixed = diagnosis !== null && hasChangedCode(ticket);
  const isOutranked = verifications.some(({ voided, time }) => voided === null || time > sourcing.time);
  return isBeingFixed || isOutranked ? undefined : draft;
}

/** The answer, where it is the ticket's outcome. */
export const answerAsOutcome = (ticket: Ticket): Draft | undefined =>
  ticket.status === "draft_ready" || ticket.closure?.as === "answered" ? standingAnswer(ticket) : undefined;

export const outcomeOf = (ticket: Ticket): Outcome | "answered" | undefined =>
  answerAsOutcome(ticket) ? "answered" : currentVerification(ticket)?.outcome;

/** The answer that another ticket can reuse: the last that went out, unless a source has been withdrawn since. */
export const sentAnswer = (ticket: Ticket): Draft | undefined =>
  ticket.drafts.findLast((draft) => {
    const sourcing = sourcingOf(draft);
    return draft.state === "sent" && sourcing !== undefined && sourcing.sources.length > 0 && isWhole(ticket, sourcing);
  });

/** A source is `lapsed` if it was withdrawn, or had changed already when its answer was reused. */
export type Ground = Source | Readonly<{ of: "lapsed" }>;

const lapsed: Ground = { of: "lapsed" };

/** The sources of the answers on this ticket that went out with these words. */
export const sourcesBehind = (ticket: Ticket, words: string): Ground[] =>
  ticket.drafts
    .filter(({ state, revisions }) => state === "sent" && findPassage(revisions.at(-1)?.text ?? "", words))
    .map(sourcingOf)
    .flatMap((sourcing) => [
      ...sourcesByMark(ticket, sourcing).map((source) => source ?? lapsed),
      ...(sourcing?.changed ?? []).map(() => lapsed),
    ]);

/** What an agent could not tell, while the ticket waits for a person to decide it. */
export function undecided({ hold, drafts }: Ticket): Extract<Open, { on: "operator" }> | undefined {
  const open = drafts.flatMap(({ revisions }) => revisions).findLast(({ sourcing }) => sourcing)?.sourcing?.open;
  return open?.on === "operator" && hold?.status === "blocked" && hold.missing === open.missing ? open : undefined;
}
