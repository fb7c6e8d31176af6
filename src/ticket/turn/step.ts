// The one answer to "what now?". The inbox, the card, the command line and case.md only put it into words.

import { undecided } from "../answer/standing-answer.ts";
import { answersFromOwners, isApprovalRequest, newAnswer, ownersLatest } from "../claims/owner-decisions.ts";
import { awaitingPullRequest } from "../github/submitting.ts";
import { newest } from "../lookup.ts";
import { currentVerification } from "../proof/current-verification.ts";
import { asksOperator } from "../queue/job.ts";
import { currentDraft, readyDraft } from "../reply/drafts.ts";
import { isReplyDue, nextMove, sentRevisions } from "../reply/next-move.ts";
import { numberOf } from "../thread/messages.ts";
import type { Message } from "../types/thread.ts";
import type { Ticket } from "../types/ticket.ts";
import { type Work, workOn } from "../workflow/work.ts";
import { readyForPerson, reasonOf } from "./find-reason.ts";
import { type Deadlines, type Place, placeToday, type Reason, trayOf } from "./tray.ts";
import { unanswered } from "./unanswered.ts";

export type Task =
  | Readonly<{ task: PlainTask }>
  /** `message` is the number of the last one that waits. */
  | Readonly<{ task: "reply" | "reply_after_close"; message: number }>
  | Readonly<{ task: "cite_owner"; message: Message }>
  | Readonly<{ task: "await_owner"; owner: string }>
  | Readonly<{ task: "work"; work: Work }>;

type PlainTask =
  // Tell the client something.
  | "send"
  | "ask"
  | "report"
  | "announce"
  | "correct"
  | "tell_decision"
  | "tell_duplicate"
  | "keep_promise"
  | "follow_up"
  // Take note of news, or decide.
  | "settle"
  | "answer_agent"
  | "decide"
  | "take_over"
  | "act_on_answer"
  | "review"
  | "open_pull_request"
  | "see_to_pull_request"
  | "release"
  | "close"
  | "resume_or_leave"
  // Nothing to do yet, or any more.
  | "leave_to_agent"
  | "unblock"
  | "wait"
  | "closed"
  | "erased";

/** `afterwards` is what the ticket needs once `next` is out of the way, where that is known already. */
export type Step = Place & Readonly<{ next: Task; afterwards: Task | undefined }>;

/** What the step depends on besides the ticket: the calendar, and whether the policy lets a person open pull requests. */
type Circumstances = Readonly<{ deadlines?: Deadlines; opensPullRequests?: boolean }>;

/** Without `deadlines`, no promise is due and no wait is over. */
export function stepOf(ticket: Ticket, { deadlines, opensPullRequests }: Circumstances = {}): Step {
  const [found, since] = reasonOf(ticket);
  const turn = found === null ? "nobody" : found === "on_client" ? "client" : "us";
  const recorded: Place = { tray: found && trayOf[found], reason: found, turn, since };
  const place = deadlines === undefined ? recorded : placeToday(recorded, ticket, deadlines);
  const next = place.reason === null ? onClosedTicket(ticket) : tasks[place.reason](ticket);
  return opensPullRequests && place.tray !== "waiting" && isPullRequestFirst(ticket, next)
    ? { ...place, next: { task: "open_pull_request" }, afterwards: next }
    : { ...place, next, afterwards: behind(ticket, next) };
}

/** A proven fix goes to review before it is reported or released. */
const isPullRequestFirst = (ticket: Ticket, { task }: Task): boolean =>
  (task === "report" || task === "release") && ticket.closure === null && awaitingPullRequest(ticket).length > 0;

const always = (task: PlainTask) => (): Task => ({ task });

const tasks: Record<Reason, (ticket: Ticket) => Task> = {
  unknown_send: always("settle"),
  message: replying,
  edit: replying,
  deleted_message: replying,
  correction: (ticket) => ({ task: nextMove(ticket).move === "report" ? "report" : "correct" }),
  agent_question: (ticket) => (asksOperator(ticket) && !undecided(ticket) ? { task: "answer_agent" } : ownTask(ticket)),
  agent_failed: always("take_over"),
  owner_answered: afterOwnersAnswer,
  unsent_question: always("ask"),
  checks_failing: always("see_to_pull_request"),
  changes_requested: always("see_to_pull_request"),
  review_comments: always("see_to_pull_request"),
  pull_request_conflict: always("see_to_pull_request"),
  merged: (ticket) => (currentVerification(ticket) ? { task: "release" } : ownTask(ticket)),
  pull_request_closed: always("see_to_pull_request"),
  pull_request_outdated: always("see_to_pull_request"),
  review: always("review"),
  draft: sending,
  new: ownTask,
  due: always("keep_promise"),
  follow_up: always("follow_up"),
  with_agent: always("leave_to_agent"),
  with_us: (ticket) => (ticket.closure === null ? ownTask(ticket) : { task: "resume_or_leave" }),
  on_client: waiting,
  on_owner: waiting,
  on_release: waiting,
  on_others: waiting,
};

