import { fail } from "../../errors.ts";
import { actorName, isPerson } from "../access/permissions.ts";
import { sourcingOf, standingSources } from "../answer/standing-answer.ts";
import { type Change, type NewEvent, patch, type Stamp, unchanged } from "../change.ts";
import { replyBasis } from "../model/reply-basis.ts";
import { backingOf, currentVerification, reportable } from "../proof/current-verification.ts";
import { withLinks } from "../slack-text.ts";
import type { Draft, Revision, Ticket } from "../types/ticket.ts";
import { demand, gapIf } from "../workflow/gaps.ts";
import { overclaimsIn } from "./standing.ts";
import { assertionsIn } from "./wording/assertions.ts";

/** The most text that a Slack block can hold. Slack may also split longer text into several messages. */
export const maxDraftLength = 3000;

export type Wording = Pick<Draft, "kind" | "language"> &
  Pick<
    Revision,
    "text" | "origin" | "backing" | "gist" | "asks" | "wish" | "reusedFrom" | "outdated" | "basis" | "told" | "sourcing"
  >;

export const latestRevision = ({ revisions }: Draft): Revision => revisions.at(-1) ?? revisions[0];

/** The one draft that can still be changed and sent. */
export const currentDraft = ({ drafts }: Ticket): Draft | undefined =>
  drafts.find(({ state }) => state === "open" || state === "stale");

/** A report went out whose proof has since fallen. */
export const needsCorrection = ({ drafts }: Ticket): boolean => drafts.some((draft) => draft.needsCorrection);

/** Conversion shortens Markdown, but not by half. Anything longer is refused unread. */
const maxSourceLength = 2 * maxDraftLength;

/** The text as Slack's markup, if it is neither empty nor too long in that form. */
export function checkedMarkup(text: string, asMarkup: (text: string) => string): string {
  if (text.trim() === "") fail({ code: "draft_empty" });
  const markup = text.length > maxSourceLength ? text : asMarkup(text);
  return markup.length > maxDraftLength ? fail({ code: "draft_too_long", length: markup.length }) : markup;
}

/** Saves the wording as the next revision of the current draft, or as a new draft that replaces it. */
export function writeDraft(ticket: Ticket, wording: Wording, stamp: Stamp): Change {
  const { kind, language, ...worded } = wording;
  const { text, origin, wish } = worded;
  // Written text may be Markdown, so whoever takes it in measures it.
  if (origin === "template") checkedMarkup(text, withLinks);
  const current = currentDraft(ticket);
  // A person's edit keeps the sources, and its new sentences show as having none. An agent's must be checked again.
  const isEdit = origin === "written" && stamp.actor.role === "operator" && worded.reusedFrom === undefined;
  const sourcing = worded.sourcing ?? (isEdit && current ? sourcingOf(current) : undefined);
  const overclaims = origin === "template" ? [] : overclaimsIn(ticket, text, standingSources(ticket, sourcing));
  if (overclaims[0] !== undefined && stamp.actor.role !== "operator") fail({ code: overclaims[0], ticket: ticket.id });
  // A report needs a verification. The one exception is an operator editing an existing report that went stale.
  const early = kind === "report" && reportable(ticket) === undefined;
  demand(ticket, gapIf(early && (current?.kind !== kind || stamp.actor.role !== "operator"), "verification"));
  if (
    current?.state === "open" &&
    current.kind === kind &&
    latestRevision(current).text === text &&
    latestRevision(current).wish === wish &&
    worded.sourcing === undefined &&
    origin !== "model"
  )
    return unchanged(ticket);

  // A report or a claim of a fix depends on the verification, so it must go stale with it even if hand-written.
  const verification = origin === "template" ? undefined : currentVerification(ticket);
  const restsOnIt =
    verification && (kind === "report" || assertionsIn(text, ["fixed", "released", "confirmed"]).length > 0);
  const backing = [
    ...new Set([...wording.backing, ...(sourcing?.sources ?? []), ...(restsOnIt ? backingOf(verification) : [])]),
  ];
  const revision = {
    ...worded,
    // An edit keeps some of a reused answer, so it still names the ticket. Only a template starts afresh.
    reusedFrom:
      worded.reusedFrom ??
      (origin === "template" || worded.sourcing ? undefined : current && latestRevision(current).reusedFrom),
    ...(sourcing && { sourcing }),
    backing,
    threadVersion: ticket.threadVersion,
    author: actorName(stamp.actor),
    time: stamp.time,
  };
  const id = `D${ticket.drafts.length + 1}`;
  // Rewording may turn a question into an update, or the reverse. It is still the same draft.
  const isSame = current?.kind === kind || (origin === "written" && kind !== "report" && current?.kind !== "report");
  const change =
    current !== undefined && isSame && !isInFlight(ticket, current)
      ? revise(ticket, current, { kind, language, revision })
      : replace(ticket, current, {
          id,
          kind,
          language,
          state: "open",
          needsCorrection: false,
          sentAfter: null,
          revisions: [revision],
        });
  const subject = currentDraft(change.ticket)?.id ?? id;
  const overridden = overclaims.map((result): NewEvent => ({ type: "warning.overridden", subject, result }));
  return { ...change, events: [...change.events, ...overridden] };
}

