import { fail } from "../../errors.ts";
import { hasExpired, newPermit } from "../access/permits.ts";
import { type Change, chain, type Stamp, unchanged } from "../change.ts";
import { rootOf } from "../thread/messages.ts";
import type { Overclaim, Send, SendWarning, Sequel } from "../types/permits.ts";
import type { Draft, Ticket } from "../types/ticket.ts";
import { undoClose } from "../workflow/undo.ts";
import { hasOpenPlace } from "./answer-place.ts";
import { currentDraft, latestRevision, markStale, writeDraft } from "./drafts.ts";
import { moveSend, ownSend } from "./sends.ts";
import { overclaimsOf } from "./standing.ts";

export function checkMaySend({ id, live, sends }: Ticket): void {
  if (!live) fail({ code: "not_live", ticket: id });
  if (sends.some(({ state }) => state === "sending")) fail({ code: "send_in_progress", ticket: id });
  if (sends.some(({ state }) => state === "unknown")) fail({ code: "send_unknown", ticket: id });
}

/** The draft that `/ticket send` would offer. Throws with the reason if the ticket has nothing it can send. */
export function sendableDraft(ticket: Ticket): Draft {
  const { id } = ticket;
  checkMaySend(ticket);
  const draft = currentDraft(ticket);
  if (draft !== undefined) return draft;
  return fail({ code: ticket.drafts.at(-1)?.state === "sent" ? "already_sent" : "no_draft", ticket: id });
}

/** Call this on a freshly synced ticket. If the root message is deleted, Slack would post to the whole channel. */
function checkDestination(ticket: Ticket): void {
  if (rootOf(ticket)?.deleted !== false) fail({ code: "root_deleted" });
  if (ticket.channelInfo.archived) fail({ code: "channel_archived" });
}

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

function warningsFor(ticket: Ticket, draft: Draft): SendWarning[] {
  const { text } = latestRevision(draft);
  const applies: Record<Exclude<SendWarning, Overclaim>, boolean> = {
    externally_shared: ticket.channelInfo.external === true,
    audience_unknown: ticket.channelInfo.external === null,
    stale_draft: draft.state === "stale",
    // Check the thread too: after a restore, it can hold a reply that the database has no record of.
    repeats_sent:
      ticket.drafts.some((other) => other.state === "sent" && latestRevision(other).text === text) ||
      ticket.messages.some((message) => message.own && !message.deleted && lettersOf(message.text) === lettersOf(text)),
  };
  const warnings = (Object.keys(applies) as (keyof typeof applies)[]).filter((warning) => applies[warning]);
  return [...warnings, ...overclaimsOf(ticket, draft, text)];
}

/** Records exactly what the dialog is about to show: to whom, which revision, which target, which warnings. */
export function openConfirmation(ticket: Ticket, id: string, stamp: Stamp): Change {
  const draft = sendableDraft(ticket);
  checkDestination(ticket);
  const send: Send = {
    ...newPermit(id, stamp),
    draft: draft.id,
    revision: draft.revisions.length,
    channel: ticket.channel,
    threadTs: ticket.rootTs,
    threadVersion: ticket.threadVersion,
    warnings: warningsFor(ticket, draft),
    postedTs: null,
    sequel: null,
  };
  return {
    ticket: { ...ticket, sends: [...ticket.sends, send] },
    events: [{ type: "send.requested", subject: draft.id }],
  };
}

/** The checks that need no call to Slack, so their errors can be shown while the dialog is still open. */
export function checkConfirmation(ticket: Ticket, id: string, stamp: Stamp): { send: Send; draft: Draft } {
  const send = ownSend(ticket, id, stamp) ?? fail({ code: "confirmation_invalid" });
  const draft = sendableDraft(ticket);
  if (send.state !== "pending") fail({ code: "confirmation_invalid" });
  if (hasExpired(send, stamp)) fail({ code: "confirmation_expired", ticket: ticket.id });
  if (!showsLatestRevision(send, draft)) fail({ code: "draft_changed", ticket: ticket.id });
  return { send, draft };
}

/** A draft may contain a placeholder for a person's answer, but it must be filled in before sending. */
export function checkAnswered(text: string): void {
  if (hasOpenPlace(text)) fail({ code: "answer_missing" });
}

/** Repeats every check, then moves the send to `sending`, which permits the post. `text` and `choice` come from the dialog. */
export function beginSend(ticket: Ticket, id: string, text: string, choice: Sequel, stamp: Stamp): Change {
  const { send, draft } = checkConfirmation(ticket, id, stamp);
  checkAnswered(text);
  checkDestination(ticket);
  const unseen = warningsFor(ticket, draft).filter((warning) => !send.warnings.includes(warning));
  const moved = send.channel !== ticket.channel || send.threadTs !== ticket.rootTs;
  // If this second lookup of the audience failed, go on: the operator has seen the first.
  if (moved || send.threadVersion !== ticket.threadVersion || unseen.includes("externally_shared")) {
    fail({ code: "thread_changed", ticket: ticket.id });
  }
  if (unseen.some((warning) => warning !== "audience_unknown")) fail({ code: "draft_changed", ticket: ticket.id });

  return chain(
    ticket,
    (next) => keepEdit(next, draft, text, stamp),
    (next) => {
      const revision = currentDraft(next)?.revisions.length ?? send.revision;
      const started = moveSend(next, send, { state: "sending", revision, sequel: { choice, time: stamp.time } });
      const overridden = send.warnings.map(
        (result) => ({ type: "warning.overridden", subject: draft.id, result }) as const,
      );
      return { ...started, events: [...overridden, ...started.events] };
    },
    // The conversation goes on, which says nothing against the ticket's proof.
    (next) => (next.closure !== null && choice !== "close" ? undoClose(next, stamp) : unchanged(next)),
  );
}

/** Cancels a confirmation. Any edit made in the dialog is saved as a revision, so that it is not lost. */
export function cancelConfirmation(ticket: Ticket, id: string, text: string | null, stamp: Stamp): Change {
  const send = ownSend(ticket, id, stamp);
  if (send?.state !== "pending") return unchanged(ticket);
  const draft = currentDraft(ticket);
  return chain(
    ticket,
    (next) => (text && draft && mayTakeEdit(send, draft, text) ? keepEdit(next, draft, text, stamp) : unchanged(next)),
    (next) => moveSend(next, send, { state: "cancelled" }),
  );
}

const showsLatestRevision = (send: Send, draft: Draft): boolean =>
  send.draft === draft.id && send.revision === draft.revisions.length;

/** An edit can follow a template that was rebuilt behind the dialog, but must not bury what someone else wrote. */
const mayTakeEdit = (send: Send, draft: Draft, text: string): boolean =>
  send.draft === draft.id &&
  text !== draft.revisions[send.revision - 1]?.text &&
  draft.revisions.slice(send.revision).every(({ origin }) => origin === "template");

function keepEdit(ticket: Ticket, draft: Draft, text: string, stamp: Stamp): Change {
  const { text: shown, backing, threadVersion } = latestRevision(draft);
  if (text === shown) return unchanged(ticket);
  const { kind, language } = draft;
  // Save the edit under the draft's own thread version, so that messages which arrived since still show as new.
  const edited = writeDraft({ ...ticket, threadVersion }, { kind, language, text, origin: "written", backing }, stamp);
  // A stale draft stays stale: rewording it does not restore the evidence it relied on.
  return chain(
    ticket,
    () => ({ ...edited, ticket: { ...edited.ticket, threadVersion: ticket.threadVersion } }),
    (next) => (draft.state === "stale" ? markStale(next, draft) : unchanged(next)),
  );
}
