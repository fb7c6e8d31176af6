import { describeProblem } from "../../render/problems.ts";
import { problemOfCode } from "../../slack-api/client.ts";
import type { PrivateMessage } from "../../slack-api/replier.ts";
import { messagePermalink } from "../../ticket/identity.ts";
import { judgedNotPosted } from "../../ticket/sends.ts";
import type { Send, Ticket } from "../../ticket/ticket.ts";
import { actions, button, escaped, linked, section } from "./blocks.ts";

export function sendOutcome(ticket: Ticket, send: Send): PrivateMessage {
  const text = describe(ticket, send);
  const verdicts = actions(
    button("look_again", "Look again", send.id),
    button("was_posted", "It was posted", send.id),
    button("was_not_posted", "It was not posted", send.id),
  );
  return { text, blocks: send.state === "unknown" ? [section(text), verdicts] : [section(text)] };
}

function describe(ticket: Ticket, { state, draft, reason, postedTs }: Send): string {
  const reply = `${draft} of ${ticket.id}`;
  const thread = linked(messagePermalink(ticket, postedTs ?? ticket.rootTs), "the thread");
  const again = `Type \`/ticket send ${ticket.id}\` to try again.`;
  switch (state) {
    case "sent":
      return reason === "outside_thread"
        ? `:warning: ${reply} was posted, but Slack put it in the channel and not in the thread, whose first message seems to have just been deleted. Ask a workspace admin to delete it if it should not stay.`
        : `:white_check_mark: Sent ${reply} to ${thread}.`;
    case "failed":
      return reason === judgedNotPosted
        ? `${reply} is recorded as not posted. ${again}`
        : `:x: ${reply} was not sent. ${escaped(describeProblem(problemOfCode(reason ?? undefined), "slack"), 1000)} The draft is kept.`;
    case "unknown":
      return `:warning: It is unknown whether ${reply} was posted: Slack gave no clear answer, and Threadcase has not found it in ${thread}. Please look there. Nothing more is sent on ${ticket.id} until you say what you see.`;
    case "sending":
      return `${reply} is being sent.`;
    default:
      return `${reply} was not sent. ${again}`;
  }
}