/**
 * Regenerates the draft from the ledger, unless it is being sent or was written by hand. A new report does replace a
 * hand-written draft that is stale or is not a report, and an owner's decision one that was written before it.
 */
export function refreshDraft(ticket: Ticket, wording: Wording, stamp: Stamp): Change {
  const current = currentDraft(ticket);
  if (current === undefined) return writeDraft(ticket, wording, stamp);
  const isStale = current.state === "stale";
  // An answer that was written after the proof is about something else, and goes out first.
  const isLater = (sourcingOf(current)?.time ?? "") > (currentVerification(ticket)?.time ?? "");
  const outgrown =
    wording.kind === "report"
      ? (current.kind !== "report" && !isLater) || isStale
      : wording.gist === "decision" && isStale;
  const keep = isInFlight(ticket, current) || (outranksTemplate(ticket, current) && !outgrown);
  return keep ? unchanged(ticket) : writeDraft(ticket, wording, stamp);
}

/** Threadcase cannot translate, so wording that someone wrote stays. The language counts for the next template. */
export const keepWording = (ticket: Ticket, { id }: Draft): Change => ({
  ticket: { ...ticket, drafts: patch(ticket.drafts, id, { language: ticket.language }) },
  events: [],
});

/** What someone wrote, where a template or an agent's answer has since taken its place. It is shown beside that, so that it is not lost. */
export function displacedText({ drafts }: Ticket, draft: Draft): string | undefined {
  const unsent = drafts.slice(drafts.findLastIndex(({ state }) => state === "sent" || state === "discarded") + 1);
  const revisions = unsent.flatMap((each) => each.revisions);
  const latest = latestRevision(draft);
  if (latest.sourcing && !isPerson(latest.author)) return revisions.findLast(isPersons)?.text;
  const written = revisions.findLast(isDeliberate);
  const isAutomatic =
    latest.gist === "decision" || (draft.kind === "report" && written !== undefined && isPerson(written.author));
  return isAutomatic && !isDeliberate(latest) ? written?.text : undefined;
}

/** Someone typed it, or told a model what to say. */
export const isDeliberate = ({ origin, told }: Revision): boolean => origin === "written" || told !== undefined;

export const isPersons = (revision: Revision): boolean =>
  isDeliberate(revision) && (isPerson(revision.author) || revision.told !== undefined);

/** What a model wrote unasked lasts only as long as the ticket that it was written from. */
function outranksTemplate(ticket: Ticket, draft: Draft): boolean {
  const revision = latestRevision(draft);
  return (
    isDeliberate(revision) ||
    (revision.origin === "model" && draft.state === "open" && revision.basis === replyBasis(ticket))
  );
}

