import { fail } from "../../errors.ts";
import { type Change, chain, patch, type Stamp, signed, unchanged } from "../change.ts";
import { canShowCause, relabel, supersede, support } from "../claims/claims.ts";
import { addEvidence, citing } from "../claims/evidence.ts";
import { claimOf, evidenceOf, newest, ordinal } from "../lookup.ts";
import { claimsFix } from "../reply/wording/assertions.ts";
import { oneLine, shorten } from "../text.ts";
import { isWritten, sidesOf } from "../thread/sides.ts";
import type { Evidence, Finding, Outcome, Verification } from "../types/ledger.ts";
import type { Message } from "../types/thread.ts";
import type { Claim, Ticket } from "../types/ticket.ts";
import { demand, type Gap, type GapCode, gap, gapIf, refuse } from "../workflow/gaps.ts";
import { advance, workGaps } from "../workflow/status.ts";
import { failureBefore, fixGaps, latestPass, mendedItself, remedyPairGaps } from "./before-and-after.ts";
import { continued, liftCorrections, outgrown } from "./continuing.ts";
import {
  awaitsReview,
  backingOf,
  canEndProblem,
  currentVerification,
  hasUnprovenChange,
  isFinal,
} from "./current-verification.ts";
import { controlCodes, freshProofGaps } from "./fresh-proof.ts";
import { changesCode, isFailure, isRun, leftSameFiles } from "./runs.ts";

/** What a person's review can stand in for: Threadcase cannot always tell a test from the code that it tests. */
const reviewable: readonly GapCode[] = ["changed_code", ...controlCodes, "same_tests", "seen_change"];

const unlessReviewed = ({ forReview }: Finding, gaps: readonly Gap[]): Gap[] =>
  gaps.filter(({ code }) => !forReview || !reviewable.includes(code));

const needsCause = (outcome: Outcome): boolean => !["fixed", "not_reproduced", "owner_decision"].includes(outcome);
const isAttempt = ({ state, kind, environment, origin }: Evidence): boolean =>
  state === "valid" &&
  (origin.type !== "device" || origin.passed) &&
  (kind === "reproduction" || kind === "test") &&
  environment !== null;

const showsSymptom = (ticket: Ticket, { id }: Evidence): boolean =>
  ticket.claims.some(
    (claim) =>
      claim.kind === "symptom" &&
      claim.state === "confirmed" &&
      support(ticket, claim).some((link) => link.evidence === id),
  );

/** The last verification, where the work only went on from it and its cause still stands. Its words need not be typed again. */
export function outdatedByEdit(
  ticket: Ticket,
  { outcome, cause }: Pick<Finding, "outcome" | "cause">,
): Verification | undefined {
  const last = outgrown(ticket);
  if (last?.outcome !== outcome) return undefined;
  const stands = last.cause === null || isCause(ticket, claimOf(ticket, last.cause));
  return stands && (cause === null || cause === last.cause) ? last : undefined;
}

/** The fact that stands for the cause, or the decision, where nobody names one. */
export function knownCause(ticket: Ticket, outcome: Outcome): Claim | undefined {
  const { claims, diagnosis } = ticket;
  const earlier = outdatedByEdit(ticket, { outcome, cause: null })?.cause;
  if (earlier) return claimOf(ticket, earlier);
  const facts = (kind: Claim["kind"]): Claim[] =>
    claims.filter((each) => each.state === "confirmed" && each.kind === kind);
  if (outcome === "owner_decision") return facts("decision").at(-1);
  const causes = facts("hypothesis");
  return (
    causes.find(({ id }) => id === diagnosis?.leading) ??
    (needsCause(outcome) && causes.length === 1 ? causes[0] : undefined)
  );
}

/** Fills in what the ticket already says, so that the honest way needs few flags. */
export function completed(ticket: Ticket, asked: Finding): Finding {
  const { outcome } = asked;
  const named = (id: string | null): Evidence | undefined => (id === null ? undefined : evidenceOf(ticket, id));
  const after = named(asked.after) ?? (outcome === "fixed" || asked.before !== null ? latestPass(ticket) : undefined);
  const before = named(asked.before) ?? (after && failureBefore(ticket, after));

  const tried =
    asked.attempts.length > 0
      ? asked.attempts.map((id) => evidenceOf(ticket, id))
      : ticket.evidence.filter((each) => isAttempt(each) && !isFailure(each));
  const edited = outdatedByEdit(ticket, asked);
  return {
    ...asked,
    cause: outcome === "not_reproduced" ? null : (asked.cause ?? knownCause(ticket, outcome)?.id ?? null),
    explanation: asked.explanation ?? edited?.explanation ?? null,
    remedy: asked.remedy ?? edited?.remedy ?? null,
    before: before?.id ?? null,
    after: after?.id ?? null,
    attempts: outcome === "not_reproduced" ? tried.map(({ id }) => id) : [],
  };
}

