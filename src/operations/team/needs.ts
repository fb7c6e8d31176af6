import { type Needs, needsOf } from "../../ticket/team/workers.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";

/** The repositories that a worker must have for this ticket, and those that it may use. */
export const needsFor = ({ store, settings: { policy } }: Context, { id, job, channel }: TicketHead): Needs =>
  needsOf(
    { repo: job?.repo ?? null, worktrees: store.team.worktreesOf(id) },
    policy.routes[channel] ?? [],
    policy.repositories,
  );
