// The agent on a shift, as the operations see it. Its token fixes who it is and which ticket it has.

import { randomUUID } from "node:crypto";
import * as z from "zod";
import { fail } from "../errors.ts";
import type { Asking, Desk, McpRequests } from "../mcp/requests.ts";
import { operationsNamed } from "../operations/core/catalogue.ts";
import type { Context } from "../operations/core/context.ts";
import { type Answer, answerTo, defineOperation, type Operation, send } from "../operations/core/operation.ts";
import type { WorkContext } from "../operations/core/work-context.ts";

export type Requests = McpRequests & { command: [Readonly<{ name: string; input: unknown }>, Answer] };
export type ShiftDesk = Desk<Requests>;

/** Stands for a command that needs the data folder or the machine, so that the refusal says why and is on record. */
export const outsideShift = (name: string): Operation =>
  defineOperation({
    ...{ name, summary: "", example: name, action: "agent.start", input: z.object({}), positional: [] },
    handle: () => fail({ code: "outside_shift" }),
    answer: () => fail({ code: "outside_shift" }),
  });

/** The operation that a command line names. */
export async function operationCalled(name: string): Promise<Operation> {
  const known = [send, ...(await operationsNamed(name.split(" ")[0]))];
  return known.find((each) => each.name === name) ?? outsideShift(name);
}

export async function answerRequest<Name extends keyof Requests>(
  context: Context,
  name: Name,
  input: Requests[Name][0],
): Promise<Requests[Name][1]> {
  if (name === "command") {
    const command = input as Requests["command"][0];
    return answerTo(await operationCalled(command.name), context, command.input);
  }
  // Loaded on first use, since a script never needs it.
  const { mcpAnswers } = await import("../mcp/requests.ts");
  return mcpAnswers[name as keyof McpRequests](context, input as never);
}

/** The context of one request. `agent` is the supervisor's, with the agent's actor, folder and repositories. */
export const requestContext = <Agent extends WorkContext>(agent: Agent, { trigger, door }: Asking): Agent => ({
  ...agent,
  call: {
    ...agent.call,
    actor: { ...agent.call.actor, door: trigger.startsWith("mcp:") ? "mcp" : "cli" },
    trigger,
    runId: randomUUID(),
    startedAt: agent.call.now(),
  },
  door: { ...agent.door, environment: {}, confirm: async () => false, ...door },
});

/** For an agent on the machine that has the database. */
export const localDesk = (agent: Context): ShiftDesk => ({
  slash: agent.settings.policy.command,
  ask: (name, input, asking) => answerRequest(requestContext(agent, asking), name, input),
});
