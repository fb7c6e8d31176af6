import { performOn } from "../../../operations/core/operation.ts";
import { claimAdd, review } from "../../../operations/ledger/claims.ts";
import { record } from "../../../operations/ledger/record.ts";
import { undo } from "../../../operations/reply/finish.ts";
import { claimOf } from "../../../ticket/lookup.ts";
import { currentVerification } from "../../../ticket/proof/current-verification.ts";
import { isActive } from "../../../ticket/thread/messages.ts";
import type { Claim, Ticket } from "../../../ticket/types/ticket.ts";
import { ownLinks } from "../../../ticket/workflow/undo.ts";
import { section, warning } from "../../views/blocks.ts";
import { claimQuoter } from "../../views/quotes.ts";
import { claimOptions, evidenceOptions } from "../choices.ts";
import { type Options, picks } from "../fields.ts";
import type { Form, Opened } from "../form.ts";

export const note: Form = {
  title: (ui) => ui.form.note.title,
  fields: ({ ui: { form, kind } }) => [
    { name: "text", label: form.note.text, long: true },
    { name: "kind", label: form.kind, options: kind, initial: "note" },
    { name: "via", label: form.note.via, options: form.vias, initial: "work" },
    { name: "from", label: form.note.from, optional: true, max: 100 },
  ],
  submit: ({ context, ticket, values }) => performOn(claimAdd, context, { ...values, ticket: ticket.id }),
};

/** One's own verdict can be taken back, and someone else's fact reviewed. */
function verdictsOn({ context, ui, ticket }: Opened, reviewed: Claim): Options {
  const { keep, confirm, refute, supersede, undo, accept, reject } = ui.form.claim.verdicts;
  const isOwn = ownLinks(ticket, reviewed, context.call.actor, context.settings.policy.localOperator).length > 0;
  const isFact = reviewed.state === "confirmed";
  return {
    keep,
    ...(isOwn ? { undo } : isFact && { accept, reject }),
    ...(!isFact && { confirm }),
    ...(reviewed.state !== "refuted" && { refute }),
    supersede,
  };
}

/** The likeliest first: the one that seems to replace it, then the latest. */
function replacementsFor({ claims }: Ticket, id: string): Claim[] {
  const others = claims.filter((each) => isActive(each) && each.id !== id).reverse();
  return [...new Set([...others.filter(({ replaces }) => replaces === id), ...others])];
}

/** `about` is the claim. */
export const claim: Form = {
  title: (ui) => ui.form.claim.title,
  intro({ ui, ticket, about }) {
    const reviewed = claimOf(ticket, about);
    const isCause = currentVerification(ticket)?.cause === about;
    return [
      section(`*${ui.claimState[reviewed.state]}*\n${claimQuoter(ui, ticket, 1500)(reviewed)}`),
      ...(isCause ? [warning(ui.form.claim.isCause)] : []),
    ];
  },
  replaces({ ticket, about }) {
    const { state, text, links } = claimOf(ticket, about);
    return [state, text, links];
  },
  fields(opened) {
    const { ui, ticket, about } = opened;
    const say = ui.form.claim;
    const reviewed = claimOf(ticket, about);
    const replacements = replacementsFor(ticket, about);
    const [judges, replaces] = [["verdict", "confirm", "refute"] as const, ["verdict", "supersede"] as const];
    const { supersede: _, ...withoutReplacing } = verdictsOn(opened, reviewed);
    return [
      {
        name: "verdict",
        label: say.verdict,
        options: replacements.length > 0 ? verdictsOn(opened, reviewed) : withoutReplacing,
        initial: "keep",
      },
      {
        name: "kind",
        label: ui.form.kind,
        options: ui.kind,
        initial: reviewed.kind,
        usedIf: [...judges, "keep", "supersede"],
      },
      { name: "evidence", label: say.evidence, options: evidenceOptions(ticket), optional: true, usedIf: judges },
      {
        name: "saw",
        label: say.saw,
        optional: true,
        usedIf: [...judges, "reject"],
        neededIf: ["verdict", "reject"],
        fault: (saw, { verdict, evidence }) =>
          (verdict === "confirm" || verdict === "refute") && (saw ?? evidence) === undefined && say.needsEvidence,
      },
      {
        name: "by",
        label: say.by,
        options: claimOptions(ui, replacements),
        initial: replacements.find((each) => each.replaces === about)?.id,
        optional: true,
        usedIf: replaces,
        neededIf: replaces,
      },
    ];
  },
  submit({ context, ticket: { id: ticket }, about: claim, values: { kind, verdict, evidence, saw, by } }) {
    if (verdict === "undo") return performOn(undo, context, { ticket, claim });
    if (verdict === "accept" || verdict === "reject")
      return performOn(review, context, { ticket, subject: claim, accept: verdict === "accept", reject: saw });
    const cited = [...picks(evidence), ...(saw === undefined ? [] : ["E+1"])];
    return performOn(record, context, {
      ticket,
      labels: [{ claim, kind }],
      evidence: saw === undefined ? [] : [{ text: saw }],
      ...(verdict === "supersede" && { supersede: [{ claim, by }] }),
      ...((verdict === "confirm" || verdict === "refute") && { [verdict]: [{ claim, evidence: cited }] }),
    });
  },
};
