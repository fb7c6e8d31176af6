// The step on the card: a sentence, the one highlighted button that takes it, and its alternatives.

import { unsettledSubmission } from "../../../render/github/status.ts";
import { isOvertaken } from "../../../render/reply/cautions.ts";
import type { Ui } from "../../../render/slack/en.ts";
import { listed } from "../../../render/words.ts";
import { remarksNews, reviewStateOf } from "../../../ticket/github/following.ts";
import { currentVerification } from "../../../ticket/proof/current-verification.ts";
import { asksOperator, isWithAgent } from "../../../ticket/queue/job.ts";
import { latestRevision, readyDraft } from "../../../ticket/reply/drafts.ts";
import { unknownSend } from "../../../ticket/reply/sends.ts";
import type { Task } from "../../../ticket/turn/step.ts";
import { unanswered } from "../../../ticket/turn/unanswered.ts";
import type { Ticket } from "../../../ticket/types/ticket.ts";
import type { Control } from "../blocks.ts";
import { nameOf } from "../owner-answers.ts";
import { verdictControls } from "../reply/send-outcome.ts";
import { formControl } from "./form-controls.ts";
import { answerControl, handOverControl } from "./job.ts";
import type { CardOptions } from "./options.ts";
import { pullRequestControls, submissionControls } from "./pull-requests.ts";

type Situation = CardOptions & Readonly<{ ui: Ui; ticket: Ticket }>;

type Offer = Control | false | undefined;

/** One task. `others` are the likeliest first. With `draft`, it ends in a reply, which the card quotes unless it is `hidden`. */
type Wording = Readonly<{
  text: string;
  primary?: Control | undefined;
  others?: readonly Offer[];
  draft?: "quoted" | "hidden";
}>;

export type Next = Readonly<{
  text: string;
  /** What waits behind an unanswered message. */
  afterwards: string | undefined;
  primary: Control | undefined;
  others: readonly Offer[];
  showsDraft: boolean;
}>;

export function nextOnCard(situation: Situation): Next {
  const { ui, ticket, step, queue, policy, canPost } = situation;
  const { next, afterwards } = step;
  const { text, primary, others = [], draft } = wordingOf(situation, next);
  if (next.task === "settle") return { text, afterwards: undefined, primary, others, showsDraft: false };

  // The investigation is the agent's or the terminal's business, and would only crowd the card.
  const behind =
    next.task === "reply" && afterwards && afterwards.task !== "work" ? wordingOf(situation, afterwards) : undefined;
  // No button sends, so the sentence gives the command.
  const how = canPost && ticket.live ? ui.nextStep.bySending(ticket.id) : ui.nextStep.byCopying;
  const isWaitedFor = unanswered(ticket).length > 0;
  const isOpen = ticket.closure === null;
  return {
    text: draft ? listed([isOvertaken(ticket) && `:warning: ${ui.caution.overtaken("")}`, text, how], " ") : text,
    afterwards: behind?.text,
    primary,
    showsDraft: draft === "quoted" && behind?.draft !== "hidden" && (primary?.[1] === "draft" || next.task === "reply"),
    others: [
      isWaitedFor && looksSolved(situation),
      behind?.primary,
      ...others,
      ...(behind?.others ?? []),
      ...(isOpen ? [] : reopenControls(situation)),
      isWithAgent(ticket.job) && ticket.job?.state !== "stopping" && [ui.queue.stop, "stop", ticket.id],
      isOpen && currentVerification(ticket) === undefined && handOverControl(ui, ticket, queue),
      isWaitedFor && dismissal(ticket, ui.step.dismiss),
      ...pullRequestControls(ui, ticket, policy),
      [ui.step.reply, "draft", ticket.id],
    ],
  };
}

