import { type Change, chain, patch, unchanged } from "../change.ts";
import { rejudgeClaims } from "../claims/claims.ts";
import { resultOf } from "../claims/evidence.ts";
import { evidenceOf } from "../lookup.ts";
import { isOnlyOutdated } from "../proof/continuing.ts";
import { currentVerification, isFinal, lineageOf } from "../proof/current-verification.ts";
import { blocks, lastFailures } from "../proof/runs.ts";
import { findingGaps, voidVerification } from "../proof/verification.ts";
import { followLedger } from "../reading/follow.ts";
import { currentDraft, invalidateDrafts, markStale } from "../reply/drafts.ts";
import { sidesOf } from "../thread/sides.ts";
import { endWaits } from "../turn/waiting.ts";
import type { Verification } from "../types/ledger.ts";
import type { Ticket } from "../types/ticket.ts";
import { isQuick } from "./closing.ts";
import type { GapCode } from "./gaps.ts";
import { furthest } from "./gates.ts";
import { enter, fallBack } from "./status.ts";

/** Reasons for voiding that say the fix does not work, and not only that its proof is gone. */
const failures: readonly (GapCode | "rejected")[] = [
  "latest_run",
  "steady_result",
  "old_code_failure",
  "failing_test",
  "rejected",
];

/**
 * Follows every change through to its consequences, in order: facts, the reading, the verification, the status, drafts.
 * So no rule has to remember them, and no status or draft outlives what it rested on.
 */
export function applyConsequences(before: Ticket, change: Change): Change {
  if (change.events.length === 0 || change.ticket.erased !== null) return change;
  const followed = chain(
    change.ticket,
    (ticket) => endWaits(before, ticket),
    rejudgeClaims,
    (ticket) => followLedger(before, ticket),
    dropClientWord,
    recheckVerification,
    (ticket) => voidOnNewFailure(before, ticket),
    (ticket) => followGates(before, ticket),
    (ticket) => invalidateDrafts(ticket, invalidatedIds(before, ticket), outdatedIds(before, ticket)),
    (ticket) => outdateDraft(before, ticket),
  );
  return { ticket: followed.ticket, events: [...change.events, ...followed.events] };
}

/** The client's word goes when its evidence is withdrawn, or its author turns out to be on our side. */
function dropClientWord(ticket: Ticket): Change {
  const { id, clientWord } = currentVerification(ticket) ?? {};
  if (id === undefined || !clientWord) return unchanged(ticket);
  const { state, origin } = evidenceOf(ticket, clientWord);
  const cited = ticket.messages.find(({ ts }) => origin.type === "message" && ts === origin.ts);
  const isOurs = cited !== undefined && sidesOf(ticket).sideOf(cited) === "us";
  if (state === "valid" && !isOurs) return unchanged(ticket);
  return {
    ticket: { ...ticket, verifications: patch(ticket.verifications, id, { clientWord: null }) },
    events: [{ type: "client.unconfirmed", subject: id, evidence: [clientWord] }],
  };
}

function recheckVerification(ticket: Ticket): Change {
  const verification = currentVerification(ticket);
  if (verification === undefined) return unchanged(ticket);
  const gaps = findingGaps(ticket, verification, isFinal(ticket, verification));
  // A test that fails on other files says nothing against those that were verified.
  const first = gaps.find(({ code }) => code === "current_tree") ?? gaps[0];
  return first === undefined ? unchanged(ticket) : voidVerification(ticket, first.code);
}

/** A test that fails on the verified files contradicts the verification, until it passes or is set aside. */
function voidOnNewFailure(before: Ticket, ticket: Ticket): Change {
  const verification = currentVerification(ticket);
  const isAtStake = verification?.after && verification.outcome !== "workaround" && !isFinal(ticket, verification);
  const added = ticket.evidence.slice(before.evidence.length);
  return isAtStake && lastFailures(ticket).some((run) => added.includes(run) && blocks(ticket, run))
    ? voidVerification(ticket, "failing_test")
    : unchanged(ticket);
}

function followGates(before: Ticket, ticket: Ticket): Change {
  const touched = ticket.evidence.filter(({ state }, at) => state !== before.evidence[at]?.state);
  const evidence = touched.map(({ id }) => id);
  const lost = ticket.verifications.find(({ id }) => id === currentVerification(before)?.id)?.voided?.reason;
  const runFailed = touched.some(
    ({ origin, state }) =>
      state === "valid" &&
      origin.type === "run" &&
      !["old_code", "base", "old_tests"].includes(origin.place) &&
      resultOf(origin) === "failed",
  );
  const failed = failures.some((reason) => reason === lost) || (runFailed && currentVerification(ticket) === undefined);
  const limit = failed ? "implementing" : "draft_ready";

  const closedOnProof = ticket.closure !== null && !isQuick(ticket.closure.as);
  if (closedOnProof && currentVerification(ticket) === undefined)
    return enter({ ...ticket, closure: null }, furthest(ticket, limit), { evidence });
  return fallBack(ticket, limit, evidence);
}

/** The ids that could be relied on before the change, and cannot after it. */
function invalidatedIds(before: Ticket, after: Ticket): string[] {
  const claims = before.claims.filter(({ state }, at) => {
    const now = after.claims[at]?.state;
    return now !== state && now !== "confirmed";
  });
  const evidence = before.evidence.filter(({ state }, at) => state !== after.evidence[at]?.state);
  const fallen = newlyVoid(before, after).filter((each) => !hasOnlyMovedOn(after, each));
  // Another outcome takes the place of one that was only outdated until now.
  const replaced = after.verifications.slice(before.verifications.length).some(({ continues }) => continues === null);
  fallen.push(...(replaced ? before.verifications.slice(-1).filter(isOnlyOutdated) : []));
  return [...[...claims, ...evidence].map(({ id }) => id), ...fallen.flatMap((each) => lineageOf(after, each))];
}

const newlyVoid = (before: Ticket, { verifications }: Ticket): Verification[] =>
  verifications.filter(({ voided }, at) => voided !== null && before.verifications[at]?.voided === null);

const hasOnlyMovedOn = ({ verifications }: Ticket, verification: Verification): boolean =>
  isOnlyOutdated(verification) || verifications.some(({ continues }) => continues === verification.id);

/** The verifications that the work has left behind. What was sent on them stays true, but nothing more may be. */
const outdatedIds = (before: Ticket, after: Ticket): string[] =>
  newlyVoid(before, after).flatMap((each) => (hasOnlyMovedOn(after, each) ? each.id : []));

/** Words that were written before a release, an owner's answer or a closure describe a ticket that is no longer there. */
function outdateDraft(before: Ticket, ticket: Ticket): Change {
  const draft = currentDraft(ticket);
  const released = (each: Ticket): string | undefined => currentVerification(each)?.release?.version;
  const overtaken =
    released(before) !== released(ticket) ||
    ticket.evidence.slice(before.evidence.length).some(({ kind }) => kind === "owner_confirmation") ||
    (before.closure === null && ticket.closure !== null && isQuick(ticket.closure.as));
  return overtaken && draft?.state === "open" && before.drafts.includes(draft)
    ? markStale(ticket, draft)
    : unchanged(ticket);
}
