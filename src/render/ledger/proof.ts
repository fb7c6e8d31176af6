import { outcomeOf } from "../../ticket/answer/standing-answer.ts";
import type { TimeZone } from "../../ticket/clock.ts";
import { evidenceOf } from "../../ticket/lookup.ts";
import {
  awaitsReview,
  currentVerification,
  hasUnprovenChange,
  provenTrees,
} from "../../ticket/proof/current-verification.ts";
import {
  brokenOldTests,
  controlsOf,
  failsOnBase,
  isFailure,
  isOutdated,
  isRun,
  lastFailures,
  leftSameFiles,
  type RunEvidence,
  shows,
} from "../../ticket/proof/runs.ts";
import type { Verification } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { githubLines } from "../github/status.ts";
import { code, inert, item } from "../markdown.ts";
import { day, lastPart, listed } from "../words.ts";
import { reviewText } from "./claims.ts";
import { evidenceLine } from "./evidence.ts";

function controlOf(ticket: Ticket, { after }: Verification): RunEvidence | undefined {
  const pass = after === null ? undefined : evidenceOf(ticket, after);
  const controls = isRun(pass) ? controlsOf(ticket, pass) : [];
  return controls.findLast(isFailure) ?? controls.at(-1);
}

/** A name cannot always tell code from a test or a mock, so the reader is told which files the control put back. */
export function differenceLines(ticket: Ticket, verification: Verification): string[] {
  const { files = [], fileCount = 0 } = controlOf(ticket, verification)?.origin.control ?? {};
  return files.length === 0 ? [] : [`- The files that the control put back: ${fileList(files, fileCount)}`];
}

export const fileList = (files: readonly string[], total = files.length): string =>
  listed([...files.slice(0, 12).map((file) => code(file, 120)), total > 12 && `and ${total - 12} more`]);

/** The evidence that a verification shows, with each one's part in it. */
export function exhibits(ticket: Ticket, verification: Verification): (readonly [role: string, id: string])[] {
  const { before, after, attempts, clientWord } = verification;
  const control = controlOf(ticket, verification)?.id;
  const failing = after === null ? [] : lastFailures(ticket).slice(-5);
  const trees = provenTrees(ticket, verification) ?? {};
  const suite = ticket.evidence
    .filter(isRun)
    .filter((run) => run.origin.place === "copy" && shows(run, true) && leftSameFiles(run.origin.left, trees));
  const roleOf = (run: RunEvidence): string =>
    failsOnBase(ticket, run) ? "Fails on the base too" : run.withdrawal ? "Set aside" : "STILL FAILING";
  const all = [
    ["Before", before],
    ["Control", control === before ? null : control],
    ["After", after],
    ...suite.slice(-4).map(({ id }) => ["Also passes", id] as const),
    ...attempts.slice(-5).map((id) => ["Attempt", id] as const),
    ["Client's word", clientWord],
    ...brokenOldTests(ticket, verification).map(({ id }) => ["Old tests that no longer hold", id] as const),
    ...failing.map((run) => [roleOf(run), run.id] as const),
  ] as const;
  return all.flatMap(([role, id]) => (id ? [[role, id] as const] : []));
}

const whyVoid: Readonly<Record<string, string>> = {
  rejected: "a review rejected it",
  reopened: "the ticket was reopened",
  current_tree: "the worktree changed after the pass",
  base_moved: "the branch now meets its base at a later commit",
  failing_test: "another test failed on the verified files",
  latest_run: "a later run did not pass",
  steady_result: "the same files both failed and passed",
  old_code_failure: "the tests also pass on the old code",
};

/** Where the change is, and what proves it or no longer does.  `gone` has the paths of worktrees that are missing. */
export function proofLines(ticket: Ticket, zone: TimeZone, gone: readonly string[] = []): string[] {
  const lastRun = ticket.evidence.findLast(isRun);
  const isEdited = lastRun !== undefined && ticket.closure === null && isOutdated(ticket, lastRun);
  const worktrees = ticket.worktrees
    .slice(0, 8)
    .map(({ repo, path, branch, base, tree, baseTree, changed }) =>
      [
        `Repo ${inert(lastPart(repo), 60)} (follow its AGENTS.md, if any)`,
        `branch ${branch} from ${base.slice(0, 7)}`,
        gone.includes(path)
          ? `GONE OR BROKEN, and \`threadcase start ${ticket.id}\` brings it back`
          : tree === baseTree
            ? "unchanged"
            : listed(["changed", changed && fileList(changed.files, changed.count)], ": "),
        `worktree ${code(path, 400)}`,
      ].join(" · "),
    );
  if (isEdited) worktrees.push(`Files have changed since the last run, ${lastRun.id}.`);
  if (hasUnprovenChange(ticket)) worktrees.push("The later changes are not verified, pushed or released.");
  worktrees.push(...githubLines(ticket));
  const verification = currentVerification(ticket) ?? ticket.verifications.at(-1);
  if (verification === undefined) return worktrees;
  const { id, outcome, cause, actor, time, voided, untested, remedy, after, clientWord } = verification;
  const reviews = reviewText(
    ticket.reviews.filter(({ subject }) => subject === id),
    zone,
  );
  if (voided !== null)
    return [
      ...worktrees,
      `${id} (${outcome}) is VOID: ${whyVoid[voided.reason] ?? "evidence that it rested on no longer holds"}. ${reviews}.`,
    ];
  const awaited = awaitsReview(ticket, verification) ? ", and it needs a person's review" : "";
  const basis = cause && `${outcome === "owner_decision" ? "decision" : "cause"} ${cause}`;
  return [
    ...worktrees,
    `${listed([`${id} ${outcome}`, basis, `by ${actor}`, day(time, zone)])}. ${reviews}${awaited}.`,
    ...exhibits(ticket, verification).flatMap(([role, each]) =>
      item(`${role}: ${evidenceLine(ticket, evidenceOf(ticket, each), zone)}`, evidenceOf(ticket, each).summary),
    ),
    ...differenceLines(ticket, verification),
    ...(remedy === null
      ? []
      : item(
          `Remedy, ${outcome === "fixed" || (after ?? clientWord) === null ? "not shown to work" : "shown to work"}:`,
          remedy,
        )),
    ...item("Not tested:", untested.join("; "), 1200),
  ];
}

export function statusLine(ticket: Ticket, turn?: string): string {
  const { status, closure, priority, language, trackers } = ticket;
  const { release, clientWord } = currentVerification(ticket) ?? {};
  const outcome = outcomeOf(ticket);
  return listed(
    [
      closure === null ? status : `closed as ${closure.as} by ${closure.actor}`,
      closure?.as === "solved_in_thread" && "REPORTED, NOT PROVEN",
      turn,
      closure === null && outcome && `outcome: ${outcome}`,
      release ? `release: ${inert(release.version, 40)}` : outcome === "fixed" && "release: NOT RELEASED",
      outcome && (clientWord ? "confirmed by the client" : release && "not confirmed by the client"),
      priority !== "normal" && `${priority} priority`,
      `client language: ${language}`,
      ...trackers.slice(0, 5),
    ],
    " · ",
  );
}
