// The steps of a pull request or an issue: the preview, the permit, one attempt, and a look if its outcome is unclear.

import { randomUUID } from "node:crypto";
import { fail, problemIn } from "../../errors.ts";
import { commitMessage } from "../../render/cli/tracker.ts";
import type { Preview } from "../../render/github/preview.ts";
import { stampOf } from "../../store/store.ts";
import type { SubmitOutcome } from "../../ticket/github/submission.ts";
import {
  beginSubmit,
  cancelPreview,
  checkPreview,
  keptTitle,
  notePushed,
  openPreview,
  submissions,
} from "../../ticket/github/submitting.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import type { Push, Submission, SubmissionKind } from "../../ticket/types/permits.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { commitVerified } from "../../worktree/branch/commit.ts";
import { pushBranch } from "../../worktree/branch/remote.ts";
import { attemptOnce } from "../core/attempt.ts";
import type { Context } from "../core/context.ts";
import { authorised } from "../core/operation.ts";
import { syncAndUpdate, syncWorktrees } from "../core/update-ticket.ts";
import { repositoryHere } from "../team/clones.ts";
import { worktreeHere } from "../team/packs.ts";
import { signedInGit } from "./connect.ts";
import { followTicket, reconcileSubmissions, takeSubmitLock, withLinks } from "./follow.ts";
import { propose, type Wish } from "./propose.ts";

export const longestTitle = 200;

function checkPolicy({ settings }: Context, kind: SubmissionKind): void {
  if (!settings.policy.submit.includes(kind)) fail({ code: "submit_not_allowed", kind });
}

/** Without a `preview`, `submission` is an earlier attempt: one that was just found, or one that a person must decide. */
export type Requested = Readonly<{ ticket: Ticket; submission: Submission; preview?: Preview }>;

/** Settles earlier attempts, works out what would go, and records what the person is about to be shown. */
export const requestSubmit = (context: Context, name: string, wish: Wish, typedTitle?: string): Promise<Requested> =>
  authorised(context, "tracker.submit", name, async () => {
    const { store, call } = context;
    checkPolicy(context, wish.kind);
    const before = await syncWorktrees(context, name);
    if (before.erased !== null) fail({ code: "ticket_erased", ticket: before.id });
    const current = await followTicket(context, before.id);
    const wasFound = ({ id, state }: Submission): boolean =>
      state === "sent" && before.submissions.some((each) => each.id === id && each.state !== "sent");
    const earlier = submissions.inState(current, "unknown") ?? current.submissions.find(wasFound);
    if (earlier !== undefined) return { ticket: current, submission: earlier };

    const preview = await propose(context, current, wish);
    const [id, title] = [randomUUID(), oneLine(typedTitle ?? keptTitle(current, preview.proposal) ?? preview.title)];
    const ticket = await store.change(before.id, call, (now, stamp) =>
      openPreview(now, id, preview.proposal, title, stamp),
    );
    return { ticket, submission: submissions.byId(ticket, id), preview };
  });

/** `title` is empty unless the person could edit it. */
export type Confirmed = Readonly<{ ticket: string; id: string; title: string }>;

const cleanTitle = async (context: Context, typed: string): Promise<string> =>
  typed && shorten((await context.redactor())(oneLine(typed)), longestTitle);

/** Ends the caller's own preview, so it needs no further permission. */
export async function cancelSubmit(context: Context, { ticket, id, title }: Confirmed): Promise<void> {
  const kept = await cleanTitle(context, title);
  await context.store.change(ticket, context.call, (current, stamp) => cancelPreview(current, id, kept, stamp));
}

