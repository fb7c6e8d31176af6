import type { Ui } from "../../../render/slack/en.ts";
import { problemOfCode } from "../../../slack-api/client.ts";
import type { PrivateMessage } from "../../../slack-api/replies/message.ts";
import { judgedNotPosted } from "../../../ticket/access/permits.ts";
import { messagePermalink } from "../../../ticket/thread/identity.ts";
import type { Send } from "../../../ticket/types/permits.ts";
import type { Ticket } from "../../../ticket/types/ticket.ts";
import { actions, button, type Control, escaped, linked, primary, section } from "../blocks.ts";

export function sendOutcome(ui: Ui, ticket: Ticket, send: Send): PrivateMessage {
  const text = describe(ui, ticket, send);
  const [lookAgain, ...verdicts] = verdictControls(ui, ticket.id, send);
  const row = actions(primary(lookAgain), ...verdicts.map(button));
  return { text, blocks: send.state === "unknown" ? [section(text), row] : [section(text)] };
}

/** What a person can do about a send of unknown outcome. */
export const verdictControls = ({ send: say }: Ui, ticket: string, { id }: Send): [Control, ...Control[]] => [
  [say.lookAgain, "look_again", ticket, id],
  [say.wasPosted, "was_posted", ticket, id],
  [say.wasNotPosted, "was_not_posted", ticket, id],
];

function describe(ui: Ui, ticket: Ticket, { state, reason, postedTs }: Send): string {
  const say = ui.send;
  const reply = say.reply(ticket.id);
  const thread = linked(messagePermalink(ticket, postedTs ?? ticket.rootTs), say.thread);
  if (state === "sent")
    return reason === "outside_thread"
      ? `:warning: ${say.outside(reply)}`
      : `:white_check_mark: ${say.sent(reply, thread)}`;
  if (state === "unknown") return `:warning: ${say.unknown(reply, thread)}`;
  if (state === "sending") return say.sending(reply);
  if (reason === null || reason === judgedNotPosted) return say.notPosted(reply, ticket.id);
  return `:x: ${say.failed(reply, escaped(ui.problem(problemOfCode(reason)), 500))}`;
}
