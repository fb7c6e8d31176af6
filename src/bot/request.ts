import type { App } from "../app.ts";
import { ThreadcaseError } from "../errors.ts";
import { loggable } from "../log.ts";
import type { Context } from "../operations/operation.ts";
import { describeProblem } from "../render/problems.ts";
import type { Connection } from "../slack-api/guard.ts";
import type { SlackReader } from "../slack-api/reader.ts";
import { Replier } from "../slack-api/replier.ts";
import type { Actor } from "../ticket/permissions.ts";
import type { Incoming } from "./payloads.ts";
import { notice } from "./views/blocks.ts";

export type Services = Readonly<{ app: App; connection: Connection; slack: SlackReader }>;

/** One thing that one person did in Slack. */
export type Request = Services & Readonly<{ context: Context; reply: Replier }>;

export function requestFor(services: Services, trigger: string, { asker, place }: Incoming<unknown>): Request {
  const { app, connection } = services;
  // Installing the app or owning its token makes nobody an operator. Only the policy does.
  const role = app.settings.policy.operators.includes(asker.user) ? "operator" : "stranger";
  const actor: Actor = { role, door: "slack", id: asker.user };
  return { ...services, context: app.context(actor, `slack:${trigger}`), reply: new Replier(connection, asker, place) };
}

/** Words a failure for the person, and logs it without its prose. */
export function explain({ connection, context }: Request, error: unknown): string {
  const { runId, trigger } = context.run;
  const expected = error instanceof ThreadcaseError;
  connection.log[expected ? "info" : "error"]({ run_id: runId, trigger, ...loggable(error) }, "request ended early");
  return expected
    ? describeProblem(error.problem, "slack")
    : `Something unexpected went wrong. \`/ticket status\` shows where the ticket stands, and Threadcase's log has run ${runId}.`;
}

/** However the work ends, the person hears of it. */
export async function answering(request: Request, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    await request.reply.tell(notice(explain(request, error)));
  }
}