function wordingOf(situation: Situation, task: Task): Wording {
  const { ui, ticket, step, queue, policy } = situation;
  const { id } = ticket;
  const say = ui.nextStep;
  const reply: Control = [ui.step.reply, "draft", id];
  const finish: Control = [ui.finish.button, "finish", id];
  const resume: Control = [ui.step.resume, "resume", id];
  const sending = (text: string, ...others: Offer[]): Wording => ({ text, primary: reply, others, draft: "quoted" });
  // While a message waits, that is what a dismissal would take away, so it is not offered under another label.
  const noting = (label: string): Control | false => unanswered(ticket).length === 0 && dismissal(ticket, label);
  const [onGitHub] = pullRequestControls(ui, ticket, policy);

  switch (task.task) {
    case "reply": {
      const handOver = isNewToAgent(ticket) && handOverControl(ui, ticket, queue);
      return handOver ? { ...sending(say.handOver, reply), primary: handOver } : sending(say.reply);
    }
    case "reply_after_close":
      return sending(say.cameBack, dismissal(ticket, ui.step.dismiss), [ui.card.reopen, "reopen", id]);
    case "send":
    case "report":
    case "announce":
      return sending(say[task.task], onGitHub);
    case "ask":
      return sending(say.ask, resume);
    case "correct":
      return sending(say.correct);
    case "tell_decision":
      // The owner's answer stands on the card already.
      return { ...sending(say.tellDecision, noting(ui.step.noted)), draft: "hidden" };
    case "tell_duplicate":
      return sending(say.tellDuplicate);
    case "keep_promise":
      return sending(say.due, formControl(ui, ticket, "details"));
    case "follow_up":
      return sending(say.followUp, dismissal(ticket, ui.step.keepWaiting));
    case "settle": {
      const send = unknownSend(ticket);
      const [primary, ...others] = send
        ? verdictControls(ui, id, send)
        : submissionControls(ui, id, unsettledSubmission(ticket));
      return { text: say.settle, primary, others };
    }
    case "answer_agent":
      return { text: ui.queue.yourTurn, primary: answerControl(ui, ticket), others: [[ui.queue.stop, "stop", id]] };
    case "decide": {
      // The form takes the decision, or hands the ticket over with none.
      const toAgent: Offer = queue.hasAgent && [
        asksOperator(ticket) ? ui.queue.answerAgent : ui.queue.handOver,
        "form",
        id,
        "handOver",
      ];
      return sending(say.decide, toAgent, resume);
    }
    case "take_over":
      return {
        text: say.agentFailed,
        primary: handOverControl(ui, ticket, queue) ?? finish,
        others: [noting(ui.step.takeOver)],
      };
    case "cite_owner": {
      const { ts, authorId } = task.message;
      return {
        text: say.ownerWrote(nameOf(ticket, authorId)),
        primary: [ui.step.citeOwner, "form", id, "cite", ts],
        others: [noting(ui.step.noted)],
      };
    }
    case "act_on_answer":
      return { text: say.ownerAnswered, primary: noting(ui.step.noted) || reply };
    case "review":
      return { text: say.review, primary: formControl(ui, ticket, "reviewVerification") };
    case "open_pull_request":
      return step.afterwards?.task === "report"
        ? { ...sending(`${say.openPullRequest} ${say.thenSend}`, reply), primary: onGitHub }
        : { text: say.openPullRequest, primary: onGitHub, others: [formControl(ui, ticket, "released")] };
    case "see_to_pull_request":
      return {
        text: say.pullRequest,
        primary: onGitHub ?? finish,
        others: [remarksNews(ticket) && noting(ui.step.noted)],
      };
    case "release":
      return {
        text: reviewStateOf(ticket) === "merged" ? ui.github.merged : say.release,
        primary: formControl(ui, ticket, "released"),
        others: [step.tray === "waiting" && resume],
      };
    case "close":
      return { text: say.close, primary: finish };
    case "resume_or_leave":
      return {
        text: say.wentOn,
        primary: [ui.step.undoClose, "undo", id],
        others: [dismissal(ticket, ui.step.leaveClosed)],
      };
    case "leave_to_agent":
      return { text: say.withAgent, primary: reply };
    case "await_owner": {
      const [name, ask] = [nameOf(ticket, task.owner), formControl(ui, ticket, "wait")];
      if (situation.ownerIsOutside) return { text: `:warning: ${say.ownerOutside(name)}`, primary: ask };
      return { text: say.awaitOwner(name), primary: ticket.waitingSince === null ? ask : reply };
    }
    case "unblock":
    case "wait":
      return { text: say[task.task], primary: resume };
    case "closed":
    case "erased":
      return { text: say.closed };
    case "work":
      return ["verify", "rerun", "supply", "advance"].includes(task.work.work)
        ? { text: say.atTerminal(id), primary: finish }
        : { text: say.investigate, primary: handOverControl(ui, ticket, queue) ?? finish };
  }
}

/** No work stands behind the waiting messages, and nobody has written a reply to them. */
function isNewToAgent(ticket: Ticket): boolean {
  const draft = readyDraft(ticket);
  const isDrafted = draft !== undefined && latestRevision(draft).threadVersion === ticket.threadVersion;
  return !isDrafted && currentVerification(ticket) === undefined && ticket.hold?.status !== "needs_owner_decision";
}

const dismissal = ({ id, threadVersion }: Ticket, label: string): Control => [label, "dismiss", id, threadVersion];

const reopenControls = ({ ui, ticket: { id } }: Situation): Control[] => [
  [ui.step.undoClose, "undo", id],
  [ui.card.reopen, "reopen", id],
];

/** A model's reading is only ever offered. */
function looksSolved({ ui, ticket }: Situation): Control | false {
  const { solvedIn } = ticket.reading;
  const isOffered = ticket.closure === null && currentVerification(ticket) === undefined;
  return isOffered && solvedIn !== null && [ui.step.looksSolved, "solved", ticket.id, solvedIn, ticket.threadVersion];
}
