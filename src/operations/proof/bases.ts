import type { Sighting } from "../../ticket/claims/evidence.ts";
import { landedBeforeReopening } from "../../ticket/github/following.ts";
import { provesCurrentTree } from "../../ticket/proof/current-verification.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { currentBase } from "../../worktree/branch/base.ts";
import { gitWith } from "../../worktree/git.ts";
import { changeFrom, isCheckedOut } from "../../worktree/worktrees.ts";
import { syncWorktrees } from "../core/update-ticket.ts";
import type { WorkContext } from "../core/work-context.ts";

/** The ticket with its worktrees and their bases as they are now. A proof that stands keeps its base, also once it is merged. */
export async function syncBases(context: WorkContext, name: string): Promise<Ticket> {
  const ticket = await syncWorktrees(context, name);
  if (provesCurrentTree(ticket)) return ticket;
  const git = gitWith(context.settings.childEnvironment);
  const seen: Record<string, Sighting> = {};
  for (const worktree of ticket.worktrees.filter(isCheckedOut)) {
    const { repo, tree } = worktree;
    const base = await currentBase(git, worktree, landedBeforeReopening(ticket, repo));
    if (base !== worktree.base) seen[repo] = { tree, ...(await changeFrom(git, worktree, base)) };
  }
  if (Object.keys(seen).length === 0) return ticket;
  return context.ledger.record(context, ticket.id, { type: "trees", seen });
}
