// Learns from GitHub what became of an attempt, and where each pull request stands. Nothing here writes to GitHub.

import type { Lock } from "../../store/files/locks.ts";
import { stampOf } from "../../store/store.ts";
import { type Change, chain } from "../../ticket/change.ts";
import { linkTracker } from "../../ticket/details.ts";
import { noteProgress, pullRequestsOf } from "../../ticket/github/following.ts";
import { interruptSubmit, submissions } from "../../ticket/github/submitting.ts";
import { oneLine, printable, shorten } from "../../ticket/text.ts";
import type { FailedCheck, PullProgress, Remark } from "../../ticket/types/permits.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { authorised } from "../core/operation.ts";
import { readerFor } from "./connect.ts";

/** Held for the length of an attempt. If a permit is in `sending` and nobody holds this, its process has died. */
export function takeSubmitLock({ store: { locks } }: Context, ticket: string): Lock | undefined {
  const name = `submit-${ticket}`;
  return locks.isHeld(name) ? undefined : locks.take(name);
}

/** Makes what this change opened a tracker id of the ticket, unless another ticket has that id. */
export function withLinks({ store }: Context, change: Change): Change {
  const opened = change.events.filter(({ type }) => type === "submit.sent").map(({ subject }) => subject);
  const links = opened.filter((tracker) => store.find(tracker) === undefined);
  return chain(
    change.ticket,
    () => change,
    ...links.map((tracker) => (next: Ticket) => linkTracker(next, tracker, true)),
  );
}

/** Looks on GitHub for every attempt that had no clear answer, or whose process died. */
export async function reconcileSubmissions(context: Context, name: string): Promise<Ticket> {
  const { store, call } = context;
  const stored = store.load(name);
  const lock = submissions.inState(stored, "sending") && takeSubmitLock(context, stored.id);
  let ticket = lock ? await store.change(name, call, interruptSubmit).finally(lock.release) : stored;
  for (const doubt of submissions.inDoubt(ticket)) {
    const opened = await (await readerFor(context, doubt.target)).find(doubt);
    if (opened === undefined) continue;
    const found = { state: "sent", opened, reason: "found_on_github" } as const;
    ticket = await store.change(name, call, (current) =>
      withLinks(
        context,
        submissions.reconcile(current, ({ id }) => (id === doubt.id ? found : undefined)),
      ),
    );
  }
  return ticket;
}

/** Brings the ticket up to date with GitHub. A merge is final, so a merged pull request is not read again. */
export const followTicket = (context: Context, name: string): Promise<Ticket> =>
  authorised(context, "tracker.read", name, async () => {
    const { store, call } = context;
    let ticket = await reconcileSubmissions(context, name);
    for (const pull of pullRequestsOf(ticket).filter(({ progress }) => progress.state !== "merged")) {
      const read = await (await readerFor(context, pull.target)).progress(pull.opened);
      const progress = await cleaned(context, read);
      // Most reads find nothing new, and need not wait for the database.
      if (noteProgress(ticket, pull.id, progress, stampOf(call)).events.length > 0)
        ticket = await store.change(name, call, (current, stamp) => noteProgress(current, pull.id, progress, stamp));
    }
    return ticket;
  });

const [mostChecks, mostRemarks, longestRemark] = [10, 200, 4000];

/** Redacted, and cut to what is worth storing. */
async function cleaned(context: Context, read: PullProgress): Promise<PullProgress> {
  const { failed, unrun, remarks } = read;
  if (failed.length + (unrun?.length ?? 0) + (remarks?.length ?? 0) === 0) return read;
  const redact = await context.redactor();
  const short = (text: string, length = 80): string => shorten(oneLine(redact(printable(text))), length);
  const check = (each: FailedCheck): FailedCheck => ({
    ...each,
    ...{ name: short(each.name), summary: short(each.summary, 500), url: each.url && short(each.url, 300) },
  });
  const remark = (each: Remark): Remark => ({
    ...each,
    ...{ author: short(each.author), place: short(each.place, 200) },
    text: shorten(redact(printable(each.text)), longestRemark),
  });
  return {
    ...read,
    failed: failed.slice(0, mostChecks).map(check),
    ...(unrun && { unrun: unrun.slice(0, mostChecks).map((name) => short(name)) }),
    ...(remarks && { remarks: remarks.slice(-mostRemarks).map(remark) }),
  };
}