/** Checks everything once more, takes the permit, and makes the one attempt. */
export const submitConfirmed = (context: Context, confirmed: Confirmed): Promise<Requested> =>
  authorised(context, "tracker.submit", confirmed.ticket, async () => {
    const { ticket: name, id } = confirmed;
    const lock = takeSubmitLock(context, name) ?? fail({ code: "submit_in_progress", ticket: name });
    try {
      const permitted = await takePermit(context, confirmed);
      const { ticket } = await attemptOnce(
        context,
        "tracker.submit",
        permitted,
        () => attempt(context, permitted, submissions.byId(permitted, id)),
        (current, outcome) => withLinks(context, submissions.recordOutcome(current, id, outcome)),
      );
      // If GitHub cannot be asked either, the outcome stays unknown, and the next look settles it.
      const isUnclear = submissions.byId(ticket, id).state === "unknown";
      const latest = isUnclear ? await reconcileSubmissions(context, name).catch(() => ticket) : ticket;
      return { ticket: latest, submission: submissions.byId(latest, id) };
    } finally {
      lock.release();
    }
  });

async function takePermit(context: Context, confirmed: Confirmed): Promise<Ticket> {
  const { ticket: name, id } = confirmed;
  try {
    await reconcileSubmissions(context, name);
    const ticket = await syncWorktrees(context, name);
    const shown = checkPreview(ticket, id, stampOf(context.call));
    const { kind, target, push } = shown;
    checkPolicy(context, kind);
    const { proposal } = await propose(context, ticket, { kind, to: target, repo: push?.repo, base: push?.base });
    const title = (await cleanTitle(context, confirmed.title)) || shown.title;
    return await syncAndUpdate(context, name, (current, stamp) => beginSubmit(current, id, proposal, title, stamp));
  } catch (error) {
    await cancelSubmit(context, confirmed);
    throw error;
  }
}

async function attempt(context: Context, ticket: Ticket, submission: Submission): Promise<SubmitOutcome> {
  const { push, addsTo } = submission;
  const redact = await context.redactor();
  const noteOf = (said: string): string => shorten(oneLine(redact(said)), 1000);
  if (push !== null) {
    const failure = await commitAndPush(context, ticket, submission, push);
    if (failure !== undefined) return { state: "failed", reason: "push_failed", note: noteOf(failure) };
  }
  if (addsTo !== null) return { state: "sent", opened: addsTo, reason: null };
  const [{ createOnce }, connection] = await Promise.all([
    import("../../github/create.ts"),
    context.credentials.github(),
  ]);
  const outcome = await createOnce(connection, submission);
  return outcome.state === "sent" ? outcome : { ...outcome, note: noteOf(outcome.note) };
}

/** Returns what went wrong, if anything did. Pushing the same files again is harmless, so a failure is never in doubt. */
async function commitAndPush(
  context: Context,
  ticket: Ticket,
  submission: Submission,
  push: Push,
): Promise<string | undefined> {
  const { store, call, credentials } = context;
  const worktree = ticket.worktrees.find(({ repo }) => repo === push.repo);
  const request = { parents: push.parents, message: commitMessage(ticket, submission) };
  try {
    const repo = await repositoryHere(context, ticket, push.repo);
    const here = worktree && (await worktreeHere(context, ticket, worktree, repo));
    const commit = here && (await commitVerified(credentials.signInEnvironment(), here, request));
    if (here === undefined || commit === undefined) return "the files changed after the preview";
    await pushBranch(signedInGit(context), here.repo, push.branch, commit);
    await store.change(ticket.id, call, (current) => notePushed(current, submission.id, commit));
    return undefined;
  } catch (error) {
    const problem = problemIn(error);
    if (problem?.code === "proof_not_here") return "the files changed after the preview";
    if (problem?.code !== "bad_repository") throw error;
    return problem.reason;
  }
}

/** Looks once more, then records a person's word that GitHub does not have it. That allows a new preview. */
export const judgeNotOpened = (context: Context, name: string, id: string): Promise<Ticket> =>
  authorised(context, "tracker.submit", name, async () => {
    await reconcileSubmissions(context, name);
    return context.store.change(name, context.call, (ticket) => submissions.decide(ticket, id, false));
  });
