import { resultOf } from "../../ticket/claims/evidence.ts";
import type { TimeZone } from "../../ticket/clock.ts";
import type { Evidence, EvidenceKind, RunRecord } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { placeOf } from "../answer/view.ts";
import { code, inert } from "../markdown.ts";
import { day, lastPart, listed, shellWords } from "../words.ts";
import { blockedText } from "./wall.ts";

export const commandLine = ({ argv }: Pick<RunRecord, "argv">): string =>
  argv.length === 3 && argv[0] === "sh" && argv[1] === "-c" ? (argv[2] ?? "") : shellWords(argv);

const isolations = { none: "not isolated", files: "isolated", files_and_network: "isolated with no network" };
const endings = {
  signal: "stopped by a signal",
  timeout: "timed out",
  spawn_error: "could not start",
  walled_in: "blocked by the wall",
  service_not_ready: "a service did not get ready",
  not_prepared: "the set-up, build or reset failed",
};

/** Only a test passes. A reproduction that exits 0 may well show the problem. */
export function runResult(run: RunRecord, kind: EvidenceKind): string {
  const result = kind !== "test" && resultOf(run) === "passed" ? "ran" : resultOf(run);
  const ending = run.ending === "exit" ? `exit ${run.exitCode}` : endings[run.ending];
  const commit = run.commit.slice(0, 7);
  const own = `${commit}${run.uncommitted ? " plus uncommitted changes" : ""}`;
  const files = {
    worktree: own,
    repository: own,
    old_code: `the old code (${commit}) with the final tests`,
    copy: "a copy of the new tree",
    base: `the base (${commit})`,
    old_tests: "the new code with the base's tests",
  }[run.place];
  const wanted = run.control?.wanted?.map((name) => code(name, 80));
  return listed([
    `${result}, ${ending}, on ${files}, ${isolations[run.isolation ?? "none"]}`,
    wanted && `for want of ${listed(wanted)}`,
    run.onlyExplored && "having tested nothing",
  ]);
}

function originText(ticket: Ticket, { origin, kind }: Evidence): string {
  switch (origin.type) {
    case "run": {
      const several = ticket.worktrees.length > 1 || origin.place === "repository" || origin.folder !== "";
      return listed(
        [
          code(commandLine(origin), 200),
          several && `in ${inert(listed([lastPart(origin.repo), origin.folder], "/"), 100)}`,
          runResult(origin, kind),
        ],
        " ",
      );
    }
    case "device":
      return `${origin.passed ? "worked" : "failed"} on a device`;
    case "commit":
      return `commit ${origin.sha.slice(0, 7)} in ${inert(lastPart(origin.repo), 60)}`;
    case "source":
      return inert(placeOf(origin), 300);
    case "file":
      return origin.name === "-" ? "piped text" : `file ${inert(origin.name, 80)}`;
    case "message": {
      const at = ticket.messages.findIndex(({ ts }) => ts === origin.ts);
      const message = ticket.messages[at];
      const since = message?.deleted
        ? ", since deleted"
        : message?.fingerprint === origin.fingerprint
          ? ""
          : ", since edited";
      return `message ${at + 1} by ${inert(message?.author ?? "", 40)}${since}`;
    }
    case "word":
      return "their own account";
  }
}

export const basisOf = ({ basis, actor, worker }: Evidence): string =>
  listed([basis === "observed" ? basis : `attested by ${actor}`, worker && `on ${worker}`], " ");

/** One line that always shows the basis. The evidence's own words are left to the caller, to be quoted. */
export function evidenceLine(ticket: Ticket, evidence: Evidence, zone?: TimeZone): string {
  const { id, kind, origin, environment, withdrawal, time } = evidence;
  return listed(
    [
      `${id} ${kind}, ${basisOf(evidence)}, ${day(time, zone)}: ${originText(ticket, evidence)}`,
      origin.type === "run" && origin.blocked && blockedText(origin.blocked),
      origin.type !== "run" && environment !== null && `Environment: ${inert(environment, 160)}`,
      withdrawal !== null && `WITHDRAWN by ${withdrawal.actor}: "${inert(withdrawal.reason, 160)}"`,
    ],
    ". ",
  );
}
