// The card's next step: a sentence, the one highlighted button that takes it, and its alternatives.

import { unsettledSubmission } from "../../../render/github/status.ts";
import { isOvertaken } from "../../../render/reply/cautions.ts";
import type { Ui } from "../../../render/slack/en.ts";
import { listed } from "../../../render/words.ts";
import { ownersLatest } from "../../../ticket/claims/owner-decisions.ts";
import { currentReading } from "../../../ticket/model/reading.ts";
import { currentVerification } from "../../../ticket/proof/current-verification.ts";
import { asksOperator, isWithAgent } from "../../../ticket/queue/job.ts";
import { currentDraft } from "../../../ticket/reply/drafts.ts";
import { isReplyDue, nextMove, sentRevisions } from "../../../ticket/reply/next-move.ts";
import { unknownSend } from "../../../ticket/reply/sends.ts";
import type { Ticket } from "../../../ticket/ticket.ts";
import type { Reason } from "../../../ticket/turn/tray.ts";
import { readyDraft, readyForPerson } from "../../../ticket/turn/tray.ts";
import { unanswered } from "../../../ticket/turn/unanswered.ts";
import { stepOf } from "../../../ticket/workflow/next-step.ts";
import type { Control } from "../blocks.ts";
import { nameOf } from "../owner-answers.ts";
import { verdictControls } from "../reply/send-outcome.ts";
import type { CardOptions } from "./card.ts";
import { formControl } from "./form-controls.ts";
import { answerControl, handOverControl } from "./job.ts";
import { pullRequestControls, submissionControls } from "./pull-requests.ts";

type Situation = CardOptions & Readonly<{ ui: Ui; ticket: Ticket }>;

/** `others` are the likeliest first. With `showsDraft`, the card quotes the reply that the step is about. */
export type Next = Readonly<{
  text: string;
  primary?: Control | undefined;
  others: readonly (Control | false | undefined)[];
  showsDraft?: boolean;
}>;

export function nextOnCard(situation: Situation): Next {
  const { ui, ticket, place, queue, policy } = situation;
  if (place.reason === "unknown_send") return unknownOutcome(situation);
  const isWaitedFor = unanswered(ticket).length > 0;
  const next = ticket.closure === null ? onOpenTicket(situation) : onClosedTicket(situation);
  const others = [
    isWaitedFor && looksSolved(situation),
    ...next.others,
    ticket.closure === null && currentVerification(ticket) === undefined && handOverControl(ui, ticket, queue),
    isWaitedFor && dismissal(ticket, ui.step.dismiss),
    ...pullRequestControls(ui, ticket, policy),
    replyControl(situation),
  ];
  return { ...next, others };
}

const replyControl = ({ ui, ticket }: Situation): Control => [ui.step.reply, "draft", ticket.id];

const dismissal = ({ id, threadVersion }: Ticket, label: string): Control => [label, "dismiss", id, threadVersion];

/** Dismisses news. While a message waits, that is what a dismissal would take away, so it is not offered under this label. */
const noting = ({ ticket }: Situation, label: string): Control | false =>
  unanswered(ticket).length === 0 && dismissal(ticket, label);

/** A model's reading is only ever offered. */
function looksSolved({ ui, ticket }: Situation): Control | false {
  const { solvedIn } = currentReading(ticket) ?? {};
  const isOffered = ticket.closure === null && currentVerification(ticket) === undefined;
  return (
    isOffered && Boolean(solvedIn) && [ui.step.looksSolved, "solved", ticket.id, solvedIn ?? "", ticket.threadVersion]
  );
}

/** No button sends, so this one leads to the draft, and the sentence gives the command. */
function sending(situation: Situation, what: string, ...others: Next["others"]): Next {
  const { ui, ticket, canPost } = situation;
  const how = canPost && ticket.live ? ui.nextStep.bySending(ticket.id) : ui.nextStep.byCopying;
  // The owner's answer stands on the card already.
  const showsDraft = nextMove(ticket).move !== "decision";
  const first = isOvertaken(ticket) && `:warning: ${ui.caution.overtaken("")}`;
  return { text: listed([first, what, how], " "), primary: replyControl(situation), others, showsDraft };
}

function unknownOutcome({ ui, ticket }: Situation): Next {
  const send = unknownSend(ticket);
  const [primary, ...others] = send
    ? verdictControls(ui, ticket.id, send)
    : submissionControls(ui, ticket.id, unsettledSubmission(ticket));
  return { text: ui.nextStep.settle, primary, others };
}

function onClosedTicket(situation: Situation): Next {
  const { ui, ticket, place } = situation;
  const { id, closure } = ticket;
  const say = ui.nextStep;
  const [undo, reopen]: Control[] = [
    [ui.step.undoClose, "undo", id],
    [ui.card.reopen, "reopen", id],
  ];
  if (unanswered(ticket).length > 0)
    return sending(situation, say.cameBack, dismissal(ticket, ui.step.dismiss), reopen);
  if (place.reason === "with_us")
    return { text: say.wentOn, primary: undo, others: [dismissal(ticket, ui.step.leaveClosed), reopen] };
  if (place.reason !== null)
    return sending(situation, place.reason === "correction" ? say.correct : say.send, undo, reopen);
  // The client of a duplicate would otherwise never hear that their problem is followed up elsewhere.
  if (closure?.as === "duplicate" && !sentRevisions(ticket).some(({ time }) => time >= closure.time))
    return sending(situation, say.tellDuplicate, undo, reopen);
  return isReplyDue(ticket)
    ? sending(situation, say.report, undo, reopen)
    : { text: say.closed, others: [undo, reopen] };
}

