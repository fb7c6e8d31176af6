// What the ticket's outcome rests on, and the checks that people made by hand.

import { commandLine } from "../../../render/ledger/evidence.ts";
import type { Ui } from "../../../render/slack/en.ts";
import { listed } from "../../../render/words.ts";
import { claimOf, evidenceOf } from "../../../ticket/lookup.ts";
import { backingOf, currentVerification } from "../../../ticket/proof/current-verification.ts";
import { isCheck } from "../../../ticket/proof/runs.ts";
import type { Evidence, Verification } from "../../../ticket/types/ledger.ts";
import type { Ticket } from "../../../ticket/types/ticket.ts";
import { type Block, sections, words } from "../blocks.ts";
import { claimWords } from "../quotes.ts";

const checksShown = 4;

function evidenceText({ proof: say, basis }: Ui, evidence: Evidence, withSummary = true): string {
  const { origin, summary, environment } = evidence;
  const where =
    origin.type === "device"
      ? say[origin.passed ? "passed" : "failed"](words(origin.device, 80), words(origin.build, 40))
      : origin.type === "word" && environment && words(environment, 80);
  // A test that passes may print nothing.
  const said = summary || (origin.type === "run" ? commandLine(origin) : "");
  return `${listed([where, withSummary && words(said, 140)], ": ")} (${basis[evidence.basis]})`;
}

const labelled = (label: string, text: string | false | undefined): string => (text ? `>*${label}:* ${text}` : "");

/** What was seen is said once where both checks have the same words. */
const pairLines = (ui: Ui, before: Evidence | undefined, after: Evidence | undefined): string[] => [
  labelled(ui.proof.before, before && evidenceText(ui, before, !isCheck(before) || before.summary !== after?.summary)),
  labelled(ui.proof.after, after && evidenceText(ui, after)),
];

export function verificationBlocks(ui: Ui, ticket: Ticket, verification: Verification): Block[] {
  const say = ui.proof;
  const { outcome, untested, attempts } = verification;
  const [before, after, clientWord] = [verification.before, verification.after, verification.clientWord].map((each) =>
    each === null ? undefined : evidenceOf(ticket, each),
  );
  const cause = verification.cause === null ? undefined : claimOf(ticket, verification.cause);
  return sections([
    `${say.heading} · ${ui.ending[outcome]}`,
    labelled(
      outcome === "owner_decision" ? say.decision : say.cause,
      cause &&
        listed([claimWords(ui, cause, 300), cause.state !== "confirmed" && `(${ui.claimState[cause.state]})`], " "),
    ),
    ...pairLines(ui, before, after),
    ...attempts.slice(-2).map((each) => labelled(say.attempt, evidenceText(ui, evidenceOf(ticket, each)))),
    labelled(say.untested, words(untested.join("; "), 400)),
    labelled(say.clientWord, clientWord && evidenceText(ui, clientWord)),
  ]);
}

/** The latest checks on a device that the verification does not cite. */
export function checkBlocks(ui: Ui, ticket: Ticket): Block[] {
  const verification = currentVerification(ticket);
  const cited = verification === undefined ? [] : backingOf(verification);
  const checks = ticket.evidence.filter((each) => isCheck(each) && each.state === "valid" && !cited.includes(each.id));
  const part = checks.length > checksShown && `(${ui.some(checksShown, checks.length)})`;
  const lines = checks.slice(-checksShown).map((each) => `>${evidenceText(ui, each)}`);
  return lines.length === 0 ? [] : sections([listed([ui.proof.checks, part], " "), ...lines]);
}
