import { fail } from "../../errors.ts";
import { commandLine } from "../../render/ledger/evidence.ts";
import { evidenceOf, newest } from "../../ticket/lookup.ts";
import { commandOf, isFailure, isOutdated, isRun, lastFailures, type RunEvidence } from "../../ticket/proof/runs.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Gap, GapCode } from "../../ticket/workflow/gaps.ts";
import type { Context } from "../core/context.ts";
import { runAndRecord } from "./runs.ts";

type Verifying = Readonly<{
  gapsOn(ticket: Ticket): Gap[];
  /** No pass was named, so a new one may take the place of one that is outdated. */
  choosesPass: boolean;
  seconds: number;
}>;

type Missing = Readonly<{ run: RunEvidence; onOldCode: boolean }>;

/** No run can supply these, so they are reported before minutes are spent on tests. */
const notForRuns: readonly GapCode[] = ["untested", "confirmed_cause", "owner_confirmation", "attempt"];

/** Records the runs that a verification lacks and that need nobody's judgement. No command is run twice in one place. */
export async function runWhatIsMissing(context: Context, start: Ticket, verifying: Verifying): Promise<Ticket> {
  const done = new Set<string>();
  const keyOf = ({ run, onOldCode }: Missing): string => `${onOldCode} ${commandOf(run)}`;
  for (let ticket = start; ; ) {
    // A redacted command is no longer the one that ran. The refusal asks for it to be typed again.
    const next = missingRuns(ticket, verifying).find(
      (each) => !done.has(keyOf(each)) && !each.run.origin.argv.some((word) => word.includes("[redacted")),
    );
    if (next === undefined || context.door.cancelled?.aborted) return ticket;
    done.add(keyOf(next));
    ticket = await runAgain(context, ticket, next, verifying.seconds);
    // An interrupt ends the whole verification, and not only this run.
    const { origin } = newest(ticket.evidence);
    if (origin.type === "run" && origin.ending === "signal") return ticket;
    // The gate would only say that this run is missing, and not what to do about it.
    if (origin.type === "run" && origin.ending === "walled_in" && origin.blocked)
      fail({ code: "walled_in", evidence: newest(ticket.evidence).id, ...origin.blocked });
  }
}

/** Tests that are outdated come first. The control is costly, so it comes only once nothing else would refuse. */
function missingRuns(ticket: Ticket, { gapsOn, choosesPass }: Verifying): Missing[] {
  const gaps = gapsOn(ticket);
  if (gaps.some(({ code }) => notForRuns.includes(code))) return [];
  const about = (...codes: GapCode[]): RunEvidence[] =>
    gaps
      .flatMap((gap) => (codes.includes(gap.code) && gap.about !== "" ? evidenceOf(ticket, gap.about) : []))
      .filter(isRun);
  const lacksPass = choosesPass && gaps.some(({ code }) => code === "passing_after");
  const candidates = [
    ...(lacksPass ? lastFailures(ticket).filter(isFailure) : []),
    ...(choosesPass ? about("current_tree", "latest_run") : []),
    ...about("failing_test"),
  ];
  const outdated = candidates.filter((run) => isOutdated(ticket, run));
  if (outdated.length > 0) return outdated.map((run) => ({ run, onOldCode: false }));
  return gaps.length === 1
    ? about("second_pass", "old_code_run").map((run) => ({ run, onOldCode: gaps[0]?.code === "old_code_run" }))
    : [];
}

function runAgain(context: Context, ticket: Ticket, { run, onOldCode }: Missing, seconds: number): Promise<Ticket> {
  const { id, kind, origin } = run;
  const { repo, folder, argv } = origin;
  if (!onOldCode) context.door.echo(`Running ${id} again: ${commandLine(origin)}\n`);
  const place = onOldCode
    ? "old_code"
    : ticket.worktrees.some((each) => each.repo === repo)
      ? "worktree"
      : "repository";
  return runAndRecord(context, ticket, { repo, folder, place }, { argv, kind, seconds });
}
