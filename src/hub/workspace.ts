// The workspace of an agent on a worker. The hub cannot call a worker, so an operation that needs its files is broken
// off there, and the worker is told the task. It sends the request again with the result, and the operation starts over.
// So the hub keeps nothing meanwhile, and may restart during a test that takes minutes.

import { fail, type Problem } from "../errors.ts";
import { parseInput } from "../operations/core/operation.ts";
import type { Workspace } from "../operations/core/workspace.ts";
import { keyOf, type Progress, type Task } from "./protocol.ts";
import { results } from "./schemas.ts";

/** By `keyOf` each task. */
export type Done = Readonly<Record<string, Readonly<{ problem: Problem } | { result: unknown }>>>;

/** What an operation writes before it asks for a task must be safe to write twice. */
export function withWorkspace(done: Done, work: (workspace: Workspace) => Promise<unknown>): Promise<Progress> {
  return new Promise((resolve, reject) => {
    const tasks: Task[] = [];
    const workspace: Workspace = async (_, task, input) => {
      const outcome = done[keyOf({ task, input })];
      if (outcome !== undefined)
        return "problem" in outcome ? fail(outcome.problem) : parseInput(results[task], outcome.result);
      // Tasks that are asked for side by side go out together.
      if (tasks.push({ task, input }) === 1) setImmediate(() => resolve({ tasks }));
      return new Promise(() => undefined);
    };
    work(workspace).then((answer) => resolve({ answer }), reject);
  });
}
