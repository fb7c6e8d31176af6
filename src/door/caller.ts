// The agent on a shift, as the operations see it. Its token fixes who it is and which ticket it has.

import { randomUUID } from "node:crypto";
import type { Context, Door } from "../operations/core/context.ts";
import type { Actor } from "../ticket/types/actor.ts";

/** `context` is the supervisor's, with the agent's actor, folder and repositories. */
export const requestContext = (
  context: Context,
  through: Actor["door"],
  trigger: string,
  door: Partial<Door>,
): Context => ({
  ...context,
  call: {
    ...context.call,
    actor: { ...context.call.actor, door: through },
    trigger,
    runId: randomUUID(),
    startedAt: context.call.now(),
  },
  door: { ...context.door, environment: {}, confirm: async () => false, ...door },
});
