import { ourPeople } from "../../config/policy.ts";
import type { RawThread } from "../../intake/messages/slack-message.ts";
import { toTranscriptInTurns } from "../../intake/transcript.ts";
import type { Transcript } from "../../ticket/thread/capture.ts";
import { ticketsFor } from "../../ticket/thread/identity.ts";
import type { ThreadAddress } from "../../ticket/types/thread.ts";
import type { Ticket, TicketHead } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";

/** The tickets that a thread has had, erased ones too. */
export const headsOf = ({ store }: Context, thread: ThreadAddress, live: boolean): TicketHead[] =>
  ticketsFor({ ...thread, live }, store.onRoot(thread.rootTs));

export function storedTicket(context: Context, thread: ThreadAddress, live: boolean): Ticket | undefined {
  const head = headsOf(context, thread, live).find(({ erased }) => erased === null);
  return head && context.store.load(head.id);
}

/** Redacts a thread, keeps its logs as artifacts, and proposes its claims. All of it happens before any transaction. */
export async function transcribe(context: Context, raw: RawThread): Promise<Transcript> {
  const { store, settings } = context;
  const redact = await context.redactor({ thread: raw.rootTs });
  const stored = storedTicket(context, raw, raw.readBy !== null);
  const before = { ...ourPeople(settings.policy), sides: stored?.sides ?? {}, stored: stored?.messages ?? [] };
  return toTranscriptInTurns(raw, redact, (text) => store.artifacts.put(text), before);
}
