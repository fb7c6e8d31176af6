// A person's act covers only the messages that they have seen. Slack remembers what it showed them. A terminal shows
// the messages now, above its question.

import { problemIn } from "../../errors.ts";
import { unansweredText } from "../../render/reply/preview.ts";
import { type Action, authorise } from "../../ticket/access/permissions.ts";
import { demandSeen, sinceOurReply, unseenBy } from "../../ticket/turn/unanswered.ts";
import type { Context } from "../core/context.ts";
import { asPerson } from "../core/operation.ts";

/** The version of the thread that the caller has seen. A terminal keeps no such record, so there it is the stored one. */
export function seenByCaller({ store, call }: Context, name: string): number {
  const { id, threadVersion } = store.head(name);
  return call.actor.door === "slack" ? store.userState.seenVersion(call.actor, id) : threadVersion;
}

function showWaiting({ store, door }: Context, name: string): void {
  const ticket = store.load(name);
  const waiting = unansweredText(ticket, sinceOurReply(ticket), "Since our last reply:");
  if (waiting !== undefined) door.echo(`${waiting}\n\n`);
}

/** Asks the person to confirm `what`, and returns the version of the thread that they have seen. */
export async function confirmSeen(context: Context, name: string, action: Action, what: string): Promise<number> {
  authorise(context.call.actor, action);
  const seen = seenByCaller(context, name);
  showWaiting(context, name);
  await asPerson(context, action, what);
  return seen;
}

/** For closing and dismissing. The command line reads the thread first, as the bot has done for a click. */
export async function confirmAfterReading(context: Context, name: string, what: string): Promise<number> {
  const { store, call, door } = context;
  authorise(call.actor, "ticket.close");
  const { live, threadVersion } = store.head(name);
  if (live && call.actor.door !== "slack") {
    const { refreshWithOwnToken } = await import("../capture/capture-live.ts");
    // A message that Slack could not give now brings the ticket back when it is read.
    await refreshWithOwnToken(context, name).catch((error: unknown) => {
      if (problemIn(error) === undefined) throw error;
      door.echo("The thread could not be read again, so this goes by what is stored.\n");
    });
    const ticket = store.load(name);
    if (unseenBy(ticket, call.actor.id, threadVersion).length > 0) showWaiting(context, name);
    demandSeen(ticket, call.actor.id, threadVersion);
  }
  return confirmSeen(context, name, "ticket.close", what);
}
