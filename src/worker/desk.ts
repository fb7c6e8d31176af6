// The agent's door is on the worker. The hub answers what comes through it, and leaves the work on files to the worker.

import * as z from "zod";
import { operationCalled, type Requests, requestContext, type ShiftDesk } from "../door/desk.ts";
import { fail, problemIn } from "../errors.ts";
import { keyOf, type Task } from "../hub/protocol.ts";
import { results } from "../hub/schemas.ts";
import type { Done } from "../hub/workspace.ts";
import { parseInput } from "../operations/core/operation.ts";
import { syncWorktrees } from "../operations/core/update-ticket.ts";
import type { WorkContext } from "../operations/core/work-context.ts";
import type { Tasks } from "../operations/core/workspace.ts";
import { localWorkspace } from "../operations/workspace/local.ts";
import type { HeldTicket } from "./held-ticket.ts";
import { sendWorktrees } from "./worktrees.ts";

const task = z.object({ task: z.enum(Object.keys(results) as (keyof Tasks)[]), input: z.looseObject({}) });
const progress = z.union([z.object({ tasks: z.array(task) }), z.object({ answer: z.unknown() })]);
const named = z.object({ name: z.string(), input: z.unknown() });

/** Each runs commands, and has the name of the one operation that asks for it. */
const running: readonly (keyof Tasks)[] = ["start", "run", "verify"];

/** The hub can never name a command: such a task is done only if the agent asked for it, and with the agent's own words. */
async function inputFor({ task, input }: Task, asked: unknown): Promise<unknown> {
  if (!running.includes(task)) return input;
  const { data: own } = named.safeParse(asked);
  if (own?.name !== task) fail({ code: "outside_shift" });
  return parseInput((await operationCalled(task)).input, own.input);
}

export function deskAtHub(held: HeldTicket, agent: WorkContext): ShiftDesk {
  const { id } = held.load();

  async function outcomeOf(context: WorkContext, wanted: Task, asked: unknown): Promise<Done[string]> {
    try {
      const input = { ...((await inputFor(wanted, asked)) as object), ticket: id };
      const result = await localWorkspace(context, wanted.task, input as never);
      // The commit is at the hub before the verification is on record.
      if (wanted.task === "verify") await sendWorktrees(held, context);
      // So that little is lost with this machine. `verify` will say so if it cannot be sent.
      if (wanted.task === "run") await sendWorktrees(held, context).catch(() => undefined);
      return { result };
    } catch (error) {
      const problem = problemIn(error);
      if (problem === undefined) throw error;
      return { problem };
    }
  }

  return {
    slash: agent.settings.policy.command,
    async ask(name, input, asking) {
      const context = requestContext(agent, asking);
      const done: Record<string, Done[string]> = {};
      for (;;) {
        // The hub cannot look at the worktrees, so it is told of any edit first.
        if (name === "command" || name === "tool") await syncWorktrees(context, id);
        const step = progress.parse(await held.call(context, "ask", { name, input, done }));
        if (!("tasks" in step)) return step.answer as Requests[typeof name][1];
        for (const wanted of step.tasks) done[keyOf(wanted)] = await outcomeOf(context, wanted, input);
      }
    },
  };
}
