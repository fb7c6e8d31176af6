import { answerAsOutcome } from "../../ticket/answer/standing-answer.ts";
import { awaitingPullRequest } from "../../ticket/github/submitting.ts";
import { changedWorktrees } from "../../ticket/lookup.ts";
import { currentVerification } from "../../ticket/proof/current-verification.ts";
import { numberOf } from "../../ticket/thread/messages.ts";
import type { Step, Task } from "../../ticket/turn/step.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { gap } from "../../ticket/workflow/gaps.ts";
import { cautionText, doubtsAbout } from "../reply/cautions.ts";
import { folderText } from "../team/workers.ts";
import { listed, shellWords } from "../words.ts";
import { workText } from "./work-hints.ts";

/**
 * The step as commands, for a person at a terminal or an agent. It holds ids and Threadcase's own words, never
 * anyone's text. `slash` is what the workspace calls `/ticket`.
 */
export function stepText(ticket: Ticket, { next, afterwards }: Step, slash: string): string {
  const doubts = ticket.status === "draft_ready" ? doubtsAbout(ticket) : [];
  const checks = doubts.map((doubt) => `Check first: ${cautionText(doubt)}`);
  // Until an answer is sent, it is too early to speak of closing.
  const later = next.task === "send" && afterwards?.task === "close" ? undefined : afterwards;
  const [first, then] = [next, later].map((task) => task && taskText(ticket, task, slash));
  // An agent follows these hints, and a reply is not its job. So once work has begun, the reply is only mentioned.
  const isAtWork = afterwards?.task === "work" && !["begin", "reproduce"].includes(afterwards.work.work);
  const mention = next.task === "reply" && isAtWork && `Message ${next.message} waits for a person's reply. Meanwhile:`;
  return listed([...checks, mention || first, then], " ");
}

function taskText(ticket: Ticket, task: Task, slash: string): string {
  const { id, live, hold } = ticket;
  const draft = `\`threadcase draft ${id}\``;
  const send = `${draft}, then ${live ? `\`${slash} send ${id}\`` : "copy it into the thread"}`;
  const goOn = `\`threadcase move ${id} ${hold?.from}\``;
  switch (task.task) {
    case "reply":
      return `Message ${task.message} waits for our reply: \`threadcase answer ${id}\` to answer, ask or hold, or ${draft}. If it needs none, a person runs \`threadcase dismiss ${id}\`, or \`threadcase close ${id} answered\`.`;
    case "reply_after_close":
      return `The client wrote again after the close (message ${task.message}). A person replies (${draft}), or runs \`threadcase reopen ${id}\` or \`threadcase dismiss ${id}\`.`;
    case "send":
      return `A reply is ready. Operator: read it with ${send}.`;
    case "ask":
      return `Operator: ask the client for what is missing with ${send}. Once it has come, ${goOn}.`;
    case "report":
      return `Operator: read the reply with ${send}.${afterReport(ticket)}`;
    case "announce":
      return `Operator: tell the client of the release with ${send}.`;
    case "correct":
      return `${ticket.drafts.find(({ needsCorrection }) => needsCorrection)?.id} was sent, and its proof no longer holds. Correct it: ${send}.`;
    case "tell_decision":
      return `The owner has decided. Tell the client: ${send}. If the decision calls for a change, \`threadcase start ${id} --repo NAME\`.`;
    case "tell_duplicate":
      return `Operator: tell this client that another report has the problem, with ${send}.`;
    case "keep_promise":
      return `Operator: send the news that was promised with ${send}. \`threadcase set ${id} --promised DAY\` moves the date.`;
    case "follow_up":
      return `The wait is over, and nothing has come. Operator: remind them with ${send}, or keep waiting with \`threadcase dismiss ${id}\`.`;
    case "settle":
      return `A reply or a pull request may or may not have gone out. An operator settles it in \`${slash} status ${id}\`.`;
    case "answer_agent":
      return `The agent has a question. Operator: \`threadcase work ${id} --queue ANSWER\`.`;
    case "decide":
      return `The agent could not tell all of it. Operator: decide, and reply with ${send}; or give it the decision with \`threadcase work ${id} --queue DECISION\`.`;
    case "take_over":
      return `The agent did not finish. An operator hands it over again with \`threadcase work ${id} --queue\`, or takes it over.`;
    case "cite_owner":
      return `The owner wrote in the thread. If that answers the question, an operator runs \`threadcase owner-said ${id} --message ${numberOf(ticket, task.message.ts)}\`.`;
    case "act_on_answer":
      return "The owner has answered.";
    case "review": {
      const verification = currentVerification(ticket)?.id ?? "";
      return workText(id, { work: "supply", verification, gap: gap("person_review", verification) });
    }
    case "open_pull_request":
      return `Operator: open the pull request with ${submitCommand(ticket)}.`;
    case "see_to_pull_request":
      return `Operator: see to the pull request. \`threadcase follow ${id} --hand-back\` gives its comments, failing checks or conflict to the agent, and ${submitCommand(ticket)} pushes a verified change.`;
    case "release":
      return `Operator: once it ships, \`threadcase released ${id} VERSION\`.`;
    case "close":
      return closing(ticket);
    case "resume_or_leave":
      return `The conversation went on after the close. A person takes it up again with \`threadcase undo ${id}\`, or leaves it closed with \`threadcase dismiss ${id}\`.`;
    case "leave_to_agent":
      return "It is with the agent.";
    case "await_owner":
      return `Wait for ${task.owner} to answer in their Threadcase Home in Slack. If they reply in the thread, an operator runs \`threadcase owner-said ${id} --message NUMBER\`.`;
    case "unblock":
      return `Wait for what is missing, then ${goOn}.`;
    case "wait":
      return "A person said that it waits. It comes back with the next message.";
    case "closed":
      return `Nothing. If it comes back, a person runs \`threadcase reopen ${id}\`; if the close was a mistake, \`threadcase undo ${id}\`.`;
    case "erased":
      return "Nothing: it was erased.";
    case "work":
      return workText(id, task.work);
  }
}

/** In a fix over several repositories, it must name one. */
function submitCommand(ticket: Ticket): string {
  const [ready] = awaitingPullRequest(ticket);
  const repo = ready ? shellWords([folderText(ready.repo)]) : "NAME";
  return `\`threadcase submit ${ticket.id} pr${changedWorktrees(ticket).length > 1 ? ` --repo ${repo}` : ""}\``;
}

function afterReport(ticket: Ticket): string {
  const outcome = currentVerification(ticket)?.outcome;
  const upstream =
    outcome === "dependency" ? ` \`threadcase export ${ticket.id} issue\` prepares a report for its maintainers.` : "";
  // An agent with a task is not told to stop, and once the change has gone out there is nothing to commit.
  if (ticket.instructions.length > 0 || ticket.closure !== null || ticket.submissions.some(({ commit }) => commit))
    return upstream;
  const agent =
    outcome === "fixed" ? "commit the change on the ticket's branch if you have not, and stop" : "nothing more";
  return `${upstream} Agent: ${agent}.`;
}

function closing(ticket: Ticket): string {
  const { id } = ticket;
  const verification = currentVerification(ticket);
  if (verification === undefined)
    return `The client has ${answerAsOutcome(ticket) ? "their answer" : "the owner's decision"}. If nothing is left to do, a person runs \`threadcase close ${id} answered\`.`;
  return verification.clientWord === null
    ? `Operator: when the client confirms, \`threadcase client-said ${id} --message NUMBER\`; then \`threadcase close ${id}\`.`
    : `Operator: \`threadcase close ${id}\`.`;
}
