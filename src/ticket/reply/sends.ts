import { type Move, permitRules } from "../access/permits.ts";
import { type Change, chain, patch, unchanged } from "../change.ts";
import { unanswered } from "../turn/unanswered.ts";
import { beginWait, endWait, handled } from "../turn/waiting.ts";
import type { Send, Sequel } from "../types/permits.ts";
import type { Draft, Ticket } from "../types/ticket.ts";
import { closed, plainEnding } from "../workflow/closing.ts";
import { afterReply } from "./drafts.ts";

export type PostOutcome =
  | Readonly<{ state: "sent"; postedTs: string; reason: "outside_thread" | null }>
  | Readonly<{ state: "failed" | "unknown"; reason: string }>;

export function moveSend(ticket: Ticket, send: Send, fields: Move<Send>): Change {
  const drafts = fields.state === "sent" ? afterReply(ticket, send.draft) : ticket.drafts;
  return chain(
    { ...ticket, drafts, sends: patch(ticket.sends, send.id, fields) },
    (next) => ({
      ticket: next,
      events: [{ type: `send.${fields.state}`, subject: send.draft, result: fields.reason ?? "ok" }],
    }),
    (next) => (fields.state === "sent" ? followReply(next, send) : unchanged(next)),
  );
}

/** A reply answers the thread as its sender saw it. A message that crossed it leaves the ticket with us, whatever they chose. */
function followReply(ticket: Ticket, { threadVersion, sequel, actor }: Send): Change {
  const { choice, time } = sequel ?? { choice: "keep", time: ticket.updatedAt };
  const answered = handled(ticket, threadVersion, time);
  if (answered.closure !== null) return unchanged(answered);
  // To tell the client that a vendor or a release is awaited does not end that wait.
  const waitsOnOthers =
    answered.waitingSince !== null && answered.waitingOn !== null && answered.waitingOn !== "client";
  if (choice === "keep" || unanswered(answered).length > 0)
    return waitsOnOthers ? unchanged(answered) : endWait(answered);
  return choice === "wait"
    ? beginWait(answered, "client", threadVersion, time)
    : closed(answered, { as: plainEnding(answered), reason: null, actor, time });
}

/** What the send dialog preselects. A closed ticket to which nobody has written stays closed. */
export function usualSequel(ticket: Ticket, { kind }: Draft): Sequel {
  if (ticket.closure !== null && unanswered(ticket).length === 0) return "close";
  return kind === "question" ? "wait" : "keep";
}

const sends = permitRules<Send>({ permitsOf: (ticket) => ticket.sends, move: moveSend });

export const {
  attempts,
  byId: sendById,
  own: ownSend,
  recordOutcome: recordSendOutcome,
  interrupt: interruptSends,
  decide: decideSend,
} = sends;

export const unknownSend = (ticket: Ticket): Send | undefined => sends.inState(ticket, "unknown");

/** Marks an uncertain send as sent if its post is in the thread. */
export const reconcileSends = (ticket: Ticket): Change =>
  sends.reconcile(ticket, (send, current) => {
    const post = current.messages.find(({ live, own, sendId }) => live && own && sendId === send.id);
    const wasRepeated = send.state === "failed" && wentOut(current, send.draft);
    return post && !wasRepeated ? { state: "sent", postedTs: post.ts, reason: "found_in_thread" } : undefined;
  });

const wentOut = (ticket: Ticket, draft: string): boolean =>
  attempts(ticket).some((send) => send.draft === draft && send.state !== "failed");
