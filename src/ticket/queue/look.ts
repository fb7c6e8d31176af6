// The first look: with `agent.first_look`, an agent reads what a client wrote, and drafts the reply, before anyone asks.

import { fail } from "../../errors.ts";
import { actorName } from "../access/permissions.ts";
import type { Change, Stamp } from "../change.ts";
import { unchanged } from "../change.ts";
import { currentDraft, isPersons, latestRevision } from "../reply/drafts.ts";
import { timeOf, unanswered, writtenIn } from "../turn/unanswered.ts";
import type { Message } from "../types/thread.ts";
import type { Ticket } from "../types/ticket.ts";
import { freshStart, isRunning, moveJob } from "./job.ts";

/** People write in bursts, so a look begins only once the thread has been quiet for this long. */
const quietMs = 10_000;

/** Someone waits for a reply, and no person has written one. */
export function wantsLook(ticket: Ticket): boolean {
  const draft = currentDraft(ticket);
  return unanswered(ticket).some(({ deleted }) => !deleted) && !(draft && isPersons(latestRevision(draft)));
}

/**
 * Queues a look if this capture brought words of a client. One that is queued or running starts over, so that it reads
 * them all. A ticket that a person has handed over is left to that job.
 */
export function queueLook(before: Ticket | undefined, ticket: Ticket, stamp: Stamp): Change {
  const { job } = ticket;
  const isNew = (message: Message): boolean => !message.deleted && writtenIn(message) > (before?.threadVersion ?? 0);
  const last = unanswered(ticket).findLast(isNew);
  const isHandedOver = job !== null && job.state !== "ended" && !job.look;
  if (last === undefined || isHandedOver || !wantsLook(ticket)) return unchanged(ticket);
  // A thread that is captured has usually been quiet for a while already.
  const quietSince = Math.min(
    Date.parse(before === undefined ? timeOf(ticket, last) : stamp.time),
    Date.parse(stamp.time),
  );
  const look = {
    ...freshStart(stamp),
    look: true,
    by: actorName(stamp.actor),
    notBefore: new Date(quietSince + quietMs).toISOString(),
    threadVersion: 0,
    repo: null,
    instructions: [],
    attempt: job?.attempt ?? 0,
  } as const;
  return moveJob(ticket, look, stamp, { result: "first_look" });
}

/** Nobody asked for a look, so it never writes over a person's words, nor behind their open send dialog. */
export function checkLookMayWrite(ticket: Ticket, { actor, time }: Stamp): void {
  if (actor.role !== "reader") return;
  const isBeingSent = ticket.sends.some(
    ({ state, expiresAt }) => state === "sending" || (state === "pending" && expiresAt > time),
  );
  if (isBeingSent || !wantsLook(ticket) || !isRunning(ticket.job)) fail({ code: "look_overtaken", ticket: ticket.id });
}
