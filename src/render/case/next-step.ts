import { numberOf } from "../../ticket/thread/messages.ts";
import type { Ticket } from "../../ticket/ticket.ts";
import { placeOf } from "../../ticket/turn/tray.ts";
import { unanswered } from "../../ticket/turn/unanswered.ts";
import { type Step, stepOf } from "../../ticket/workflow/next-step.ts";
import { describeGaps } from "../errors/gaps.ts";
import { cautionText, doubtsAbout } from "../reply/cautions.ts";
import { listed } from "../words.ts";

/**
 * The next step as commands, for a person at a terminal or an agent. It holds ids and Threadcase's own words, never
 * anyone's text. `slash` is what the workspace calls `/ticket`.
 */
export function nextStep(ticket: Ticket, slash: string): string {
  const step = stepOf(ticket);
  const isAtWork = !["erased", "decide_send", "correct", "closed", "came_back", "begin"].includes(step.step);
  const doubts = ticket.status === "draft_ready" && isAtWork ? doubtsAbout(ticket) : [];
  const checks = doubts.map((doubt) => `Check first: ${cautionText(doubt)}`);
  return listed([...checks, stepText(ticket, step, slash), isAtWork && newMessage(ticket)], " ");
}

function stepText(ticket: Ticket, step: Step, slash: string): string {
  const { id } = ticket;
  const run = `\`threadcase run ${id} -- COMMAND\``;
  const verify = `threadcase verify ${id} --outcome fixed --untested TEXT`;
  switch (step.step) {
    case "erased":
      return "Nothing: it was erased.";
    case "decide_send":
      return `A reply may or may not have been posted. An operator settles it in \`${slash} status ${id}\`.`;
    case "correct":
      return `${step.draft} was sent, and its proof no longer holds. Correct it: \`threadcase draft ${id}\`, then \`${slash} send ${id}\`.`;
    case "closed":
      return `Nothing. If it comes back, a person runs \`threadcase reopen ${id}\`; if the close was a mistake, \`threadcase undo ${id}\`.`;
    case "came_back":
      return `The client wrote again after the close (message ${step.message}). A person replies (\`threadcase draft ${id}\`), or runs \`threadcase reopen ${id}\` or \`threadcase dismiss ${id}\`.`;
    case "begin":
      return beginning(ticket);
    case "unblock":
      return `Wait for what is missing, then \`threadcase move ${id} ${step.from}\`.`;
    case "await_owner":
      return `Wait for ${step.owner} to answer in their Threadcase Home in Slack. If they reply in the thread, an operator captures it again and runs \`threadcase owner-said ${id} --message NUMBER\`.`;
    case "tell_decision":
      return `The owner has decided. Tell the client: \`threadcase draft ${id}\`, then \`${slash} send ${id}\`. If the decision calls for a change, \`threadcase start ${id} --repo NAME\`.`;
    case "close_decided":
      return `The client has the owner's decision. If nothing is left to do, a person runs \`threadcase close ${id} answered\`.`;
    case "reproduce":
      return `Reproduce it: \`threadcase run ${id} --kind reproduction -- COMMAND\`.`;
    case "conclude":
      return concluding(id, step.latest);
    case "start":
      return `Get a worktree: \`threadcase start ${id} --repo NAME\`.`;
    case "change":
      return `Make the change in the worktree, with a test that fails without it. Record the test with ${run}.`;
    case "make_pass":
      return `${step.failure} fails. Make it pass in the worktree. Then \`${verify}\` runs it again and proves the fix.`;
    case "rerun":
      return `Files have changed since ${step.run} ran. When they are final, \`${verify}\` runs it again and proves the fix.`;
    case "verify":
      return `If ${step.pass} shows the fix: \`${verify}\`.`;
    case "verify_again":
      return `${step.lost} no longer holds. Mend what failed, record a new pass with ${run}, and verify again.`;
    case "supply": {
      const [missing] = describeGaps(id, [step.gap]);
      return `${step.verification} holds, but this is still missing. ${missing?.message} \`${missing?.command}\``;
    }
    case "advance":
      return `\`threadcase move ${id} draft_ready\``;
    case "report":
      return reporting(ticket, step, slash);
    case "release":
      return `Operator: once it ships, \`threadcase released ${id} VERSION\`.`;
    case "announce":
      return `Operator: tell the client of the release. \`threadcase draft ${id}\` shows the reply.`;
    case "close":
      return step.confirmed
        ? `Operator: \`threadcase close ${id}\`.`
        : `Operator: when the client confirms, \`threadcase client-said ${id} --message NUMBER\`; then \`threadcase close ${id}\`.`;
  }
}

/** What the client wrote after the first capture is news, however far the work has come. */
function newMessage(ticket: Ticket): string | undefined {
  const last = unanswered(ticket).findLast(({ version, deleted }) => version > 1 && !deleted);
  return last && `Message ${numberOf(ticket, last.ts)} has had no reply.`;
}

/** Before any work, the conversation leads. */
function beginning(ticket: Ticket): string {
  const { id } = ticket;
  const last = unanswered(ticket).at(-1);
  const conversation =
    last !== undefined
      ? `Message ${numberOf(ticket, last.ts)} waits for our reply: \`threadcase draft ${id}\`. If it needs none, a person runs \`threadcase dismiss ${id}\`.`
      : placeOf(ticket).tray === "waiting"
        ? "A person said that it waits. It comes back with the next message."
        : "No message waits for our reply.";
  return `${conversation} To work on the problem, say what you will check first: \`threadcase next ${id} TEXT\`. A person closes a simple question with \`threadcase close ${id} answered\`.`;
}

const concluding = (id: string, latest: string | undefined): string =>
  [
    latest === undefined
      ? `Do the next check and record it: \`threadcase run ${id} -- COMMAND\`.`
      : `Confirm or refute what ${latest} shows, or run another check.`,
    `Then, to change code, \`threadcase diagnose ${id} HYPOTHESIS --rival HYPOTHESIS --check TEXT\`;`,
    `with no change, \`threadcase verify ${id} --outcome OUTCOME --cause CLAIM --evidence ${latest ?? "E1"} --untested TEXT\`;`,
    `for a product decision, \`threadcase move ${id} needs_owner_decision --reason QUESTION\`.`,
  ].join(" ");

function reporting({ id, live }: Ticket, { outcome }: Extract<Step, { step: "report" }>, slash: string): string {
  const send = live ? `then \`${slash} send ${id}\`` : "then copy it into the thread";
  const upstream =
    outcome === "dependency" ? ` \`threadcase export ${id} issue\` prepares a report for its maintainers.` : "";
  const agent =
    outcome === "fixed" ? "commit the change on the ticket's branch if you have not, and stop" : "nothing more";
  return `Operator: read the reply with \`threadcase draft ${id}\`, ${send}.${upstream} Agent: ${agent}.`;
}
