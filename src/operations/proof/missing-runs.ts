// Makes the runs that a verification lacks, and that need nobody's judgement.

import { fail } from "../../errors.ts";
import { commandLine } from "../../render/ledger/evidence.ts";
import { stampOf } from "../../store/store.ts";
import { evidenceOf, newest } from "../../ticket/lookup.ts";
import { controlCodes, hasSoundControl, needsControl } from "../../ticket/proof/fresh-proof.ts";
import {
  blocks,
  commandOf,
  controlsOf,
  isInCopy,
  isOutdated,
  isRun,
  lastFailures,
  type RunEvidence,
  shows,
} from "../../ticket/proof/runs.ts";
import { restated } from "../../ticket/proof/verification.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Gap, GapCode } from "../../ticket/workflow/gaps.ts";
import type { WorkContext } from "../core/work-context.ts";
import type { Input, Output } from "../core/workspace.ts";
import { runAndRecord } from "../workspace/run.ts";
import { syncBases } from "./bases.ts";
import { runControl, settingOf } from "./control.ts";
import { type Command, withCopies } from "./copies.ts";
import { type Judged, judged } from "./finding.ts";
import { lacksOldTests, runOldTests } from "./old-tests.ts";
import { isSameCommand, runSuite, suiteOf } from "./suite.ts";

type Verifying = Readonly<{
  judge(ticket: Ticket): Judged;
  /** No pass was named, so a new one may take the place of one that is outdated. */
  choosesPass: boolean;
  seconds: number;
}>;

/** No run can supply these, so they are reported before minutes are spent on tests. */
const notForRuns: readonly GapCode[] = ["untested", "confirmed_cause", "owner_confirmation", "attempt"];

/** The runs in the copy may close these. */
const forCopy: readonly GapCode[] = [...controlCodes, "broken_suite", "hidden_failure"];

/** A redacted command is no longer the one that ran. The refusal asks for it to be typed again. */
const canRunAgain = ({ origin }: RunEvidence): boolean => !origin.argv.some((word) => word.includes("[redacted"));

export async function runWhatIsMissing(context: WorkContext, asked: Input<"verify">): Output<"verify"> {
  await runInTurn(context, await syncBases(context, asked.ticket), {
    judge: (ticket) => judged(ticket, asked, stampOf(context.call)),
    choosesPass: asked.after === undefined,
    seconds: asked.timeout,
  });
  return null;
}

/** Tests that are outdated come first. The copy is costly, so it is made only once nothing else would refuse. */
async function runInTurn(context: WorkContext, start: Ticket, verifying: Verifying): Promise<Ticket> {
  const done = new Set<string>();
  let ticket = start;
  for (;;) {
    if (context.door.cancelled?.aborted) return ticket;
    const next = missingRuns(ticket, verifying).find(([why, run]) => !done.has(why + commandOf(run)));
    if (next === undefined) break;
    const [why, run] = next;
    done.add(why + commandOf(run));
    ticket = await runAgain(context, ticket, run, verifying.seconds);
    if (wasCutShort(ticket)) return ticket;
  }
  return runInCopy(context, ticket, verifying);
}

/** An interrupt ends the whole verification. Of the wall, the gate would only say that a run is missing. */
function wasCutShort(ticket: Ticket): boolean {
  const { id, origin } = newest(ticket.evidence);
  if (origin.type === "run" && origin.ending === "walled_in" && origin.blocked)
    fail({ code: "walled_in", evidence: id, ...origin.blocked });
  return origin.type === "run" && origin.ending === "signal";
}

const runsAbout = (ticket: Ticket, gaps: readonly Gap[], ...codes: GapCode[]): RunEvidence[] =>
  gaps
    .flatMap((gap) => (codes.includes(gap.code) && gap.about !== "" ? evidenceOf(ticket, gap.about) : []))
    .filter(isRun);

function missingRuns(ticket: Ticket, { judge, choosesPass }: Verifying): (readonly [why: string, RunEvidence])[] {
  const { finding, gaps } = judge(ticket);
  if (gaps.some(({ code }) => notForRuns.includes(code))) return [];
  const lacksPass = choosesPass && gaps.some(({ code }) => code === "passing_after");
  const outdated = [
    ...(lacksPass ? lastFailures(ticket).filter((run) => blocks(ticket, run)) : []),
    ...(choosesPass ? runsAbout(ticket, gaps, "current_tree", "latest_run") : []),
    ...runsAbout(ticket, gaps, "failing_test"),
  ].filter((run) => isOutdated(ticket, run) && !isInCopy(run));
  // Only a second run tells a test's output from a file that it needs, such as a snapshot.
  const pass = finding.after === null || restated(ticket, finding) ? undefined : evidenceOf(ticket, finding.after);
  const again = [
    ...(choosesPass && isRun(pass) && mayHaveOutput(ticket, pass) ? [pass] : []),
    ...(gaps.length === 1 ? runsAbout(ticket, gaps, "second_pass") : []),
  ];
  const [why, runs] = outdated.length > 0 ? ["outdated", outdated] : ["again", again];
  return runs.filter(canRunAgain).map((run) => [why, run]);
}

