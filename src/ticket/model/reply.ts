import type { Change, Stamp } from "../change.ts";
import { hasOpenPlace } from "../reply/answer-place.ts";
import { currentDraft, isInFlight, latestRevision, maxDraftLength, type Wording, writeDraft } from "../reply/drafts.ts";
import { type Move, nextMove } from "../reply/next-move.ts";
import { overclaimsIn } from "../reply/standing.ts";
import type { Revision, Ticket } from "../types/ticket.ts";
import type { DraftFailure } from "./failure.ts";
import { judgedClaims, replyBasis } from "./reply-basis.ts";
import { unsourcedIn } from "./unsourced.ts";

/** What a model's reply says, and what it was asked for. */
export type ProposedReply = Pick<Revision, "text" | "told" | "reusedFrom"> &
  Readonly<{ asks: NonNullable<Revision["asks"]> }>;

const conversational: readonly Move["move"][] = ["follow_up", "progress"];

/** A report, a correction, a decision or a close is the ledger's news, which a template tells exactly. */
export const isLedgersNews = (ticket: Ticket): boolean => !conversational.includes(nextMove(ticket).move);

/**
 * A model writes in place of a template that nobody asked for. It does so once for each state of the ticket, so a person
 * who rebuilds or discards its draft keeps the template.
 */
export function wantsModelDraft(ticket: Ticket): boolean {
  const draft = currentDraft(ticket);
  if (draft === undefined || isInFlight(ticket, draft)) return false;
  const { origin, wish } = latestRevision(draft);
  const last = ticket.drafts.flatMap(({ revisions }) => revisions).findLast((each) => each.origin === "model");
  return origin === "template" && wish === undefined && !isLedgersNews(ticket) && last?.basis !== replyBasis(ticket);
}

/** Whether the ticket is no longer the one that the model was asked about, or someone has taken its draft in hand. */
export function hasMovedOn(
  asked: Ticket,
  ticket: Ticket,
  { told }: Pick<ProposedReply, "told">,
  { time }: Stamp,
): boolean {
  const handwork = ({ drafts }: Ticket): number =>
    drafts.flatMap(({ revisions }) => revisions).filter((each) => each.origin !== "template").length;
  const isBeingConfirmed = ticket.sends.some(({ state, expiresAt }) => state === "pending" && expiresAt > time);
  if (replyBasis(ticket) !== replyBasis(asked) || handwork(ticket) !== handwork(asked)) return true;
  return told === undefined && (isBeingConfirmed || !wantsModelDraft(ticket));
}

const ledgerIds = /\b(?:[CDEV]|T-)\d+\b/g;

/** A reply as it was written, as Slack's markup, and as it would arrive, with every link's address spelled out. */
type Forms = Readonly<{ text: string; posted: string; arrives: string }>;

/** Why a reply may not become a draft, if it may not. `sources` is all that the model was given to write from. */
export function objectionTo(
  ticket: Ticket,
  { text, posted, arrives }: Forms,
  sources: string,
): DraftFailure | undefined {
  const namesLedger = (text.match(ledgerIds) ?? []).some((id) => !sources.includes(id));
  const isUnfinished = posted.trim() === "" || hasOpenPlace(text) || text.includes("[redacted");
  if (isUnfinished || namesLedger || posted.length > maxDraftLength) return "unfit_text";
  const unsourced = unsourcedIn(text, sources) ?? unsourcedIn(arrives, sources);
  return unsourced === undefined ? overclaimsIn(ticket, text)[0] : `unsourced_${unsourced}`;
}

/** Saves a model's reply in place of the template. It goes stale with any fact that the model was shown. */
export function writeModelDraft(ticket: Ticket, reply: ProposedReply, template: Wording, stamp: Stamp): Change {
  const backing = [...template.backing, ...judgedClaims(ticket).map(({ id }) => id)];
  const { kind, language, gist } = template;
  const plainKind = reply.asks.length > 0 ? "question" : "update";
  return writeDraft(
    ticket,
    {
      ...reply,
      kind: kind === "report" ? kind : plainKind,
      language,
      gist,
      backing,
      origin: "model",
      basis: replyBasis(ticket),
    },
    stamp,
  );
}
