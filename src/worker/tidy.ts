import { join } from "node:path";
import type { Settings } from "../config/settings.ts";
import type { Leftover } from "../hub/protocol.ts";
import { ticketId } from "../hub/schemas.ts";
import { Handoffs, namesIn } from "../store/files/handoffs.ts";
import { Locks } from "../store/files/locks.ts";
import { abandonedScratch, removeIfSent, removeScratch, removeWorktree, workAtRisk } from "../worktree/clean-up.ts";
import { gitWith } from "../worktree/git.ts";
import { realPath } from "../worktree/paths.ts";
import { readingFolder, removeReadingCopies } from "../worktree/reading/copies.ts";
import { currentTrees, isCheckedOut } from "../worktree/worktrees.ts";
import { resultOf } from "./client.ts";
import { asSeenHere } from "./held-ticket.ts";
import type { Machine } from "./lease.ts";

/** For a worker that starts. If it was killed, its agents' case files are still there, and may have been redacted since. */
export async function removeCutShifts({ home, worktrees, childEnvironment }: Settings): Promise<void> {
  const [handoffs, locks] = [new Handoffs(home), new Locks(home)];
  // Someone's own `threadcase work` may use the same data folder.
  for (const id of handoffs.tickets().filter((each) => !locks.isHeld(each))) {
    await removeReadingCopies(childEnvironment, readingFolder(worktrees, id));
    await removeScratch(childEnvironment, handoffs.folder(id, ""));
  }
}

/**
 * A worker's `prune`. It removes the notes of tickets that are closed or were redacted, and those worktrees of closed
 * tickets that hold no work of their own. `judged` remembers what it has looked at, so that it does so once.
 */
export async function tidy(machine: Machine, judged: Set<string>, signal: AbortSignal): Promise<void> {
  const { worktrees: root, childEnvironment, home } = machine.settings;
  const handoffs = new Handoffs(home);
  const ids = [...new Set([...namesIn(root), ...handoffs.withKept()])].filter((id) => ticketId.safeParse(id).success);
  const leftovers =
    ids.length === 0 ? [] : (resultOf(await machine.client.send("leftovers", ids, signal)) as Leftover[]);
  for (const leftover of leftovers.filter(({ ticket }) => ids.includes(ticket))) {
    handoffs.removeKept(leftover.ticket);
    if (leftover.isClosed && !judged.has(JSON.stringify(leftover))) await removeFinished(machine, leftover);
    judged.add(JSON.stringify(leftover));
  }
  for (const path of abandonedScratch(root)) await removeScratch(childEnvironment, path);
}

async function removeFinished({ settings, welcome }: Machine, { ticket, worktrees, sent }: Leftover): Promise<void> {
  const git = gitWith(settings.childEnvironment);
  const own = worktrees.flatMap(({ worktree, merged }) =>
    asSeenHere({ name: welcome.name, settings }, ticket, worktree)
      .filter(isCheckedOut)
      .map((each) => ({ worktree: each, merged })),
  );
  for (const { worktree, merged } of own) {
    // The hub made the commit, so here the merged files may never have been committed.
    const isMerged = merged.includes((await currentTrees(git, [worktree]))[worktree.repo] ?? "");
    if (isMerged || (await workAtRisk(git, worktree, merged)) === undefined) await removeWorktree(git, worktree);
  }
  // Those that another machine went on from.
  const folder = join(realPath(settings.worktrees), ticket);
  for (const path of namesIn(folder).map((name) => join(folder, name)))
    if (!own.some(({ worktree }) => worktree.path === path)) await removeIfSent(git, path, sent);
}
