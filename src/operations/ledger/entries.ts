// Writes into a ticket what a supervisor observed, on this machine or on a worker. All its text is redacted here.

import { plainOutput } from "../../intake/log-file.ts";
import { chain, type StampedRule, unchanged } from "../../ticket/change.ts";
import { addEvidence, addWorktree, dropWorktree, noteSetUp, noteTrees } from "../../ticket/claims/evidence.ts";
import { finishInstructions } from "../../ticket/queue/job.ts";
import type { Entry } from "../../ticket/team/entry.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { beginShift, endShift, openShift } from "../../ticket/workflow/shifts.ts";
import { advanceWork } from "../../ticket/workflow/status.ts";
import type { Context } from "../core/context.ts";
import { evidenceOfRun } from "../proof/run-evidence.ts";
import { endingAttempt } from "../queue/attempts.ts";

const [longestCommand, longestWords] = [200, 400];

export const recordEntry = async (context: Context, id: string, entry: Entry): Promise<Ticket> =>
  context.store.change(id, context.call, await ruleFor(context, id, entry));

async function ruleFor(context: Context, id: string, entry: Entry): Promise<StampedRule> {
  const worktreeOf = ({ worktrees }: Ticket, repo: string) => worktrees.filter((each) => each.repo === repo);
  switch (entry.type) {
    case "trees":
      return (ticket) => noteTrees(ticket, entry.seen);
    case "worktree":
      return (ticket, { worker = null }) => addWorktree(ticket, { ...entry.worktree, worker }, entry.isFresh);
    case "set_up":
      return (ticket) =>
        chain(
          ticket,
          (next) => noteTrees(next, entry.seen),
          ...worktreeOf(ticket, entry.repo).map((each) => (next: Ticket) => noteSetUp(next, each, entry.succeeded)),
        );
    case "work_started":
      return advanceWork;
    case "worktree_unused":
      return (ticket) =>
        worktreeOf(ticket, entry.repo).map((each) => dropWorktree(ticket, each))[0] ?? unchanged(ticket);
    case "run": {
      const evidence = await evidenceOfRun(context, context.store.head(id), entry.run, entry.system);
      return (ticket, stamp) =>
        chain(
          ticket,
          (next) => noteTrees(next, entry.seen),
          (next) => addEvidence(next, evidence, stamp),
        );
    }
    case "shift_began": {
      const command = shorten(oneLine((await context.redactor())(entry.shift.command)), longestCommand);
      return (ticket, stamp) => beginShift(ticket, { ...entry.shift, command }, stamp);
    }
    case "shift_ended": {
      const redact = await context.redactor();
      const { outside, early, lastWords } = entry.handover;
      const said = oneLine(redact(plainOutput(lastWords))).slice(-longestWords);
      const handover = { ...entry.handover, outside: outside.map(redact), early: early.map(redact), lastWords: said };
      return (ticket, stamp) =>
        openShift(ticket)?.id === entry.id ? endShift(ticket, entry.id, handover, stamp) : unchanged(ticket);
    }
    case "instructions_done":
      return (ticket, stamp) => finishInstructions(ticket, entry, stamp);
    case "attempt_ended": {
      const note = oneLine((await context.redactor())(plainOutput(entry.ending.note))).slice(0, longestWords);
      return endingAttempt(context, { ...entry.ending, note });
    }
  }
}
