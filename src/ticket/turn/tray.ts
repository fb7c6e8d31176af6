// Where a ticket stands, and why. The inbox, the card and case.md all read this.

import { isPerson } from "../access/permissions.ts";
import { answersFromOwners, type OwnersAnswer, ownersLatest } from "../claims/owner-decisions.ts";
import { later } from "../clock.ts";
import { reviewStateOf } from "../github/following.ts";
import { awaitsReview, currentVerification } from "../proof/current-verification.ts";
import { hasFailed, isWithAgent } from "../queue/job.ts";
import { currentDraft, isDeliberate, latestRevision, needsCorrection } from "../reply/drafts.ts";
import type { Draft, Message, Ticket } from "../ticket.ts";
import { handledUpTo, hasReplied, lastHandled, theirMessages, timeOf, unanswered, writtenIn } from "./unanswered.ts";
import { hasUnsentQuestion, waitsOnClient } from "./waiting.ts";

export const trays = ["needs_you", "in_progress", "waiting"] as const;
export type Tray = (typeof trays)[number];

const trayOf = {
  unknown_send: "needs_you",
  message: "needs_you",
  edit: "needs_you",
  deleted_message: "needs_you",
  correction: "needs_you",
  agent_question: "needs_you",
  agent_failed: "needs_you",
  owner_answered: "needs_you",
  unsent_question: "needs_you",
  checks_failing: "needs_you",
  merged: "needs_you",
  pull_request_closed: "needs_you",
  pull_request_outdated: "needs_you",
  review: "needs_you",
  draft: "needs_you",
  new: "needs_you",
  due: "needs_you",
  follow_up: "needs_you",
  with_agent: "in_progress",
  with_us: "in_progress",
  on_client: "waiting",
  on_owner: "waiting",
  on_release: "waiting",
  on_others: "waiting",
} as const satisfies Record<string, Tray>;
export type Reason = keyof typeof trayOf;

/** Someone waits for our reply. */
export const isAboutMessage = (reason: Reason | null): boolean =>
  reason === "message" || reason === "edit" || reason === "deleted_message";

export const turns = ["us", "client", "nobody"] as const;
export type Turn = (typeof turns)[number];

/** `tray` and `reason` are null for a closed ticket that needs nobody. */
export type Place = Readonly<{ tray: Tray | null; reason: Reason | null; turn: Turn; since: string }>;

/** The operator's date, and the moment before which a wait must have begun to be over by now. */
export type Deadlines = Readonly<{ today: string; waitsBefore: string }>;

/** Where a ticket stands by its own record, whatever the day. */
export function placeOf(ticket: Ticket): Place {
  const [reason, since] = reasonOf(ticket);
  const turn = reason === null ? "nobody" : reason === "on_client" ? "client" : "us";
  return { tray: reason && trayOf[reason], reason, turn, since };
}

/** The day on which a promise brings the ticket back, unless it is in front of a person already. */
export const dueOn = ({ tray }: Place, { promised }: Pick<Ticket, "promised">): string | null =>
  tray === null || tray === "needs_you" ? null : promised;

/** The same place once the calendar has had its say. */
export function placeToday(place: Place, ticket: Pick<Ticket, "promised">, { today, waitsBefore }: Deadlines): Place {
  const due = dueOn(place, ticket);
  if (due !== null && due <= today) return { ...place, tray: "needs_you", reason: "due" };
  const isOver = place.tray === "waiting" && place.since <= waitsBefore;
  return isOver ? { ...place, tray: "needs_you", reason: "follow_up" } : place;
}

type Found = readonly [reason: Reason, since: string];

function reasonOf(ticket: Ticket): Found | readonly [null, since: string] {
  const { erased, closure, job, updatedAt, createdAt } = ticket;
  if (erased !== null) return [null, erased.time];
  if ([...ticket.sends, ...ticket.submissions].some(({ state }) => state === "unknown"))
    return ["unknown_send", updatedAt];
  const isWithTheAgent = closure === null && job !== null && isWithAgent(job);
  const ready = readyForPerson(ticket);
  const messages = unanswered(ticket);
  // A message leads, unless it was already there when the agent got the ticket or something became ready.
  const known = ready ? versionKnownTo(ticket, ready[0]) : isWithTheAgent ? job.threadVersion : 0;
  if (messages.some((message) => writtenIn(message) > known)) return aboutMessages(ticket, messages);
  if (ready) return messages.length === 0 ? ready : [ready[0], aboutMessages(ticket, messages)[1]];
  if (closure !== null) return goesOnAfterClose(ticket) ? ["with_us", lastHandled(ticket)] : [null, closure.time];
  if (isWithTheAgent) return ["with_agent", job.since];
  return waiting(ticket) ?? [hasReplied(ticket) ? "with_us" : "new", lastHandled(ticket) || createdAt];
}

