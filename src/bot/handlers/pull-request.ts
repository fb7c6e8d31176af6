// The only way from Slack to GitHub: an operator asks for a preview, and then submits the dialog that shows it.

import { setTimeout as sleep } from "node:timers/promises";
import { fail, problemIn } from "../../errors.ts";
import { loggable } from "../../log.ts";
import { followTicket } from "../../operations/github/follow.ts";
import type { Wish } from "../../operations/github/propose.ts";
import {
  type Confirmed,
  cancelSubmit,
  type Requested,
  requestSubmit,
  submitConfirmed,
} from "../../operations/github/submit.ts";
import { repositoryPath } from "../../operations/work/repositories.ts";
import type { PrivateMessage } from "../../slack-api/replies/message.ts";
import type { Submitted } from "../payloads.ts";
import { asClosed, dialogOf, openDialog, type Request, type Services, show, system } from "../request.ts";
import { actions, button, notice, section } from "../views/blocks.ts";
import { submissionControls, submissionLine } from "../views/card/pull-requests.ts";
import { previewIn, submitModal, titleField } from "../views/submit-modal.ts";
import { focusOn } from "./seen.ts";

const outcome = ({ ui }: Request, { ticket: { id }, submission }: Requested): PrivateMessage => ({
  text: `${ui.github.dialog} ${id}`,
  blocks: [
    section(submissionLine(ui, submission)),
    actions(...submissionControls(ui, id, submission).map(button), button([ui.back, "status", id])),
  ],
});

export async function previewPullRequest(request: Request, name: string, wish: Omit<Wish, "kind">): Promise<void> {
  const { context, reply, ui, inChannel } = request;
  if (!(await openDialog(request))) return;
  const requested = await requestSubmit(context, name, { ...wish, kind: "pr" });
  const { ticket, submission, preview } = requested;
  await focusOn(request, ticket);
  if (preview === undefined) return show(request, outcome(request, requested));
  if (!(await reply.update(submitModal(ui, ticket.id, submission, preview, inChannel))))
    await reply.tell(notice(ui.noDialog));
}

/** Reads what follows the ticket in `/ticket pr T-1 shop-api into release/4.2`. Both parts are optional. */
export function wishIn({ context }: Request, words: readonly string[]): Omit<Wish, "kind"> {
  const [, repo, base] = /^(.*?) ?(?:\b(?:into|ke) (\S+))?$/i.exec(words.join(" ")) ?? [];
  return { repo: repo ? repositoryPath(context, repo) : undefined, base };
}

function confirmedIn({ context }: Request, { metadata, values }: Submitted): Confirmed | undefined {
  const { id } = previewIn(metadata);
  const ticket = context.store.submissions.ticketOf(id);
  return ticket === undefined ? undefined : { ticket, id, title: values[titleField] ?? "" };
}

/** A push can outlast the dialog, so the outcome goes to the channel if that was closed meanwhile. */
export async function submitPullRequest(submitted: Request, dialog: Submitted): Promise<void> {
  const { context, reply, inChannel } = submitted;
  dialogOf(submitted, dialog).finish();
  const confirmed = confirmedIn(submitted, dialog);
  const channel = inChannel ?? (confirmed && context.store.head(confirmed.ticket).channel);
  if (channel !== undefined) reply.fallBackTo({ channel });
  const ended = await submitConfirmed(context, confirmed ?? fail({ code: "confirmation_invalid" }));
  await show(submitted, outcome(submitted, ended));
}

export async function cancelPullRequest(request: Request, dialog: Submitted): Promise<void> {
  const confirmed = confirmedIn(request, asClosed(request, dialog));
  if (confirmed !== undefined && request.context.call.actor.role === "operator")
    await cancelSubmit(request.context, confirmed);
}

/** Reads one ticket's pull requests at a time, in turn, so that any number of them costs the same share of the rate limit. */
export async function followUntilStopped(
  { app, connection }: Services,
  everyMs: number,
  signal: AbortSignal,
): Promise<void> {
  for (let turn = 0; await sleep(everyMs, true, { signal }).catch(() => false); turn++) {
    try {
      const tickets = app.store.submissions.ticketsToFollow();
      const ticket = tickets[turn % tickets.length];
      if (ticket !== undefined) await followTicket(app.context(system, "follow", { cancelled: signal }), ticket);
    } catch (error) {
      connection.log.warn(loggable(error), "could not follow a pull request");
      const problem = problemIn(error);
      if (problem?.code === "github_limited") await sleep(problem.seconds * 1000, true, { signal }).catch(() => false);
    }
  }
}
