import * as z from "zod";

const command = z.string().trim().min(1);
const seconds = z.number().positive().max(86_400);
const unlimited = Number.POSITIVE_INFINITY;

const limits = (usd: number, tokens: number, shifts: number) => {
  const limit = (fallback: number) =>
    z
      .union([z.number().positive(), z.literal("none").transform(() => unlimited)], "should be more than 0, or none")
      .default(fallback);
  return z.strictObject({ usd: limit(usd), tokens: limit(tokens), shifts: limit(shifts) }).prefault({});
};

const agentFields = z.strictObject({
  command: command.optional(),
  reads: z.preprocess(
    (value) => [value ?? []].flat(),
    z.array(
      z
        .string()
        .trim()
        .toLowerCase()
        .transform((name) => name.replace(/^#/, "")),
    ),
  ),
  verifier: command.optional(),
  first_look: z.boolean("should be true or false").default(false),
  at_once: z.number().int().min(1).max(20).default(1),
  timeout_seconds: seconds.default(3600),
  // Longer than a recorded run may take by default, since an agent says nothing while it waits for one.
  stall_seconds: seconds.default(1200),
  grace_seconds: seconds.default(30),
  retries: z.number().int().min(0).max(8).default(4),
  retry_seconds: seconds.default(300),
  budget: z.strictObject({ ticket: limits(10, 20_000_000, 20), day: limits(50, 100_000_000, unlimited) }).prefault({}),
});

/** The policy's `agent`. A bare command, as in `agent: claude`, takes every default. */
export const agentSchema = z
  .preprocess((value) => (typeof value === "string" ? { command: value } : value), agentFields)
  .transform((agent) => ({
    reads: agent.reads,
    /** A hub has none: each worker names its own. */
    command: agent.command,
    verifier: agent.verifier,
    firstLook: agent.first_look,
    atOnce: agent.at_once,
    timeoutSeconds: agent.timeout_seconds,
    stallSeconds: agent.stall_seconds,
    graceSeconds: agent.grace_seconds,
    retries: agent.retries,
    retrySeconds: agent.retry_seconds,
    budget: agent.budget,
  }));

export type AgentPolicy = Readonly<z.output<typeof agentSchema>>;
