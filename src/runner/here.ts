// Supervising on the machine that has the database, as `work` does.

import { localDesk } from "../door/desk.ts";
import { fail, problemIn } from "../errors.ts";
import type { Context } from "../operations/core/context.ts";
import { recordInstruction } from "../operations/queue/attempts.ts";
import { bringHere } from "../operations/team/bring-here.ts";
import { wallRules } from "../operations/work/repositories.ts";
import { describeProblem } from "../render/errors/problems.ts";
import { requireWall } from "../worktree/wall/wall.ts";
import type { Supervising } from "./agent.ts";
import { type Orders, superviseHeld, type Worked } from "./supervise.ts";

const supervisingHere = (context: Context): Supervising => ({
  ...context,
  deskFor: (agent) => localDesk({ ...context, ...agent }),
});

/** Does the work while it holds the ticket's lock, on a machine that can make a wall. */
export async function holding<Result>(
  context: Context,
  name: string,
  work: (supervising: Supervising, id: string) => Promise<Result>,
): Promise<Result> {
  const { store, settings } = context;
  const { id } = store.head(name);
  const lock = store.locks.take(id) ?? fail({ code: "ticket_held", ticket: id });
  try {
    // Asked under the lock. The hub looks at the lock after it has made a lease, so one of the two always gives way.
    if (store.team.leaseOn(id) !== undefined) fail({ code: "ticket_held", ticket: id });
    await requireWall(settings.childEnvironment, wallRules(settings));
    await bringHere(context, id);
    return await work(supervisingHere(context), id);
  } finally {
    lock.release();
  }
}

/** Locks the ticket, reads its thread again, and runs agents on it until one of the stop conditions is met. */
export const supervise = (context: Context, orders: Orders, instruction?: string): Promise<Worked> =>
  holding(context, orders.ticket, (supervising, ticket) =>
    superviseHeld(supervising, { ...orders, ticket }, async () => {
      const refreshed = await refreshThread(context, ticket);
      await recordInstruction(context, ticket, instruction);
      return refreshed;
    }),
  );

/**
 * Reads the thread again. If that fails (the app may await approval, or Slack may be down), work uses the stored one.
 */
async function refreshThread(context: Context, name: string): Promise<boolean> {
  if (!context.store.head(name).live) return false;
  try {
    const { refreshWithOwnToken } = await import("../operations/capture/capture-live.ts");
    await refreshWithOwnToken(context, name);
    return true;
  } catch (error) {
    const problem = problemIn(error);
    if (problem === undefined) throw error;
    context.door.echo(`The thread is used as it was last read. ${describeProblem(problem)}\n`);
    return false;
  }
}
