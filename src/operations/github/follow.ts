// Learns from GitHub what became of an attempt, and where each pull request stands. Nothing here writes to GitHub.

import { fail } from "../../errors.ts";
import { checksInstruction } from "../../render/github/status.ts";
import type { Lock } from "../../store/files/locks.ts";
import { type Change, chain } from "../../ticket/change.ts";
import { linkTracker } from "../../ticket/details.ts";
import { isFailing, noteProgress, pullRequestsOf } from "../../ticket/github/following.ts";
import { trackerIdOf } from "../../ticket/github/submission.ts";
import { interruptSubmit, submissions } from "../../ticket/github/submitting.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { authorised, perform } from "../core/operation.ts";
import type { Done } from "../core/update-ticket.ts";
import { queueWork } from "../queue/hand-over.ts";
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
      const clean = async (text: string, length: number): Promise<string> =>
        shorten(oneLine((await context.redactor())(text)), length);
      const failed = await Promise.all(
        read.failed
          .slice(0, 10)
          .map(async ({ name, summary }) => ({ name: await clean(name, 80), summary: await clean(summary, 500) })),
      );
      const progress = { ...read, failed };
      // Most reads find nothing new, and need not wait for the database.
      if (noteProgress(ticket, pull.id, progress).events.length > 0)
        ticket = await store.change(name, call, (current) => noteProgress(current, pull.id, progress));
    }
    return ticket;
  });

/** Queues the ticket for the agent, with what the failing checks say. Its change goes out only after a new preview. */
export const handBackChecks = (context: Context, name: string): Promise<Done> =>
  authorised(context, "agent.queue", name, async () => {
    const ticket = await followTicket(context, name);
    const pull = pullRequestsOf(ticket).find(isFailing) ?? fail({ code: "no_failing_checks", ticket: ticket.id });
    const instruction = checksInstruction(trackerIdOf(pull.target, pull.opened), pull.progress.failed);
    return perform(queueWork, context, { ticket: ticket.id, repo: pull.push.repo, instruction });
  });
