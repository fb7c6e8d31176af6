// One form for each way in which a person finishes a ticket by hand. Each ends in `draft_ready`, with the report drafted.

import { performOn } from "../../../operations/core/operation.ts";
import * as conclude from "../../../operations/ledger/conclude.ts";
import { mayBeSameBuild } from "../../../ticket/proof/builds.ts";
import { currentVerification } from "../../../ticket/proof/current-verification.ts";
import { isCheck, isFailure } from "../../../ticket/proof/runs.ts";
import { knownCause } from "../../../ticket/proof/verification.ts";
import { workGaps } from "../../../ticket/workflow/status.ts";
import { section } from "../../views/blocks.ts";
import { claimQuoter } from "../../views/quotes.ts";
import { inWords } from "../choices.ts";
import { type Field, linesOf } from "../fields.ts";
import type { Form, Opened } from "../form.ts";

const untestedField = ({ ui: { form } }: Opened): Field => ({
  name: "untested",
  label: form.untested,
  hint: form.untestedHint,
  long: true,
});

const remedyField = ({ ui: { form }, ticket }: Opened): Field => ({
  name: "remedy",
  label: form.remedy,
  hint: form.forClient(ticket.language),
  optional: true,
  max: 1000,
});

const standingOutcome: Form["replaces"] = ({ ticket }) => currentVerification(ticket)?.id;

export const phoneFix: Form = {
  title: (ui) => ui.form.phoneFix.title,
  gaps: workGaps,
  replaces: standingOutcome,
  intro({ ui, ticket }) {
    const cause = knownCause(ticket, "fixed");
    return cause === undefined ? [] : [section(`${ui.form.phoneFix.cause}\n${claimQuoter(ui, ticket, 600)(cause)}`)];
  },
  fields(opened) {
    const { form, fault } = opened.ui;
    const checks = opened.ticket.evidence.filter(isCheck).filter(({ state }) => state === "valid");
    const failedAt = checks.findLastIndex(isFailure);
    const failure = checks[failedAt]?.origin;
    const pass = checks
      .slice(failedAt + 1)
      .findLast(({ origin }) => failure === undefined || origin.device === failure.device)?.origin;
    return [
      { name: "device", label: form.device, initial: (failure ?? pass)?.device, max: 200 },
      { name: "failedBuild", label: form.phoneFix.failedBuild, initial: failure?.build, max: 200 },
      {
        name: "passedBuild",
        label: form.phoneFix.passedBuild,
        initial: pass?.build,
        max: 200,
        fault: (build, { failedBuild = "" }) => mayBeSameBuild(build ?? "", failedBuild) && fault.sameBuild,
      },
      { name: "seen", label: form.seen, hint: form.phoneFix.seenHint },
      untestedField(opened),
    ];
  },
  submit: ({ context, ticket, values }) =>
    performOn(conclude.fixedOnDevice, context, { ...values, ticket: ticket.id, untested: linesOf(values.untested) }),
};

export const causeFound: Form = {
  title: (ui) => ui.form.causeFound.title,
  gaps: workGaps,
  replaces: standingOutcome,
  fields(opened) {
    const { ui, ticket } = opened;
    const say = ui.form.causeFound;
    return [
      { name: "outcome", label: say.outcome, options: say.outcomes, initial: "configuration" },
      { name: "cause", label: say.cause, hint: ui.form.forClient(ticket.language), max: 600, fault: inWords(ui) },
      { name: "seen", label: say.seen, hint: say.seenHint },
      remedyField(opened),
      untestedField(opened),
    ];
  },
  submit: ({ context, ticket, values }) =>
    performOn(conclude.causeFound, context, {
      ...values,
      ticket: ticket.id,
      untested: linesOf(values.untested),
    }),
};

export const notReproduced: Form = {
  title: (ui) => ui.form.notReproduced.title,
  gaps: workGaps,
  replaces: standingOutcome,
  fields: (opened) => [
    { name: "tried", label: opened.ui.form.notReproduced.tried },
    { name: "environment", label: opened.ui.form.environment },
    remedyField(opened),
    untestedField(opened),
  ],
  submit: ({ context, ticket, values }) =>
    performOn(conclude.notReproduced, context, { ...values, ticket: ticket.id, untested: linesOf(values.untested) }),
};
