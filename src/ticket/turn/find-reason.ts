// Finds why a ticket is where it is. The first reason that applies is the one that counts.

import { isPerson } from "../access/permissions.ts";
import { newAnswer, ownersLatest } from "../claims/owner-decisions.ts";
import { later } from "../clock.ts";
import { remarksNews, reviewStateOf, troubleWith } from "../github/following.ts";
import { awaitsReview, currentVerification } from "../proof/current-verification.ts";
import { hasFailed, isWithAgent } from "../queue/job.ts";
import { currentDraft, latestRevision, needsCorrection, readyDraft } from "../reply/drafts.ts";
import type { Message } from "../types/thread.ts";
import type { Ticket } from "../types/ticket.ts";
import type { Reason } from "./tray.ts";
import { handledUpTo, hasReplied, lastHandled, theirMessages, timeOf, unanswered, writtenIn } from "./unanswered.ts";
import { hasUnsentQuestion, waitsOnClient } from "./waiting.ts";

type Found = readonly [reason: Reason, since: string];

/** Null for a closed ticket that needs nobody. */
export function reasonOf(ticket: Ticket): Found | readonly [null, since: string] {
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

/** What waits for a person besides messages. */
export function readyForPerson(ticket: Ticket): Found | undefined {
  const { closure, job, updatedAt } = ticket;
  // The agent may be about to prove the same fix again, and then nothing needs correcting.
  if (closure === null && isWithAgent(job)) return undefined;
  if (needsCorrection(ticket)) return ["correction", updatedAt];
  if (closure === null) return readyOnOpenTicket(ticket);
  const remarks = remarksNews(ticket);
  if (remarks !== undefined) return [remarks, updatedAt];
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
  const verification = currentVerification(ticket);
  if (verification && awaitsReview(ticket, verification)) return ["review", verification.time];
  const review = reviewStateOf(ticket);
  // The change that waits for its push is the answer to whatever the pull request asks.
  const trouble = review === "outdated" ? "pull_request_outdated" : troubleWith(ticket);
  if (trouble !== undefined) return [trouble, updatedAt];
  if ((review === "merged" || review === "closed") && !isNoted)
    return [review === "merged" ? review : "pull_request_closed", updatedAt];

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
