import { existsSync, readdirSync } from "node:fs";
import type { Settings } from "../config/settings.ts";
import type { Finished } from "../hub/protocol.ts";
import { ticketId } from "../hub/schemas.ts";
import { Handoffs } from "../store/files/handoffs.ts";
import { abandonedScratch, removeScratch, removeWorktree, workAtRisk } from "../worktree/clean-up.ts";
import { gitWith } from "../worktree/git.ts";
import { currentTrees, isCheckedOut } from "../worktree/worktrees.ts";
import { type HubClient, resultOf } from "./client.ts";
import { asSeenHere } from "./held-ticket.ts";

/** A worker's `prune`: removes the notes of closed tickets, and those of their worktrees that hold no work of their own. */
export async function tidy(client: HubClient, name: string, settings: Settings, signal: AbortSignal): Promise<void> {
  const { worktrees: root, childEnvironment, home } = settings;
  const [git, handoffs] = [gitWith(childEnvironment), new Handoffs(home)];
  const folders = [...(existsSync(root) ? readdirSync(root) : []), ...handoffs.withKept()];
  const ids = [...new Set(folders)].filter((each) => ticketId.safeParse(each).success);
  const finished = resultOf(await client.send("finished", ids, signal)) as Finished[];
  for (const { ticket, worktrees } of finished.filter((each) => ids.includes(each.ticket))) {
    handoffs.removeKept(ticket);
    for (const { worktree: given, merged } of worktrees) {
      const worktree = asSeenHere({ name, settings }, ticket, given).find(isCheckedOut);
      if (worktree === undefined) continue;
      // The hub made the commit, so here the merged files may never have been committed.
      const isMerged = merged.includes((await currentTrees(git, [worktree]))[worktree.repo] ?? "");
      if (isMerged || (await workAtRisk(git, worktree, merged)) === undefined) await removeWorktree(git, worktree);
    }
  }
  for (const path of abandonedScratch(root)) await removeScratch(childEnvironment, path);
}
