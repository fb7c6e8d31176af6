import { fail } from "../../errors.ts";
import { contentOf } from "../../intake/messages/message-content.ts";
import { refresh } from "../../operations/capture/capture-live.ts";
import { headsOf } from "../../operations/capture/transcribe.ts";
import { authorised } from "../../operations/core/operation.ts";
import { visibleTicket } from "../../operations/core/visibility.ts";
import { authoriseChannel } from "../../ticket/access/permissions.ts";
import { openForm } from "../forms/open-and-save.ts";
import type { Clicked } from "../payloads.ts";
import { openDialog, type Request } from "../request.ts";

/** The second shortcut. A message of a ticket's thread is cited as itself; any other, on the ticket last worked on. */
export async function citeMessage(request: Request, { channel, rootTs, message }: Clicked): Promise<void> {
  const { ts } = message;
  const { context, slack } = request;
  await authorised(context, "thread.read", undefined, () =>
    authoriseChannel(context.settings.policy.channels, channel),
  );
  if (!(await openDialog(request))) return;
  const focus = context.store.userState.focusOf(context.call.actor);
  const onThread = headsOf(context, { team: slack.identity.team, channel, rootTs }, true).filter(
    ({ live, erased }) => live && erased === null,
  );
  const own = onThread.find(({ id }) => id === focus) ?? onThread[0];
  const { id: ticket } = await visibleTicket(context, own?.id ?? focus ?? fail({ code: "no_current_ticket" }));
  if (own !== undefined) {
    await refresh(context, slack, ticket);
    return openForm(request, { form: "cite", ticket, about: ts });
  }
  // A dialog cannot carry a long log, so the text waits as an artifact. Like any other, it expires unless it is cited.
  const artifact = context.store.artifacts.put((await context.redactor())(contentOf(message, new Map()).text));
  const link = (await slack.permalink(channel, ts)) ?? channel;
  return openForm(request, { form: "citeElsewhere", ticket, about: `${artifact} ${link}` });
}