/** All that keeps a finding from holding on the ticket as it stands now. */
export function findingGaps(ticket: Ticket, finding: Finding, final = false): Gap[] {
  const { outcome, untested, forReview } = finding;
  const [before, after] = [finding.before, finding.after].map((id) =>
    id === null ? undefined : evidenceOf(ticket, id),
  );
  const cause = finding.cause === null ? undefined : claimOf(ticket, finding.cause);
  const attempts = finding.attempts.map((id) => evidenceOf(ticket, id));
  const pair =
    outcome === "fixed"
      ? fixGaps(ticket, before, after, final)
      : before || after
        ? remedyPairGaps(ticket, before, after, final)
        : [];
  return [
    ...unlessReviewed(finding, pair),
    ...gapIf(outcome !== "fixed" && mendedItself(before, after), "steady_result", before?.id),
    ...gapIf(forReview && outcome === "fixed" && before === undefined, "failing_before"),
    ...gapIf(needsCause(outcome) && !isCause(ticket, cause), "confirmed_cause", cause?.id),
    ...gapIf(
      outcome === "owner_decision" && !(cause?.kind === "decision" && cause.state === "confirmed"),
      "owner_confirmation",
      cause?.id,
    ),
    ...gapIf(
      outcome === "not_reproduced" && !attempts.some((each) => isAttempt(each) && !showsSymptom(ticket, each)),
      "attempt",
    ),
    ...gapIf(untested.length === 0, "untested"),
  ];
}

export const canBeCause = ({ kind }: Claim): boolean => !["symptom", "expected", "repro", "question"].includes(kind);

/** Another label does not get a cause past the rule that a commit or a source alone confirms none. */
function isCause(ticket: Ticket, claim: Claim | undefined): boolean {
  if (claim?.state !== "confirmed" || !canBeCause(claim)) return false;
  return support(ticket, claim).some((link) => canShowCause(evidenceOf(ticket, link.evidence)));
}

/** All that keeps a finding from being recorded, each once. After a rejection or a reopening, saying the same thing again is not enough. */
export function verifyGaps(ticket: Ticket, finding: Finding): Gap[] {
  const overruled = ticket.verifications.findLast(
    ({ voided }) => voided?.reason === "rejected" || voided?.reason === "reopened",
  );
  const causeEvidence =
    finding.cause === null || finding.outcome === "fixed" ? [] : support(ticket, claimOf(ticket, finding.cause));
  const cited = [finding.after, ...finding.attempts, ...causeEvidence.map((link) => link.evidence)];
  const isNew = (id: string | null): boolean => id !== null && ordinal(id) > (overruled?.voided?.evidenceCount ?? 0);
  // To tell a client why it happened is to state the cause as a fact.
  const guessed =
    finding.outcome === "fixed" &&
    finding.explanation !== null &&
    !isCause(ticket, finding.cause === null ? undefined : claimOf(ticket, finding.cause));
  const current = restated(ticket, finding);
  const gaps = [
    ...findingGaps(ticket, finding, current !== undefined && isFinal(ticket, current)),
    // Wording a verification anew asks nothing more of its proof.
    ...(current !== undefined && current.before === finding.before && !current.forReview
      ? []
      : unlessReviewed(finding, freshProofGaps(ticket, finding))),
    ...gapIf(guessed, "confirmed_cause", finding.cause ?? ticket.diagnosis?.leading),
    ...gapIf(overruled !== undefined && !cited.some(isNew), "new_evidence", overruled?.id),
  ];
  // The control is asked for last, because `verify` runs it once nothing else would refuse. And of a test that has
  // stopped passing, it is no news that its last pass was on other files.
  const hasRelapsed = gaps.some(({ code }) => code === "latest_run");
  const others = gaps.filter(({ code }) => code !== "old_code_run" && !(hasRelapsed && code === "current_tree"));
  const asked = others.length > 0 ? others : gaps;
  return asked.filter(
    ({ code, about }, at) =>
      asked.findIndex(
        (each) => each.code === code && (!["failing_test", "broken_suite"].includes(code) || each.about === about),
      ) === at,
  );
}

/** The standing verification, where the finding only words it anew. */
export function restated(ticket: Ticket, { outcome, after, cause }: Finding): Verification | undefined {
  const current = hasUnprovenChange(ticket) ? undefined : currentVerification(ticket);
  return current?.outcome === outcome && current.after === after && (after !== null || current.cause === cause)
    ? current
    : undefined;
}

/** The standing verification, where the finding is about the same files. Its release and the client's word still hold. */
function ofSameFiles(ticket: Ticket, finding: Finding): Verification | undefined {
  const current = currentVerification(ticket);
  const [was, is] = [current?.after, finding.after].map((id) => (id ? evidenceOf(ticket, id) : undefined));
  const isSame = isRun(was) && isRun(is) && changesCode(is) && leftSameFiles(was.origin.left, is.origin.left);
  return isSame && current?.outcome === finding.outcome ? current : restated(ticket, finding);
}

