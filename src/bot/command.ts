import { fail } from "../errors.ts";
import { authorised } from "../operations/operation.ts";
import { unescapeSlack } from "../ticket/slack-text.ts";
import type { Request } from "./request.ts";
import type { Sender } from "./send.ts";
import { showDraft, showList, showStatus } from "./tickets.ts";
import { help } from "./views/help.ts";

/** `/ticket` takes plain words and no flags or quotes, which Slack's clients rewrite as people type. */
export async function runCommand(request: Request, text: string, sender: Sender): Promise<void> {
  const { context, reply, slack } = request;
  const [verb = "", ...rest] = unescapeSlack(text)
    .replace(/[`*"'‘’“”]/g, " ")
    .trim()
    .split(/\s+/);
  const ticket = (): string =>
    rest.join(" ") || (context.store.focusOf(context.run.actor) ?? fail({ code: "no_current_ticket" }));

  // A stranger learns nothing from any command, not even whether a ticket exists.
  await authorised(context, "ticket.read", undefined, () => undefined);
  switch (verb.toLowerCase()) {
    case "status":
      return showStatus(request, ticket());
    case "list":
      return showList(request);
    case "draft":
      return showDraft(request, ticket());
    case "send":
      return sender.ask(request, ticket());
    default:
      return reply.tell(
        help({ canPost: slack.identity.canPost, unknown: /^(?:help)?$/i.test(verb) ? undefined : verb }),
      );
  }
}
