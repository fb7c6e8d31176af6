import { performOn } from "../../../operations/core/operation.ts";
import { review } from "../../../operations/ledger/claims.ts";
import * as finish from "../../../operations/reply/finish.ts";
import { reviewGaps } from "../../../ticket/claims/reviews.ts";
import { releaseDoubts } from "../../../ticket/github/following.ts";
import { currentVerification } from "../../../ticket/proof/current-verification.ts";
import { isClientsReply } from "../../../ticket/proof/verification.ts";
import { warning } from "../../views/blocks.ts";
import { verificationBlocks } from "../../views/card/proof.ts";
import { messageOptions, offeredReply, pickOrWrite } from "../choices.ts";
import type { Form } from "../form.ts";

/** `about` is the verification. */
export const reviewVerification: Form = {
  title: (ui) => ui.form.reviewVerification.title,
  about: (ticket) => ticket.verifications.at(-1)?.id ?? "V1",
  gaps: (ticket, { context: { call, settings }, about }) =>
    reviewGaps(ticket, about, call.actor, settings.policy.localOperator),
  intro: ({ ui, ticket, about }) =>
    ticket.verifications.filter(({ id }) => id === about).flatMap((each) => verificationBlocks(ui, ticket, each)),
  fields({ ui: { form } }) {
    const { accept, reject } = form.claim.verdicts;
    const rejects = ["verdict", "reject"] as const;
    return [
      { name: "verdict", label: form.claim.verdict, options: { accept, reject } },
      { name: "why", label: form.reviewVerification.why, optional: true, usedIf: rejects, neededIf: rejects },
    ];
  },
  submit: ({ context, ticket, about: subject, values: { verdict, why } }) =>
    performOn(review, context, { ticket: ticket.id, subject, accept: verdict === "accept", reject: why }),
};

export const released: Form = {
  title: (ui) => ui.form.released.title,
  intro: ({ ui, ticket }) => releaseDoubts(ticket).map(({ code, about }) => warning(ui.caution[code](about))),
  fields: ({ ui, ticket }) => [
    {
      name: "version",
      label: ui.form.released.version,
      max: 100,
      initial: currentVerification(ticket)?.release?.version,
    },
  ],
  submit: ({ context, ticket, values }) => performOn(finish.released, context, { ...values, ticket: ticket.id }),
};

export const clientSaid: Form = {
  title: (ui) => ui.form.clientSaid.title,
  readsThread: true,
  about: offeredReply,
  fields({ ui, ticket, about }) {
    const say = ui.form.clientSaid;
    const options = messageOptions(ticket, (message) => isClientsReply(ticket, message));
    const label = Object.keys(options).length > 0 ? say.message : say.words;
    return pickOrWrite(
      ui,
      {
        name: "message",
        label,
        options,
        initial: about || undefined,
      },
      { label: say.elsewhere },
    );
  },
  submit: ({ context, ticket, values: { message, messageWords: text } }) =>
    performOn(finish.clientSaid, context, { ticket: ticket.id, ...(text === undefined ? { message } : { text }) }),
};
