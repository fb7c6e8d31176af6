import { refresh } from "../operations/capture/capture-live.ts";
import { clockOf } from "../operations/core/context.ts";
import { authorised } from "../operations/core/operation.ts";
import { visibleAmong } from "../operations/core/visibility.ts";
import { jobProgress } from "../operations/queue/progress.ts";
import type { Job } from "../ticket/types/agent-work.ts";
import { publishHome } from "./handlers/inbox.ts";
import { requestFor, type Services, system } from "./request.ts";
import { jobNews } from "./views/card/job.ts";

/** What the bot does for the queue, whose children have no token. */
export type ForQueue = Readonly<{
  refreshThread(ticket: string): Promise<void>;
  showJob(ticket: string, job: Job): Promise<void>;
}>;

export const forQueue = (services: Services): ForQueue => ({
  refreshThread: (ticket) => refreshThread(services, ticket),
  showJob: (ticket, job) => showJob(services, ticket, job),
});

async function refreshThread({ app, slack }: Services, id: string): Promise<void> {
  const context = app.context(system, "queue");
  if (app.store.head(id).live)
    await authorised(context, "thread.read", id, () => refresh(context, slack, id, { onlyIfChanged: true }));
}

/** The news is the late answer to one operator's request, so it takes the same private routes, and reaches only them. */
async function showJob(services: Services, id: string, { by }: Job): Promise<void> {
  const { store, settings } = services.app;
  const user = by === "operator:local" ? settings.policy.localOperator : by.replace("operator:", "");
  if (user === undefined || !settings.policy.operators.includes(user)) return;
  const ticket = store.head(id);
  const asker = { user, triggerId: undefined, responseUrl: undefined, onEphemeral: false, viewId: undefined };
  // No place is given here: they have not just acted in the channel, so only Slack's word shows that they may read it.
  const request = requestFor(services, "queue", { asker, place: undefined, input: undefined });
  const { context, reply, ui } = request;
  const progress = jobProgress(context, ticket);
  if (ticket.live && progress !== null && (await visibleAmong(context, [ticket])).length > 0)
    await reply.withoutDialog({ channel: ticket.channel }).tell(jobNews(ui, ticket, progress, clockOf(context)));
  await publishHome(request);
}
