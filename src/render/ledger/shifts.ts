import type { TimeZone } from "../../ticket/clock.ts";
import type { Shift, Stop } from "../../ticket/types/agent-work.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { code, item } from "../markdown.ts";
import { count, listed, moment } from "../words.ts";

export const stopWords: Record<Stop, string> = {
  draft_ready: "the ticket has its outcome, which is ready for a person to read",
  drafted: "the reply is drafted",
  blocked: "something is needed from the client or from a person",
  needs_owner_decision: "an owner must decide",
  closed: "a person closed the ticket",
  person_review: "the verification needs a person's review",
  time_limit: "the time limit was reached",
  failed_verifications: "too many verifications failed",
  agent_exited: "the agent exited before it had finished",
  unchanged: "nothing changed, since the agent left the code and the reply as they were",
  interrupted: "it was interrupted",
  crashed: "the process that ran it died",
  not_found: "the shell could not find or start the command. Check that it is installed, and on the PATH",
  verifier_edited: "the verifier changed the worktree, which voids the verification. Look at `git diff` there",
  no_verdict: "the verifier exited without a review",
  accepted: "it accepted the verification",
  rejected: "the verification did not survive its review",
  answered: "its question was answered before it left",
  stalled: "the agent printed and recorded nothing for too long",
  rate_limited: "the agent hit a rate limit",
  ticket_budget: "the ticket's budget is used up. A person can raise `agent.budget` in policy.yml",
  day_budget: "the day's budget ran out",
  stopped: "an operator stopped it",
  overtaken: "it was dealt with some other way first",
  restarted: "Threadcase was shut down while it worked",
  worker_lost: "the hub lost contact with its worker",
  not_started: "the work could not be started",
};

const range = (letter: string, after: number, last: number): string | false =>
  last > after && (last === after + 1 ? `${letter}${last}` : `${letter}${after + 1} to ${letter}${last}`);

const paths = (heading: string, all: readonly string[]): string[] =>
  all.length === 0
    ? []
    : [`- ${heading}: ${listed([...all.slice(0, 8).map((path) => code(path, 200)), all.length > 8 && "and more"])}`];

/**
 * Warns of changes that the shift was not allowed to make. Threadcase can see that a file changed, but not who did it.
 */
export const overstepLines = ({ id, ended }: Shift): string[] => [
  ...paths(`CHANGED OUTSIDE THE WORKTREE during ${id}, by the agent or by you`, ended?.outside ?? []),
  ...paths(`Code changed during ${id} with no diagnosis`, ended?.early ?? []),
];

function shiftLines(ticket: Ticket, shift: Shift, zone: TimeZone, withWords: boolean): string[] {
  const { id, role, isolated, worker, began, ended } = shift;
  const opening = `${id} ${role}${worker ? ` on ${worker}` : ""}${isolated ? "" : ", not isolated"}, from ${moment(began.time, zone)}, given the thread to message ${began.messages}`;
  if (ended === null) return [`- ${opening}. It has not ended: it is at work, or was cut off.`];
  const added = listed([range("C", began.claims, ended.claims), range("E", began.evidence, ended.evidence)], " and ");
  const unseen = ticket.messages.length - began.messages;
  const line = listed(
    [
      opening,
      began.status === ended.status ? `Stayed at ${ended.status}` : `Went from ${began.status} to ${ended.status}`,
      `Added ${added || "nothing"}`,
      `Stopped: ${stopWords[ended.stop]}`,
      withWords && unseen > 0 && `It never saw the last ${count(unseen, "message")}`,
      withWords && ended.lastWords !== "" && "Its last words, which are no evidence:",
    ],
    ". ",
  );
  return [...item(line, withWords ? ended.lastWords : "", 400), ...overstepLines(shift)];
}

/** Tells the next agent what the last few shifts were given, what they did and why they stopped. */
export const earlierWork = (ticket: Ticket, zone: TimeZone): string[] =>
  ticket.shifts
    .slice(-4)
    .flatMap((shift) =>
      shiftLines(
        ticket,
        shift,
        zone,
        shift === ticket.shifts.findLast(({ ended }) => ended !== null) && ticket.status !== "draft_ready",
      ),
    );