/** Until a command has failed it may be a generator, so the files that its earlier runs made are undecided too. */
function mayHaveOutput({ evidence }: Ticket, pass: RunEvidence): boolean {
  const runs = evidence.filter(isRun).filter(({ origin }) => isSameCommand(origin, pass.origin));
  return (runs.some((run) => shows(run, false)) ? [pass] : runs).some(({ origin }) => origin.made);
}

function runAgain(context: WorkContext, ticket: Ticket, { id, kind, origin }: RunEvidence, seconds: number) {
  const { repo, folder, argv } = origin;
  context.door.echo(`Running ${id} again: ${commandLine(origin)}\n`);
  const place = ticket.worktrees.some((each) => each.repo === repo) ? "worktree" : "repository";
  return runAndRecord(context, ticket, { repo, folder, place }, { argv, kind, seconds, isRepeat: true });
}

async function runInCopy(context: WorkContext, start: Ticket, { judge, seconds }: Verifying): Promise<Ticket> {
  const { finding, gaps } = judge(start);
  if (finding.after === null || (restated(start, finding)?.forReview === false && gaps.length === 0)) return start;
  const after = evidenceOf(start, finding.after);
  const whole = await suiteOf(context, start, ["test", "check"], seconds);
  const isOfSuite = ({ origin }: RunEvidence): boolean => whole.some((command) => isSameCommand(command, origin));
  const mayClose = (gap: Gap): boolean =>
    forCopy.includes(gap.code) || runsAbout(start, [gap], "failing_test").some(isOfSuite);
  if (!gaps.every(mayClose)) return start;

  const pass = needsControl(after) && !finding.forReview ? after : undefined;
  const setting = await settingOf(context, start);
  const isDue = pass !== undefined && !hasSettledControl(start, pass, setting) && canRunAgain(pass);
  if (pass !== undefined && !isDue && !hasSoundControl(start, pass)) return start;
  const suite = whole.filter((each) => !(pass && isSameCommand(each, pass.origin)) && !isSettled(start, each));
  const tests = await suiteOf(context, start, ["test"], seconds);
  const oldTests = tests.filter((each) => pass && lacksOldTests(start, pass, each));
  const proof = pass && { ...pass.origin, kind: pass.kind, seconds };
  const first = proof ?? suite[0];
  if (first === undefined || (!isDue && suite.length + oldTests.length === 0)) return start;

  await withCopies(context, start, first, async (copies) => {
    const ticket = isDue ? await runControl(context, start, copies, first) : start;
    if (isDue && (wasCutShort(ticket) || !hasSoundControl(ticket, pass))) return;
    await runSuite(context, ticket, copies, suite);
    for (const command of oldTests) {
      const latest = context.ledger.load(start.id);
      if (!wasCutShort(latest) && judge(latest).gaps.every(({ code }) => code === "hidden_failure"))
        await runOldTests(context, latest, copies, command);
    }
  });
  return context.ledger.load(start.id);
}

/** A control that passed, or that was sound, would say the same again unless the base or the recipe has changed. */
function hasSettledControl(ticket: Ticket, pass: RunEvidence, setting: string): boolean {
  const controls = controlsOf(ticket, pass).filter(({ origin }) => origin.control?.setting === setting);
  const passed = controls.some((run) => run.withdrawal === null && shows(run, true));
  return controls.length > 0 && (passed || hasSoundControl(ticket, pass));
}

/** It has run on a copy of these very files, and does not stand in the way. */
function isSettled(ticket: Ticket, command: Command): boolean {
  const runs = ticket.evidence.filter(isRun).filter(({ origin }) => isSameCommand(origin, command));
  const last = runs.findLast(({ origin }) => origin.place === "copy");
  if (last === undefined || isOutdated(ticket, last)) return false;
  // A pass in the worktree since then does not make up for a failure in the copy.
  const failures = [...lastFailures(ticket).filter((run) => runs.includes(run)), ...(shows(last, true) ? [] : [last])];
  return !failures.some((run) => blocks(ticket, run));
}
