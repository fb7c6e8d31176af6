import { syncWorktrees } from "../operations/core/update-ticket.ts";
import type { WorkContext } from "../operations/core/work-context.ts";
import { packWorktree } from "../worktree/branch/packs.ts";
import { isCheckedOut } from "../worktree/worktrees.ts";
import type { HeldTicket } from "./held-ticket.ts";

/** Sends the hub each worktree that holds a change or once did, unless it has those very files. */
export async function sendWorktrees(held: HeldTicket, context: WorkContext): Promise<void> {
  const { worktrees } = await syncWorktrees(context, held.load().id);
  for (const worktree of worktrees.filter(
    (each) => (each.tree !== each.baseTree || each.packed) && isCheckedOut(each),
  )) {
    const { content, ...packed } = (await packWorktree(context.settings.childEnvironment, worktree)) ?? {};
    if (content !== undefined) await held.call(context, "upload", { repo: worktree.repo, ...packed }, content);
  }
}