/** These tasks say nothing of how far the ticket has come, so the step says that too. */
const interruptions: readonly Task["task"][] = [
  "reply",
  "send",
  "keep_promise",
  "follow_up",
  "take_over",
  "act_on_answer",
  "leave_to_agent",
  "wait",
];

function behind(ticket: Ticket, { task }: Task): Task | undefined {
  const [ready] = (task === "reply" && readyForPerson(ticket)) || [];
  if (ready !== undefined) return tasks[ready](ticket);
  if (ticket.closure !== null || !interruptions.includes(task)) return undefined;
  const own = ownTask(ticket);
  // An instruction may yet change a result that looks finished.
  const isFinished = ["report", "announce", "release", "close"].includes(own.task);
  if (task === "leave_to_agent" && isFinished && ticket.instructions.length > 0) return undefined;
  // A reply that is written has still to be sent.
  return own.task === "close" && task !== "send" && readyDraft(ticket) ? sending(ticket) : own;
}

function replying(ticket: Ticket): Task {
  const message = numberOf(ticket, newest(unanswered(ticket)).ts);
  return { task: ticket.closure === null ? "reply" : "reply_after_close", message };
}

function sending(ticket: Ticket): Task {
  if (currentDraft(ticket)?.kind !== "report") return { task: "send" };
  return { task: nextMove(ticket).move === "release" ? "announce" : "report" };
}

function afterOwnersAnswer(ticket: Ticket): Task {
  if (nextMove(ticket).move === "decision") return { task: "tell_decision" };
  const message = ownersLatest(ticket);
  if (message !== undefined) return { task: "cite_owner", message };
  return readyDraft(ticket) ? sending(ticket) : { task: "act_on_answer" };
}

function waiting(ticket: Ticket): Task {
  if (ticket.hold?.status === "needs_owner_decision") return ownTask(ticket);
  return { task: ticket.waitingOn === "release" && currentVerification(ticket) !== undefined ? "release" : "wait" };
}

/** What an open ticket needs when nothing has come up. */
function ownTask(ticket: Ticket): Task {
  const { hold } = ticket;
  if (undecided(ticket)) return { task: "decide" };
  if (hold !== null)
    return hold.status === "blocked" ? { task: "unblock" } : { task: "await_owner", owner: hold.owner };
  const work = workOn(ticket);
  if (work !== undefined) return isDecided(ticket, work) ? { task: "close" } : { task: "work", work };

  const { move } = nextMove(ticket);
  if (move === "report" || move === "release") return { task: move === "report" ? move : "announce" };
  const { outcome, release } = currentVerification(ticket) ?? {};
  return { task: outcome === "fixed" && release === null ? "release" : "close" };
}

/** The last thing learnt is an owner's answer, and the client has it. An approval is for us, and the work goes on after it. */
function isDecided(ticket: Ticket, work: Work): boolean {
  const answer = answersFromOwners(ticket).at(-1);
  if (work.work !== "conclude" || answer === undefined || answer.retracted || isApprovalRequest(answer.question))
    return false;
  const isTold = newAnswer(ticket) === undefined && unanswered(ticket).length === 0;
  return isTold && ticket.worktrees.length === 0 && answer.claim.links.some(({ evidence }) => evidence === work.latest);
}

function onClosedTicket(ticket: Ticket): Task {
  const { erased, closure } = ticket;
  if (erased !== null) return { task: "erased" };
  // The client of a duplicate would otherwise never hear that their problem is followed up elsewhere.
  if (closure?.as === "duplicate" && !sentRevisions(ticket).some(({ time }) => time >= closure.time))
    return { task: "tell_duplicate" };
  return { task: isReplyDue(ticket) ? "report" : "closed" };
}