export function verify(ticket: Ticket, finding: Finding, stamp: Stamp): Change {
  demand(ticket, [...workGaps(ticket), ...verifyGaps(ticket, finding)]);
  if (
    (finding.after === null || !canEndProblem(finding.outcome)) &&
    claimsFix(`${finding.explanation ?? ""}\n${finding.remedy ?? ""}`) &&
    stamp.actor.role !== "operator"
  ) {
    fail({ code: "unproven_fix", ticket: ticket.id });
  }
  const id = `V${ticket.verifications.length + 1}`;
  const { release = null, clientWord = null } = ofSameFiles(ticket, finding) ?? {};
  const earlier = continued(ticket, finding);
  const continues = earlier?.id ?? null;
  const verification: Verification = { ...finding, id, continues, voided: null, release, clientWord, ...signed(stamp) };
  const evidence = backingOf(verification).filter((each) => each.startsWith("E"));
  return chain(
    ticket,
    (next) => liftCorrections(next, earlier),
    (next) => voidVerification(next, "replaced"),
    (next) => supersedeCause(next, finding, stamp),
    (next) => ({
      ticket: { ...next, verifications: [...next.verifications, verification] },
      events: [{ type: "verification.recorded", subject: id, result: finding.outcome, evidence }],
    }),
    (next) => advance(next, "draft_ready"),
  );
}

/** A ticket has one cause, so a new one replaces the last that a verification gave. An owner's decision is no cause. */
function supersedeCause(ticket: Ticket, finding: Finding, stamp: Stamp): Change {
  const last = ticket.verifications.findLast(({ cause, outcome }) => cause !== null && outcome !== "owner_decision");
  const [old, cause] = [last?.cause, finding.cause];
  if (!old || !cause || old === cause || finding.outcome === "owner_decision") return unchanged(ticket);
  if (![old, cause].every((id) => isCause(ticket, claimOf(ticket, id)))) return unchanged(ticket);
  const { diagnosis } = ticket;
  if (diagnosis?.leading !== old) return supersede(ticket, old, cause, stamp);
  const rivals = [...diagnosis.rivals.filter((id) => id !== cause), old];
  return chain(
    { ...ticket, diagnosis: { ...diagnosis, leading: cause, rivals } },
    (next) => relabel(next, cause, { kind: "hypothesis" }),
    (next) => supersede(next, old, cause, stamp),
  );
}

export function voidVerification(ticket: Ticket, reason: string): Change {
  const verification = currentVerification(ticket);
  if (verification === undefined) return unchanged(ticket);
  const voided = { reason, evidenceCount: ticket.evidence.length };
  return {
    ticket: { ...ticket, verifications: patch(ticket.verifications, verification.id, { voided }) },
    events: [{ type: "verification.voided", subject: verification.id, result: reason }],
  };
}

function accepted(ticket: Ticket): Verification {
  const verification = currentVerification(ticket) ?? refuse(ticket, [gap("verification")]);
  demand(ticket, gapIf(awaitsReview(ticket, verification), "person_review", verification.id));
  return verification;
}

/** Tested, released and confirmed by the client are three different things, and a reply tells them apart. */
export function markReleased(ticket: Ticket, version: string, stamp: Stamp): Change {
  const { id } = accepted(ticket);
  const waitingOn = ticket.waitingOn === "release" ? null : ticket.waitingOn;
  return {
    ticket: {
      ...ticket,
      waitingOn,
      verifications: patch(ticket.verifications, id, { release: { version, ...signed(stamp) } }),
    },
    events: [{ type: "fix.released", subject: id, detail: version }],
  };
}

/** Only such a message can be the client's word. A colleague's "works on my phone" is not. */
export const isClientsReply = (ticket: Ticket, message: Message): boolean =>
  isWritten(message) && !message.deleted && message.ts !== ticket.rootTs && sidesOf(ticket).sideOf(message) !== "us";

export const latestClientsReply = (ticket: Ticket): Message | undefined =>
  ticket.messages.findLast((each) => isClientsReply(ticket, each));

/** The client's word: their message in the thread, or a person's account of what they said elsewhere. */
export function markClientConfirmed(ticket: Ticket, word: Message | string, stamp: Stamp): Change {
  const { id } = accepted(ticket);
  if (typeof word !== "string") demand(ticket, gapIf(!isClientsReply(ticket, word), "clients_reply"));
  const cited =
    typeof word === "string"
      ? { summary: word, origin: { type: "word" } as const }
      : { summary: shorten(oneLine(word.text), 400), origin: citing(word) };
  return chain(
    ticket,
    (next) => addEvidence(next, { kind: "reproduction", ...cited }, stamp),
    (next) => {
      const clientWord = newest(next.evidence).id;
      return {
        ticket: { ...next, verifications: patch(next.verifications, id, { clientWord }) },
        events: [{ type: "client.confirmed", subject: id, evidence: [clientWord] }],
      };
    },
  );
}