/** An operator answered in the thread what was written after the close. That may be "I will look again", so a person must end it. */
function goesOnAfterClose(ticket: Ticket): boolean {
  const dealtWith = handledUpTo(ticket);
  return theirMessages(ticket).some((message) => writtenIn(message) > dealtWith);
}

function versionKnownTo(ticket: Ticket, reason: Reason): number {
  const draft = reason === "draft" ? currentDraft(ticket) : undefined;
  if (draft !== undefined) return latestRevision(draft).threadVersion;
  return Math.max(ticket.hold?.threadVersion ?? 0, ticket.job?.threadVersion ?? 0);
}

function aboutMessages(ticket: Ticket, messages: readonly Message[]): Found {
  const [since = ticket.createdAt] = messages.map((message) => timeOf(ticket, message)).sort();
  const standing = messages.filter(({ deleted }) => !deleted);
  if (standing.length === 0) return ["deleted_message", since];
  return [standing.every(({ version, firstVersion }) => version > firstVersion) ? "edit" : "message", since];
}

/** A report, or a reply that someone wrote. A template is always there, so it is no news. */
export function readyDraft(ticket: Ticket): Draft | undefined {
  const draft = currentDraft(ticket);
  const isReport = draft?.kind === "report" && draft.state === "open";
  return draft && (isReport || isDeliberate(latestRevision(draft))) ? draft : undefined;
}

/** The owner's latest answer, until a person has sent a reply or taken note of it. A message in the thread may be no more than "one moment". */
export function newAnswer(ticket: Ticket): OwnersAnswer | undefined {
  // A new question may undo the last answer.
  if (ticket.hold?.status === "needs_owner_decision") return undefined;
  const answer = answersFromOwners(ticket).findLast(({ retracted }) => !retracted);
  return answer !== undefined && answer.time >= (ticket.handledAt ?? "") ? answer : undefined;
}

/** What waits for a person besides messages. */
export function readyForPerson(ticket: Ticket): Found | undefined {
  const { closure, job, updatedAt } = ticket;
  if (needsCorrection(ticket)) return ["correction", updatedAt];
  if (closure === null) return isWithAgent(job) ? undefined : readyOnOpenTicket(ticket);
  const draft = readyDraft(ticket);
  const written = draft?.state === "open" ? latestRevision(draft).time : "";
  return written > closure.time ? ["draft", written] : undefined;
}

function readyOnOpenTicket(ticket: Ticket): Found | undefined {
  const { hold, job, waitingOn, waitingSince, handledAt, updatedAt } = ticket;
  const owners = ownersLatest(ticket);
  if (owners && owners.version > ticket.handledVersion) return ["owner_answered", timeOf(ticket, owners)];
  const answer = newAnswer(ticket);
  if (answer) return ["owner_answered", answer.time];
  if (hasUnsentQuestion(ticket)) return ["unsent_question", hold?.asked?.time ?? updatedAt];

  // Whoever waits for a release, an owner or a vendor has taken note of how the work stands.
  const isNoted = waitingSince !== null && waitingOn !== "client";
  if (!isNoted && hold?.asked && !isPerson(hold.asked.actor) && !waitsOnClient(ticket) && !hold.clientWrote)
    return ["agent_question", hold.asked.time];
  if (job && hasFailed(ticket) && job.since >= (handledAt ?? "")) return ["agent_failed", job.since];
  const review = reviewStateOf(ticket);
  if (review === "failing") return ["checks_failing", updatedAt];
  if (review !== undefined && review !== "open" && !isNoted)
    return [review === "merged" ? review : `pull_request_${review}`, updatedAt];

  const verification = currentVerification(ticket);
  if (verification && awaitsReview(ticket, verification)) return ["review", verification.time];
  const draft = readyDraft(ticket);
  return draft && ["draft", latestRevision(draft).time];
}

/** A reminder, or a person's word that there is nothing to do yet, begins the wait anew. */
function waiting(ticket: Ticket): Found | undefined {
  const { waitingOn, waitingSince, hold } = ticket;
  if (waitingSince === null) return undefined;
  const since = later(lastHandled(ticket), waitingSince);
  const on = waitingOn ?? (waitsOnClient(ticket) ? "client" : hold?.status === "needs_owner_decision" && "owner");
  return [on === "client" || on === "owner" || on === "release" ? `on_${on}` : "on_others", since];
}