function onOpenTicket(situation: Situation): Next {
  const { ui, ticket, place } = situation;
  const say = ui.nextStep;
  const stop: Control | false = isWithAgent(ticket.job) &&
    ticket.job?.state !== "stopping" && [ui.queue.stop, "stop", ticket.id];
  const [ready] = readyForPerson(ticket) ?? [];
  if (ready !== undefined) return whenReady(situation, ready);
  if (unanswered(ticket).length > 0) {
    const reply = sending(situation, say.reply, stop);
    // The card quotes the owner's question below the step, so the step says whose it is.
    const isWithOwner = ticket.hold?.status === "needs_owner_decision";
    return isWithOwner ? { ...reply, text: `${reply.text}\n${waiting(situation).text}` } : reply;
  }
  if (place.reason === "due") return sending(situation, say.due, formControl(ui, ticket, "details"), stop);
  if (place.reason === "follow_up") return sending(situation, say.followUp, dismissal(ticket, ui.step.keepWaiting));
  if (isWithAgent(ticket.job)) return { text: say.withAgent, primary: replyControl(situation), others: [stop] };
  return place.tray === "waiting" || ticket.hold !== null ? waiting(situation) : working(situation);
}

function whenReady(situation: Situation, reason: Reason): Next {
  const { ui, ticket, queue, policy } = situation;
  const { id } = ticket;
  const say = ui.nextStep;
  const [onGitHub] = pullRequestControls(ui, ticket, policy);
  const step = (text: string, primary: Control | false | undefined, ...others: Next["others"]): Next => ({
    text,
    primary: primary || [ui.finish.button, "finish", id],
    others,
  });
  switch (reason) {
    case "correction":
      return sending(situation, nextMove(ticket).move === "report" ? say.report : say.correct);
    case "unsent_question":
      return sending(situation, say.ask, [ui.step.resume, "resume", id]);
    case "agent_question":
      return asksOperator(ticket)
        ? step(ui.queue.yourTurn, answerControl(ui, ticket), [ui.queue.stop, "stop", id])
        : waiting(situation);
    case "agent_failed":
      return step(say.agentFailed, handOverControl(ui, ticket, queue), noting(situation, ui.step.takeOver));
    case "owner_answered": {
      const noted = noting(situation, ui.step.noted);
      if (nextMove(ticket).move === "decision") return sending(situation, say.tellDecision, noted);
      const wrote = ownersLatest(ticket);
      if (wrote !== undefined) {
        const cite: Control = [ui.step.citeOwner, "form", id, "cite", wrote.ts];
        return step(say.ownerWrote(nameOf(ticket, wrote.authorId)), cite, noted);
      }
      return readyDraft(ticket)
        ? whenReady(situation, "draft")
        : step(say.ownerAnswered, noted || replyControl(situation));
    }
    case "review":
      return step(say.review, formControl(ui, ticket, "reviewVerification"));
    case "merged":
      return step(ui.github.merged, formControl(ui, ticket, "released"));
    case "checks_failing":
    case "pull_request_closed":
    case "pull_request_outdated":
      return step(say.pullRequest, onGitHub);
    default:
      return onGitHub?.[1] === "pr"
        ? step(`${say.openPullRequest} ${sending(situation, say.thenSend).text}`, onGitHub, replyControl(situation))
        : sending(situation, currentDraft(ticket)?.kind === "report" ? say.report : say.send, onGitHub);
  }
}

function waiting(situation: Situation): Next {
  const { ui, ticket, ownerIsOutside, place } = situation;
  const { id, hold, waitingOn } = ticket;
  const say = ui.nextStep;
  const resume: Control = [ui.step.resume, "resume", id];
  if (hold?.status !== "needs_owner_decision") {
    const isForRelease = waitingOn === "release" && currentVerification(ticket) !== undefined;
    return isForRelease
      ? { text: say.release, primary: formControl(ui, ticket, "released"), others: [resume] }
      : { text: place.tray === "waiting" ? say.wait : say.unblock, primary: resume, others: [] };
  }
  const name = nameOf(ticket, hold.owner);
  if (ownerIsOutside)
    return { text: `:warning: ${say.ownerOutside(name)}`, primary: formControl(ui, ticket, "askOwner"), others: [] };
  const primary = place.tray === "waiting" ? replyControl(situation) : formControl(ui, ticket, "wait");
  return { text: say.awaitOwner(name), primary, others: [] };
}

/** Nobody waits for a reply, and the ticket is ours. */
function working(situation: Situation): Next {
  const { ui, ticket, queue } = situation;
  const say = ui.nextStep;
  const finish: Control = [ui.finish.button, "finish", ticket.id];
  const step = stepOf(ticket);
  switch (step.step) {
    case "report":
    case "announce":
      return sending(situation, say[step.step]);
    case "release":
      return { text: say.release, primary: formControl(ui, ticket, "released"), others: [] };
    case "close":
    case "close_decided":
      return { text: say.close, primary: finish, others: [] };
    case "verify":
    case "rerun":
    case "supply":
    case "advance":
      return { text: say.atTerminal(ticket.id), primary: finish, others: [] };
    default:
      return { text: say.investigate, primary: handOverControl(ui, ticket, queue) ?? finish, others: [] };
  }
}
