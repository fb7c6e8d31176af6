import type { ChangeJson, WorkJson } from "../../render/cli/json-shapes.ts";
import type { StampedRule } from "../../ticket/change.ts";
import { noteTrees } from "../../ticket/claims/evidence.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { gitWith } from "../../worktree/git.ts";
import { currentTrees, sightingsOf } from "../../worktree/worktrees.ts";
import { type Context, hintFor } from "./context.ts";
import type { Answer } from "./operation.ts";
import type { WorkContext } from "./work-context.ts";

/**
 * The ticket with its worktrees as they are now, for whatever records, previews or sends. An edit since the last look is
 * written first and on its own, so that it takes back a verification even if the command is then refused.
 */
export async function syncWorktrees(context: WorkContext, name: string): Promise<Ticket> {
  const { ledger, settings } = context;
  const ticket = ledger.load(name);
  if (ticket.worktrees.length === 0 || ticket.status === "closed") return ticket;
  const git = gitWith(settings.childEnvironment);
  const seen = await sightingsOf(git, ticket.worktrees, await currentTrees(git, ticket.worktrees));
  return noteTrees(ticket, seen).events.length === 0
    ? ticket
    : ledger.record(context, ticket.id, { type: "trees", seen });
}

/** Applies a rule to the ticket as it stands now. */
export async function syncAndUpdate(context: Context, name: string, step: StampedRule): Promise<Ticket> {
  if (context.store.hasWorktree(name)) await syncWorktrees(context, name);
  return context.store.change(name, context.call, step);
}

/** What a command did to a ticket, in a line and in its own JSON fields. */
export type Done = Readonly<{ ticket: Ticket; said: string; fields?: ChangeJson | WorkJson }>;

/** Every successful command names the status and the next step. */
export function doneAnswer({ ticket, said, fields }: Done, context: Context): Answer {
  const { id, status } = ticket;
  const next = hintFor(context, ticket);
  return {
    json: { ...fields, ticket: { id, status }, status, next },
    text: `${said}\n${id} is ${status}.`,
    next,
  };
}