/** Marks drafts that rely on any of these ids as stale. A report or an answer that was already sent is flagged for correction, unless they are only `outdated`. */
export function invalidateDrafts(
  ticket: Ticket,
  invalidated: readonly string[],
  outdated: readonly string[] = [],
): Change {
  const events: NewEvent[] = [];
  const drafts = ticket.drafts.map((draft): Draft => {
    const lost = latestRevision(draft).backing.filter((id) => invalidated.includes(id) || outdated.includes(id));
    const out = draft.state === "sent" || isInFlight(ticket, draft);
    const isBacked = sourcingOf(draft) !== undefined || latestRevision(draft).backing.some((id) => id.startsWith("V"));
    const correct = out && !draft.needsCorrection && isBacked && lost.some((id) => invalidated.includes(id));
    if (lost.length === 0 || (draft.state !== "open" && !correct)) return draft;
    const evidence = lost.filter((id) => id.startsWith("E"));
    events.push({ type: correct ? "draft.needs_correction" : "draft.stale", subject: draft.id, evidence });
    return { ...draft, state: draft.state === "open" ? "stale" : draft.state, needsCorrection: correct };
  });
  return { ticket: { ...ticket, drafts }, events };
}

export const markStale = (ticket: Ticket, { id }: Draft): Change => ({
  ticket: { ...ticket, drafts: patch(ticket.drafts, id, { state: "stale" }) },
  events: [{ type: "draft.stale", subject: id }],
});

export const isInFlight = ({ sends }: Ticket, { id }: Draft): boolean =>
  sends.some(({ draft, state }) => draft === id && (state === "sending" || state === "unknown"));

function revise(
  ticket: Ticket,
  draft: Draft,
  { kind, language, revision }: Pick<Draft, "kind" | "language"> & { revision: Revision },
): Change {
  const drafts = patch(ticket.drafts, draft.id, {
    kind,
    language,
    state: "open",
    revisions: [...draft.revisions, revision],
  });
  return {
    ticket: { ...ticket, drafts },
    events: [{ type: "draft.revised", subject: draft.id, result: revision.origin }],
  };
}

function replace(ticket: Ticket, old: Draft | undefined, draft: Draft): Change {
  const events: NewEvent[] = [{ type: "draft.created", subject: draft.id, result: draft.kind }];
  if (old !== undefined) events.push({ type: "draft.replaced", subject: old.id });
  const others = old === undefined ? ticket.drafts : patch(ticket.drafts, old.id, { state: "replaced" });
  return { ticket: { ...ticket, drafts: [...others, draft] }, events };
}

/** Closes the current draft without posting it, because a person replied by hand or discarded it. */
export function retireDraft(ticket: Ticket, id: string | undefined, state: "sent" | "discarded"): Change {
  const draft = currentDraft(ticket);
  if (draft === undefined || (id !== undefined && id !== draft.id)) fail({ code: "no_draft", ticket: ticket.id });
  if (isInFlight(ticket, draft)) fail({ code: "send_unknown", ticket: ticket.id });
  const drafts = state === "sent" ? afterReply(ticket, draft.id) : patch(ticket.drafts, draft.id, { state });
  return {
    ticket: { ...ticket, drafts },
    events: [{ type: state === "sent" ? "draft.sent_by_hand" : "draft.discarded", subject: draft.id }],
  };
}

/** Marks the draft as sent, and treats it as the correction for any earlier draft that needed one. */
export const afterReply = ({ drafts, messages }: Ticket, id: string): Draft[] =>
  drafts.map((draft) =>
    draft.id === id
      ? { ...draft, state: "sent", sentAfter: messages.findLast(({ own }) => !own)?.ts ?? null }
      : draft.needsCorrection
        ? { ...draft, needsCorrection: false }
        : draft,
  );

/** A report whose proof stands, or another reply that someone wrote. A template is always there, so it is no news. */
export function readyDraft(ticket: Ticket): Draft | undefined {
  const draft = currentDraft(ticket);
  const isReady = draft?.kind === "report" ? draft.state === "open" : draft && isDeliberate(latestRevision(draft));
  return isReady ? draft : undefined;
}
