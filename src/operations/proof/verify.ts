import * as z from "zod";
import { verificationJson } from "../../render/cli/ticket-json.ts";
import { evidenceLine } from "../../render/ledger/evidence.ts";
import { differenceLines, exhibits } from "../../render/ledger/proof.ts";
import { item, quoted } from "../../render/markdown.ts";
import { provenance } from "../../render/reply/provenance.ts";
import { stampOf } from "../../store/store.ts";
import { chain, type StampedRule, unchanged } from "../../ticket/change.ts";
import { withdraw } from "../../ticket/claims/evidence.ts";
import { claimOf, evidenceOf, newest } from "../../ticket/lookup.ts";
import { currentVerification, reportable } from "../../ticket/proof/current-verification.ts";
import { verify as verifyRule } from "../../ticket/proof/verification.ts";
import { currentDraft, latestRevision } from "../../ticket/reply/drafts.ts";
import { outcomes, type Verification } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { demand, type Gap, refuse } from "../../ticket/workflow/gaps.ts";
import { fallBack, workGaps } from "../../ticket/workflow/status.ts";
import type { Context } from "../core/context.ts";
import { evidenceId, several, someWords, ticketName, timeout, words } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer, syncAndUpdate, syncWorktrees } from "../core/update-ticket.ts";
import { draftReport } from "../reply/draft.ts";
import { judged, prepare } from "./finding.ts";

const input = z.strictObject({
  ticket: ticketName,
  outcome: z.enum(outcomes).describe("what the work came to; owner_decision is for after the owner has answered"),
  before: evidenceId
    .optional()
    .describe("the failure, for fixed or a remedy that was tried; for fixed it is found by default"),
  after: evidenceId.optional().describe("the pass; for fixed, by default the latest"),
  untested: several(words).describe(
    "a scenario that was not tested; the reply quotes it if it is in the client's language",
  ),
  cause: someWords.optional().describe("the claim that names the cause or the decision, or the cause in words"),
  evidence: several(evidenceId).describe("what confirms --cause; for not_reproduced, the attempts"),
  explain: someWords
    .max(600)
    .optional()
    .describe("why it happened, as a clause in the client's language. It needs a confirmed cause"),
  remedy: someWords
    .max(1000)
    .optional()
    .describe('what they can do, as a clause in their language that follows "What to do:" or "In the meantime:"'),
  setAside: several(
    someWords.regex(/^E\d+\W+\w/i, "should be an id and a reason, as in E3 fails on main too"),
  ).describe("a failed run that does not matter, with the reason: E3 fails on main too"),
  forReview: z.boolean().default(false).describe("let a person's review stand in for the failure on the old code"),
  timeout,
});
type Input = z.output<typeof input>;

export const verify = defineOperation({
  name: "verify",
  summary: "State the outcome with its proof. It runs the final tests on the old code, and the recipe's test and check",
  example: 'verify T-1 --outcome fixed --untested "a real phone"',
  action: "ticket.write",
  input,
  positional: ["ticket"],
  verbatim: ["outcome"],
  async handle(context, asked): Promise<Done> {
    const opened = await syncWorktrees(context, asked.ticket);
    demand(opened, workGaps(opened));
    if (asked.setAside.length > 0) await syncAndUpdate(context, opened.id, settingAside(asked.setAside));
    await context.workspace(context, "verify", asked);
    const before = context.store.load(opened.id);
    const { gaps } = judged(before, asked, stampOf(context.call));
    if (gaps.length > 0) await refuseAsFailed(context, before, asked, gaps);

    const ticket = await syncAndUpdate(context, before.id, (current, stamp) => {
      const { change, finding } = prepare(current, asked, stamp);
      return chain(
        current,
        () => change,
        (next) => verifyRule(next, finding, stamp),
        (next) => draftReport(context, next, stamp),
      );
    });
    const verification = newest(ticket.verifications);
    return {
      ticket,
      said: verifiedText(ticket, verification),
      fields: { verification: verificationJson(verification) },
    };
  },
  answer: doneAnswer,
});

/** To set a run aside is to withdraw it, which keeps the reason where the operator sees it. */
const settingAside =
  (entries: readonly string[]): StampedRule =>
  (before, stamp) =>
    chain(
      before,
      ...entries.map((entry) => (ticket: Ticket) => {
        const [, id = "", reason = ""] = /^(E\d+)[\s:=,-]*(.*)/is.exec(entry) ?? [];
        return withdraw(ticket, id.toUpperCase(), reason, stamp);
      }),
    );

/** With the failure and the reply, so that a wrong one is seen while there is still time to mend it. */
function verifiedText(ticket: Ticket, verification: Verification): string {
  const { id, outcome, cause, explanation } = verification;
  const failures = exhibits(ticket, verification).filter(([role]) => role !== "After" && role !== "Attempt");
  const draft = reportable(ticket) && currentDraft(ticket);
  return [
    `${id} is recorded: ${outcome}.`,
    ...(cause === null ? [] : item(`Cause: ${cause}, ${claimOf(ticket, cause).state}`, claimOf(ticket, cause).text)),
    ...failures.flatMap(([role, each]) =>
      item(`${role}: ${evidenceLine(ticket, evidenceOf(ticket, each))}`, evidenceOf(ticket, each).summary),
    ),
    ...differenceLines(ticket, verification),
    ...(outcome === "not_reproduced" && explanation
      ? ["The explanation is left out of the reply, because no cause is known."]
      : []),
    ...(draft
      ? [
          `The reply, ${draft.id}, is not sent. \`threadcase draft ${ticket.id} --text TEXT\` rewords it.`,
          quoted(latestRevision(draft).text),
          provenance(ticket, draft),
        ]
      : []),
  ].join("\n");
}

/** Proof that does not hold moves the ticket back, unless an earlier verification still stands. */
async function refuseAsFailed(
  { store, call }: Context,
  ticket: Ticket,
  asked: Input,
  gaps: readonly Gap[],
): Promise<never> {
  const faults = gaps.filter(({ code }) => code !== "untested");
  const evidence = [asked.before, asked.after, ...asked.evidence].filter((id) => id !== undefined);
  const failed = {
    type: "verification.failed",
    subject: asked.outcome,
    result: faults.map(({ code }) => code).join(),
    evidence,
  } as const;
  if (faults.length > 0) {
    await store.change(ticket.id, call, (current) =>
      chain(
        current,
        (next) => ({ ticket: next, events: [failed] }),
        (next) => (currentVerification(next) ? unchanged(next) : fallBack(next, "implementing", evidence)),
      ),
    );
  }
  return refuse(ticket, gaps);
}

export const operations = [verify];
