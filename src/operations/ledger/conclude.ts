// Each of these records the evidence and verifies on it in one step, so a refusal leaves neither behind. They serve
// Slack's forms. The command line reaches the same rules with `attest` or `evidence add`, and then `verify`.

import * as z from "zod";
import { chain, type StampedRule, unchanged } from "../../ticket/change.ts";
import { claimNamed, ensureHypothesis, judge } from "../../ticket/claims/claims.ts";
import { addCheck, addEvidence } from "../../ticket/claims/evidence.ts";
import { newest } from "../../ticket/lookup.ts";
import { isCheck, isFailure } from "../../ticket/proof/runs.ts";
import { completed, verify } from "../../ticket/proof/verification.ts";
import { type Finding, remedyOutcomes } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { several, someWords, ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer, syncAndUpdate } from "../core/update-ticket.ts";
import { draftReport } from "../reply/draft.ts";

const common = { ticket: ticketName, untested: several(someWords) };
const remedy = someWords.max(1000).optional();

const nothingFound = {
  cause: null,
  before: null,
  after: null,
  attempts: [],
  explanation: null,
  remedy: null,
  forReview: false,
};

/** `findingOn` gets the ticket as `recording` left it. */
async function conclude(
  context: Context,
  { ticket: name, untested }: Readonly<{ ticket: string; untested: readonly string[] }>,
  recording: StampedRule,
  findingOn: (ticket: Ticket) => Partial<Finding> & Pick<Finding, "outcome">,
): Promise<Done> {
  const ticket = await syncAndUpdate(context, name, (before, stamp) =>
    chain(
      before,
      (next) => recording(next, stamp),
      (next) => verify(next, completed(next, { ...nothingFound, untested, ...findingOn(next) }), stamp),
      (next) => draftReport(context, next, stamp),
    ),
  );
  return { ticket, said: `${newest(ticket.verifications).id} is recorded.` };
}

const label = someWords.max(200);

export const fixedOnDevice = defineOperation({
  name: "fixed-on-device",
  summary: "Verify a fix that a person saw fail on one build and pass on another",
  example: "",
  action: "evidence.vouch",
  input: z.strictObject({ ...common, device: label, failedBuild: label, passedBuild: label, seen: someWords }),
  positional: [],
  handle(context, input) {
    const { device, failedBuild, passedBuild, seen: summary } = input;
    // The failure is often recorded days before the fix exists.
    const failureOn = ({ evidence }: Ticket) =>
      evidence
        .filter(isCheck)
        .findLast((each) => isFailure(each) && each.origin.device === device && each.origin.build === failedBuild);
    const checking: StampedRule = (ticket, stamp) =>
      chain(
        ticket,
        (next) =>
          failureOn(next)
            ? unchanged(next)
            : addCheck(next, { passed: false, device, build: failedBuild, summary }, stamp),
        (next) => addCheck(next, { passed: true, device, build: passedBuild, summary }, stamp),
      );
    return conclude(context, input, checking, (ticket) => ({
      outcome: "fixed",
      before: failureOn(ticket)?.id ?? null,
      after: newest(ticket.evidence).id,
    }));
  },
  answer: doneAnswer,
});

export const causeFound = defineOperation({
  name: "cause-found",
  summary: "Verify an outcome that needs no code change, on what a person saw. The cause is worded for the client",
  example: "",
  action: "evidence.vouch",
  input: z.strictObject({
    ...common,
    outcome: z.enum(remedyOutcomes),
    cause: someWords.max(600),
    seen: someWords,
    remedy,
  }),
  positional: [],
  verbatim: ["outcome"],
  handle(context, input) {
    const { outcome, cause, seen: summary, remedy = null } = input;
    const confirming: StampedRule = (ticket, stamp) =>
      chain(
        ticket,
        (next) => ensureHypothesis(next, cause, stamp),
        (next) => addEvidence(next, { kind: "log", summary, origin: { type: "word" } }, stamp),
        (next) => judge(next, claimNamed(next, cause).id, "confirms", [newest(next.evidence).id], stamp),
      );
    return conclude(context, input, confirming, (ticket) => ({
      outcome,
      cause: claimNamed(ticket, cause).id,
      explanation: cause,
      remedy,
    }));
  },
  answer: doneAnswer,
});

export const notReproduced = defineOperation({
  name: "not-reproduced",
  summary: "Record an attempt that did not show the problem, and verify on it and on any earlier attempts",
  example: "",
  action: "evidence.vouch",
  input: z.strictObject({ ...common, tried: someWords, environment: someWords, remedy }),
  positional: [],
  handle(context, input) {
    const { tried: summary, environment, remedy = null } = input;
    const trying: StampedRule = (ticket, stamp) =>
      addEvidence(ticket, { kind: "reproduction", summary, environment, origin: { type: "word" } }, stamp);
    return conclude(context, input, trying, () => ({ outcome: "not_reproduced", remedy }));
  },
  answer: doneAnswer,
});
