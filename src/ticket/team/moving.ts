import type { Change, LoggedEvent } from "../change.ts";
import type { ByRepo, Origin, Packed } from "../types/ledger.ts";
import type { Ticket } from "../types/ticket.ts";

/** `lostPacks` are commits that the hub no longer has, as after a restore. They must be sent again. */
export type There = Readonly<{ worker: string; pathOf(path: string): string; lostPacks: readonly string[] }>;

/**
 * Gives the ticket to a worker. The ledger knows a repository by its path, so each is given the path that it has there.
 * A run from one machine then counts on the next, as long as the files are the same.
 */
export function assign(ticket: Ticket, { worker, pathOf, lostPacks }: There): Change {
  const moved = <Item extends Readonly<{ repo: string }>>(item: Item): Item => ({
    ...item,
    repo: pathOf(item.repo),
  });
  const rekeyed = <Value>(values: ByRepo<Value>): ByRepo<Value> =>
    Object.fromEntries(Object.entries(values).map(([repo, value]) => [pathOf(repo), value]));
  function movedOrigin(origin: Origin): Origin {
    if (origin.type === "run") return { ...moved(origin), trees: rekeyed(origin.trees), left: rekeyed(origin.left) };
    if (origin.type === "device") return { ...origin, left: rekeyed(origin.left) };
    return "repo" in origin ? moved(origin) : origin;
  }
  const { job, worktrees, evidence, submissions } = ticket;
  return {
    ticket: {
      ...ticket,
      job: job && { ...job, repo: job.repo && pathOf(job.repo) },
      worktrees: worktrees.map((each) => ({
        ...moved(each),
        packed: lostPacks.includes(each.packed?.commit ?? "") ? null : each.packed,
      })),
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

/** The hashes of all the files that the hub was sent, from the ticket's `worktree.packed` events. */
export const sentTrees = (packed: readonly LoggedEvent[]): string[] => packed.map(({ result }) => result);

/** Whether the notes of this worker's last agent may hold what has since been redacted. */
export function hasStaleNotes(
  { shifts }: Pick<Ticket, "shifts">,
  redactions: readonly LoggedEvent[],
  worker: string,
): boolean {
  const since = shifts.findLast((each) => each.worker === worker)?.began.time ?? "";
  return redactions.some(({ time }) => time > since);
}
