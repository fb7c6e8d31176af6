import type { Change } from "../change.ts";
import type { ByRepo, Origin, Packed } from "../types/ledger.ts";
import type { Ticket } from "../types/ticket.ts";

/**
 * Gives the ticket to a worker. The ledger knows a repository by its path, so each is given the path that it has there.
 * A run from one machine then counts on the next, as long as the files are the same.
 */
export function assign(ticket: Ticket, worker: string, pathThere: (path: string) => string): Change {
  const moved = <Item extends Readonly<{ repo: string }>>(item: Item): Item => ({
    ...item,
    repo: pathThere(item.repo),
  });
  const rekeyed = <Value>(values: ByRepo<Value>): ByRepo<Value> =>
    Object.fromEntries(Object.entries(values).map(([repo, value]) => [pathThere(repo), value]));
  function movedOrigin(origin: Origin): Origin {
    if (origin.type === "run") return { ...moved(origin), trees: rekeyed(origin.trees), left: rekeyed(origin.left) };
    if (origin.type === "device") return { ...origin, left: rekeyed(origin.left) };
    return "repo" in origin ? moved(origin) : origin;
  }
  const { job, worktrees, evidence, submissions } = ticket;
  return {
    ticket: {
      ...ticket,
      job: job && { ...job, repo: job.repo && pathThere(job.repo) },
      worktrees: worktrees.map(moved),
      evidence: evidence.map((each) => ({ ...each, origin: movedOrigin(each.origin) })),
      submissions: submissions.map((each) => ({ ...each, push: each.push && moved(each.push) })),
    },
    events: [{ type: "worker.assigned", subject: worker }],
  };
}

/** The hub now has this commit of the worktree's files. */
export const notePacked = (ticket: Ticket, repo: string, packed: Packed): Change => ({
  ticket: { ...ticket, worktrees: ticket.worktrees.map((each) => (each.repo === repo ? { ...each, packed } : each)) },
  events: [{ type: "worktree.packed", subject: packed.commit, result: packed.tree }],
});
