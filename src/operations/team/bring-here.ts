import { fail } from "../../errors.ts";
import { assign } from "../../ticket/team/moving.ts";
import { cloneOn } from "../../ticket/team/workers.ts";
import { isHere } from "../../worktree/worktrees.ts";
import type { Context } from "../core/context.ts";
import { describeRepositories } from "../work/repositories.ts";
import { takeUpWorktrees } from "./take-up.ts";

/** For `start` and `work` on the machine that has the database: takes over the worktrees that a worker made. */
export async function bringHere(context: Context, name: string): Promise<void> {
  const { store, settings, call } = context;
  const { id, worktrees } = store.load(name);
  if (call.worker !== undefined || worktrees.every(isHere)) return;
  if (store.team.leaseOn(id) !== undefined) fail({ code: "ticket_held", ticket: id });
  const here = { repositories: await describeRepositories(settings) };
  const cloneOf = (path: string): string | undefined => cloneOn(here, path, store.team.workers())?.path;
  for (const { repo, worker } of worktrees)
    if (worker !== null && cloneOf(repo) === undefined) fail({ code: "worktree_elsewhere", ticket: id, worker });
  const there = { worker: "local", pathOf: (path: string) => cloneOf(path) ?? path, lostPacks: [] };
  await store.change(id, call, (ticket) => assign(ticket, there));
  await takeUpWorktrees(context, id);
}
